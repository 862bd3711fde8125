"""Events and reminders as headlines."""

import re

from inboxtui.extract.wording.english import persons
from inboxtui.extract.wording.english.lexicon import VERBS
from inboxtui.extract.wording.figures import NEGATION
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import trimmed

_INVITING = re.compile(
    r"(?i)^.{0,40}?\b(?:invited? (?:you )?(?:\w+ ){0,3}?to(?: attend| join us (?:for|at))?|join (?:us|me) (?:for|at)"
    r"|come (?:along )?to|(?:we|I)(?:'re|'m| are| am| will be|'ll be) (?:having|hosting|holding|throwing|carrying out"
    r"|performing|conducting)|we(?:'ll| will) (?:host|hold|perform|carry out)|there(?: will be| is|'s)(?! no)"
    r"|you have(?= an? )|remind(?:er| you) (?:of|about)|confirm(?:s"
    r"|ation of)(?= your)) (?:(?:an?|the) )?(?=(?P<next>\w+))"
)
_TAKES_PLACE = re.compile(
    r"(?i)(?:, which)? (?:(?:is|are|has been|have been|will be) (?:now )?(?:scheduled"
    r"|booked|confirmed|set|planned|held|listed)"
    r"(?: to take place)?|will take place|takes place|is taking place|is|will be) (?:for|on) "
    r"(?=(?:the )?\d|(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))"
)
_AFTERTHOUGHT = re.compile(
    r"(?i),? and (?:we |I )?(?:would|'d|hope)\b.*| so that we can .*|, (?:so|and) (?:please|we|I)\b.*"
)
_HOSTED = re.compile(r"(?i)\b(?:party|wedding|birthday|housewarming|barbecue|dinner|leaving|anniversary|shower)\b")
_NO_OCCASION = (VERBS | {"few", "some", "people"}) - {"book", "open", "test", "check"}


def headline(clause: str, setting: Setting) -> str:
    if not NEGATION.search(clause):
        invited = _INVITING.match(clause)
        if invited and invited["next"].lower() not in _NO_OCCASION:
            clause = clause[invited.end() :]
        clause = _TAKES_PLACE.sub(" on ", _AFTERTHOUGHT.sub("", clause), count=1)
        clause = re.sub(r" on (?=\d{1,2}(?::\d\d| ?[ap]m))", " at ", clause)
    if setting.author and (setting.from_organisation or _HOSTED.search(clause)):
        host = setting.author if setting.from_organisation else f"{setting.first_name}'s"
        clause = re.sub(r"(?i)^our ", lambda _: f"{host} ", clause)
    clause = re.sub(r"(?i)^(?:your|our|the|an?) (?=\w)", "", clause)
    return trimmed(persons.named(clause, setting) if setting.author else clause)
