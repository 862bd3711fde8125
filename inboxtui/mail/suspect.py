"""Mail that is probably not from whom it claims to be."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache
from itertools import groupby
from typing import Any
from urllib.parse import unquote

from inboxtui.domain import Headers, Link, Message
from inboxtui.lang.subjects import is_forward
from inboxtui.translation import N_

FAILED_DMARC = N_("Your mail server found that this mail does not come from the address that it names (DMARC failed).")
FALSE_LINK = N_("A link in this mail names one site and leads to another, and its sender has not written before.")

_RESULTS = "authentication-results"
_COMMENT = re.compile(r"\([^()]*+\)")
_DMARC = re.compile(r"(?:^|;)\s*dmarc\s*=\s*(\w+)")
_ARC_PASSED = re.compile(r"(?:^|;)\s*arc\s*=\s*pass")
_RECEIVED_BY = re.compile(r"(?i)(?:^|\s)by\s+([\w-]+(?:\.[\w-]+)*\.[a-z]{2,})(?![\w.])")
_PROVED = re.compile(r"(?:^|;)\s*(?:dkim|spf)\s*=\s*pass\b[^;]*?\b(?:header\.[di]|smtp\.mailfrom)\s*=\s*([^\s;]+)")
_LISTED = ("list-id", "list-post")
_FORWARDED = ("resent-from", "resent-sender", "x-forwarded-for")
# As Gmail, OpenDMARC, rspamd, Fastmail and Microsoft write it.
_STRICT_POLICY = re.compile(r"(?:\bp|policy(?:\.dmarc)?|action)\s*=\s*(?:o\.?)?(?:reject|quarantine)")
_REWRITTEN_SENDER = re.compile(r"(?i)<?(?:srs\d|[^@]*\+(?:srs|caf_)=)")
_HOST = re.compile(r"(?<![\w.-])(?:[\w-]++\.)++[\w-]++(?!@)")
_FIRST_SEAL = re.compile(r"\s*i\s*=\s*1\s*;")
# A browser takes a backslash for a slash, and all before an @ for a user's name.
_TARGET = re.compile(r"(?i)https?://(?:[^/\\?#]*@)?([^/\\?#:]+)(?::\d*)?(.*)")
_NAMED_SITE = re.compile(r"(?i)(?:\bhttps?://|\b(?=www\.))((?:[\w-]+\.)+[^\W\d]{2,})")
_BARE_SITE = re.compile(r"(?i)\W*((?:[\w-]+\.)+([^\W\d]{2,}))(?:/\S*)?\W*")
# These end a file's name more often than a site's.
_FILE_ENDINGS = {"md", "py", "sh", "rs", "so", "cc", "pm", "ps", "zip", "mov", "java", "tf"}
_COUNTING_HOST = re.compile(
    r"(?:\w*(?:click|track|link|redir)\w*|url\d+|(?:clk|trk|lnk|ct|rd|em|email|go|[celrt])\d*)[.-].*\."
)
_COUNTING_PATH = re.compile(
    r"(?i)(?:/[\w-]+){0,3}?/(?:\w*click\w*|track\w*|redir\w*|cl\d?|ct|[clrt]|ls|wf)(?:\.\w+)?[/?]"
)
_TOKEN = re.compile(r"(?i)(?<![a-z\d])(?=[a-z]*\d)[a-z\d]{10}")
_FEWEST_REWRITTEN = 3


def suspicion(message: Message, known_sender: bool, host: str = "", own_addresses: Collection[str] = ()) -> str:
    """One of two fixed sentences, or an empty string. `host` and `own_addresses` identify the owner's mail server."""
    headers = message.headers
    written = _own_results(headers, host, own_addresses)
    results = _COMMENT.sub("", written)
    dmarc = found[1] if (found := _DMARC.search(results)) else ""
    if dmarc == "fail" and (_failed_at_first(headers, results) or not _is_passed_on(headers, written, own_addresses)):
        return FAILED_DMARC
    if known_sender or is_forward(headers.subject):
        return ""
    sender = _site(headers.sender.email) if headers.sender else ""
    # Whoever is proved to be the site that a link names, or mails a list of subscribers as it, may lead anywhere.
    is_vouched_for = dmarc == "pass" or bool(headers.get("list-unsubscribe"))
    return FALSE_LINK if _has_false_link(message.links, sender, is_vouched_for) else ""


def _is_passed_on(headers: Headers, written: str, own_addresses: Collection[str]) -> bool:
    """Whether a list or a forwarder explains the failure, since they break the signature of an honest mail.

    Anyone can write their headers, so the owner's server must have proved the site in them. Anyone can run one too, so
    the mail must also look as one that went that way does.
    """
    results = _COMMENT.sub("", written)
    lists, forwarders = ([headers.get(name) for name in names] for names in (_LISTED, _FORWARDED))
    forwarders += [path] if _REWRITTEN_SENDER.match(path := headers.get("return-path")) else []
    named = [*lists, *forwarders, headers.get("sender")] if any(lists + forwarders) else []
    sites = {_site(host) for value in named for host in _HOST.findall(value[:1_000])}
    proved = sites & {_site(name.strip('"')) for name in _PROVED.findall(results)}
    reached = (headers.get("delivered-to").strip("<> ") or next(iter(own_addresses), "")).lower()
    if _site(reached) in proved:
        return True
    if not (proved or _ARC_PASSED.search(results)):
        return False
    recipients = {each.email.lower() for each in (*headers.to, *headers.cc)}
    is_written_there = any(_site(each) in sites for each in recipients)
    if any(lists) and not any(forwarders):
        # A list puts its own address in From if the author's domain asks that failing mail be refused.
        return is_written_there and not _STRICT_POLICY.search(written)
    return is_written_there or reached not in recipients


def _failed_at_first(headers: Headers, results: str) -> bool:
    """Whether the mail was forged already when it reached the list or forwarder that sealed it."""
    seals = (value.lower() for name, value in headers.fields if name == "arc-authentication-results")
    verdicts = (_DMARC.search(_COMMENT.sub("", seal[:4_000])) for seal in seals if _FIRST_SEAL.match(seal))
    return bool(_ARC_PASSED.search(results)) and any(found and found[1] == "fail" for found in verdicts)


def _own_results(headers: Headers, host: str, own_addresses: Collection[str]) -> str:
    """The newest verdict of the owner's own server. Any earlier hop, or the sender, can write such a header too."""
    if not headers.get(_RESULTS):
        return ""
    hops = [value for name, value in headers.fields if name == "received"]
    last_hop = next((found[1] for hop in hops[:2] if (found := _RECEIVED_BY.search(hop))), "")
    addresses = own_addresses or [headers.get("delivered-to"), *(each.email for each in headers.to[:1])]
    own = {_site(name) for name in (host, last_hop, *addresses) if name}
    is_above_hops = bool(hops)
    # A server may write a header for each test. They stand together, between two hops.
    for is_hop, fields in groupby(headers.fields, lambda field: field[0] == "received"):
        is_above_hops &= not is_hop
        whole = (value[:4_000].lower() for name, value in fields if name == _RESULTS)
        written = {_COMMENT.sub("", value): value for value in whole}
        for results in filter(_DMARC.search, written):
            server = _server(results)
            if is_above_hops or _site(server) in own:
                others = (one for one in written if _server(one) == server and not _DMARC.search(one))
                return ";".join([written[results], *others])
    return ""


def _server(results: str) -> str:
    name = "".join(results.partition(";")[0].split()[:1])
    # Microsoft's servers do not name themselves.
    return "outlook.com" if "=" in name else name


def _has_false_link(links: Collection[Link], sender: str, is_vouched_for: bool) -> bool:
    targets = [(link.label, target[1].lower(), target[2]) for link in links if (target := _TARGET.match(link.url))]
    through = Counter(host for _label, host, _rest in targets)
    for label, host, rest in targets:
        named = _named_site(label) if "." in label else ""
        if not named or named == _site(host) or (is_vouched_for and named == sender):
            continue
        # A shop is called "Example.com" in a sentence, and the sender has a page about it.
        is_a_name = not _NAMED_SITE.search(label) and _site(host) == sender and named.partition(".")[0] in rest.lower()
        if not (is_a_name or _counts_clicks(host, rest, named, through[host])):
            return True
    return False


def _named_site(label: str) -> str:
    if named := _NAMED_SITE.search(label):
        return _site(named[1])
    bare = _BARE_SITE.fullmatch(label)
    ending = bare[2].lower() if bare else ""
    is_site = ending == "example" or (ending not in _FILE_ENDINGS and _suffixes().publicsuffix(ending, False))
    return _site(bare[1]) if bare and is_site else ""


def _counts_clicks(host: str, rest: str, named: str, links_through: int) -> bool:
    """Mailers and filters lead links through a server of their own, which passes the visitor on."""
    carries_target = re.search(rf"(?://|=|__|u-)(?:[\w-]+\.)*{re.escape(named)}\b", unquote(unquote(rest)).lower())
    is_shaped_so = _COUNTING_HOST.match(host) or _COUNTING_PATH.match(rest)
    is_rewritten = links_through >= _FEWEST_REWRITTEN and _TOKEN.search(rest)
    return bool(carries_target or is_rewritten or (is_shaped_so and any(map(str.isdigit, host + rest))))


def _site(name: str) -> str:
    """The part of a host's name, or of an address, that one owner registers."""
    host = name.rpartition("@")[2].strip("<>. ").lower()
    try:
        host = host.encode("idna").decode()
    except UnicodeError:
        return host
    return str(_suffixes().privatesuffix(host) or host)


@cache
def _suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
