"""Searching on the server."""

from collections.abc import Callable, Sequence

from inboxtui.mail.headers import parse_headers
from inboxtui.sources.base import Query, Term, batches, parse_terms
from inboxtui.sources.imap.refusals import is_passing, refusal
from inboxtui.sources.imap.session import ImapSession, uids_in
from inboxtui.sources.imap.syntax import Argument, as_bytes, as_time, day, string
from inboxtui.sources.imap.wire import ImapReply
from inboxtui.translation import _

_HEADERS_AT_ONCE = 200
# A whole header block is ten times as long.
_SEARCHED = "INTERNALDATE BODY.PEEK[HEADER.FIELDS (FROM SENDER TO SUBJECT DATE MESSAGE-ID CONTENT-TYPE)]"


async def search(
    session: ImapSession, mailbox: str, query: Query, on_headers_only: Callable[[], None] | None
) -> list[str]:
    """Outlook takes no UTF-8, and Mail.ru may search by flags alone. The server narrows as far as it will."""
    opened = await session.reading(mailbox)
    terms = parse_terms(query.text)
    plain = [term for term in terms if term.phrase.isascii()]
    by_flags = Query(unread=query.unread)
    for asked, asked_terms in dict.fromkeys([(query, tuple(terms)), (query, tuple(plain)), (by_flags, ())]):
        reply, uids = await _on_server(session, asked, asked_terms)
        if reply.ok:
            rest = [term for term in terms if term not in asked_terms]
            if rest or asked != query:
                uids = await _by_headers(session, uids, Query() if asked == query else query, rest)
            if on_headers_only and any(term.field == "text" for term in rest):
                on_headers_only()
            return [opened.key(uid) for uid in uids]
        if is_passing(reply.result):
            break
    raise refusal(session.account, _("search the mailbox"), reply.result)


async def _on_server(session: ImapSession, query: Query, terms: Sequence[Term]) -> tuple[ImapReply, list[int]]:
    """Newest first."""
    criteria = _criteria(query, terms)
    # By arrival where possible, so that a mail moved back returns to its place.
    if session.offers("SORT"):
        reply = await session.wire.run("UID", "SORT (ARRIVAL) UTF-8", *criteria)
        if reply.ok:
            return reply, uids_in(reply)[::-1]
    plain = all(isinstance(item, str) for item in criteria)
    reply = await session.wire.run("UID", "SEARCH" if plain else "SEARCH CHARSET UTF-8", *criteria)
    return reply, sorted(uids_in(reply), reverse=True)


def _criteria(query: Query, terms: Sequence[Term]) -> list[Argument]:
    criteria: list[Argument] = ["UNDELETED"]
    if query.unread:
        criteria.append("UNSEEN")
    if query.sent_since:
        criteria += ["SENTSINCE", day(query.sent_since)]
    if query.sent_before:
        criteria += ["SENTBEFORE", day(query.sent_before)]
    if query.message_id:
        criteria += ["HEADER Message-ID", string(query.message_id)]
    for term in terms:
        criteria += [term.field.upper(), string(term.phrase)]
    return criteria


async def _by_headers(session: ImapSession, uids: list[int], query: Query, terms: list[Term]) -> list[int]:
    found, is_done = [], False
    for batch in batches(uids, _HEADERS_AT_ONCE):
        for uid, item in (await session.fetch(batch, _SEARCHED)).items():
            # Servers repeat the list of fields in spellings of their own.
            block = next((value for name, value in item.items() if name.startswith(b"BODY[")), None)
            headers = parse_headers(as_bytes(block))
            is_met = query.message_id in headers.message_id and all(term.matches(headers) for term in terms)
            if is_met and query.spans((headers.date or as_time(item.get(b"INTERNALDATE"))).date()):
                found.append(uid)
                is_done |= bool(query.message_id) and query.message_id == headers.message_id
        if is_done:
            break
    return found
