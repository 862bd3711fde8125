"""[[rules]] and [rule_defaults]"""

import re
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from inboxtui.config.base import Probability, Table
from inboxtui.text import one_line
from inboxtui.translation import N_, _, pgettext

MAX_QUESTION = 500
MAX_AGE_DAYS = 36500

# What IMAP allows in a keyword: printable ASCII without the characters that delimit an atom.
_KEYWORD = re.compile(r"(?:(?![(){%*\"\\\]])[!-~]){1,64}")
_ADDRESS = re.compile(r"[^\s@<>,;:\"]+@[^\s@<>,;:\"]+")
_HEADER_NAME = re.compile(r"[!-9;-~]+")

Line = Annotated[str, AfterValidator(one_line)]


class Verb(StrEnum):
    TAG = "tag"
    MOVE = "move"
    COPY = "copy"
    FORWARD = "forward"
    REPLY = "reply"
    ARCHIVE = "archive"
    JUNK = "junk"
    DELETE = "delete"
    READ = "read"
    UNREAD = "unread"
    FLAG = "flag"
    UNFLAG = "unflag"

    @property
    def needs(self) -> str:
        """What has to be written after it, if anything."""
        return _NEEDS.get(self, "")

    @property
    def relocates(self) -> bool:
        return self in (Verb.MOVE, Verb.ARCHIVE, Verb.JUNK, Verb.DELETE)


_NEEDS = {Verb.TAG: "tag", Verb.MOVE: "mailbox", Verb.COPY: "mailbox", Verb.FORWARD: "address", Verb.REPLY: "text"}
_GIVE = {
    "tag": N_("give the tag, as in {example}"),
    "mailbox": N_("give the mailbox, as in {example}"),
    "address": N_("give the address, as in {example}"),
    "text": N_("give the text, as in {example}"),
}


class RuleAction(Table):
    """Written as `{ move = "Receipts" }`, or as `"archive"` or `{ archive = true }` where there is nothing to name."""

    verb: Verb
    """`tag`, `move`, `copy`, `forward`, `reply`, `archive`, `junk`, `delete`, `read`, `unread`, `flag` or `unflag`."""
    argument: str = ""
    """The tag, the mailbox, the address to forward to, or the text of the reply."""

    @model_validator(mode="before")
    @classmethod
    def _read(cls, written: Any) -> Any:
        if isinstance(written, dict) and "verb" in written:
            return written
        if isinstance(written, str):
            written = {written: True}
        if not isinstance(written, dict) or len(written) != 1:
            raise ValueError(
                _("write each action by itself, as in {example}", example='[{ move = "Receipts" }, "read"]')
            )
        [(word, value)] = written.items()
        if word not in list(Verb):
            raise ValueError(
                _('there is no action "{name}"; use one of {actions}', name=one_line(word, 30), actions=", ".join(Verb))
            )
        if not Verb(word).needs and value is not True:
            raise ValueError(_('write "{word}" or {table}', word=word, table=f"{{ {word} = true }}"))
        return {"verb": word, "argument": value if isinstance(value, str) else ""}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.verb.needs and not self.argument.strip():
            raise ValueError(_(_GIVE[self.verb.needs], example=f'{{ {self.verb} = "…" }}'))
        if self.verb is Verb.TAG and not _KEYWORD.fullmatch(self.argument):
            raise ValueError(_("a tag is one word of Latin letters, digits, - or _"))
        if self.verb is Verb.FORWARD and not _ADDRESS.fullmatch(self.argument):
            raise ValueError(_("forward takes one address, such as books@example.org"))
        return self

    def written(self) -> str | dict[str, str]:
        """As config.toml spells it."""
        return {self.verb.value: self.argument} if self.verb.needs else self.verb.value

    def __str__(self) -> str:
        name = one_line(self.argument)
        return {
            Verb.TAG: pgettext("a rule's action", "tag {name}", name=name),
            Verb.MOVE: pgettext("a rule's action", "move to {name}", name=name),
            Verb.COPY: pgettext("a rule's action", "copy to {name}", name=name),
            Verb.FORWARD: pgettext("a rule's action", "forward to {name}", name=name),
            Verb.REPLY: pgettext("a rule's action", "draft a reply"),
            Verb.ARCHIVE: pgettext("a rule's action", "archive"),
            Verb.JUNK: pgettext("a rule's action", "junk"),
            Verb.DELETE: pgettext("a rule's action", "delete"),
            Verb.READ: pgettext("a rule's action", "mark read"),
            Verb.UNREAD: pgettext("a rule's action", "mark unread"),
            Verb.FLAG: pgettext("a rule's action", "flag"),
            Verb.UNFLAG: pgettext("a rule's action", "unflag"),
        }[self.verb]


class Rule(Table):
    name: Line = Field(min_length=1, max_length=60)
    """What the rule is called. Its record and what it was taught are kept under this name."""
    question: Line = Field(default="", max_length=MAX_QUESTION)
    """A yes/no question about a mail. A rule with tests and no question needs no model."""
    sender: Line = ""
    """A test: text that the sender's name or address must contain, in any case. `*` stands for anything."""
    subject: Line = ""
    """A test: text that the subject must contain."""
    headers: dict[str, str] = Field(default_factory=dict)
    """Tests: text that headers must contain, as in `{ List-Id = "choir" }`. With `""` the header has only to exist."""
    threshold: Probability | None = None
    """The lowest probability at which a mail matches. Where not set, it is that of `[rule_defaults]`."""
    mode: Literal["suggest", "auto"] = "suggest"
    """`suggest`: a match waits for your key. `auto`: it is acted on at once."""
    actions: tuple[RuleAction, ...] = ()
    """What to do with a match, as in `[{ move = "Receipts" }, "read"]`."""
    enabled: bool = True
    """Whether the rule is on."""
    stop: bool = False
    """After a match, run no later rule on that mail."""
    accounts: tuple[str, ...] = ()
    """Only mail in these accounts. All where not set."""
    mailboxes: tuple[str, ...] = ()
    """Only mail in these mailboxes. Where not set, the inbox, or the account's `mailboxes` if it has them."""
    unread_only: bool = False
    """Only unread mail."""
    min_age_days: float | None = Field(default=None, ge=0, le=MAX_AGE_DAYS)
    """Only mail at least this old."""
    max_age_days: float | None = Field(default=None, ge=0, le=MAX_AGE_DAYS)
    """Only mail at most this old."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.name:
            raise ValueError(_("give it a name"))
        if not (self.question or self.sender or self.subject or self.headers or self.min_age_days):
            raise ValueError(_("it would match every mail; give it a question, or a sender, subject or headers test"))
        if not all(map(_HEADER_NAME.fullmatch, self.headers)):
            raise ValueError(_("a header's name has no spaces and no colon, as in List-Id"))
        if self.max_age_days is not None and (self.min_age_days or 0) > self.max_age_days:
            raise ValueError(_("min_age_days is above max_age_days, so no mail can match; swap them"))
        if sum(action.verb.relocates for action in self.actions) > 1:
            raise ValueError(_("a mail can go to only one place; keep one of move, archive, junk and delete"))
        return self


class RuleDefaults(Table):
    threshold: Probability = 0.5
    """The threshold of the rules that set none."""
    backend: Literal["resident", "openai", "systemone"] = "resident"
    """Who answers the questions: the `resident` model, or an `openai` or `systemone` server at `[server]`."""
    html: Literal["text", "markdown"] = "text"
    """How HTML mail is given to the model: as plain `text` or as `markdown`."""
    input_limit: int | None = Field(default=None, ge=100, le=200_000)
    """How many characters of a mail's body the model reads. Where not set, 700, or 6,000 for a server."""
    attachment_names: bool = False
    """Tell the model the names of the attachments."""
    system_prompt: str = ""
    """For `openai`: instructions in place of the usual ones. The answer's format is always added."""
    batch_size: int = Field(default=0, ge=0)
    """For `systemone`: questions in one request. 0 sends all at once."""
    keep_reasons: bool = False
    """Store the explanations of an `openai` server. They may quote the mail."""

    @property
    def characters(self) -> int:
        return self.input_limit or (700 if self.backend == "resident" else 6000)

    def threshold_of(self, rule: Rule) -> float:
        return self.threshold if rule.threshold is None else rule.threshold
