"""What mail programs and people write around a mail's text, in French."""

REPLY_PREFIXES = "re, rép"
FORWARD_PREFIXES = "tr"

FORWARDED = "[début du ]message (transféré|transmis|réexpédié)"
FORWARD_END = "fin du message transféré"
ORIGINAL = "message d'origine, (message|e-mail|mail) original"

FROM_HEADER = "de, expéditeur"
TO_HEADER = "à, pour, destinataire"
CC_HEADER = "copie, copie à"
DATE_HEADER = "date, envoyé, envoyé le"
SUBJECT_HEADER = "objet, sujet"
OTHER_HEADER = "cci, répondre à, pièces jointes"

WROTE = "a écrit, a dit"
BEFORE_DATE = "le"

ANSWERS = "répon*, commentaire*, remarques"
BELOW = "dessous, plus bas, dans le texte"
ANSWER_TAGS = "r, réponse"
INLINE = "en (rouge|bleu|vert)"

SENT_FROM = "envoyé (de|depuis|à partir de|avec)[ mon| l'application]"
DEVICES = "courrier pour"
GET_OUTLOOK = "(obtenir|télécharger|téléchargez) outlook pour (ios|android|mac)"

FAREWELLS = "[bien |très ]cordialement, bien à (vous|toi), amicalement, [sincères |meilleures ]salutations, merci"
NAME_PARTICLES = "de, la, et, équipe"
DISCLAIMERS = "reçu ce (message|courriel) par erreur, n'êtes pas [le ]destinataire"
DEADLINES = "échéance, date limite"
BROWSER = "navigateur"
BOUNCES = "non remis"
AUTO_REPLIES = "réponse automatique, absence du bureau"

UNTITLED = "pièce jointe sans titre"
MAIL = "Courrier"

CANCELLED = "annulé"
