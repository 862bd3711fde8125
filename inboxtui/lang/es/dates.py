MORE_MONTHS = "setiembre=9"
EVERYDAY_MONTHS = "ago, mayo"

NUMBERS = """
    un[a|o]=1, dos=2, tres=3, cuatro=4, cinco=5, seis=6, siete=7, ocho=8, nueve=9, diez=10, once=11, doce=12, trece=13
    catorce=14, quince=15, dieciséis=16, diecisiete=17, dieciocho=18, diecinueve=19, veinte=20, veintiuno=21
    veintidós=22, veintitrés=23, veinticuatro=24, veinticinco=25, veintiséis=26, veintisiete=27, veintiocho=28
    veintinueve=29, treinta=30, treinta y uno=31
"""
CARDINAL_DAYS = True
ORDINALS = "primero=1"

THE = "el"
ORDINAL_ENDINGS = "[.](º|°)"
OF = "de, del"
THROUGH = "al, hasta el"
BETWEEN = "entre"
BEFORE_DATE = "el, del, al, hasta, fecha, límite, vence, día"
MEASURES = "de l(a|o)[s]"
CARDS = "tarjeta"
BEFORE_A_DAY_GONE = "(venció|vencía|vencid(o|a)[ desde]) el"
FELL_DUE = "vencimiento"
OVERDUE = "vencid(o|a)[s], impagad(o|a)[s]"
MOVED = "aplaz*"
MOVED_FROM = "del"
"""Like `FROM`, but only before a date."""
AFTER_DATE = "a, en, o, para, porque, por (favor|la), sin falta, como (muy tarde|máximo)"

AT = "[a ]la[s]"
FROM = "de[ la| las], entre[ la| las], desde[ la| las]"
UNTIL = "a[ la| las], y las, hasta la[s]"
BEFORE_TIME = "hora:"
TIME_TO_DATE = "del, día"
OCLOCK = "en punto"
HOUR_UNITS = "hora[s], hs"
NOON = "mediodía"
MIDNIGHT = "medianoche"
AM = "de la (mañana|madrugada)"
PM = "de la (tarde|noche), del mediodía"
AFTER_HOUR = """
    y cinco=5, y diez=10, y (cuarto|quince)=15, y veinte=20, y veinticinco=25, y (media|treinta)=30, y cuarenta=40
    y cuarenta y cinco=45, menos cuarto=-15, menos cinco=-5, menos diez=-10, menos veinte=-20, menos veinticinco=-25
"""
LATE = "(la|esta) (tarde|noche)"
LATE_EVENTS = "cena, concierto, fiesta"
EARLY = "la mañana, madrugada, desayuno, vuelo, salida, llegada, tren, mantenimiento"

ZONES = "hora (de madrid|peninsular)=Europe/Madrid"

NEAR_DAYS = "hoy=0, esta (tarde|noche|mañana)=0, mañana=1, pasado mañana=2"
NOT_DAYS = "la mañana"
NOT_AHEAD = "cada, los, pasado"
GONE = "pasado"
"""After a day, this shows that it is no deadline."""
THIS = "este"
NEXT = "pr(ó|o)xim(a|o)"
NEXT_AFTER = "que viene, pr(ó|o)ximo, de la (próxima semana|semana que viene)"
BEFORE_BARE_DAY = "el[ día], antes del[ día], del día"
OF_MONTH = "de (este|cada) mes"
WITHIN = (
    "en[ un plazo[ máximo] de| el plazo de| l(o|a)s próxim(o|a)s], dentro de[ l(o|a)s[ próxim(o|a)s]], quedan, tiene[s]"
)
DAYS = "d(í|i)a[s][ naturales]"
WORKING_DAYS = "d(í|i)a[s] (hábil[es]|laborable[s])"
WEEKS = "semana[s]"
MONTHS = "mes[es]"
HOURS = "hora[s]"
MINUTES = "minuto[s]"
WEEKEND = "fin de semana"
WEEK_END = "[fin[al|ales] de ]esta semana, fin[al|ales] de la semana, final[es] de semana"
NEXT_WEEK = "próxima semana, semana (que viene|próxima)"
MONTH_END = "fin[al|ales] (de|del|de este) mes, este mes"
NEXT_MONTH_END = "fin[al|ales] del (próximo mes|mes que viene)"
YEAR_END = "fin[al|ales] de[l] año"
END_OF = "fin[al|ales] de"

PREPOSITIONS = "antes de[l], hasta, el"
