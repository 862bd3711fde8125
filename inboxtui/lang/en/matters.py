"""English words that help to tell whether two mails speak of one matter. Each `matters.py` has these names."""

FILLER = """
    before until till due about back over out still asap soon now today tonight tomorrow next last eod end week his her
    their us any all some these those no has had been were he she they there here but what when which who how did does
    send sent return give get got email mail forward submit provide tell know reply answer make whether need needed
    monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun st nd rd th am pm re
    reminder remind overdue outstanding final notice urgent important action required ready available friendly gentle
    follow quick question hi hello dear thanks thank again second attached new update updated wait waiting hear ve
    into onto done status within only
"""
"""What a request or its subject gains or loses when it is made again. The common words are added to these."""

NEGATIONS = "not no never don dont"
NUMBER_WORDS = "no nr num number id is"
"""What may stand between a thing and its number: "invoice no. 412"."""

NUMBERED = "week day"
"""Filler that names something once a number follows it."""

REFERENCES = "reference ref"
"""What numbers the thing before it, and stands alone too: "payment reference 412"."""

JOINERS = "for of with about"
"""What joins a thing to that which narrows it: "the appointment with Dr Patel"."""

GENERIC = """
    bill invoice statement balance payment pay amount fee charge account document file form slip parcel package order
    delivery appointment meeting call booking
"""
"""Things of which one sender has many, so that the word alone names none of them."""

ACCOUNTS = "account customer member policy meter card contract"
"""Things whose number stays the same from one bill to the next."""

ENDING = "ending[ in| with], ends (in|with)"
"""What stands between a thing and the last digits of its number."""

PAID_FOR = "for, towards"
"""What stands before the thing that a payment was for."""

AFTER_A_TIME = ""
"""Besides "am" and "pm", what shows that a number is a time of day and no reference."""
