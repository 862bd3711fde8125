MORE_MONTHS = "fév=2, fev=2, juill=7"

NUMBERS = """
    un[e]=1, deux=2, trois=3, quatre=4, cinq=5, six=6, sept=7, huit=8, neuf=9, dix=10, onze=11, douze=12, treize=13
    quatorze=14, quinze=15, seize=16, dix-sept=17, dix-huit=18, dix-neuf=19, vingt=20, vingt(-| )et(-| )un[e]=21
    vingt-deux=22, vingt-trois=23, vingt-quatre=24, vingt-cinq=25, vingt-six=26, vingt-sept=27, vingt-huit=28
    vingt-neuf=29, trente=30, trente(-| )et(-| )un=31
"""
CARDINAL_DAYS = True
ORDINALS = "premier=1"

THE = "le"
ORDINAL_ENDINGS = "er, re, ème"
THROUGH = "au, jusqu'au"
BETWEEN = "entre"
BEFORE_DATE = "le, du, au, limite, échéance"
MEASURES = "des"
CARDS = "carte"
BEFORE_A_DAY_GONE = "depuis le, (échu[e]|était (dû|due)) le, facture du"
FELL_DUE = "échéance"
OVERDUE = "impayé[e][s], retard de paiement"
MOVED = "reporté*, déplacé*"
MOVED_FROM = "du"
AFTER_DATE = "à, au, en, dans, ou, chez, pour, car, s'il, stp, svp, sinon"

AT = "à, dès, vers"
FROM = "de, entre"
UNTIL = "à, jusqu'à"
BEFORE_TIME = "partir, avant, heure[ ]:"
TIME_TO_DATE = "du"
HOUR_UNITS = "heure[s]"
NOON = "midi"
MIDNIGHT = "minuit"
AM = "du matin"
PM = "du soir, de l'après-midi"
AFTER_HOUR = """
    et demi[e]=30, et quart=15, moins le quart=-15, cinq=5, dix=10, quinze=15, vingt=20, vingt-cinq=25, trente=30
    trente-cinq=35, quarante=40, quarante-cinq=45, cinquante=50, moins cinq=-5, moins dix=-10, moins vingt=-20
"""
LATE = "soir[ée], après-midi"
LATE_EVENTS = "dîner, apéro, concert, spectacle"
EARLY = "matin*, nuit, petit-déjeuner, vol, départ, arrivée"

ZONES = "heure (de paris|française)=Europe/Paris"

NEAR_DAYS = "aujourd'hui=0, ce (soir|matin)=0, cet après-midi=0, fin de [la ]journée=0, demain=1, après-demain=2"
NOT_AHEAD = "chaque, les, depuis"
GONE = "dernier"
THIS = "ce"
NEXT = "prochain[e]"
NEXT_AFTER = "prochain, de la semaine prochaine"
BEFORE_BARE_DAY = "le, jusqu'au"
OF_MONTH = "(du|de ce|de chaque) mois"
WITHIN = "dans[ les| un délai de], sous, d'ici[ à], avez, reste"
DAYS = "[prochain[e]s ]jour[s][ calendaires]"
WORKING_DAYS = "jour[s] ouvr(é|able)[s]"
WEEKS = "semaine[s]"
MONTHS = "mois"
HOURS = "[prochaines ]heure[s]"
WEEKEND = "(ce|le) week[-]end"
WEEK_END = "[fin de ]cette semaine, fin de [la ]semaine"
NEXT_WEEK = "semaine prochaine, prochaine semaine"
MONTH_END = "fin (du|de|de ce) mois, ce mois-ci"
NEXT_MONTH_END = "fin du mois prochain"
YEAR_END = "fin (de l'|d')année"
END_OF = "fin"

PREPOSITIONS = "avant, le, à"
