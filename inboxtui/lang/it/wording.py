"""The few words that a wording in Italian may add to the mail's own."""

VERBS = {
    "pay": "Pagare",
    "renew": "Rinnovare",
    "return": "Restituire",
    "collect": "Ritirare",
    "sign": "Firmare",
    "reply": "Rispondere",
    "confirm": "Confermare",
    "submit": "Inviare",
    "review": "Esaminare",
    "approve": "Approvare o rifiutare",
    "fix": "Risolvere",
    "book": "Prenotare",
}
WITH_A_THING = "{}: {}"
WITH_A_STATE = "{}: {}"
OPEN = "Aprire {}"
WORDLESS = "Vedi il messaggio"
MORE = "+{} nel messaggio"

JOURNEY = "{what} da {start} a {end}"
FLIGHT = "Volo"
TRAIN = "Treno"
BUS = "Autobus"
STAY = "Soggiorno: {name}"
TABLE = "Tavolo: {name}"
CAR = "Ritirare l'auto a noleggio: {name}"
INVOICE = "Pagare la fattura"

BEFORE_A_DAY = "entro, il, del, per, fino al, prima"
BEFORE_A_VERB = "e, per favore, per, di, a, ma"
NEGATIONS = "non, mai, senza"
