"""`open`: the mail behind a candidate, or behind an item in a to-do tool."""

import re
import sys
from typing import TYPE_CHECKING, Any

import click

from inboxtui.cli.output import emit, json_option, wants_json
from inboxtui.domain import Candidate, Message, Problem, UsageProblem
from inboxtui.home import Home
from inboxtui.store.candidates import Candidates
from inboxtui.store.database import Store
from inboxtui.store.deliveries import Deliveries
from inboxtui.text import clean
from inboxtui.translation import _

if TYPE_CHECKING:
    from inboxtui.engine.worker.requests.browse import OpenedMail

_ID = re.compile(r"(?:mail:)?([0-9]{1,11})")
_UID = re.compile(r"(?:inboxtui:)?([0-9a-f]{12,32})")


@click.command("open")
@click.argument("name", metavar="ID")
@json_option
def open_(name: str) -> None:
    """Show a candidate's mail, without marking it as read.

    ID is the candidate's id, which its item in a sink carries too. An item's inboxtui: mark or its UID also works.
    """
    import asyncio

    from inboxtui.cli.passwords import read_passwords
    from inboxtui.config import load_settings

    home = Home.find()
    settings = load_settings(home.config)
    with Store.open(home.store) as store:
        candidate_id = _candidate_id(store, name)
        candidates = Candidates(store).with_ids([candidate_id] if candidate_id else [])
    if not candidates:
        raise Problem(_("There is no candidate {id}. `inboxtui list --status all` shows the ids.", id=name))
    passwords = read_passwords(home, settings.model_copy(update={"sinks": ()}))
    opened = asyncio.run(_fetch(home, passwords, candidates[0].message_id))
    page = _page(opened.message, candidates[0])
    if wants_json() or not sys.stdout.isatty():
        emit({"id": candidate_id, **_record(opened.message)}, page)
    else:
        click.echo_via_pager(clean(page))


def _candidate_id(store: Store, name: str) -> int | None:
    if number := _ID.fullmatch(name):
        return int(number[1])
    if uid := _UID.fullmatch(name.lower().replace("-", "").removesuffix(".ics")):
        return Deliveries(store).candidate_named(uid[1])
    raise UsageProblem(_("{id} is not an id. Give a number from `inboxtui list`, or an item's mark.", id=name))


async def _fetch(home: Home, passwords: dict[str, str], message_id: int) -> "OpenedMail":
    from inboxtui.engine.worker.client import connect
    from inboxtui.engine.worker.requests.browse import ReadMail
    from inboxtui.engine.worker.requests.status import Reload

    async with await connect(home) as client:
        await client.ask(Reload(passwords))
        return await client.ask(ReadMail(message_id))


def _record(message: Message) -> dict[str, Any]:
    headers = message.headers
    return {
        "from": str(headers.sender or ""),
        "to": list(map(str, headers.to)),
        "cc": list(map(str, headers.cc)),
        "date": headers.date and headers.date.isoformat(),
        "subject": headers.subject,
        "attachments": [attachment.name for attachment in message.attachments],
        "text": message.text,
        "links": [{"label": link.label, "url": link.url} for link in message.links],
    }


def _page(message: Message, candidate: Candidate) -> str:
    """The mail may name a day that has since moved, or a bill that has been paid."""
    headers = message.headers
    fields = {
        "From": str(headers.sender or ""),
        "To": ", ".join(map(str, headers.to)),
        "Cc": ", ".join(map(str, headers.cc)),
        "Date": f"{headers.date:%Y-%m-%d %H:%M %z}" if headers.date else "",
        "Subject": headers.subject,
        "Attached": ", ".join(attachment.name for attachment in message.attachments),
        "Since": f"{candidate.news.value} ({candidate.news_subject})" if candidate.news else "",
    }
    head = "\n".join(f"{name}: {value}" for name, value in fields.items() if value)
    links = "\n".join(f"{link.label}: {link.url}" for link in message.links if link.url not in message.text)
    return "\n\n".join(filter(None, (head, message.text.rstrip(), links)))
