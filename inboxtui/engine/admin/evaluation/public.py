"""The public collections, and which part of each is kept out of training."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from email.message import EmailMessage
from email.policy import default
from pathlib import Path
from typing import Any

from inboxtui.domain import Headers, Message
from inboxtui.mail.html import to_text
from inboxtui.mail.parser import parse_message
from inboxtui.text import one_line

_PROJECTS_LEFT_OUT = 0.16
_THREADS_LEFT_OUT = 0.1
_SENDERS_LEFT_OUT = 0.5
_JOINS = (
    (r"\s+([.,;:!?%)\]])", r"\1"),
    (r"([(\[$#])\s+", r"\1"),
    (r"\s+(n't|'(?:s|m|d|ll|re|ve))\b", r"\1"),
    (r"\b(can|gon|wan) (not|na)\b", r"\1\2"),
    (r"``\s*|\s*''", '"'),
    (r" @ (?=\w+\.\w)", "@"),
    (r"\b(https?): //", r"\1://"),
)


@dataclass(frozen=True, slots=True)
class PublicMail:
    path: Path
    message: Message
    left_out: bool
    """Nothing from its sender is trained on."""


def is_left_out(group: str, share: float) -> bool:
    return int.from_bytes(hashlib.sha256(group.encode()).digest()[:4]) < share * 2**32


def detokenise(text: str) -> str:
    """MailEx's tokens, joined as they were written."""
    for pattern, joined in _JOINS:
        text = re.sub(pattern, joined, text, flags=re.IGNORECASE)
    return text


def mailex_records(data: Path, split: str) -> list[dict[str, Any]]:
    """The records of `train` or `dev`, each with `asks` and `left_out` added."""
    records = [json.loads(line) for line in (data / "mailex" / f"{split}.jsonl").read_text("utf-8").splitlines()]
    for record in records:
        record["asks"] = any(kind.startswith("Request") for kind in record["event_types"])
        record["left_out"] = split != "train" or is_left_out(record["thread"], _THREADS_LEFT_OUT)
    return records


def modern_records(path: Path) -> list[dict[str, Any]]:
    """The records of `modern/train`, `modern/dev` or one file like theirs, each with `left_out` added."""
    files = sorted(path.glob("*.jsonl")) if path.is_dir() else [path]
    lines = (line for file in files for line in file.read_text("utf-8-sig").split("\n") if line.strip())
    records = [json.loads(line) for line in lines]
    for record in records:
        record["left_out"] = path.name != "train" or is_left_out(record["source"], _PROJECTS_LEFT_OUT)
    return records


def modern_mail(record: dict[str, Any]) -> Message:
    body, subtype = (record["html"], "html") if record.get("html") else (record["text"], "plain")
    return as_mail(body, record["subject"], record["from"], record["date"], subtype)


def as_mail(body: str, subject: str = "", sender: str = "", sent: str = "", subtype: str = "plain") -> Message:
    """By way of MIME, so that quotes and signatures are cut as they are from real mail."""
    # Python drops a space where it folds an encoded subject, so no line is folded.
    mail = EmailMessage(default.clone(max_line_length=998))
    for name, value in (("Subject", subject), ("From", sender), ("Date", sent and datetime.fromisoformat(sent))):
        if value:
            mail[name] = one_line(value) if isinstance(value, str) else value
    mail.set_content(body, subtype=subtype)
    return parse_message(mail.as_bytes())


def public_mail(data: Path, folder: str) -> Iterator[PublicMail]:
    """The mails of `newsletters`, `lists`, `notices` or `receipts`."""
    for path in sorted((data / folder).iterdir()):
        if path.suffix == ".html":
            # Receipts name no sender to split by, so none of them is trained on.
            text = to_text(path.read_text("utf-8", errors="replace"))
            yield PublicMail(path, Message(Headers(), text, text), left_out=True)
        elif path.suffix == ".eml":
            message = parse_message(path.read_bytes())
            sender = _vendor(path) if folder == "notices" else _organisation(message.headers)
            yield PublicMail(path, message, is_left_out(sender, _SENDERS_LEFT_OUT))


def _vendor(path: Path) -> str:
    # The notices' addresses are anonymised, but each file is named for its vendor.
    return re.split(r"[\d_.]", path.name)[0]


def _organisation(headers: Headers) -> str:
    labels = headers.sender.email.rpartition("@")[2].split(".") if headers.sender else []
    return next((label for label in reversed(labels[:-1]) if label not in ("co", "com", "org", "ac")), "")
