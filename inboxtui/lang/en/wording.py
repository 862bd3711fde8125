"""The few words that a wording in English may add to the mail's own."""

VERBS = {
    "pay": "Pay",
    "renew": "Renew",
    "return": "Return",
    "collect": "Collect",
    "sign": "Sign",
    "reply": "Reply",
    "confirm": "Confirm",
    "submit": "Submit",
    "review": "Review",
    "approve": "Approve or reject",
    "fix": "Fix",
    "book": "Book",
}
"""What is to be done, by the reader's name for the act."""
WITH_A_THING = "{} {}"
"""A verb and its thing. A colon spares a language its inflection."""
WITH_A_STATE = "{}: {}"
"""A verb and the mail's report of how things stand."""
OPEN = "Open {}"
WORDLESS = "See the mail"
MORE = "+{} more in the mail"
"""In the last row of a mail that has more matters than rows."""

JOURNEY = "{what} {start} to {end}"
FLIGHT = "Flight"
TRAIN = "Train"
BUS = "Bus"
STAY = "Stay at {name}"
TABLE = "Table at {name}"
CAR = "Collect the hire car from {name}"
INVOICE = "Pay invoice"
"""The wordings of bookings and bills that come as schema.org data. These are templates, not lists."""
AIRPORT = "[International ]Airport"
"""What those wordings leave off the end of an airport's name."""

BEFORE_A_DAY = "by, on, before, until, till, at, for, from, of, the, no later than, as of, since"
"""These go out of a wording together with the date that they lead up to."""
BEFORE_A_VERB = "and, to, but, so, please"
"""A to-do does not start with one of these."""
NEGATIONS = "not, no, never, none, nothing, nobody, neither, nor, without, unless, except, cannot, dont, *n't"
