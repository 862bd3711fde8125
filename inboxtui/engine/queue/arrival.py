"""A mail as matching sees it: whose it is, its thread, and the references, amounts and names in it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice, pairwise

from inboxtui.domain import Address, Extraction, Message, News, Sort
from inboxtui.engine.queue.likeness import Topic, blanks, capitalised, gist, listed_words, meaning, specific
from inboxtui.extract.dates import find_dates
from inboxtui.extract.redact import mask_subject, scrub
from inboxtui.lang.calendars import full_months, months
from inboxtui.lang.detection import language_of
from inboxtui.lang.money import MONEY, find_money
from inboxtui.lang.patterns import Pattern
from inboxtui.lang.subjects import bare_subject
from inboxtui.store.clues import Clues, Hashes
from inboxtui.store.database import Store
from inboxtui.store.messages import Messages, StoredMessage
from inboxtui.text import bare_request, fold, split_note, words

SURE = 0.5
"""How sure the reader must be of news that settles a row, or that takes the place of a row of its own."""
PLAUSIBLE = 0.4
"""Enough where a thread or a number bears the news out."""

# What names a matter stands near a mail's top, and a long table must not fill the store with hashes.
_READ = 3000
_MOST = 12
_HASH = 8
_LABEL_LETTERS = 4
_LONG_NUMBER = 3
_TOKEN = re.compile(r"\w+(?:[-/.]\w+)*|[#№…]|[.!?,;]\s")
_CLOCK = Pattern(r"\b\d{1,2}(?::\d\d|(?:\.\d\d)?\ ?(?:[ap]\.?m\b|<AFTER_A_TIME>))", "matters")
_MEASURE = re.compile(r"\d+(?:[-.]\d+)?-?[^\W\d]+")
_MID_SENTENCE = re.compile(r"(?<=[a-zа-яё] )\w+")
_SENTENCE_END = re.compile(r"(?<=\w{3})[.!?] |\n")
_GROUPS = re.compile(r"(?<![\w.,/-])\d{3,6}(?: \d{3,6}){1,8}(?: \d\d)?(?![\w/-]|[.,]\d)")
_LAST_DIGITS = 4
_ENDING = Pattern(
    r"(?:,?\ <ENDING>\W{1,8}|(?<![\w*•])(?:[*•x]{2,20}[ -]?){1,5}|…|\.{3})(?=\d{3,6}\b)",
    "matters",
)


@dataclass(frozen=True, slots=True)
class Figures:
    """The numbers in a text."""

    references: tuple[tuple[str, str], ...]
    """What is numbered, and its number. A month is one too, as it tells one period from the next."""
    amounts: tuple[Decimal, ...]
    days: frozenset[date]


@lru_cache(maxsize=1024)
def figures(text: str, sent: datetime) -> Figures:
    """The cache holds wordings and subjects. A mail's text goes to `_figures`."""
    return _figures(text, sent, headline=True)


def _figures(text: str, sent: datetime, *, headline: bool) -> Figures:
    amounts = tuple(dict.fromkeys(money.value for money in find_money(text) if money.value))
    rest, days = undated(text, sent)
    whole = _ENDING.regex.sub(" … ", _GROUPS.sub(lambda groups: groups[0].replace(" ", ""), rest.replace("… ", ". ")))
    references = _references(whole, sent.year, headline=headline)
    return Figures(tuple(dict.fromkeys(references))[: 3 * _MOST], amounts[:_MOST], days)


def undated(text: str, sent: datetime) -> tuple[str, frozenset[date]]:
    """The text without its days, times and sums, and those days."""
    dates = find_dates(text, sent) if any(map(str.isdigit, text)) else []
    for written in reversed(dates):
        text = f"{text[: written.start]}, {text[written.end :]}"
    days = frozenset(day for written in dates for day in (*written.days, *written.choices))
    return _CLOCK.regex.sub(", ", MONEY.sub(", ", text)), days


def _references(text: str, year: int, *, headline: bool) -> Iterator[tuple[str, str]]:
    label, signed = "", False
    for before, token in pairwise(["", *_TOKEN.findall(text)]):
        word, digits = fold(token), re.sub(r"\D", "", token)
        if token in ("#", "№", "…") or word in listed_words("NUMBER_WORDS"):
            signed = True
            continue
        if not digits:
            if headline and (month := months().get(word)) and _is_month(token):
                yield "month", str(month)
            # "No." and "Nr." end in a full stop.
            if not (signed and token.startswith(".")):
                label, signed = word[:_LABEL_LETTERS] if meaning(re.split("[-/.]", word)[-1]) else "", False
                # A "payment reference" numbers the payment.
                if word in listed_words("REFERENCES") and fold(before) in listed_words("GENERIC"):
                    label = fold(before)[:_LABEL_LETTERS]
            continue
        is_long, is_year = (
            len(digits) >= _LONG_NUMBER,
            word.isdecimal() and len(word) == 4 and abs(int(word) - year) < 3,
        )
        if before == "…":
            # The whole number may have any length.
            yield from ((f"{label}{length} ending", f"…{digits[-_LAST_DIGITS:]}") for length in ("", "+"))
        elif is_year and not signed:
            yield from [("year", word)] if headline else []
        elif not _MEASURE.fullmatch(word) and (is_long or (headline and (label or signed or not word.isdigit()))):
            value = digits.lstrip("0") if is_long else word
            # "Счёт" numbers both an invoice and an account, and the account has the longer number.
            length = "+" if len(digits) > 2 * _LONG_NUMBER else ""
            # A number with nothing to say what it numbers differs only from a like one in another headline.
            unlabelled = f"{len(digits)} digits" if headline else value
            yield f"{label or 'number'}{length}" if label or signed else unlabelled, value
            if label and len(digits) >= _LAST_DIGITS:
                yield f"{label}{length} ending", f"…{digits[-_LAST_DIGITS:]}"
            is_of_a_thing = fold(before) in listed_words("REFERENCES") and label != fold(before)[:_LABEL_LETTERS]
            if not word[0].isdigit() or (length and not is_of_a_thing):
                yield re.sub(r"\d", "9", word), value
        label, signed = "", False


def _is_month(name: str) -> bool:
    """In small letters, "may" and many abbreviations are other words."""
    return not name.islower() or (name in full_months() and (len(name) > 3 or not name.isascii()))


def own_numbers(wording: str, sent: datetime) -> set[str]:
    """Those that name one bill, and not the account or the period that it belongs to."""
    references, lasting = figures(wording, sent).references, {"month", "year", *listed_words("ACCOUNTS")}
    shared = {value for label, value in references if any(word.startswith(label.rstrip("+")) for word in lasting)}
    return {value for label, value in references if not label.endswith("ending")} - shared


def values(references: Hashes) -> Hashes:
    return frozenset(reference[_HASH:] for reference in references)


def references_differ(one: Hashes, other: Hashes) -> bool:
    """Both number the same sort of thing, and neither has any of the other's numbers for it."""
    ours, theirs = values(one), values(other)
    sorts = {reference[:_HASH] for reference in one} & {reference[:_HASH] for reference in other}
    agreeing = {reference[:_HASH] for reference in one if reference[_HASH:] in theirs}
    return bool(sorts - agreeing - {reference[:_HASH] for reference in other if reference[_HASH:] in ours})


class Hasher:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self, purpose: str, texts: Iterable[str]) -> Hashes:
        return frozenset(self._store.digest(purpose, text) for text in texts)

    def amounts(self, amounts: Iterable[Decimal]) -> Hashes:
        return self.all("amount", (f"{amount:.2f}" for amount in amounts))

    def organisers(self, address: str) -> Hashes:
        return self.all("organiser", filter(None, [address]))

    def references(self, *layers: Figures) -> Hashes:
        """A layer that numbers a sort of thing hides the later ones' numbers for it: a mail may list many invoices."""
        found: list[tuple[str, str]] = []
        for layer in layers:
            taken = {label for label, _ in found}
            found += [reference for reference in layer.references if reference[0] not in taken]
        return self.pairs(found)

    def pairs(self, found: Iterable[tuple[str, str]]) -> Hashes:
        digest = self._store.digest
        return frozenset(digest("label", label)[:_HASH] + digest("number", value)[:_HASH] for label, value in found)

    def telling(self, references: Hashes) -> Hashes:
        """The values that point to one matter. Many share a month or a year."""
        periods = {self._store.digest("label", label)[:_HASH] for label in ("month", "year")}
        return values(frozenset(reference for reference in references if reference[:_HASH] not in periods))

    def words(self, parties: Hashes, stems: Iterable[str]) -> Hashes:
        return self.all("word", (f"{party.hex()} {stem}" for stem in stems for party in parties))

    def headline(self, wording: str, subject: str, sent: datetime, parties: Hashes) -> Clues:
        """What a wording and a subject alone give."""
        said, titled = figures(wording, sent), figures(subject, sent)
        references = self.references(said, titled)
        return Clues(
            parties=parties,
            references=references,
            headline=references,
            amounts=self.amounts(said.amounts or titled.amounts),
            words=self.words(parties, gist(wording).topic.stems),
        )


class Arrival:
    """It lives in memory only. What it gives for the store is keyed hashes."""

    def __init__(
        self,
        store: Store,
        stored: StoredMessage,
        message: Message,
        extraction: Extraction,
        *,
        own: bool,
        suspect: str,
    ) -> None:
        headers = message.headers
        self.updates = () if suspect else extraction.updates[:_MOST]
        self.findings, updates = len(extraction.findings), self.updates
        self.is_automatic = not own and extraction.sort in (Sort.NOTICE, Sort.RECEIPT)
        self.stored, self.date, self.own, self.suspect = stored, stored.date, own, suspect
        self.news = frozenset(update.news for update in updates if update.confidence >= PLAUSIBLE)
        self.sure_news = frozenset(update.news for update in updates if update.confidence >= SURE)
        self.evidence = mask_subject(headers.subject)
        """The subject as it may be stored."""
        self.subject = bare_subject(self.evidence)
        self.is_reply = self.subject != self.evidence
        self.recipients = len(headers.to) + len(headers.cc)
        self.hasher = Hasher(store)
        self.text = "\n".join((message.own_text[:_READ], *(one.text[:_READ] for one in message.documents)))[:_READ]
        others = [headers.sender] if headers.sender else []
        if own:
            others = [address for address in headers.to or headers.cc if address not in others][:_MOST]
        greeted = [headers.sender] if own and headers.sender else headers.to[:1]
        self.party_names = Topic.of(" ".join(address.name for address in (*others, *greeted)))
        """What every mail between the two would say."""
        ancestors = (*headers.references[:1], *headers.references[-_MOST:])
        self.envelope = Clues(
            threads=self.hasher.all("thread", filter(None, (*ancestors, headers.message_id))),
            parties=frozenset(map(Messages(store).address_hash, others)),
            firms=self.hasher.all("firm", filter(None, map(_firm, others))),
            domains=self.hasher.all("domain", filter(None, map(_domain, others))),
        )
        self.parent = self.hasher.all("thread", headers.references[-1:])

    def is_from_firm_of(self, known: Clues) -> bool:
        """People share a provider's domain, but a system writes from its firm's."""
        envelope = self.envelope
        return bool(envelope.firms & known.firms or (self.is_automatic and envelope.domains & known.domains))

    @property
    def chases(self) -> bool:
        return News.CHASED in self.news

    @property
    def may_chase(self) -> bool:
        return any(update.news is News.CHASED for update in self.updates)

    def leads_to_news(self) -> Hashes:
        """What a row that is added later would share with this mail, if the mail can settle or move it."""
        if not self.news - {News.CHASED}:
            return frozenset()
        envelope = self.envelope
        leads = envelope.threads | envelope.parties | envelope.firms
        if self.is_automatic:
            paid = (*figures(self.subject, self.date).amounts, *self.body.amounts) if News.PAID in self.news else ()
            leads |= envelope.domains | self.hasher.amounts(paid)
        return leads

    @cached_property
    def topic(self) -> Topic:
        return Topic.of(f"{self.subject}\n{self.text}")

    @property
    def days_ahead(self) -> frozenset[date]:
        return frozenset(day for day in self.body.days if day > self.date.date())

    @cached_property
    def about_money(self) -> str:
        """The first sentence that names a sum."""
        return next(filter(MONEY.search, _SENTENCE_END.split(self._safe_text)), "")

    @cached_property
    def _safe_text(self) -> str:
        """Whoever holds the store can try every short code against a hash, so no secret is hashed."""
        return ",\n".join(map(scrub, self.text.split("\n\n")))

    @cached_property
    def body(self) -> Figures:
        return _figures(self._safe_text, self.date, headline=False)

    @cached_property
    def _names(self) -> Hashes:
        return self.names_in(self._safe_text)

    def names_in(self, passage: str) -> Hashes:
        # German capitalises every noun.
        if language_of(self.text) == "de":
            return frozenset()
        names = capitalised(" ".join(_MID_SENTENCE.findall(passage))) - self.party_names
        return self.hasher.all("name", sorted(names.stems)[:_MOST])

    @cached_property
    def _forms(self) -> Clues:
        sentences = _SENTENCE_END.split(undated(self._safe_text, self.date)[0])

        def hashed(*, opening: bool) -> Hashes:
            forms = (form for sentence in sentences for form in blanks(sentence, opening=opening))
            return self.hasher.pairs(islice(forms, _MOST))

        return Clues(blanks=hashed(opening=False), openings=hashed(opening=True))

    def clues(self, wording: str, calendar_uid: str = "", organiser: str = "") -> Clues:
        """For one wording or piece of news, whose own numbers count before the subject's and the text's."""
        subject = scrub(self.subject)
        found = self.hasher.headline(wording, subject, self.date, self.envelope.parties)
        rest = Clues(
            calendars=self.hasher.all("calendar", filter(None, [calendar_uid])),
            organisers=self.hasher.organisers(organiser),
            references=self.hasher.references(figures(wording, self.date), figures(subject, self.date), self.body),
            amounts=frozenset() if found.amounts else self.hasher.amounts(self.body.amounts),
            names=self._names,
        )
        return self.envelope | found | rest | self._forms


def names_nothing(wording: str, subject: str) -> bool:
    """A wording such as "Let me know by Friday", which may have had its mail's subject added."""
    head, _, added = split_note(wording)[0].partition(": ")
    if added and (" " not in head or Topic.of(added) - Topic.of(subject)):
        return False
    return gist(head).is_vague


def request_of(wording: str) -> str:
    """The wording after its verb, without its reason and the bracket at its end."""
    return bare_request(wording).partition(" ")[2]


def things(wording: str) -> Topic:
    """What a wording names, beyond "the bill" or "the form"."""
    return specific(request_of(wording))


def _firm(address: Address) -> str:
    """By the whole host, since strangers may have hosts of their own under one provider's domain."""
    host = address.email.rpartition("@")[2]
    return f"{host} {name[0]}" if host and (name := words(address.name)) else ""


def _domain(address: Address) -> str:
    labels = address.email.rpartition("@")[2].split(".")
    # In "octo.co.uk" the name is the third label from the end.
    kept = 3 if len(labels) > 2 and len(labels[-2]) <= 3 else 2
    return ".".join(labels[-kept:])
