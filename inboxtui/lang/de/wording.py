"""The few words that a wording in German may add to the mail's own."""

VERBS = {
    "pay": "Bezahlen",
    "renew": "Verlängern",
    "return": "Zurückgeben",
    "collect": "Abholen",
    "sign": "Unterschreiben",
    "reply": "Antworten",
    "confirm": "Bestätigen",
    "submit": "Einreichen",
    "review": "Prüfen",
    "approve": "Genehmigen oder ablehnen",
    "fix": "Beheben",
    "book": "Buchen",
}
WITH_A_THING = "{}: {}"
WITH_A_STATE = "{}: {}"
OPEN = "{} öffnen"
WORDLESS = "Siehe E-Mail"
MORE = "+{} weitere in der E-Mail"

JOURNEY = "{what} {start} nach {end}"
FLIGHT = "Flug"
TRAIN = "Zug"
BUS = "Bus"
STAY = "Aufenthalt: {name}"
TABLE = "Tisch: {name}"
CAR = "Mietwagen abholen: {name}"
INVOICE = "Bezahlen: Rechnung"

BEFORE_A_DAY = "bis, zum, am, vor, dem, den, für, ab, spätestens, vom, seit"
BEFORE_A_VERB = "und, um, aber, bitte"
VERB_COMES_LAST = True
"""So a clause is kept to its end: "Geben Sie den Plan" is nothing without "frei"."""
NEGATIONS = "nicht, nie, kein*, ohne"

NOUNS_HAVE_CAPITALS = True
"""So one word with a capital need be no name."""
