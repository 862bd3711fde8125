"""Clears a wording's parts of dates, decoration and what they only repeat."""

import re
from collections.abc import Iterable
from dataclasses import replace

from inboxtui import lang
from inboxtui.domain import Kind
from inboxtui.extract.redact import scrub
from inboxtui.extract.wording.figures import numbers
from inboxtui.extract.wording.parts import Parts, is_a_name
from inboxtui.lang.detection import common_words, language_of
from inboxtui.lang.stems import stems
from inboxtui.lang.subjects import bare_subject
from inboxtui.text import one_line

_LONGEST_NAME = 40
_TAGS = re.compile(r"^(?:\[[^\]]{0,60}\] ?)+(?=\S)")
_DECORATION = re.compile(r"(?<!\*)\*\*?(?!\*)|[`\u2139\u2600-\u27bf\U0001f000-\U0001faff\ufe0f]|\(\s*\)|\[\s*\]")
_PAIRS = (("(", ")"), ("[", "]"), ("«", "»"), ("“", "”"), ("„", "“"))


def tidied(parts: Parts, name: str, language: str) -> Parts:
    """Each part as it may be shown, and none that only repeats another or the sender's name."""
    say = _tidy(parts.say, language)
    subject = trimmed(scrub(_tidy(_TAGS.sub("", bare_subject(parts.subject)), language)))
    things = [_bare(_tidy(thing, language), language) for thing in parts.things]
    things = distinct((thing for thing in things if scrub(f"{say} {thing}") != scrub(say)), language)
    # A button's "Pay" names nothing.
    verb = lang.of(language, "wording").VERBS.get(parts.act, "")
    things = [thing for thing in things if thing.casefold() != verb.casefold()]
    # An event may go by the name of those who hold it.
    others = [thing for thing in things if not says(name, thing, language)]
    is_only_a_title = all(say.casefold() in text.casefold() for text in (subject, " ".join(things)))
    guess = _bare(_tidy(parts.guess, language), language)
    is_a_noun = hasattr(lang.of(language, "wording"), "NOUNS_HAVE_CAPITALS") and not is_a_name(guess)
    return replace(
        parts,
        say="" if is_only_a_title and not parts.is_prose else say,
        things=tuple(others or things if parts.kind is Kind.EVENT else others),
        guess="" if is_a_noun or says(name, guess, language) else guess,
        party="" if says(name, parts.party, language) else _tidy(parts.party, language),
        sentence=_tidy(parts.sentence, language),
        subject=subject,
    )


def short_name(display_name: str) -> str:
    """A display name may be an address, or carry the name of the service that sent it."""
    name = re.split(r" [|—–-] | ?[(<\[]", one_line(display_name, 200).strip("[( '\""))[0].strip("]) ")
    return one_line(name, _LONGEST_NAME) if scrub(name) == name else ""


def distinct(things: Iterable[str], language: str) -> list[str]:
    """Each once, in its fullest form."""
    kept: list[str] = []
    for thing in things:
        if not says(" ".join(kept), scrub(thing) or thing, language):
            kept = [*(other for other in kept if not says(thing, other, language)), thing]
    return kept


def says(text: str, part: str, language: str) -> bool:
    """Whether the text holds each of the part's telling words, in any inflection."""
    telling = stems(part, language)
    return telling <= stems(text, language) if telling else part.casefold() in text.casefold()


def news_among(text: str, parts: Iterable[str], language: str) -> list[str]:
    """Those that add a figure or most of their words."""
    known = stems(text, language)
    added = ((part, stems(part, language) - known) for part in parts)
    return [
        part
        for part, new in added
        if not says(text, part, language)
        and (numbers(part) - numbers(text) or 2 * len(new) >= len(stems(part, language)) + (len(new) > 1))
    ]


def trimmed(text: str) -> str:
    return re.sub(r" (?=[,;.](?: |$))|,(?= ?,)", "", " ".join(text.split())).strip(" ,;:.!¡|—–-")


def _tidy(quote: str, language: str) -> str:
    """Without the date that the row shows, the words that led up to it, and decoration."""
    # A request may be in another language than the table or the footer beside it.
    languages = (language, language_of(quote)) if Parts.DAY in quote else (language,)
    leading = "|".join(lang.pattern("wording", "BEFORE_A_DAY", language=each) for each in languages)
    quote = re.sub(rf"(?i)(?:(?<!\w)(?:{leading})[ :]+){{0,4}}{Parts.DAY}", "", quote).replace(" ?", "?")
    text = trimmed(_DECORATION.sub("", quote))
    for opening, closing in _PAIRS:
        if text.count(opening) > text.count(closing) and not (opening == "“" and "„" in text):
            text += closing
        elif text.count(closing) > text.count(opening) and not (closing == "“" and "”" in text):
            text = text.replace(closing, "", 1)
    text = text.replace('"', "") if text.count('"') % 2 else text
    return text.capitalize() if text.isupper() and text.count(" ") > 3 else text


def _bare(thing: str, language: str) -> str:
    """Without the preposition or article that the reader left at either end of a name."""
    said, empty = thing.split(), common_words(language)
    while said and said[0].islower() and said[0] in empty:
        del said[0]
    while said and said[-1].islower() and said[-1] in empty:
        del said[-1]
    return " ".join(said)
