"""How a candidate and a group's heading look."""

from collections.abc import Sequence
from datetime import datetime

from inboxtui.domain import Address, Candidate, Kind, News, Origin, Status
from inboxtui.recurrence import cadence
from inboxtui.text import split_note, words
from inboxtui.translation import _, number, pgettext
from inboxtui.ui.queue.views import Group, Heading
from inboxtui.ui.widgets.cells import Cell, Line, line_width, ruled, wrap
from inboxtui.ui.widgets.dates import day_and_time, local, near_day
from inboxtui.ui.widgets.names import NO_SUBJECT, kind_name, short_name
from inboxtui.ui.widgets.themes import Tone

_ONE_LINE_WIDTH = 150
_KIND_WIDTH = 9
_SUBJECT_WIDTH = 28
"""So much of a subject is shown before the sender gets any room."""
_KIND_TONES: dict[Kind, Tone] = {Kind.TASK: "key", Kind.EVENT: "info", Kind.REMINDER: "warn", Kind.FACT: "good"}
_GROUP_TONES: dict[Group, Tone] = {
    Group.OVERDUE: "bad",
    Group.TODAY: "warn",
    Group.JUST_IN: "good",
    Group.SETTLED: "good",
    Group.SUSPECT: "bad",
}
_DOT = Cell(" · ", "muted")


def heading_line(heading: Heading, hint: str, width: int) -> Line:
    arrow = {None: "", True: "▸ ", False: "▾ "}[heading.folded]
    tone = _GROUP_TONES.get(heading.group, "strong" if heading.folded is None else "muted")
    title = [Cell(arrow + _(heading.group.value), tone), Cell(f" {number(heading.count)}", "muted")]
    return ruled(title, hint, width)


def candidate_lines(
    candidate: Candidate, sender: Address | None, width: int, now: datetime, remarks: Sequence[Cell] = ()
) -> list[Line]:
    """What is to be done and when; then what became of it, the subject of the mail that says so, and who asks."""
    text = _without_subject(candidate.finding.text, candidate.evidence)
    wording = Cell(text, "muted" if _is_over(candidate) else "", grow=1)
    kind, due = _kind(candidate)._replace(width=_KIND_WIDTH), _when(candidate, now)
    marks = [cell for mark in (*_marks(candidate), *remarks) for cell in (mark, _DOT)]
    subject = Cell(candidate.news_subject or candidate.evidence or _(NO_SUBJECT), "muted", grow=1)
    origin = Cell(_origin(candidate, sender), "bad" if candidate.suspect else "muted")
    sureness = Cell(f"{candidate.finding.confidence:.0%}", "muted", width=5, right=True)
    if width >= _ONE_LINE_WIDTH:
        why = [Cell("   "), subject._replace(width=width // 4, grow=0), Cell("  "), origin._replace(width=22), sureness]
        return [[kind, wording, Cell(" "), *marks[:-1], due._replace(width=25, right=True), *why]]
    indent = Cell("", width=_KIND_WIDTH)
    first = "".join(cell.text for cell in wrap([wording], width - line_width([kind, due]) - 2)[0])
    rest = text[len(first) :].lstrip()
    spare = width - line_width([indent, *marks, subject._replace(grow=0).at_most(_SUBJECT_WIDTH), sureness]) - 2
    origin = origin.at_most(width // 2 if candidate.suspect else min(width // 3, spare if spare > 7 else 0))
    return [
        [kind, wording._replace(text=first), due],
        *([indent, *line] for line in wrap([Cell(rest, wording.tone)], width - _KIND_WIDTH) if rest),
        [indent, *marks, subject, Cell("  "), origin, sureness],
    ]


def details(candidate: Candidate, now: datetime) -> Line:
    """Everything but the wording, for the reader."""
    finding, due = candidate.upcoming, _when(candidate, now)
    if finding.starts and finding.ends and candidate.status is not Status.SNOOZED:
        ends = local(finding.ends, now)
        if ends.date() == local(finding.starts, now).date():
            due = due._replace(text=f"{due.text}–{ends:%H:%M}")
        else:
            due = due._replace(
                text=pgettext("dates", "{first} to {last}", first=due.text, last=day_and_time(ends, now))
            )
    parts = [_kind(candidate), due, Cell(finding.place), *_marks(candidate)]
    parts += [
        Cell(_("{percent} sure", percent=format(finding.confidence, ".0%")), "muted"),
        Cell(candidate.source.removeprefix("email:"), "muted"),
    ]
    return [cell for part in parts if part.text for cell in (_DOT, part)][1:]


def _without_subject(wording: str, subject: str) -> str:
    """A wording carries the subject for the sake of a to-do list. A row shows the subject anyway."""
    request, note = split_note(wording)
    subject, (sender, _colon, rest) = subject.rstrip(".!"), note.partition(": ")
    if subject.endswith(note):
        return request
    return f"{request} ({sender})" if rest and subject.endswith(rest) else wording


def _origin(candidate: Candidate, sender: Address | None) -> str:
    if sender is None:
        return "" if candidate.source.startswith("email:") else candidate.source
    # Anyone can type a name, and a forger does.
    if candidate.suspect:
        return sender.email
    named = set(words(split_note(_without_subject(candidate.finding.text, candidate.evidence))[1]))
    is_named = named and (named <= set(words(str(sender))) or named >= set(words(short_name(sender))))
    return "" if is_named else short_name(sender)


def _kind(candidate: Candidate) -> Cell:
    finding = candidate.finding
    if finding.origin is Origin.PROMISED:
        return Cell(pgettext("kind, in 8 letters at most", "promise"), "warn")
    if finding.origin is Origin.WAITING:
        return Cell(pgettext("kind, in 8 letters at most", "waiting"), "info")
    return Cell(kind_name(finding.kind), _KIND_TONES[finding.kind])


def _is_over(candidate: Candidate) -> bool:
    return candidate.settled or candidate.status in (Status.DONE, Status.DISMISSED)


def _news(candidate: Candidate) -> Cell | None:
    news = candidate.news or (News.CANCELLED if candidate.finding.cancelled else None)
    word = {
        News.PAID: pgettext("news", "paid"),
        News.DONE: pgettext("news", "done"),
        News.CANCELLED: pgettext("news", "cancelled"),
        News.ANSWERED: pgettext("news", "answered"),
        News.MOVED: pgettext("news", "moved"),
    }.get(news or News.CHASED) or (pgettext("news", "changed") if candidate.changed or candidate.revises else "")
    if candidate.revises:
        word = pgettext("news", "accepted, now {news}", news=word)
    return Cell(word, "good" if candidate.settled else "warn") if word else None


def _marks(candidate: Candidate) -> list[Cell]:
    marks = [Cell(pgettext("news", "suspect"), "bad") if candidate.suspect else None, _news(candidate)]
    if candidate.chased_at and not _is_over(candidate):
        marks.append(Cell(pgettext("news", "chased"), "bad"))
    if candidate.finding.origin is Origin.WAITING and candidate.status is Status.PENDING and not candidate.settled:
        marks.append(Cell(_("no answer yet"), "warn"))
    if candidate.elsewhere == "trashed":
        marks.append(Cell(_("trashed elsewhere"), "good"))
    elif candidate.elsewhere and not candidate.settled:
        marks.append(Cell(_("you replied"), "info"))
    if candidate.done_in:
        marks.append(Cell(_("done in {sink}", sink=candidate.done_in), "good"))
    if candidate.finding.recurrence:
        marks.append(Cell(cadence(candidate.finding), "info"))
    return [mark for mark in marks if mark]


def _when(candidate: Candidate, now: datetime) -> Cell:
    finding, today = candidate.upcoming, now.date()
    if candidate.snoozed_until:
        return Cell(_("until {moment}", moment=day_and_time(candidate.snoozed_until, now)), "muted")
    if (day := finding.due or finding.suggested_due) is None:
        return Cell("")
    text = day_and_time(finding.starts, now) if finding.starts else near_day(day, today)
    text, late = text if finding.due else f"{text}?", (today - day).days
    if _is_over(candidate) or candidate.suspect or (late > 0 and finding.kind is Kind.EVENT):
        return Cell(text, "muted")
    return Cell(text, "bad" if late > 0 else "warn" if late == 0 else "")
