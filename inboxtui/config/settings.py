"""The whole of config.toml: its smaller tables, reading it, and saying in one sentence what is wrong with it."""

import difflib
import tomllib
import typing
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, PrivateAttr, ValidationError, field_validator, model_validator

from inboxtui.config.accounts import Account
from inboxtui.config.base import Probability, Table
from inboxtui.config.hours import Hours
from inboxtui.config.rules import Rule, RuleDefaults
from inboxtui.config.server import ServerSettings
from inboxtui.config.sinks import Sink
from inboxtui.domain import Kind, UsageProblem
from inboxtui.text import clean, one_line
from inboxtui.translation import N_, _, language_code, languages, retell

ThemeName = Literal["dark", "light", "terminal"]
_BEFORE_TABLES = ("notify_command", "quiet_hours")


class UiSettings(Table):
    theme: ThemeName | None = None
    """`dark`, `light`, or `terminal` for your terminal's own 16 colours. Chosen to suit the terminal where not set."""
    language: str | None = None
    """The app's language: `en` or `ru`. It follows your locale (`LANG`) where not set."""
    mouse: bool = True
    """Set to false to leave the mouse to your terminal, for selecting text."""
    keys: dict[str, str] = Field(default_factory=dict)
    """Keys by action name, in place of the usual ones, such as `{ queue.dismiss = "d delete" }`."""

    @field_validator("language")
    @classmethod
    def _have_catalogue(cls, language: str) -> str:
        if (code := language_code(language)) not in languages():
            raise ValueError(_("the app speaks only these languages: {codes}", codes=", ".join(languages())))
        return code

    @field_validator("keys", mode="before")
    @classmethod
    def _join_dotted_names(cls, keys: object) -> object:
        """TOML reads an unquoted `queue.dismiss` as a table inside a table."""
        if not isinstance(keys, dict):
            return keys
        joined = {}
        for name, value in keys.items():
            if isinstance(value, dict):
                joined.update({f"{name}.{verb}": key for verb, key in value.items()})
            else:
                joined[name] = value
        return joined


class ExtractSettings(Table):
    mode: Literal["spot", "whole"] = "spot"
    """Which model reads mail for the queue. With `spot` it is the small trained reader. With `whole` it is the
    language model, which is slow and [has limits](models.md#reading-the-whole-mail)."""
    backend: Literal["resident", "openai"] = "resident"
    """Which language model holds conversations, copies your edits and runs the `whole` mode: the `resident` one, or
    the `openai` server under `[server]`. The reader always runs on the box."""
    about_me: Annotated[str, AfterValidator(clean)] = ""
    """The names by which people call you, such as `"Anna Petrova, also Anya"`. They tell a request to you from one to
    someone else. The name on your Sent mail is known without this."""
    date_order: Literal["dmy", "mdy"] | None = None
    """How to read 03/04 when the mail does not settle it: `dmy` for 3 April, or `mdy` for 4 March."""
    kinds: tuple[Kind, ...] = (Kind.TASK, Kind.EVENT, Kind.REMINDER)
    """The kinds to look for. Add `fact` to keep details too, which stores more of the mail."""
    thresholds: dict[Kind, Probability] = Field(default_factory=dict)
    """The confidence that each kind needs to get a row, such as `{ task = 0.6 }`. It is 0.5 where not set."""
    fold_below: Probability = 0.45
    """Candidates that learning has brought below this confidence are folded away in the queue."""

    def threshold(self, kind: Kind) -> float:
        return self.thresholds.get(kind, 0.5)


class ModelSettings(Table):
    name: str | None = None
    """The language model: a GGUF file, `OWNER/REPO/FILE.gguf` on the hub, or a SmolLM2 repository."""
    threads: int | None = Field(default=None, ge=1)
    """The most CPU threads for the models, chosen from the number of cores where not set. They use fewer while other
    programs are busy."""
    context: int = Field(default=2048, ge=512)
    """How much text the language model can hold at once, in tokens."""
    unload_after_minutes: float | None = Field(default=None, gt=0)
    """Free the language model's memory after this long without work."""
    timeout_seconds: float = Field(default=180, gt=0)
    """A model that takes this long over one step is restarted. Time spent waiting for a free core does not count."""


class StoreSettings(Table):
    purge_after_days: int = Field(default=90, ge=1)
    """For how many days a dismissed candidate keeps its wording and subject."""


class Settings(Table):
    notify_command: str | None = None
    """A shell command that is given urgent new candidates on its standard input. See [reminders](reminders.md)."""
    quiet_hours: Hours | None = None
    """When `notify_command` is not run, such as `"22:00-07:30"`. What arrives meanwhile is told afterwards."""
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
            raise ValueError(_('two accounts are named "{name}"; rename one', name=twice))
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
        raise UsageProblem(_('There is no account named "{name}". Check [[accounts]] in config.toml.', name=name))


# The usual faults in pydantic's words, as `explain` passes them on. They are listed for the catalogue.
_PYDANTIC_SAYS = (
    N_("it should be '{first}' or '{last}'"),
    N_("it should be a list"),
    N_("it should be a valid string"),
    N_("it should be a valid integer"),
    N_("it should be a valid integer, unable to parse string as an integer"),
    N_("it should be a valid integer, got a number with a fractional part"),
    N_("it should be a valid number"),
    N_("it should be a valid number, unable to parse string as a number"),
    N_("it should be a valid boolean"),
    N_("it should be a valid boolean, unable to interpret input"),
    N_("it should be greater than {limit}"),
    N_("it should be greater than or equal to {limit}"),
    N_("it should be less than {limit}"),
    N_("it should be less than or equal to {limit}"),
    N_("String should have at least 1 character"),
    N_("String should have at most {limit} characters"),
)


def load_settings(path: Path) -> Settings:
    """The settings in this file, or the defaults if there is no such file."""
    return parse_settings(read_text(path), str(path))


def read_text(path: Path) -> str:
    try:
        raw = path.read_bytes()
        return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise UsageProblem(_("{path} is not UTF-8 text. Save it again as UTF-8.", path=path)) from None
    except OSError as error:
        raise UsageProblem(
            _("{path} cannot be read ({error}). Check its owner and permissions.", path=path, error=error.strerror)
        ) from None


def parse_settings(text: str, origin: str = "config.toml") -> Settings:
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UsageProblem(
            _("{origin} is not valid TOML: {error}. Mend that line.", origin=origin, error=error)
        ) from None
    problems: list[str] = []
    if isinstance(data.get("rules"), list):
        data["rules"], problems = _sound_rules(data["rules"])
    try:
        settings = Settings.model_validate(data, context=Path(origin).parent)
    except ValidationError as error:
        raise UsageProblem(f"{origin}: {explain(error, Settings)}") from None
    settings._rule_problems = tuple(problems)
    return settings


def _sound_rules(tables: list[Any]) -> tuple[list[Rule], list[str]]:
    """One bad rule must not stop the good ones, so each is checked alone."""
    rules: dict[str, Rule] = {}
    problems = []
    for number, table in enumerate(tables, 1):
        name = one_line(str(table.get("name", number) if isinstance(table, dict) else number))
        try:
            rule = Rule.model_validate(table)
        except ValidationError as error:
            problems.append(_('Rule "{rule}" is off: {reason}', rule=name, reason=explain(error, Rule)))
            continue
        if rules.setdefault(rule.name, rule) is not rule:
            problems.append(_('Rule "{rule}" is off: an earlier rule has that name; rename one.', rule=name))
    return list(rules.values()), problems


def explain(error: ValidationError, table: type[BaseModel]) -> str:
    """The first fault. Values are not repeated, since one could be a password in the wrong place."""
    faults = error.errors()
    fault = next((fault for fault in faults if fault["type"] == "extra_forbidden"), faults[0])
    place = fault["loc"]
    where = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")
    if fault["type"] == "extra_forbidden" and place[-1] in _BEFORE_TABLES:
        return _("{name} belongs at the top of the file, above the first line in square brackets.", name=place[-1])
    if fault["type"] == "extra_forbidden":
        known = _keys_at(table, place[:-1])
        close = difflib.get_close_matches(str(place[-1]), known, n=1)
        remedy = (
            _("did you mean {name}?", name=close[0])
            if close
            else _("remove it, or use one of {names}.", names=", ".join(known))
        )
        return one_line(_("{name} is not a setting; {remedy}", name=where, remedy=remedy))
    if fault["type"] == "missing":
        return _("{name} is missing; add it.", name=where)
    message = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    message = retell(message.replace("a valid tuple", "a list"))
    return one_line(f"{where}: {message}." if where else f"{message}.")


def _keys_at(table: type[BaseModel], place: tuple[int | str, ...]) -> list[str]:
    for part in place:
        if isinstance(part, str) and part in table.model_fields:
            annotation = table.model_fields[part].annotation
            inner = (annotation, *typing.get_args(annotation))
            table = next((kind for kind in inner if isinstance(kind, type) and issubclass(kind, BaseModel)), table)
    return [field.alias or name for name, field in table.model_fields.items()]
