"""Gathers what the reader marked for a row into the parts that its wording is built from."""

from decimal import Decimal

from inboxtui.domain import Kind, Sort
from inboxtui.extract.reader.clauses import NOTHING_SAID, what_is_said
from inboxtui.extract.reader.days import When
from inboxtui.extract.reader.labels import Cue, Tag
from inboxtui.extract.reader.quotes import best_quote, quoted
from inboxtui.extract.reader.rows import Reading, Row
from inboxtui.extract.reader.things import guessed_thing, route, things_among
from inboxtui.extract.wording.parts import Act, Parts, is_a_name
from inboxtui.lang.money import find_money

_SURE_ACT, _LIKELY_ACT = 0.7, 0.5
"""The second is enough where the mail has no words of its own for what is to be done."""
_GUESSED_ACT = 0.85
"""Where no sentence surely states the row, a verb may turn a receipt into a bill."""
_FAINT = 0.15
_STATES = 0.5
_NEARLY = 0.8
_BETTER_THAN_THE_SUBJECT = 0.6
_SURE_PARTY = 0.5
_SURE_SUM, _ONLY_SUM = 0.4, 0.15
_NO_SUMS = ((0.0, ""), (0.0, ""))


def parts_of(reading: Reading, row: Row, kind: Kind, when: When) -> Parts:
    act, sureness = reading.act(row) if row.cue is Cue.STATES else (Act.OTHER, 1.0)
    sheet, is_personal = reading.sheet, reading.scores.sort is Sort.PERSON
    said = NOTHING_SAID if kind is Kind.FACT else what_is_said(reading, row, kind)
    start, end = sheet.sentences[sheet.words[said.words[0]].sentence] if said.words else (0, 0)
    leg = route(reading, row, when) if act is Act.TRAVEL else ()
    things = leg or things_among(reading, reading.pieces(row, Tag.THING), when)
    subject_states = float(reading.scores.cues[0, Cue.STATES]) if sheet.is_subject(0) else 0.0
    states = float(reading.scores.cues[row.statements[0], row.cue])
    subject_will_do = subject_states >= max(_STATES, _NEARLY * states)
    least = _GUESSED_ACT if states < _STATES else _SURE_ACT if said.is_an_order else _LIKELY_ACT
    # A booking names its room in the subject, and what it is for further down.
    is_named, is_a_booking = any(map(is_a_name, things)), kind is Kind.EVENT and act is not Act.TRAVEL
    return Parts(
        kind,
        act if sureness >= least else Act.OTHER,
        say=quoted(reading, said.words, when),
        things=things,
        amount=_amount(reading, row, act),
        party=best_quote(reading, row, Tag.PARTY, _SURE_PARTY),
        deadline=" ".join(map(sheet.quote, when.spoken)),
        deadline_follows=all(start <= spoken < end for spoken, _ in when.spoken),
        sentence=quoted(reading, reading.words_of(row.statements[0]), when),
        subject=quoted(reading, reading.words_of(0), when) if sheet.is_subject(0) else "",
        subject_is_apt=subject_states >= _FAINT or any(reading.pieces_in(0, Tag.THING)),
        subject_leads=subject_will_do and not said.is_an_order and said.sureness < _BETTER_THAN_THE_SUBJECT,
        is_personal=is_personal,
        is_an_order=said.is_an_order,
        is_a_route=bool(leg),
        guess="" if is_personal or (is_named and not is_a_booking) else guessed_thing(reading, row, when, things),
    )


def _amount(reading: Reading, row: Row, act: Act) -> str:
    """Code finds the sum's edges. A wrong sum misleads, so there is none unless one stands out."""
    scores: dict[Decimal, tuple[float, str]] = {}
    for sentence in (*row.statements, *row.details):
        start, end = reading.sheet.sentences[sentence]
        for money in find_money(reading.sheet.text[start:end]):
            span = (start + money.start, start + money.end)
            found = (float(reading.tags_in(sentence, span)[Tag.AMOUNT]), reading.sheet.quote(span))
            scores[money.value] = max(found, scores.get(money.value, found))
    (best, quote), (second, _), *_ = [
        *sorted((each for value, each in scores.items() if value), reverse=True),
        *_NO_SUMS,
    ]
    least = _ONLY_SUM if act is Act.PAY and len(scores) == 1 else _SURE_SUM
    return quote if best >= least and best >= 2 * second else ""
