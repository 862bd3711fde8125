"""The words of English dates and times. Another language's `dates.py` has those of these names that it needs."""

# Names that Babel lacks. Monday is 0.
MORE_MONTHS = "febr=2, sept=9"
MORE_SHORT_WEEKDAYS = "tues=1, weds=2, thur=3, thurs=3"
EVERYDAY_MONTHS = "may, march, mar, sept"
"""Months that, in lower case, are as likely to be some other word."""
NOT_MONTHS = "May I, May we"

NUMBERS = """
    one=1, two=2, three=3, four=4, five=5, six=6, seven=7, eight=8, nine=9, ten=10, eleven=11, twelve=12, thirteen=13
    fourteen=14, fifteen=15, sixteen=16, seventeen=17, eighteen=18, nineteen=19, twenty=20, thirty=30, sixty=60
    ninety=90
"""
ROUGH_NUMBERS = "a=1, an=1, a couple of=2"
"""Numbers that count days, but are never an hour."""
ORDINALS = """
    first=1, second=2, third=3, fourth=4, fifth=5, sixth=6, seventh=7, eighth=8, ninth=9, tenth=10, eleventh=11
    twelfth=12, thirteenth=13, fourteenth=14, fifteenth=15, sixteenth=16, seventeenth=17, eighteenth=18, nineteenth=19
    twentieth=20, thirtieth=30
"""
TENS = "twenty=20, thirty=30"

# A written date: "Friday the 15th of January", "March 3 to 5".
THE = "the"
ORDINAL_ENDINGS = "st, nd, rd, th"
OF = "of, day of"
THROUGH = "to, through, thru, until, till"
BETWEEN = "between"
BEFORE_DATE = """
    by, due, on, until, till, before, after, from, through, thru, since, starting, effective, than, deadline, date[d]
    expire[s], when, (due|deadline|date) is
"""
"""Words after which a number such as 3/4 is a date."""
BEFORE_NUMBER = """
    v, ver, version, release, build, firmware, update, python, ios, android, macos, order, ref, reference, no, id, code
    tel, phone, fax, call, section, clause, item, page, score[d], scores, rated, rating, won, lost, size, ratio, part
    step, sku, model, ip, isbn, account, apt
"""
"""Words after which it is not."""
MEASURES = """
    of, off, cup[s], tsp, tbsp, inch[es], mile[s], lb[s], oz, kg, km, mm, cm, gb, mb, star[s], point[s], hour[s], h, am
    pm, eur, usd
"""
"""Words before which it is not."""
COUNTED = "people, children, guests, adults, seats, places, tickets, items, nights, days, weeks, years, hours, minutes"
"""In "Jan 15 - 20 people", 20 ends no range."""
CARDS = "card, visa, mastercard"
"""After these, 03/27 is a month and a year."""
BEFORE_A_DAY_GONE = """
    (was|were|fell|became) (due|payable)[ on| by], dated, (issued|expired|lapsed)[ on]
    (unpaid|outstanding|overdue|open|owed|owing|due|arrears|waiting) since
"""
FELL_DUE = "due, payable, pay by"
OVERDUE = "overdue, past( |-)due, arrears"
IS_OVERDUE = "(is|are|remains)[ now| still| long] (overdue|past due|in arrears)"
NOT_YET = "after, if, on, from, when"
"""A day with no year that would be months ahead is last year's after the first of these. So is the day after FELL_DUE
if the subject has OVERDUE, or the text has IS_OVERDUE with no NOT_YET after it."""
MOVED = "move[d], moving, resched*, postpone[d], change[d], extended, pushed, shifted, forward"
"""After these, "from 3 March to 10 March" is two dates and no range."""
AFTER_DATE = "at, from, to, and, or, so, if, for, not, instead, in, on, please, because, with, when, but, otherwise"
"""Words that may follow a date, where a noun would show that it is none: "the 5th floor"."""

# A time: "from 9 to 11 am", "at half past four in the afternoon".
AT = "at"
FROM = "from, between"
UNTIL = "to, until, till, through"
BEFORE_TIME = "by, before, starting, beginning, starts, around, time:"
AFTER_TIME = "start, sharp, onwards, kick[-]off"
"""Other words between a date and its time."""
TIME_TO_DATE = "on, this, next"
BEFORE_PACKED_TIME = "at, time:"
AFTER_PACKED_TIME = "hours, h"
"""Around the 1430 that stands for 14:30."""
OCLOCK = "o'clock, oclock"
HOUR_UNITS = "h, hrs"
"""Written after an hour, and also after a duration."""
NOON = "[12 ]noon, [12 ]midday"
MIDNIGHT = "[12 ]midnight"
AM = "a.[ ]m[.], am, in the morning"
PM = "p.[ ]m[.], pm, in the (afternoon|evening), this (afternoon|evening), tonight"
AT_NIGHT = "at night"
BEFORE_HOUR = """
    half[ past| after]=30, [a ]quarter (past|after)=15, [a ]quarter to=-15, five past=5, ten past=10, twenty past=20
    twenty(-| )five past=25, five to=-5, ten to=-10, twenty to=-20, twenty(-| )five to=-25
"""
AFTER_HOUR = """
    oh(-| )five=5, ten=10, fifteen=15, twenty=20, twenty(-| )five=25, thirty=30, thirty(-| )five=35, forty=40
    forty(-| )five=45, fifty=50, fifty(-| )five=55
"""
"""Minutes to add to the hour."""
TWELVE_HOURS = True
"""Whether people write 6:30 for half past six in the evening."""
OPEN_END = "(till|til|until) late"
LATE = "evening, afternoon, tonight, (till|til|until) late"
LATE_EVENTS = """
    dinner, supper, drinks, party, concert, gig, (wedding|welcome|opening) reception, after (work|school), pub
    quiz, recital, (school|the) play, theatre, performance, screening, premiere, gala, banquet, disco, barbecue, bbq
    book (club|group), pta, choir, (quiz|movie|film|game|games|trivia|poker|curry|bingo|*day|school) night
"""
EARLY = """
    morning, breakfast, sunrise, dawn, overnight, flight*, fly*, depart*, arriv(al|es), board*, train, bus, coach, taxi
    ferry, airport, maintenance, outage, downtime, shift, bin[s]
"""
"""These three tell which half of the day a bare time is in."""
GREETINGS = "good (morning|afternoon|evening)"

ZONES = """
    eastern=America/New_York, central=America/Chicago, mountain=America/Denver, pacific=America/Los_Angeles, zulu=UTC
"""
US_ZONES = "eastern, central, mountain, pacific"
"""Those that show that the writer puts the month first."""
ZONE_PLACES = """
    central european=Europe/Berlin, berlin=Europe/Berlin, eastern european=Europe/Athens, uk=Europe/London
    london=Europe/London, british=Europe/London, moscow=Europe/Moscow, paris=Europe/Paris, madrid=Europe/Madrid
    new york=America/New_York, toronto=America/Toronto, chicago=America/Chicago, denver=America/Denver
    los angeles=America/Los_Angeles, california=America/Los_Angeles, atlantic=America/Halifax, irish=Europe/Dublin
    german=Europe/Berlin, amsterdam=Europe/Amsterdam, dubai=Asia/Dubai, hong kong=Asia/Hong_Kong, beijing=Asia/Shanghai
    sydney=Australia/Sydney, australian eastern=Australia/Sydney, japan=Asia/Tokyo, tokyo=Asia/Tokyo, india=Asia/Kolkata
    singapore=Asia/Singapore, greenwich mean=UTC, coordinated universal=UTC
"""
"""A city after a time is usually the place, so these are zones only before a word of `ZONE_TIME`."""
ZONE_TIME = "[standard |daylight |summer ]time"
ZONE_LETTERS = ""
"""A zone's abbreviation in another alphabet, with the Latin one as its value."""

# A day named by its distance: "tomorrow", "next Friday", "within 7 days".
NEAR_DAYS = """
    today=0, tonight=0, this (morning|afternoon|evening)=0, close of business=0, end of [the ][business |working ]day=0
    eod=0, (by|before) cob=0, tomorrow=1, [the ]day after tomorrow=2
"""
NOT_AHEAD = "last, every, each, since, black, cyber, good"
"""Before a day, these show that it is no deadline."""
THIS = "this[ coming], coming"
NEXT = "next[ week][ on]"
NEXT_AFTER = "[of ]next week"
"""Before and after a weekday."""
DAY_OF_MONTH = "the"
OF_MONTH = "of (the|this|each) month"
"""Before and after the 15 of "the 15th"."""
WITHIN = "within[ the][ next], in[ the next], (have|has)[ only| just| another], (no|not) later than"
FROM_NOW = "from (now|today), left, remaining, to go"
DAYS = "[calendar |more ]day[s]"
WORKING_DAYS = "(business|working) day[s]"
WEEKS = "week[s]"
FORTNIGHTS = "fortnight"
MONTHS = "month[s]"
HOURS = "hour[s], hrs, h"
MINUTES = "min[s], minute[s]"
WEEKEND = "(this|the) weekend"
WEEK_END = "[end of ]this week, end of [the ]week, eow"
NEXT_WEEK = "[end of ]next week"
MONTH_END = "end of [the |this ]month, month(-| )end, this month, eom"
NEXT_MONTH_END = "end of [the ]next month"
YEAR_END = "end of [the |this ]year, year(-| )end, eoy"
END_OF = "end of"

# A date that the owner types.
PREPOSITIONS = "is, by, on, before, until, till, due, for, from, at, between, no later than"
"""These also go when a date is taken out of a wording."""
TYPED_DAYS = "tod=0, now=0, tom=1, tmr=1, tmrw=1, tmw=1"
TYPED_UNITS = "d=days, (w|wk|wks)=weeks, (m|mo|mos)=months, (y|year|years)=years"
NEXT_MONTH = "next month"

# English has no use for these.
MORE_WEEKDAYS = ""
"""Whole names of weekdays that Babel lacks, such as their other cases."""
NO_WEEKDAYS = ""
"""Abbreviations of weekdays that are everyday words in some language."""
CLOSING_DOT = False
"""Whether "15.1." is how a day and a month are written."""
CARDINAL_DAYS = False
"""Whether a day is said as "fifteen of May"."""
BEFORE_BARE_DAY = ""
"""Words that make a day of the month of a number with no ending."""
SENTENCE_OPENERS = ""
"""Where an ordinal ends in a dot, the capitalised words after it that are not the noun that it numbers."""
DAY_ENDINGS = ""
NUMBERED = ""
"""An ending that alone makes a day of the month of a number, and the shape of a next word that it numbers instead."""
AFTER_YEAR = ""
"""The word for "year", where it follows the figure."""
MOVED_FROM = ""
"""Like `FROM`, but only before a date."""
ISSUED = ""
"""Before the day on which a document was issued, which starts no range."""
BY_DAY = ""
"""After an hour, "in the daytime", where the same word also counts days."""
DASHED_MINUTES = False
"""Whether people write 18-30 for 18:30."""
NOT_DAYS = ""
"""Phrases that only hold the name of a near day, as German's "good morning" holds "tomorrow"."""
GONE = ""
"""After a day, this shows that it is no deadline."""
WITHIN_ONE = ""
"""After these, a unit with no number is one of it."""
COUNT_ENDINGS = ""
"""Endings that a figure takes when it counts days."""
