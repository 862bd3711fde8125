"""What mail programs and people write around a mail's text, in Spanish."""

REPLY_PREFIXES = "re"
FORWARD_PREFIXES = "rv"

FORWARDED = "[inicio del ]mensaje reenviado"
FORWARD_END = "fin del mensaje reenviado"
ORIGINAL = "mensaje original"

FROM_HEADER = "de"
TO_HEADER = "para"
CC_HEADER = "copia"
DATE_HEADER = "fecha, enviado, enviado el"
SUBJECT_HEADER = "asunto"
OTHER_HEADER = "cco, responder a, importancia, datos adjuntos"

WROTE = "escribió, dijo"
BEFORE_DATE = "el"

ANSWERS = "respuesta*, respondo, contesto, comentario*"
BELOW = "abajo, debajo, a continuación"
ANSWER_TAGS = "r, respuesta"
INLINE = "en (rojo|azul|verde), entre líneas"

SENT_FROM = "enviado desde[ mi| el]"
DEVICES = "móvil, correo para"
GET_OUTLOOK = "obtener outlook para (ios|android|mac)"

FAREWELLS = "[un ][cordial ]saludo[s][ cordiales], atentamente, un abrazo, gracias"
NAME_PARTICLES = "de, del, la, equipo"
DISCLAIMERS = "recibido este (mensaje|correo) por error, no es [usted ]el destinatario"
DEADLINES = "vence, vencimiento, plazo"
BROWSER = "navegador"
BOUNCES = "no se puede entregar"
AUTO_REPLIES = "respuesta automática, fuera de la oficina"

UNTITLED = "datos adjuntos sin título"
MAIL = "Correo"

NOT_SPEAKERS = "fecha"

CANCELLED = "cancelad(o|a)"
