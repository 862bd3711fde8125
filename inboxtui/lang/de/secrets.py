BEFORE_LINK = "unter, an, auf"

PASSWORDS = "*passwort, *kennwort, kenncode"
CODES = """
    (zugangs|sicherheits|bestätigungs|tür|abhol|aktivierungs|einmal|freischalt|alarm|tresor|tor|haustür)code
    tan, geheimzahl, pin-(nummer|code), (produkt|lizenz|netzwerk|wlan-)schlüssel, [karten]prüf(ziffer|nummer)
"""
CARDS = "[kredit]karte[nnummer]"

IS = "ist, lautet"
CHANGE = "änder*, setzen, ihr, dein, neues"
LOGIN = "zugangsdaten, benutzername"
FROM = "von"
TO = "auf, in, zu"
SET = "änder*, setze*"
USING = "mit"
ENTER = "geben sie, gib, eingabe von"

HARMLESS = """
    ändern, geändert, zurück*, läuft, abgelaufen, vergessen, festlegen, erneuern, wurde, (an|ein)geben, gültig, heute
    regelmäßig, sofort
"""
