"""The words that stand around links, passwords and codes."""

BEFORE_LINK = "at, to, on, via, from, under"
"""These go with the link."""
DOMAINS = "domain[s][ name], (certificate|registration|hosting) (for|of), renew, renewal (of|for)"
AFTER_DOMAIN = "domain"
"""After the first of these and before the second, a bare host name is the thing itself and no link to it."""

PASSWORDS = "password[s], pass[ ]phrase, pass[ ]code, pwd, pw, p/w, passkey, (secret|memorable) word, security answer"
PHRASES = "pass[ ]phrase"
"""Passwords that are expected to be several words."""
SEEDS = "(seed|recovery|mnemonic) (phrase|words)"
LOGIN = "credentials, login (is|details), login:, user[ ]name, user:, (log|sign)[ ]in (as|with)"
"""Before a user's name, which a password may follow."""
BY_PHONE = "from (phones|video systems), when dial[l]ing"
"""After a meeting's password in figures."""
ABBREVIATED = "pass, secret"
"""These are labels only before a colon."""
CODES = """
    code[s], keycode, pin, otp, token, (api|product|licence|license|activation|access|secret|recovery|wifi|wi-fi) key
    cvv[2], cvc, combination, combo, lockbox, key safe, 2fa, ssn, social security number
"""
"""A password may be any word. A code has a digit or capitals, unless a colon or "is" introduces it."""
NO_CODES = """
    (dress|zip|postal|post|area|source|error|status|sort|tax|swift|bic|qr|course|product)( |-)code
    (tracking|booking|reservation|order|registry|colo[u]r|cost|project|budget|billing)( |-)code
    (vs|studio|of|low|no|clean)( |-)code
"""
CARDS = "card[ number| no[.]]"

IS = "is[ now| still], will be, was, are"
ARTICLES = "the, a, your"
AS = "as"
CHANGE = "chang(e|ed|ing), [re]set, updat(e|ed|ing), choose, create, renew, forgot*, send, your, my"
"""A label after one of these is spoken of, and the next word is not its value."""
FROM = "from"
TO = "to[ be]"
"""In "change the password from tulip to sunflower"."""
SET = "chang(e|ed|ing), [re]set, updat(e|ed|ing)"
USING = "with, using, use"
ENTER = "enter[ing], typ(e|ing)[ in], (key|punch) in, input, use, using"
TELL = "give, tell, say, quote, try, note, remember, need[s], has, have, text, write"
"""After these, as after USING and ENTER, the word that follows "the password" may be its value."""
COUNTED = "words, characters, points, miles, units, copies, calories"

HARMLESS = """
    below, above, sent, due, about, valid, required, needed, expir*, today, tomorrow, now, soon, before, after, within
    until, when, which, reset[s], change[d|s], update[d], recovery, manager, policy, protected, request*, reminder, no
    attached, incorrect, wrong, weak, ready, too, again, immediately, must, should, here, field, link, set, been, being
    pr, issue, ticket, invoice, order, room, flat, unit, locker, but, only, created, 2fa, totp, won't, compromised
    what, where, tonight, later, down, security, training, strength, rules, requirements, hint, action
    unchanged, [in]secure, case-sensitive, broken, finished, done, regularly
    monthly, quarterly, separately, securely, saved, stored, leaked, module
"""
"""Besides the common words, those that follow a label and are not its value."""

DOMAIN_ENDINGS = ""
"""Top-level domains in the language's own alphabet."""
UNSPACED = ""
UNSPACED_IS = ""
"""For a language without spaces: the labels of secrets, and the "is" between a label and its value."""
