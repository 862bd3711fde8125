"""The few words that a wording in French may add to the mail's own."""

VERBS = {
    "pay": "Payer",
    "renew": "Renouveler",
    "return": "Rendre",
    "collect": "Récupérer",
    "sign": "Signer",
    "reply": "Répondre",
    "confirm": "Confirmer",
    "submit": "Envoyer",
    "review": "Examiner",
    "approve": "Accepter ou refuser",
    "fix": "Corriger",
    "book": "Réserver",
}
WITH_A_THING = "{} : {}"
WITH_A_STATE = "{} : {}"
OPEN = "Ouvrir {}"
WORDLESS = "Voir le message"
MORE = "+{} de plus dans le message"

JOURNEY = "{what} {start} – {end}"
FLIGHT = "Vol"
TRAIN = "Train"
BUS = "Car"
STAY = "Séjour : {name}"
TABLE = "Table : {name}"
CAR = "Récupérer la voiture de location : {name}"
INVOICE = "Payer la facture"

BEFORE_A_DAY = "avant, le, du, pour, jusqu'au, d'ici, au plus tard, depuis"
BEFORE_A_VERB = "et, pour, de, à, mais"
NEGATIONS = "ne, pas, jamais, sans"
