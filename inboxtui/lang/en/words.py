"""The everyday words of English. Each language's `words.py` has these names."""

ALPHABET = "abcdefghijklmnopqrstuvwxyz"
PRIORITY = 2
"""Among languages that fit a few words equally well, the highest is taken."""
STEMMER = "english"
"""The name of a Snowball stemmer."""

COMMON = """
    the and for you your our this that with please can could would will have has are was not its let them it to of on in
    at by me my we us u is be do so an or as up if ll yes yeah okay sure also just then get going from a i
"""
"""Words that say nothing of what a text is about."""

CURRENCIES = "dollar[s], euro[s], pounds, bucks, quid"
"""As written after a sum."""

AND = "and, &"

TITLES = "mr, mrs, ms, dr, prof, st, vs, approx, apt, ext, attn"
"""Abbreviations whose dot never ends a sentence."""
BEFORE_NUMBER = "no, ref, tel, rm, art"
"""Those whose dot ends none before a number."""
ABBREVIATIONS = "inc, ltd, corp, co, etc"
"""Those whose dot ends one only before a capital."""
AFTER_FIGURE = "a.m, p.m"
"""Letters that look like an initial, but may end a sentence when a number stands before them."""
AFTER_ORDINAL = ""
"""Where "3." is an ordinal: the words, besides months, that show that its dot ends no sentence."""

VERBS = """
    accept, access, acknowledge, act, activate, add, address, adjust, advise, agree, allow, amend, announce, answer
    apply, approve, archive, arrange, arrive, ask, assign, assist, attach, attend, attest, authorise, authorize, avoid
    back, bake, be, begin, boil, book, borrow, bring, build, buy, calculate, call, cancel, carry, catch, certify, chair
    change, charge, chase, check, choose, circulate, claim, clarify, clean, clear, click, close, collect, come, comment
    compare, compile, complete, confirm, connect, consider, contact, continue, contribute, cook, coordinate, copy
    correct, countersign, cover, create, cut, decide, declare, delete, deliver, deposit, describe, determine, dial, dig
    disable, disconnect, discuss, dispose, distribute, do, donate, double-check, download, draft, drain, dress, drink
    drive, drop, e-mail, eat, edit, email, empty, enable, enrol, enroll, ensure, enter, evaluate, execute, expect
    explain, extend, fax, feed, fetch, figure, file, fill, finalise, finalize, find, finish, fix, flag, follow, forward
    freeze, get, give, go, grab, hand, handle, hang, have, help, hold, host, identify, include, indicate, inform
    initial, inspect, install, insure, introduce, investigate, invite, join, keep, label, leave, lend, let, list, lock
    lodge, log, look, mail, make, mark, meet, mention, merge, message, move, mow, nominate, note, notify, nudge, obtain
    open, order, organise, organize, pack, park, pass, pay, phone, pick, ping, place, plan, pop, post, practise
    prepare, present, print, proceed, process, proofread, provide, publish, pull, purchase, push, put, raise, re-enrol
    re-enroll, re-send, re-upload, reach, read, rebook, recheck, record, recycle, redeem, redo, referee, refill, refund
    register, reimburse, reissue, release, remind, remit, remove, renew, repair, repay, replace, reply, report, request
    reschedule, resend, reserve, reset, resolve, respond, restart, restore, resubmit, retake, return, review, revise
    rewrite, ring, rsvp, run, save, say, scan, schedule, secure, see, select, sell, send, set, settle, share, ship
    shoot, show, shut, sign, sort, speak, start, stay, stick, stop, store, submit, suggest, supply, swing, switch, take
    talk, tell, test, text, throw, tick, tidy, top, touch, tow, transfer, translate, trim, try, turn, uninstall, unload
    unlock, unplug, update, upgrade, upload, use, vacate, validate, venmo, verify, visit, vote, wait, walk, wash, watch
    water, wear, wheel, wire, withdraw, witness, work, wrap, write
"""
"""What a to-do starts with."""
