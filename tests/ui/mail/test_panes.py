import asyncio

from inboxtui.domain import Extraction, Outcome, Problem
from inboxtui.engine.queue.review import Review
from inboxtui.engine.worker.requests.browse import FetchRows, OpenListing, SearchedHeadersOnly
from inboxtui.engine.worker.requests.journal import ChangeMail
from inboxtui.engine.worker.requests.status import ExtractAgain, MailboxChanged
from inboxtui.store.messages import Messages
from inboxtui.ui.mail.reader import ReaderPane


def asked(scene, kind):
    return [request for request in scene.worker.asked if isinstance(request, kind)]


async def test_the_reader_marks_the_sentence_and_lists_attachments_and_link_targets(open_app, scene):
    scene.household()
    async with open_app() as owner:
        await owner.press("enter")
        await owner.sees("lease.pdf (184 kB)")
        lines = owner.app.screen.query_one(ReaderPane).compose_lines(200)
        marked = [cell.text for line in lines for cell in line if cell.tone == "mark"]
        assert marked == ["Please send me the signed lease by March 9."]
        await owner.press("G")
        await owner.sees("https://example.org/tenants?flat=3")
        await owner.press("o", "enter")
        assert owner.app.clipboard == "https://example.org/tenants?flat=3"


async def test_a_listed_mail_shows_its_new_outcome(open_app, scene):
    stored = scene.mail("Spring sale")
    async with open_app() as owner:
        await owner.press("3")
        await owner.sees("nothing")
        Messages(scene.store).settle(stored.id, Outcome.JUNK, "promotion")
        await owner.sees("junk: promotion")


async def test_deciding_in_the_reader_goes_on_to_the_next_mail_and_then_back(open_app, scene):
    scene.candidate("Alpha", 1, body="The first body")
    scene.candidate("Bravo", 2, body="The second body")
    async with open_app() as owner:
        await owner.press("enter", "d")
        await owner.sees("The second body")
        await owner.press("y")
        await owner.sees("All clear")


async def test_a_burst_of_keys_in_the_reader_meets_one_candidate_each(open_app, scene):
    for due in range(6):
        scene.candidate(f"Task {due}", due)
    async with open_app() as owner:
        await owner.press("enter", "j", "d", "d", "l", "d", "enter", "j", "d")
    assert [each.finding.text for each in Review(scene.store).candidates()] == ["Task 2", "Task 4"]


async def test_only_rows_near_the_view_are_fetched(open_app, scene):
    for number in range(400):
        scene.mail(f"Letter {number:03}", hours=number)
    async with open_app() as owner:
        assert not asked(scene, OpenListing)
        await owner.press("3")
        await owner.sees("Letter 000")
        await owner.press("G")
        await owner.sees("Letter 399")
    assert sum(len(request.keys) for request in asked(scene, FetchRows)) < 100


async def test_new_mail_leaves_the_cursor_on_its_mail(open_app, scene):
    scene.mail("First")
    async with open_app() as owner:
        await owner.press("3")
        await owner.sees("First")
        scene.mail("Newer", hours=0)
        scene.worker.emit(MailboxChanged("home", "INBOX"))
        await owner.sees("Newer")
        await owner.sees("2 of 2")


async def test_a_change_shows_at_once_and_a_refused_one_is_taken_back(open_app, scene):
    scene.mail("Keep me")
    answer = asyncio.get_running_loop().create_future()
    scene.worker.answers[ChangeMail] = lambda *_: answer
    async with open_app() as owner:
        await owner.press("3")
        await owner.sees("Keep me")
        await owner.press("a")
        await owner.sees("INBOX is empty")
        answer.set_exception(Problem("home has no Archive mailbox."))
        await owner.sees("home has no Archive mailbox.")
        await owner.sees("Keep me")


async def test_a_missed_mail_becomes_a_candidate_with_the_typed_date_and_undo_removes_it(open_app, scene):
    scene.mail("Deposit")
    async with open_app() as owner:
        await owner.press("3")
        await owner.sees("Deposit")
        await owner.press("n", *"Pay by 15 May", "enter", "1")
        await owner.sees("Fri 15 May")
        (candidate,) = Review(scene.store).candidates()
        assert (candidate.evidence, candidate.source) == ("Deposit", "email:INBOX")
        await owner.press("u")
        await owner.sees("All clear")


async def test_allowing_a_skipped_sender_reads_their_mail_again(open_app, scene):
    scene.household()
    scene.worker.answers[ExtractAgain] = Extraction(Outcome.NOTHING)
    async with open_app() as owner:
        await owner.press("S")
        await owner.sees("junk: promotion")
        await owner.press("a")
        await owner.sees("Found 0 candidates in 1 mail")
    assert [(each.choice, each.address) for each in Review(scene.store).senders()] == [("allowed", "shoes@example.org")]
    assert len(asked(scene, ExtractAgain)) == 1


async def test_a_search_that_left_the_text_out_says_so(open_app, scene):
    def listing(request, report):
        if request.search:
            report(SearchedHeadersOnly())
        return [row.location.key for row in scene.rows(request.search)]

    scene.mail("First")
    scene.worker.answers[OpenListing] = listing
    async with open_app() as owner:
        await owner.press("3")
        await owner.sees("First")
        await owner.press("/")
        await owner.sees("Search INBOX")
        await owner.press("x", "enter")
        await owner.sees("refused this search")
