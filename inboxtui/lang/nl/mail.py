"""What mail programs and people write around a mail's text, in Dutch."""

REPLY_PREFIXES = "antw"
FORWARD_PREFIXES = "doorst"

FORWARDED = "[begin ]doorgestuurd bericht"
ORIGINAL = "oorspronkelijk bericht"
FROM_HEADER = "van"
TO_HEADER = "aan"
DATE_HEADER = "datum, verzonden"
SUBJECT_HEADER = "onderwerp"
WROTE = "schreef, geschreven"
BEFORE_DATE = "op"
NAME_PARTICLES = "van"
