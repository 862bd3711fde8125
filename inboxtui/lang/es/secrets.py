BEFORE_LINK = "en, a"
DOMAINS = "dominio"

PASSWORDS = "contraseña, clave, código de acceso"
CODES = "código"
NO_CODES = "código (postal|de reserva|de seguimiento), (fecha|informe|palabra|punto|dato|factor|cliente)* clave"
CARDS = "tarjeta"

IS = "es, será"
CHANGE = "cambi*, restable*, actuali*, su, tu"
LOGIN = "credenciales, usuario"
TO = "a, por"
SET = "cambi*"
USING = "con, usa, use"
ENTER = "introdu(ce|zca|cir|ciendo), ingres(a|e|ar)"

HARMLESS = "mañana, caduca*, expira*, ha, hoy, nueva, olvidada, débil"
