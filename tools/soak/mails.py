"""Fictional mail, each kind with a result that can be checked."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from tests.servers.user import compose

MARKER = "zanzibarmarker"
RULES = """
[[rules]]
name = "receipts"
subject = "Receipt"
mode = "auto"
actions = [{ tag = "paid" }, { copy = "Copies" }, { move = "Receipts" }]

[[rules]]
name = "greetings"
subject = "Greeting"
mode = "auto"
actions = [{ reply = "Thank you." }]

[[rules]]
name = "questions"
subject = "Request"
question = "Does this mail ask for a document?"
actions = ["flag"]
"""


class Sort(StrEnum):
    TODO = "Todo"
    """Holds a calendar to-do, so it yields one known candidate whatever the models make of its text."""
    REQUEST = "Request"
    RECEIPT = "Receipt"
    GREETING = "Greeting"
    AWAY = "Away"
    CHATTER = "Chatter"
    STALL = "Stall"
    POISON = "Poison"
    DOOMED = "Doomed"
    """Expunged while it is being fetched."""


MIX = {Sort.TODO: 25, Sort.REQUEST: 4, Sort.RECEIPT: 20, Sort.GREETING: 10, Sort.AWAY: 16, Sort.CHATTER: 25}


@dataclass(frozen=True)
class Mail:
    sort: Sort
    number: int
    raw: bytes

    @property
    def subject(self):
        return f"{self.sort} {self.number}"

    @property
    def errand(self):
        return f"Run errand {self.number}"


def write(sort, number):
    text = "Please send me the signed lease." if sort is Sort.REQUEST else "The weather was lovely."
    mail = compose(
        f"{sort} {number}",
        f"{text}\n\n-- \n{MARKER}",
        sender=f"{MARKER}{number}@example.org",
        Auto_Submitted="auto-replied" if sort is Sort.AWAY else None,
    )
    if sort is Sort.TODO:
        due = date.today() + timedelta(days=3 + number % 30)
        entry = f"BEGIN:VTODO\nUID:{number}\nSUMMARY:Run errand {number}\nDUE;VALUE=DATE:{due:%Y%m%d}\nEND:VTODO"
        mail.add_attachment(f"BEGIN:VCALENDAR\nVERSION:2.0\n{entry}\nEND:VCALENDAR\n", subtype="calendar")
    return Mail(sort, number, bytes(mail))
