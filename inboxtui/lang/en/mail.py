"""What mail programs and people write around a mail's text, in English. Other languages have the same names."""

REPLY_PREFIXES = "re"
FORWARD_PREFIXES = "fw, fwd"
"""What mail programs put before a subject."""

FORWARDED = "[begin |start of ]forwarded (message|email|e-mail)"
"""The divider above a forwarded mail."""
FORWARDED_BY = "forwarded by, forwarded message from"
"""The same, where a name follows."""
FORWARD_END = "end [of ]forwarded message"
"""The divider under one."""
ORIGINAL = "original (message|email|e-mail|appointment), reply message"
"""The divider that replies and forwards share."""

FROM_HEADER = "from"
TO_HEADER = "to"
CC_HEADER = "cc"
DATE_HEADER = "date, sent"
SUBJECT_HEADER = "subject"
OTHER_HEADER = """
    bcc, reply-to, reply to, importance, priority, attachments, attachment, organization, message-id, categories
"""
"""The labels of printed headers. These lists are of plain words, in lower case."""

WROTE = "wrote, writes, said"
"""The verb in "On Monday, Anna wrote:"."""
WROTE_WITHOUT_COLON = "wrote, wrote..."
"""How such a line may end with no colon. These are plain words."""
BEFORE_DATE = "on, at, in a message"
"""What such a line starts with."""
QUOTING = "quoting"
"""What stands before the name where there is no verb."""

ANSWERS = "answer*, comment*, reply, replie*, respon*, notes"
BELOW = "below, underneath"
"""An answer and "below" in one sentence say that answers were typed into the older mail."""
INLINE = "inline, in-line, in (red|blue|green|bold|caps|capitals|colour|color|yellow), highlighted"
"""These say so by themselves."""
ANSWER_TAGS = "a, answer"
"""What stands, with a colon, before such an answer."""

SENT_FROM = "sent (from|with|via|using)[ my| the| a| an]"
DEVICES = """
    iphone, i-phone, ipad, android, samsung, galaxy, blackberry, huawei, xiaomi, pixel, verizon, t-mobile, mobile
    [smart]phone, outlook, yahoo, gmail, proton, aol, windows, sparrow, spark, k-9, thunderbird, mail for
"""
""""Sent from my" and a device make a line that a phone added. A device counts in any language."""
BEFORE_DEVICE = ""
AFTER_DEVICE = ""
"""For a language that puts "sent" after the device."""
GET_OUTLOOK = "get outlook for (ios|android|mac)"
"""The line that Outlook's app adds."""

FAREWELLS = """
    [with ][best |kind |kindest |warm |warmest ]regards, best[ wishes], all the best, cheers, warmly
    [yours ](sincerely|faithfully)[ yours], yours[ truly], [many ]thanks[ (and|&) regards], thank you
"""
"""The line above a signature."""
NAME_PARTICLES = "and, team, support"
"""Words in lower case that a signed name may hold."""
POSTSCRIPTS = "nb, n.b"
"""Besides "P.S."."""
DISCLAIMERS = """
    intended [only |solely ]for the [sole |exclusive ](use|addressee|named|person|individual), intended recipient
    received this (email|e-mail|message|communication|transmission) (in error|by mistake)
"""
"""What gives a legal footer away."""
LIST_FOOTERS = "mailing list, you received this message because you are subscribed"
"""What gives a mailing list's footer away."""
DEADLINES = "due, deadline*"
"""A line with one of these is no part of a signature."""
BROWSER = "html, browser, plain text, (email|e-mail|mail) (client|program|software|reader)"
"""What gives away a plain part that only points to the HTML one."""

SPAM = "spam"
BOUNCES = """
    undeliverable, undelivered mail, delivery status notification, mail delivery (failed|failure|system)
    returned mail, failure notice, delivery (failure|has failed), warning:
"""
AUTO_REPLIES = "auto[matic|mated][ |-](reply|response), out of [the ]office[ auto[ ]reply| reply]"
"""In the subject of junk."""

UNTITLED = "untitled attachment"
"""What Outlook calls the file that it makes of the text after a picture."""

MAIL = "Mail"
WEBMAIL = "Gmail, Outlook, Proton Mail, Yahoo Mail, Fastmail"
"""In the title of a page that was saved from webmail, as they are written there."""
PAGE_FOLDERS = "_files, .files"
"""A browser keeps a saved page's pictures in a folder with the page's name and one of these. They are plain words."""

NOT_SPEAKERS = """
    note[s], action[ item| items], todo, to do, agenda, date, time, subject, title, topic, attendees, present
    participants, location, deadline, due, meeting, summary, next steps, decision, reminder, update, ps, p.s.
    transcript, question, first, second, third, next, also, okay, ok, so, important, music, applause, laughter
    inaudible, crosstalk
"""
"""What stands before a colon, or in brackets, in a saved transcript and is nobody's name."""

CANCELLED = "cancel[l]ed[ event]"
"""What a calendar puts, with a colon, before the title of an event that is off."""
