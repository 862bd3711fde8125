"""What mail programs and people write around a mail's text. The words are in each language's `mail.py`."""

import re

from inboxtui import lang


def _any(*names: str) -> str:
    return lang.pattern("mail", *names)


FORWARD_DIVIDER = re.compile(
    rf"(?i)[-_=* ]*+(?:{_any('FORWARDED')}|{_any('FORWARDED_BY')} .{{1,120}}) ?(?::|[-_=* ]*)$"
)
FORWARD_END = re.compile(rf"(?i)[- ]++{_any('FORWARD_END')}[- ]*$")
ORIGINAL_DIVIDER = re.compile(rf"(?i)[-_=*]{{2,}}+ ?{_any('ORIGINAL')} ?[-_=*]*$")
# Yahoo's plain text runs the divider and all the headers together.
RUN_ON_DIVIDER = re.compile(r"(-{3,}+ ?[^-]{5,40}? ?-{3,}+) ?(\w{1,12} ?: .+)")
LABELS = {
    label: name
    for name in ("other", "subject", "date", "cc", "to", "from")
    for label in lang.phrases("mail", f"{name.upper()}_HEADER")
}

WROTE = re.compile(rf"(?i)\b{_any('WROTE')}(?!\w)")
QUOTING = re.compile(rf"(?i){_any('QUOTING')} ")
ATTRIBUTION_START = re.compile(rf"(?i){_any('BEFORE_DATE', 'QUOTING')} |\d|\w{{2,11}}, \d")
ANSWERS_BELOW = re.compile(
    rf"(?i)\b(?:{_any('INLINE')}|{_any('ANSWERS')}\b[^.\n]{{0,40}}\b{_any('BELOW')}"
    rf"|{_any('BELOW')}\b[^.\n]{{0,30}}\b{_any('ANSWERS')})\b"
)
HINTS_AT_ANSWERS = re.compile(rf"(?i)\b{_any('ANSWERS', 'BELOW')}\b")
ANSWER_MARK = re.compile(rf"(?i)^\s*(?:[-=]{{1,3}}>|>>+|→|➔|\*\*+|{_any('ANSWER_TAGS')} ?:) ?(.+)")

SENT_FROM = re.compile(
    rf"(?i){_any('SENT_FROM')} ?{_any('DEVICES')}[^,?!]{{0,60}}$"
    rf"|{_any('BEFORE_DEVICE')} {_any('DEVICES')}[^,?!]{{0,60}}{_any('AFTER_DEVICE')}\.?$|{_any('GET_OUTLOOK')}\W*$"
)
FAREWELL = re.compile(rf"(?i){_any('FAREWELLS')} ?[,.!]?$")
NAME_PARTICLES = re.compile(rf"\b{_any('NAME_PARTICLES')}\b")
POSTSCRIPT = re.compile(rf"(?i)(?:(?:p\.? ?){{1,3}}[sd]|{_any('POSTSCRIPTS')})\b")
DISCLAIMER = re.compile(rf"(?i){_any('DISCLAIMERS')}")
LIST_FOOTER = re.compile(rf"(?i)^{_any('LIST_FOOTERS')}|{_any('LIST_FOOTERS')}$|/listinfo/")
DEADLINE = re.compile(rf"(?i)\b{_any('DEADLINES')}\b")
BROWSER = re.compile(rf"(?i)\b{_any('BROWSER')}\b")

SPAM_TAG = re.compile(rf"(?i)\*+ ?{_any('SPAM')} ?\*+|[\[{{]{_any('SPAM')}[\]}}]")
BOUNCE_SUBJECT = re.compile(rf"(?i){_any('BOUNCES')}")
AUTO_REPLY_SUBJECT = re.compile(rf"(?i)\[?{_any('AUTO_REPLIES')} ?(?:[:\]]|$|re:)")
