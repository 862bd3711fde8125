from types import SimpleNamespace

import pytest

from inboxtui.config import Settings
from inboxtui.domain import Extraction, Finding, Kind, ModelFailed, News, Outcome, Update
from inboxtui.engine.queue.review import Review
from inboxtui.engine.services import locator
from inboxtui.engine.services.imports.importer import Imports
from inboxtui.engine.worker.requests.imports import Import, ImportItem
from inboxtui.engine.worker.service import Bus
from inboxtui.mail.suspect import FAILED_DMARC
from inboxtui.sources.files import read_paths, read_text
from inboxtui.sources.owner import Owner
from inboxtui.store.database import Store
from tests.mail.samples import mail

FOUND = Extraction(Outcome.CANDIDATES, (Finding(Kind.TASK, "Sign the lease", 0.9),))


class Models:
    def __init__(self):
        self.jobs, self.failure, self.by_subject = [], None, {}

    async def run(self, job, priority, on_report):
        self.jobs.append(job)
        if self.failure:
            raise self.failure
        return self.by_subject.get(job.message.headers.subject, FOUND) if self.by_subject else FOUND


@pytest.fixture
def context(home):
    async def owner():
        return Owner(["anna@example.org"])

    with Store.open(home.store) as store:
        connections = SimpleNamespace(owner=owner)
        yield SimpleNamespace(
            home=home, store=store, settings=Settings(), models=Models(), bus=Bus(), connections=connections
        )


async def imported(context, items, **options):
    (handler,) = (route.handler for route in Imports(context).routes() if route.request is Import)
    return [await handler(Import(ImportItem.of(item), **options), lambda _: None) for item in items][-1]


def pasted(**headers):
    return read_text("pasted", mail("Please sign it.", **headers).decode())


async def test_what_was_dismissed_stays_dismissed_even_on_insisting(context):
    first = await imported(context, pasted())
    review = Review(context.store)
    review.dismiss([candidate.id for candidate in review.of_message(first.message_id)])
    assert (await imported(context, pasted())).known and len(context.models.jobs) == 1
    assert (await imported(context, pasted(), insist=True)).added == 0
    assert review.count() == 0


async def test_a_failed_import_is_tried_again(context):
    context.models.failure = ModelFailed("The model stopped.")
    assert (await imported(context, pasted())).extraction.outcome is Outcome.ERROR
    context.models.failure = None
    assert (await imported(context, pasted())).added == 1


async def test_junk_costs_no_model_call_unless_the_owner_insists(context):
    assert (await imported(context, pasted(X_Spam_Flag="YES"))).extraction.outcome is Outcome.JUNK
    assert not context.models.jobs
    assert (await imported(context, pasted(X_Spam_Flag="YES"), insist=True)).added == 1


async def test_the_owners_mail_to_others_is_read_as_theirs_unless_sent_mail_is_off(context):
    sent = {"From": "anna@example.org", "To": "boris@example.org"}
    await imported(context, pasted(**sent))
    assert context.models.jobs[0].own
    account = {"name": "home", "host": "imap.example.org", "username": "anna", "read_sent": False}
    context.settings = Settings(accounts=[account])
    assert (await imported(context, pasted(**sent, Subject="Keys"))).extraction.reason == "your own mail"


async def test_a_forged_mail_is_marked_when_it_is_imported(context):
    result = await imported(context, pasted(Authentication_Results="mx.example.org; dmarc=fail"))
    assert [each.suspect for each in Review(context.store).of_message(result.message_id)] == [FAILED_DMARC]


async def test_a_file_is_read_again_only_while_it_holds_the_same_mail(context, tmp_path):
    path = tmp_path / "minutes.txt"
    path.write_text("Anna: I will sign it.")
    from_file = await imported(context, read_paths([path], transcript=True))
    from_paste = await imported(context, pasted())
    assert (await locator.imported_message(context, from_paste.message_id)).text == "Please sign it."
    locator._recent.clear()
    assert await locator.imported_message(context, from_paste.message_id) is None
    assert (await locator.imported_message(context, from_file.message_id)).text == "Anna: I will sign it."
    path.write_text("Something else.")
    assert await locator.imported_message(context, from_file.message_id) is None


async def test_text_that_went_in_as_a_mail_can_go_in_as_a_transcript(context):
    await imported(context, pasted())
    as_transcript = read_text("pasted", mail("Please sign it.").decode(), transcript=True)
    assert not (await imported(context, as_transcript)).known


@pytest.mark.parametrize("kept", ["in a file", "nowhere"])
async def test_a_receipt_that_is_imported_before_its_bill_settles_it(context, tmp_path, kept, ask):
    paid = Update(News.PAID, "We received $64.10.", 0.9)
    context.models.by_subject = {
        "Receipt": Extraction(Outcome.NOTHING, updates=(paid,)),
        "Bill": Extraction(Outcome.CANDIDATES, (Finding(Kind.TASK, "Pay the invoice, $64.10", 0.9),)),
    }
    path, service = tmp_path / "receipt.eml", Imports(context)
    path.write_bytes(mail(paid.text, Subject="Receipt", Date="Fri, 20 Mar 2026 09:30:00 +0100"))
    (receipt,) = map(ImportItem.of, read_paths([path]))
    await ask(service, Import(receipt))
    locator._recent.clear()
    if kept == "nowhere":
        path.unlink()
    await ask(service, Import(ImportItem.of(*pasted(Subject="Bill"))))
    if kept == "nowhere":
        assert "mail of 2026-03-20" in service.problems()[0]
        await ask(service, Import(receipt))
    assert [row.news for row in Review(context.store).candidates()] == [News.PAID]
    assert (await ask(service, Import(receipt))).known
