"""Puts a row's parts together as one short line that names the thing and the party."""

import re
from collections.abc import Iterable

from inboxtui import lang
from inboxtui.domain import MAX_WORDING, Kind
from inboxtui.extract.redact import MASK, scrub
from inboxtui.extract.wording.figures import numbers
from inboxtui.extract.wording.fitting import fitted, shortened
from inboxtui.extract.wording.parts import Act, Parts, is_a_name
from inboxtui.extract.wording.persons import as_todo
from inboxtui.extract.wording.tidying import distinct, news_among, says, short_name, tidied, trimmed
from inboxtui.lang.stems import stems
from inboxtui.text import REASON, one_line, split_note, words

_PLAIN_ACTS = (Act.PAY, Act.RENEW, Act.RETURN, Act.COLLECT, Act.SIGN)
_THIN = 3
"""With fewer telling words than this, a line needs the subject to say what it is about."""
_A_START = 36
_A_SHORT_SUBJECT = MAX_WORDING * 2 // 3
_A_NUMBERED_THING = re.compile(r"[^\W\d]{3}.* \S*\d{2}")
_NUMBERED = re.compile(r"(?<=[^\W\d])\n(?=[#№]?\d+$)", re.MULTILINE)


def word(parts: Parts, language: str, other_party: str = "") -> str:
    """Never empty, at most MAX_WORDING long, and with no link, address, password or code."""
    name = short_name(other_party)
    parts = tidied(parts, name, language)
    head = _head(parts, language)
    deadline = "" if says(head, parts.deadline, language) else parts.deadline
    room = MAX_WORDING - sum(len(f" ({each})") for each in (name, parts.party, parts.amount, deadline) if each)
    things, subject = _about_prose(parts, head, language) if parts.is_prose else _about(parts, head, name, language)
    if deadline and parts.say and parts.deadline_follows and says(head, parts.say, language) and head[-1] != "?":
        # The marked words may end with the deadline's own "by".
        head = head.removesuffix(f" {deadline.split()[0]}")
        head, room, deadline = f"{head} {deadline}", room + len(deadline), ""
    line = _within(room, head, things, subject, language)
    figures = [each for each in (parts.amount, deadline) if each not in line]
    details = [*news_among(line, [parts.party], language), *figures]
    # The line is scrubbed as one, because "Renew" shows that the domain after it is no link.
    line = trimmed(scrub(line)) or parts.subject or lang.of(language, "wording").WORDLESS
    note = "" if says(line, name, language) else name
    return fitted(_capitalised(line), list(filter(None, map(scrub, details))), note)


def with_note(wording: str, note: str) -> str:
    """The wording with one more remark in its bracket, still within the limit."""
    request, earlier = split_note(wording)
    return fitted(request, [], f"{earlier}; {note}" if earlier else note)


def storable(text: str) -> str:
    """The text as a candidate may keep it: short, and with no link, mail address, password or code."""
    return one_line(trimmed(scrub(text)), MAX_WORDING)


def _head(parts: Parts, language: str) -> str:
    """How the line starts: with what is to be done, or else with how things stand."""
    phrases = lang.of(language, "wording")
    if parts.act is Act.OPEN and parts.things:
        return str(phrases.OPEN.format(parts.things[0]))
    if parts.kind is Kind.EVENT and parts.is_personal and parts.subject and _names_no_event(parts, language):
        return parts.subject
    if parts.kind is Kind.EVENT and (parts.things or not parts.is_personal):
        return _event(parts, language)
    todo = parts.say if parts.kind is Kind.FACT else as_todo(parts.say, language)
    head = parts.subject if _is_led_by_its_subject(parts) else todo or _state(parts, language)
    verb = phrases.VERBS.get(parts.act) if parts.kind is Kind.TASK else None
    if verb and _is_plain(parts, language):
        if _is_in_the_subject(parts):
            return str(phrases.WITH_A_STATE.format(verb, parts.subject))
        return str(phrases.WITH_A_THING.format(verb, _listed(parts.things)))
    has_a_verb = not verb or parts.is_personal or _is_a_todo(parts) or words(verb)[0] in words(head)[:_THIN]
    return head if has_a_verb else str(phrases.WITH_A_STATE.format(verb, head))


def _names_no_event(parts: Parts, language: str) -> bool:
    """ "Can we do Thursday instead?" says nothing once its day is gone, and a bare noun no more than the subject."""
    if not parts.things:
        return len(stems(parts.say, language)) < _THIN - 1
    things = " ".join(parts.things)
    return things.islower() and (
        len(said := stems(things, language)) < _THIN - 1 or bool(said & stems(parts.subject, language))
    )


def _event(parts: Parts, language: str) -> str:
    things = _listed(parts.things)
    if parts.is_a_route and len(parts.things) == 3:
        what, start, end = parts.things
        return str(lang.of(language, "wording").JOURNEY.format(what=what, start=start, end=end))
    # A notice's bare name, such as a room's, does not say what happens there. Its subject does.
    is_bare = len(stems(things, language)) <= _THIN and parts.subject_is_apt and not parts.is_personal
    if is_bare and len(parts.subject) <= _A_SHORT_SUBJECT and not says(things, parts.subject, language):
        return parts.subject
    return things or _state(parts, language)


def _state(parts: Parts, language: str) -> str:
    first, second = (parts.sentence, parts.subject) if parts.is_prose else (parts.subject, parts.sentence)
    return first or second or lang.of(language, "wording").WORDLESS


def _about(parts: Parts, head: str, name: str, language: str) -> tuple[list[str], str]:
    """The things and the subject that follow a notice's head. Its subject has what its sentence leaves out."""
    things = [thing for thing in parts.things if is_a_name(thing) or " " in thing or not thing.islower()]
    said = stems(" ".join([head, *things]), language)
    is_named = any(map(is_a_name, parts.things)) and len(said) >= _THIN
    needs_no_reason = parts.act is Act.RETURN or any(map(_A_NUMBERED_THING.search, things))
    is_complete = is_named and (parts.kind is not Kind.TASK or (needs_no_reason and _is_plain(parts, language)))
    is_led = _is_led_by_its_subject(parts) and parts.subject in head and parts.kind is not Kind.EVENT
    context = parts.say if is_led else parts.subject
    topic = stems(context, language) - stems(name, language)
    news = topic - (said if is_named else stems(head, language))
    is_new = len(news) > max(is_named, len(topic) / 2)
    is_wanted = (is_new or any(map(str.isdigit, news))) and not is_complete
    subject = context if is_wanted and (parts.subject_is_apt or not parts.things) else ""
    return distinct([*(things if subject or len(said) >= _THIN else parts.things), parts.guess], language), subject


def _about_prose(parts: Parts, head: str, language: str) -> tuple[list[str], str]:
    """A person's subject may be about anything, and a head that says much needs only a number or a name."""
    telling = len(stems(head.replace(parts.deadline, ""), language))
    things = news_among(head, [thing for thing in parts.things if telling < _THIN or is_a_name(thing)], language)
    if len(things) == 1 and " " not in things[0] and says(parts.subject, things[0], language):
        return [], parts.subject
    is_enough = things or telling + bool(parts.things or parts.party or parts.amount) >= _THIN
    is_named = parts.kind is Kind.EVENT and parts.things and says(parts.subject, head, language)
    return things, "" if is_enough or is_named else "".join(news_among(head, [parts.subject], language))


def _within(room: int, head: str, things: list[str], subject: str, language: str) -> str:
    """Where room is short, a name says more than the subject, and either says more than the end of a long head."""
    names = [*filter(is_a_name, things)]
    whole, less, least = (
        scrub(_joined(head, *each, language))
        for each in ((things, subject), (names, "" if names else subject), (news_among(head, names, language)[:1], ""))
    )
    if fitting := [line for line in (whole, less) if len(line) <= room]:
        return fitting[0]
    head = scrub(head)
    for about in (line.removeprefix(head) for line in (less, least) if line.startswith(head) and line != head):
        start = shortened(head, room - len(about)) if room - len(about) >= _A_START else ""
        if start.count("…") == 1 and numbers(start) == numbers(head) and not head.endswith("?"):
            return start + about
    return _joined(head, things, "" if things or len(head) > room // 3 else subject, language)


def _joined(head: str, things: list[str], subject: str, language: str) -> str:
    if " " in head and head.casefold() in subject.casefold():
        head, subject = subject if len(subject) <= _A_SHORT_SUBJECT else head, ""
    # After "boarding pass:", a flight's number would be masked as a password.
    shown = ((thing, scrub(f"{head}: {thing}").removeprefix(scrub(head))) for thing in things)
    things = [thing for thing, rest in shown if MASK not in rest and not says(f"{head} {subject}", rest, language)]
    things = news_among(f"{head} {subject}", things, language)
    noun, _, rest = things[0].partition(" ") if things else ("", "", "")
    if rest and head.casefold().endswith(f" {noun.casefold()}"):
        head, things = f"{head} {rest}", things[1:]
    about = (REASON if any(map(is_a_name, things)) else ", ").join(filter(None, (_listed(things), subject)))
    joint = " " if head.endswith("?") else ", " if ": " in head else ": "
    return head + joint + about if about else head


def _is_a_todo(parts: Parts) -> bool:
    return bool(parts.say) and parts.is_an_order


def _is_led_by_its_subject(parts: Parts) -> bool:
    return parts.subject_leads and bool(parts.subject) and not parts.is_prose


def _is_plain(parts: Parts, language: str) -> bool:
    """Whether a verb and the thing say it all. An order does so better, unless it is only that verb's "pay it now"."""
    if parts.act not in _PLAIN_ACTS or (parts.say and parts.is_personal):
        return False
    if not _is_a_todo(parts):
        return any(map(is_a_name, parts.things))
    verb = lang.of(language, "wording").VERBS[parts.act]
    names_nothing = parts.say[1:].islower() and not any(says(parts.say, thing, language) for thing in parts.things)
    is_only_the_verb = names_nothing and says(parts.say.partition(" ")[0], verb, language)
    return any(_A_NUMBERED_THING.search(thing) or (is_only_the_verb and " " in thing) for thing in parts.things)


def _is_in_the_subject(parts: Parts) -> bool:
    """The subject has the things, and a number that they lack, for which it would follow them."""
    has_all = all(thing.casefold() in parts.subject.casefold() for thing in parts.things)
    is_more = numbers(parts.subject) and not numbers(" ".join(parts.things))
    return has_all and bool(is_more) and len(parts.subject) <= _A_SHORT_SUBJECT


def _listed(things: Iterable[str]) -> str:
    """A number goes with the noun before it."""
    return _NUMBERED.sub(" ", "\n".join(things)).replace("\n", ", ")


def _capitalised(text: str) -> str:
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.islower() and not re.search(r"\w[./_]\w", first) else text
