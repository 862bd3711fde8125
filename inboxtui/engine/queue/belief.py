"""Whether a mail's news is believed. The more else points to news of a matter, the less sure the reader need be."""

from collections.abc import Sequence
from datetime import timedelta
from math import inf

from inboxtui.domain import SETTLING, News, Origin
from inboxtui.engine.queue.arrival import PLAUSIBLE, SURE, Arrival
from inboxtui.engine.queue.matters import Matters
from inboxtui.engine.queue.moves import names_a_day_ahead
from inboxtui.engine.queue.news import Tidings
from inboxtui.store.clues import Matter

# A reply is likely to bring news, so there little is asked of any that hides nothing.
_CHASES_IN_THREAD = 0.25
_MOVES_IN_THREAD = 0.3
# A row that is wrongly settled is cleared with the rest, and a wait that is wrongly ended never comes back.
_SETTLES_BY_SUM = 0.7
_ENDS_A_WAIT = 0.6
_SETTLES_BY_NUMBER = 0.55
_SETTLES_BY_NAME = 0.8
_SETTLES = 0.85
_SETTLES_AGAINST_SIGNS = 0.99
_LESSER_VOTES = 0.75
_BENEFIT_OF_DOUBT = 0.15
_AT_ONCE = timedelta(minutes=15)


def believed(arrival: Arrival, matters: Matters) -> list[tuple[Tidings, Matter]]:
    """The mail's news with the matters that it is about, the surest first. What leaves one open has the benefit."""
    heard = [Tidings(update, arrival, matters) for update in arrival.updates]
    meant = [(tidings.of(matter), matter) for tidings in heard for matter in tidings.meant()]
    weighed = []
    for tidings, matter in meant:
        in_thread, confidence = matters.in_thread(matter), tidings.update.confidence
        if tidings.update.news not in SETTLING:
            if confidence >= _needed_to_change(tidings, matter, in_thread=in_thread):
                weighed.append((confidence + _BENEFIT_OF_DOUBT, confidence, tidings, matter))
        elif (pooled := _chance_of_being_over(matter, meant)) >= _needed_to_settle(
            tidings, matter, arrival, in_thread=in_thread
        ):
            weighed.append((pooled, confidence, tidings, matter))
    return [(tidings, matter) for *_, tidings, matter in sorted(weighed, key=lambda one: one[:2], reverse=True)]


def _chance_of_being_over(matter: Matter, meant: Sequence[tuple[Tidings, Matter]]) -> float:
    """The reader may be sure that a matter is over, and not whether it was done, paid or called off."""
    about = (tidings.update for tidings, one in meant if one.candidate.id == matter.candidate.id)
    votes = [update.confidence for update in about if update.news in SETTLING]
    return min(1, max(votes) + _LESSER_VOTES * (sum(votes) - max(votes)))


def _needed_to_change(tidings: Tidings, matter: Matter, *, in_thread: bool) -> float:
    if tidings.update.news is News.CHASED:
        return _CHASES_IN_THREAD if in_thread and not matter.candidate.settled else PLAUSIBLE
    if not tidings.day:
        return SURE
    return _MOVES_IN_THREAD if in_thread else PLAUSIBLE if tidings.signs(matter) & {"number", "day"} else SURE


def _needed_to_settle(tidings: Tidings, matter: Matter, arrival: Arrival, *, in_thread: bool) -> float:
    old, signs = matter.candidate, tidings.signs(matter)
    looks_ahead = names_a_day_ahead(tidings.text if arrival.findings else arrival.text, arrival.date)
    if old.finding.origin is Origin.WAITING and in_thread and not arrival.own:
        if arrival.is_automatic:
            return inf if arrival.date - old.mail_date <= _AT_ONCE else _SETTLES
        return _SETTLES if looks_ahead else _ENDS_A_WAIT
    if in_thread and tidings.is_beside(matter):
        return inf
    # The owner who names a day ahead is more likely promising than delivering.
    if arrival.own and looks_ahead:
        return _SETTLES_AGAINST_SIGNS
    if "sum" in signs and not arrival.findings:
        return _SETTLES_BY_SUM
    if "number" in signs and not (in_thread or arrival.findings):
        return _SETTLES_BY_NUMBER
    return _SETTLES if in_thread and not signs & {"word", "sum"} else _SETTLES_BY_NAME
