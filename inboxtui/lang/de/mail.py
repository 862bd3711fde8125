"""What mail programs and people write around a mail's text, in German."""

REPLY_PREFIXES = "aw, antwort"
FORWARD_PREFIXES = "wg"

FORWARDED = "[anfang der ]weitergeleitete[n] (nachricht|e-mail)"
FORWARD_END = "ende der weitergeleiteten nachricht"
ORIGINAL = "ursprüngliche (nachricht|mitteilung), original[-]nachricht"

FROM_HEADER = "von"
TO_HEADER = "an"
CC_HEADER = "kopie"
DATE_HEADER = "datum, gesendet"
SUBJECT_HEADER = "betreff"
OTHER_HEADER = "antwort an, wichtigkeit, priorität, anlagen, anhang"

WROTE = "schrieb, geschrieben, sagte, meinte"
BEFORE_DATE = "am"
QUOTING = "zitat von"

ANSWERS = "antwort*, kommentar*, anmerkung*"
BELOW = "unten, im text"
ANSWER_TAGS = "antwort"
INLINE = "in (rot|blau|grün), farbig"

SENT_FROM = "gesendet (von|mit)[ meinem| der]"
BEFORE_DEVICE = "(von|mit)[ meinem| der]"
AFTER_DEVICE = "gesendet"
DEVICES = "gmx, web.de"
GET_OUTLOOK = "outlook für (ios|android|mac) (herunterladen|beziehen)"

FAREWELLS = "[mit ](freundliche[n]|beste[n]|viele|liebe|herzliche[n]|schöne) grü(ß|ss)e[n], gru(ß|ss), mfg, lg, vg"
NAME_PARTICLES = "von, der, und"
DISCLAIMERS = "nicht der (richtige|beabsichtigte|vorgesehene) (adressat|empfänger), irrtümlich erhalten"
DEADLINES = "fällig*, frist"
BROWSER = "e-mail-programm*"
BOUNCES = "unzustellbar"
AUTO_REPLIES = "automatische antwort, abwesenheitsnotiz, abwesend"

UNTITLED = "unbenannte anlage"
MAIL = "E-Mail"

NOT_SPEAKERS = "datum, thema, teilnehmer"

CANCELLED = "abgesagt"

PAGE_FOLDERS = "-Dateien"
