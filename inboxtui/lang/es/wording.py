"""The few words that a wording in Spanish may add to the mail's own."""

VERBS = {
    "pay": "Pagar",
    "renew": "Renovar",
    "return": "Devolver",
    "collect": "Recoger",
    "sign": "Firmar",
    "reply": "Responder",
    "confirm": "Confirmar",
    "submit": "Enviar",
    "review": "Revisar",
    "approve": "Aprobar o rechazar",
    "fix": "Resolver",
    "book": "Reservar",
}
WITH_A_THING = "{}: {}"
WITH_A_STATE = "{}: {}"
OPEN = "Abrir {}"
WORDLESS = "Ver el correo"
MORE = "+{} más en el correo"

JOURNEY = "{what} de {start} a {end}"
FLIGHT = "Vuelo"
TRAIN = "Tren"
BUS = "Autobús"
STAY = "Estancia en {name}"
TABLE = "Mesa en {name}"
CAR = "Recoger el coche de alquiler: {name}"
INVOICE = "Pagar la factura"

BEFORE_A_DAY = "antes, del, de, el, hasta, para, día, a más tardar, desde"
BEFORE_A_VERB = "y, para, de, a, que, pero, por favor"
NEGATIONS = "no, nunca, sin"
