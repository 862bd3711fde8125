"""The whole file, and the tables for extraction, models and the store."""

from typing import Literal, Self

from pydantic import Field, PrivateAttr, model_validator

from inboxtui.config.accounts import Account
from inboxtui.config.base import Probability, Table
from inboxtui.config.rules import Rule, RuleDefaults
from inboxtui.config.server import ServerSettings
from inboxtui.config.sinks import Sink
from inboxtui.config.ui import UiSettings
from inboxtui.domain import Kind, UsageProblem


class ExtractSettings(Table):
    mode: Literal["spot", "whole"] = "spot"
    """`spot`: the encoder finds and the language model words. `whole`: the language model reads the whole mail."""
    backend: Literal["resident", "openai"] = "resident"
    """The language model: the resident one, or the one at `[server]`."""
    about_me: str = ""
    """Who "you" is: your names, as people write them."""
    date_order: Literal["dmy", "mdy"] | None = None
    """How to read 03/04 when the mail's language does not settle it: `dmy` or `mdy`."""
    kinds: tuple[Kind, ...] = (Kind.TASK, Kind.EVENT, Kind.REMINDER)
    """The kinds to look for. Add `fact` to keep details too, which stores more of the mail."""
    thresholds: dict[Kind, Probability] = Field(default_factory=dict)
    """The confidence that each kind needs, such as `{ task = 0.6 }`. 0.5 where not set."""
    fold_below: Probability = 0.45
    """Candidates that learning has brought below this confidence are folded away in the queue."""

    def threshold(self, kind: Kind) -> float:
        return self.thresholds.get(kind, 0.5)


class ModelSettings(Table):
    name: str | None = None
    """The language model: a GGUF file, `OWNER/REPO/FILE.gguf` on the hub, or a SmolLM2 repository."""
    threads: int | None = Field(default=None, ge=1)
    """CPU threads for the models. Chosen from the number of cores where not set."""
    context: int = Field(default=2048, ge=512)
    """The language model's context, in tokens."""
    unload_after_minutes: float | None = Field(default=None, gt=0)
    """Free the language model's memory after this long without work."""
    timeout_seconds: float = Field(default=180, gt=0)
    """A model that is silent for this long is restarted."""


class StoreSettings(Table):
    purge_after_days: int = Field(default=90, ge=1)
    """How long a dismissed candidate keeps its wording and subject."""


class Settings(Table):
    accounts: tuple[Account, ...] = ()
    extract: ExtractSettings = Field(default_factory=ExtractSettings)
    model: ModelSettings = Field(default_factory=ModelSettings)
    server: ServerSettings = Field(default_factory=ServerSettings)
    rules: tuple[Rule, ...] = ()
    rule_defaults: RuleDefaults = Field(default_factory=RuleDefaults)
    sinks: tuple[Sink, ...] = ()
    store: StoreSettings = Field(default_factory=StoreSettings)
    ui: UiSettings = Field(default_factory=UiSettings)

    _rule_problems: tuple[str, ...] = PrivateAttr(())

    @model_validator(mode="after")
    def _check(self) -> Self:
        names = [account.name for account in self.accounts]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f'two accounts are named "{twice}"; rename one')
        return self

    @property
    def rule_problems(self) -> tuple[str, ...]:
        """A sentence for each rule that was left out because it is wrong."""
        return self._rule_problems

    @property
    def own_addresses(self) -> frozenset[str]:
        return frozenset().union(*(account.own_addresses for account in self.accounts))

    def account(self, name: str) -> Account:
        for account in self.accounts:
            if account.name == name:
                return account
        raise UsageProblem(f'There is no account named "{name}". Check [[accounts]] in config.toml.')
