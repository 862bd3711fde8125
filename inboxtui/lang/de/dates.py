MORE_MONTHS = "jänner=1, jän=1, feber=2, maerz=3, mrz=3"
MORE_WEEKDAYS = "sonnabend=5"
NO_WEEKDAYS = "do, so"
"""Abbreviations that are everyday words in some language."""
CLOSING_DOT = True
"""Whether "15.1." is how a day and a month are written."""

NUMBERS = """
    ein[s|em|er|es|en|e]=1, zwei=2, drei=3, vier=4, fünf=5, sechs=6, sieben=7, acht=8, neun=9, zehn=10, elf=11, zwölf=12
    dreizehn=13, vierzehn=14, fünfzehn=15, sechzehn=16, siebzehn=17, achtzehn=18, neunzehn=19, zwanzig=20
    einundzwanzig=21, zweiundzwanzig=22, dreiundzwanzig=23, dreißig=30
"""
ORDINALS = """
    ersten=1, zweiten=2, dritten=3, vierten=4, fünften=5, sechsten=6, siebten=7, achten=8, neunten=9, zehnten=10
    elften=11, zwölften=12, dreizehnten=13, vierzehnten=14, fünfzehnten=15, sechzehnten=16, siebzehnten=17
    achtzehnten=18, neunzehnten=19, zwanzigsten=20, einundzwanzigsten=21, zweiundzwanzigsten=22, dreiundzwanzigsten=23
    vierundzwanzigsten=24, fünfundzwanzigsten=25, sechsundzwanzigsten=26, siebenundzwanzigsten=27
    achtundzwanzigsten=28, neunundzwanzigsten=29, dreißigsten=30, einunddreißigsten=31
"""

THE = "den, dem, der"
THROUGH = "bis[ zum]"
BETWEEN = "zwischen"
BEFORE_DATE = "am, bis, zum, vom, ab, den, dem, frist, datum, termin, spätestens, fällig"
BEFORE_NUMBER = "nr, seite"
MEASURES = "uhr, der, des"
CARDS = "[kredit]karte"
COUNTED = "personen, leute, teilnehmer*, gäste, kinder, plätze, stück, tage, wochen, jahre"
BEFORE_A_DAY_GONE = "seit[ dem], rechnung vom, (war|waren) (am|zum|bis zum), fällig war am"
FELL_DUE = "fällig*, zahlbar, zahlungsziel"
OVERDUE = "überfällig*, mahnung, zahlungserinnerung"
IS_OVERDUE = "(ist|sind) überfällig"
MOVED = "verschoben, verlegt"
AFTER_DATE = "im, in, um, bei, statt, oder, zahlen, bezahlen, überweisen"

AT = "um, ab, gegen"
FROM = "von, zwischen"
UNTIL = "bis"
BEFORE_TIME = "beginn[:], uhrzeit:"
TIME_TO_DATE = "am"
BEFORE_PACKED_TIME = "um, uhrzeit:"
OCLOCK = "uhr"
NOON = "[12 uhr ]mittags"
MIDNIGHT = "mitternacht"
AM = "morgens, früh, vormittags"
PM = "abends, nachmittags, am (abend|nachmittag)"
AT_NIGHT = "nachts"
BEFORE_HOUR = """
    halb=-30, viertel nach=15, viertel vor=-15, dreiviertel=-15, fünf nach=5, zehn nach=10, zwanzig nach=20
    fünf vor=-5, zehn vor=-10, zwanzig vor=-20, fünf vor halb=-35, fünf nach halb=-25
"""
AFTER_HOUR = "zehn=10, fünfzehn=15, zwanzig=20, dreißig=30, vierzig=40, fünfundvierzig=45, fünfzig=50"
LATE = "*abend[s], *nachmittag*"
LATE_EVENTS = "abendessen, *konzert, *feier, theater*, stammtisch"
EARLY = "morgens, früh*, nacht*, *flug*, abfahrt, ankunft, zug, *wartung*, *abfuhr"
GREETINGS = "guten abend"

ZONES = "deutscher zeit=Europe/Berlin"

NEAR_DAYS = "heute=0, morgen=1, übermorgen=2"
NOT_DAYS = "(guten|am|jeden) morgen"
"""Phrases that only hold the name of a day."""
NOT_AHEAD = "letzte*, jede*, vergangene*, seit"
THIS = "diese*, kommende*"
NEXT = "nächste*[ woche][ am]"
NEXT_AFTER = "nächste* woche"
BEFORE_BARE_DAY = "am, bis zum, vor dem"
OF_MONTH = "(des|dieses|diesen) monats"
SENTENCE_OPENERS = "bitte, danke, vielen, viele, liebe, ich, wir, sie, du, es, der, die, das, dann, sonst"
WITHIN = "in[ den nächsten], innerhalb[ von| der nächsten], binnen, noch"
DAYS = "[kalender]tag[e|en|es]"
WORKING_DAYS = "(werk|arbeits)tag[e|en|es]"
WEEKS = "woche[n]"
MONTHS = "monat[e|en|s]"
HOURS = "stunde[n]"
MINUTES = "minute[n]"
WEEKEND = "wochenende"
WEEK_END = "[ende ]diese[r] woche, ende der woche"
NEXT_WEEK = "[ende ][der ](nächste|kommende)* woche"
MONTH_END = "ende (des|dieses|diesen) monats, monatsende, diesen monat"
NEXT_MONTH_END = "ende [des ]nächsten monats"
YEAR_END = "ende (des|dieses) jahres, jahresende"
END_OF = "ende"

PREPOSITIONS = "bis, zum, am, um"
