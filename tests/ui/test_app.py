import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.style import Style

from inboxtui.domain import Attachment, Link, Outcome, Problem
from inboxtui.engine.worker.requests.browse import ListMailboxes, MailboxRow, OpenListing
from inboxtui.engine.worker.requests.rules import RunRules, RunTally
from inboxtui.sources.base import Mailbox
from inboxtui.ui.widgets.cells import Cell, fit, to_segments, wrap
from inboxtui.ui.widgets.themes import suited_theme, tone_styles

MARKUP = "[/x] [URGENT] $a"


async def test_markup_in_any_outside_string_is_shown_as_it_is(open_app, scene):
    extras = {"attachments": (Attachment(MARKUP, "a/b", 1),), "links": (Link(MARKUP, f"https://example.org/{MARKUP}"),)}
    scene.candidate(MARKUP, subject=MARKUP, body=MARKUP, mail={"sender": MARKUP, **extras})
    scene.mail(MARKUP, outcome=Outcome.JUNK, reason=MARKUP)
    scene.worker.answers[ListMailboxes] = [MailboxRow("home", Mailbox(f"\x1b[31m{MARKUP}"), True)]
    async with open_app() as owner:
        for keys in ("", "s", "t", "4", "4o", "2", "3", "3v", "S", "/" + MARKUP, "d", "L"):
            await owner.press(*keys)
            await owner.sees(MARKUP)
            assert "\x1b" not in owner.screen
            await owner.press("escape", "escape")
        scene.worker.answers[OpenListing] = Problem(f"The server said \x1b[31m{MARKUP}")
        await owner.press("2", "enter")
        await owner.sees(f"The server said {MARKUP}")


async def test_a_crash_report_holds_no_local_and_no_message(open_app, capsys):
    async def crash():
        password = "open sesame"
        raise ValueError(password)

    with pytest.raises(Exception, match="ValueError at"):
        async with open_app() as owner:
            owner.app.run_worker(crash())
            await owner.until(lambda: owner.app.crash)
    assert owner.app.crash.startswith("ValueError at ui/test_app.py")
    assert "sesame" not in owner.app.crash + "".join(capsys.readouterr())


async def test_a_full_disk_is_a_notice_and_the_candidate_stays(open_app, scene):
    scene.candidate("Alpha")
    async with open_app() as owner:
        owner.session.store.execute("PRAGMA query_only = ON")
        await owner.press("d")
        await owner.sees("permissions")
        assert "Alpha" in owner.screen


async def test_panes_follow_the_terminals_size_and_zoom_and_the_mouse(open_app, scene):
    scene.household()
    async with open_app((200, 50)) as owner:
        await owner.sees("The boiler was serviced")
        await owner.press("z")
        assert "Photos from Sunday" not in owner.screen
        await owner.press("escape")
        await owner.sees("Photos from Sunday")
        await owner.pilot.click("MessageList", offset=(10, 5))
        await owner.sees("5 of 12")
        for size in ((80, 24), (20, 5)):
            await owner.pilot.resize_terminal(*size)
            await owner.until(lambda: "Overdue" not in owner.screen and "INBOX" in owner.screen)
        await owner.press(*"1j4?")


async def test_a_change_of_theme_and_of_focus_reaches_every_line_of_a_pane(open_app, scene):
    def colours(pane):
        lines = pane.render_lines(pane.region.reset_offset)
        return {(left.style.color.name, left.style.bgcolor.name) for left, *_ in lines}

    scene.household()
    async with open_app((200, 50)) as owner:
        queue = owner.app.screen.queue
        for theme, key, frame in (("dark", "1", ("#82aaff", "#16181d")), ("light", "3", ("#bfc1c6", "#fbfaf7"))):
            owner.app.theme = theme
            await owner.press(key)
            await owner.until(lambda frame=frame: colours(queue) == {frame})


@pytest.mark.parametrize(
    ("colours", "colorfgbg", "theme"),
    [("truecolor", "", "dark"), ("256", "0;15", "light"), ("standard", "", "terminal"), (None, "", "terminal")],
)
def test_the_theme_suits_the_terminal(colours, colorfgbg, theme):
    assert suited_theme(colours, colorfgbg) == theme


WIDE_TEXT = st.text("ab я漢字🙂 ", max_size=60)


@given(WIDE_TEXT, WIDE_TEXT, st.integers(0, 50))
def test_a_line_is_exactly_as_wide_as_asked_whatever_its_characters(left, right, width):
    parts = to_segments([Cell(left, grow=1), Cell(right, width=7, right=True)], width, tone_styles("dark"), Style())
    assert cell_len("".join(part.text for part in parts)) == width


@given(WIDE_TEXT, WIDE_TEXT, st.integers(2, 30))
def test_wrapping_loses_nothing_and_keeps_tones(plain, marked, width):
    lines = wrap([Cell(plain), Cell(marked, "mark")], width)
    assert all(cell_len("".join(cell.text for cell in line)) <= width for line in lines)
    for text, tone in ((plain, ""), (marked, "mark")):
        kept = "".join(cell.text for line in lines for cell in line if cell.tone == tone)
        assert kept.replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    ("key", "empty", "dead_key"),
    [
        ("P", "no rules yet", "y apply"),
        ("J", "No mail has been changed", "x undo this"),
        ("S", "Nothing was skipped", "a always allow"),
        ("L", "Nothing learned", "d forget"),
    ],
)
async def test_an_empty_list_offers_no_key_that_needs_a_row(open_app, scene, key, empty, dead_key):
    async with open_app() as owner:
        await owner.press(key)
        await owner.sees(empty)
        await owner.sees("Esc back")
        assert dead_key not in owner.screen


async def test_a_mailbox_name_cannot_reach_the_terminal_through_a_heading(open_app, scene):
    scene.worker.answers[ListMailboxes] = [MailboxRow("home", Mailbox("\x1b[31m\u202eBills"), True)]
    scene.worker.answers[RunRules] = RunTally()
    async with open_app() as owner:
        await owner.press("2")
        await owner.sees("Bills")
        await owner.press("ctrl+e", "enter")
        await owner.sees("Dry run on home/Bills")


def test_a_joiner_that_joins_nothing_does_not_shift_a_row():
    assert [fit(text, 6) for text in ("ab \u200d", "a\u200d b", "\u200dab")] == ["ab    ", "a b   ", "ab    "]
