"""The English words that wording needs to know."""

import re

from inboxtui.extract.wording.shaping import word_set

VERBS = word_set("""
    accept access acknowledge act activate add address adjust advise agree allow amend announce answer apply approve
    archive arrange arrive ask assign assist attach attend authorise authorize avoid back bake be begin book borrow
    bring build buy calculate call cancel carry catch change charge chase check choose circulate claim clarify clean
    clear click close collect come comment compare compile complete confirm connect consider contact continue
    contribute cook coordinate copy correct countersign cover create cut decide declare delete deliver deposit
    describe determine dial disable disconnect discuss distribute do donate double-check download draft dress drink
    drive drop e-mail eat edit email empty enable enrol enroll ensure enter evaluate execute expect explain extend fax
    feed fetch figure file fill finalise finalize find finish fix flag follow forward get give go grab hand handle
    hang have help hold identify include indicate inform initial inspect install insure investigate invite join keep
    label leave lend let list lock log look mail make mark meet mention merge message move mow nominate note notify
    obtain open order organise organize pack park pass pay phone pick ping place plan pop post practise prepare
    present print proceed process proofread provide publish pull purchase push put raise re-enrol re-enroll reach read
    rebook recheck record redo refill refund register reimburse release remind remove renew repair repay replace reply
    report request reschedule resend reserve reset resolve respond restart resubmit return review revise rewrite ring
    rsvp run save say scan schedule see select sell send set settle share ship shoot show shut sign sort speak start
    stay stop submit suggest supply swing switch take talk tell test text tick tidy top touch transfer translate trim
    try turn unlock unplug update upgrade upload use vacate validate venmo verify visit vote wait walk wash watch
    water wear wire work wrap write
    attest boil certify chair dig dispose drain freeze host lodge nudge re-send re-upload recycle
    redeem referee reissue remit restore retake secure stick store throw tow uninstall unload wheel withdraw witness
    introduce
""")
AUXILIARIES = word_set("""
    am is are was were has have had do does did will would can could shall should may might must isn't aren't wasn't
    weren't hasn't haven't hadn't don't doesn't didn't won't wouldn't can't cannot couldn't shouldn't
""")
DETERMINERS = word_set("a an the your my our his her their this that these those some any both all each every another")
PREPOSITIONS = word_set("""
    about above across after against along among around as at before behind below between by down during for from in
    into near of off on onto out over per re regarding since than through till to towards under until up upon via with
    within without
""")
PRONOUNS = word_set("i me we us you he him she it they them one ones there here yours mine ours something anything")
CONJUNCTIONS = word_set("""
    and or but so if unless when whenever once while because whether what which who whom whose where why how then
""")
ADVERBS = word_set("""
    not no also just now still again already soon back ahead only too very really yet ever else even well please asap
    possible immediately promptly quickly online away together directly either
""")
FUNCTION_WORDS = AUXILIARIES | DETERMINERS | PREPOSITIONS | PRONOUNS | CONJUNCTIONS | ADVERBS
TIME_WORDS = word_set("""
    monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun january
    february march april may june july august september october november december jan feb mar apr jun jul aug sep sept
    oct nov dec today tomorrow tonight yesterday morning afternoon evening night noon midnight day days week weeks
    weekend month months year hour hours minutes time date next last end later latest earliest am pm utc gmt est cet
    o'clock st nd rd th eod first two three four five six seven ten
""")
GENERIC = word_set("""
    form forms document documents file files attachment attachments attached link button details information info
    amount payment balance total bill invoice fee account thing things stuff question questions thoughts think
    comments feedback changes change copy signed scan look know sure works work ok okay fine good free available
    interested chance need needs needed want like following above below new old same other right correct quick few
    much many more answer response reply order item items list draft version due meeting appointment call attendance
    place spot slot option options number status update sender office portal website convenience get make take us
    start window when suits prefer coming come able people anyone everyone outstanding remaining full minimum
    statement subscription plan membership booking reservation renews renew expires expire ends will automatically
    scheduled planned bank test quote one receipt address name approval preference choice decision person reference
    agreement policy service request issue problem matter message email e-mail mail note phone help go ahead went done
    calendar calendars accordingly visit required forward seeing either way reminder confirmation confirmed notice
    renewal group groups attention comment input advice idea ideas suggest changed
""")
"""Words that do not tell one mail from another."""

_IRREGULAR = {
    "paid": "pay", "sent": "send", "made": "make", "done": "do", "given": "give", "taken": "take", "brought": "bring",
    "kept": "keep", "left": "leave", "written": "write", "shown": "show", "worn": "wear", "chosen": "choose",
    "sat": "sit", "came": "come", "took": "take", "gave": "give", "went": "go", "rang": "ring", "wrote": "write",
    "told": "tell", "spoke": "speak", "repaid": "repay", "frozen": "freeze", "thrown": "throw",
    "bought": "buy", "put": "put", "set": "set", "read": "read", "reset": "reset", "fed": "feed", "cut": "cut",
}  # fmt: skip


def base_form(word: str) -> str | None:
    """The verb behind "signed", "paid" or "checking"."""
    word = word.lower()
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    stem = re.sub(r"(?:ed|ing)$", "", re.sub(r"ied$", "yed", word))
    return next((verb for verb in (stem, stem + "e", stem[:-1]) if verb in VERBS), None) if stem != word else None


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", text)


def uncapitalised(text: str) -> str:
    """For the start of a sentence that moves into the middle of another. Names keep their capital."""
    first = next(iter(tokens(text)), "").partition("'")[0]
    is_known = first.lower() in FUNCTION_WORDS | GENERIC | {"today", "tomorrow", "tonight", "next", "two", "three"}
    is_common = is_known or re.match(r"[A-Z][a-z]+(?:al|ion|ment|ing|ed|ive|ary|ity|[^su']s)\b(?! [A-Z]|')", text)
    return text[:1].lower() + text[1:] if is_common and first not in ("I", "May") else text
