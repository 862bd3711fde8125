import re

from inboxtui.domain import Location, Message, News
from inboxtui.mail.headers import parse_headers
from inboxtui.store.messages import Messages
from inboxtui.store.revisions import Revisions

MAIL = (
    b"From: Dana <dana@example.org>\nTo: anna@example.org\nSubject: The lease\nMessage-ID: <1@example.org>\n"
    b"Date: Mon, 02 Mar 2026 09:00:00 +0000\n\nPlease sign\x1b[31m it.\n\nThanks\n"
)


def test_an_items_id_or_mark_shows_its_mail_which_stays_unread(queue, home, inboxtui):
    for folder in ("cur", "new", "tmp"):
        (home.data / "Mail" / folder).mkdir(parents=True)
    (file := home.data / "Mail/new/1").write_bytes(MAIL)
    home.config.write_text(
        '[[accounts]]\nname = "home"\nmaildir = "Mail"\n[[sinks]]\ntype = "todotxt"\npath = "todo.txt"'
    )
    Messages(queue.store).record(parse_headers(MAIL), Location("home", "INBOX", "1"))
    (lease,) = queue.arrive("Sign the lease", message=Message(parse_headers(MAIL)))
    inboxtui("accept", lease)
    shown = inboxtui("open", lease).stdout
    assert "Subject: The lease\n\nPlease sign" in shown and "\x1b" not in shown
    (record,) = inboxtui.json("open", re.search(r"inboxtui:\w+", (home.data / "todo.txt").read_text())[0])
    assert (record["id"], record["from"], file.exists()) == (lease, "Dana <dana@example.org>", True)
    assert "Since" not in shown
    later = Messages(queue.store).record(parse_headers(b"Subject: Never mind\n\n"), Location("home", "INBOX", "2"))
    Revisions(queue.store).revise(lease, news=News.CANCELLED, news_message_id=later.id, news_subject="Never mind")
    assert "\nSince: cancelled (Never mind)\n" in inboxtui("open", lease).stdout


def test_an_id_that_names_nothing_is_refused(home, inboxtui):
    assert "no candidate 7" in inboxtui("open", 7, status=1).stderr
    assert "not an id" in inboxtui("open", "%", status=2).stderr
