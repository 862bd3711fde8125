"""The rows that one repeating invitation has become: the series, those that were split off it, and moved meetings.

An organiser names a meeting by the day that it had at first, in whichever of these rows it is by now.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import takewhile

from inboxtui.domain import Finding
from inboxtui.engine.queue.arrival import Arrival
from inboxtui.engine.queue.repeats import Repeats
from inboxtui.recurrence import Series, at_next, ended_before, without
from inboxtui.store.clues import Clues, Matter


class SeriesRows:
    def __init__(self, arrival: Arrival, repeats: Repeats) -> None:
        self._arrival, self._repeats = arrival, repeats

    def own_clues(self, finding: Finding) -> Clues:
        """What a row keeps of the series that it came out of."""
        if not finding.occurrence:
            return Clues()
        return Clues(series=self.sought(finding).series, meetings=frozenset([str(finding.occurrence).encode()]))

    def sought(self, finding: Finding) -> Clues:
        """The clues that lead to every row of the finding's series."""
        hasher, uids = self._arrival.hasher, list(filter(None, [finding.series_uid or finding.calendar_uid]))
        return Clues(calendars=hasher.all("calendar", uids), series=hasher.all("series", uids))

    def holder(self, finding: Finding, among: Sequence[Matter]) -> tuple[Matter, date] | None:
        """The series that has the meeting which the finding moves or cancels, and the meeting's day there."""
        if not (named := finding.occurrence):
            return None
        earlier = [
            (since, row)
            for since, row in self._offshoots(finding, among)
            if row.candidate.finding.recurrence and (since < named or (since == named and not finding.onward))
        ]
        if not earlier:
            first = self._repeats.calendar_entry(finding, self.sought(finding).calendars, among)
            return (first, named) if first else None
        since, row = max(earlier, key=lambda one: one[0])
        series = Series.parse(row.candidate.finding.recurrence)
        day = named + (series.first - since)
        # Some programs name the meeting by its new day.
        return row, named if _meets(series, named) and not _meets(series, day) else day

    def cancelled_with(self, finding: Finding, among: Sequence[Matter]) -> Iterator[Matter]:
        """The other rows that end when a whole series is cancelled, or all of it from one meeting on."""
        if not finding.cancelled or (finding.occurrence and not finding.onward):
            return
        sent = self._arrival.date
        for since, row in self._offshoots(finding, among):
            old = row.candidate
            is_stale = sent < old.mail_date and finding.sequence <= old.finding.sequence
            is_over = (old.upcoming.due or date.max) < sent.date()
            if since > (finding.occurrence or date.min) and not (old.finding.cancelled or is_stale or is_over):
                yield row

    def less_later_changes(self, finding: Finding, among: Sequence[Matter]) -> Finding:
        """A series whose invitation is read after the mail that moved or cancelled some of its meetings."""
        if finding.occurrence or not (finding.recurrence and finding.due):
            return finding
        rest = finding
        for since, row in self._offshoots(finding, among):
            if row.candidate.mail_date > self._arrival.date:
                rest = ended_before(rest, since) if row.candidate.finding.recurrence else without(rest, [since])
        return finding if rest is finding else at_next(rest, finding.due)

    def _offshoots(self, finding: Finding, among: Sequence[Matter]) -> Iterator[tuple[date, Matter]]:
        """Each with the day that its first meeting had in the series."""
        series = self.sought(finding).series
        for row in among:
            if row.clues.series & series and self._repeats.is_entry(finding, row):
                yield date.fromisoformat(min(row.clues.meetings).decode()), row


def _meets(series: Series, day: date) -> bool:
    return day in series.skipped or day in takewhile(lambda one: one <= day, series.days())
