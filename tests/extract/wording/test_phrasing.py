"""What code makes of a sentence, with no language model."""

import pytest

from inboxtui.domain import Kind
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.wording import Wording

DANA = Setting(sender="Dana Whitlock")
WATER = Setting("Your bill is ready", "Riverside Water", ("Amount due: $84.20",))
IRINA = Setting(sender="Ирина Соколова")


def task(sentence, setting=DANA):
    return Wording().word(Kind.TASK, sentence, setting)


@pytest.mark.parametrize(
    ("sentence", "wording"),
    [
        ("Could you send me the signed lease by Friday?", "Send Dana the signed lease by Friday"),
        ("Anna, don't forget to take the bins out tonight, thanks!", "Take the bins out tonight"),
        ("Would you mind watering my tomatoes so I can go away?", "Water Dana's tomatoes"),
        ("I'd appreciate it if you could move your car.", "Move your car"),
        ("Defrost the freezer on Sunday.", "Defrost the freezer on Sunday"),
        ("If you want your allotment, return the slip.", "Return the slip if you want your allotment"),
        ("Let me know which colour you want for the fence.", "Tell Dana which colour you want for the fence"),
        ("Do you still have the ladder?", "Tell Dana whether you still have the ladder"),
        ("When can you bring the ladder?", "Answer Dana: When can you bring the ladder?"),
        ("The keys must be handed in by noon.", "Hand in the keys by noon"),
        ("Your glasses are ready for collection.", "Collect your glasses"),
        ("Your timesheet is still missing.", "Send Dana Whitlock your timesheet"),
        ("I still need your childcare receipts.", "Send Dana your childcare receipts"),
        ("Your MOT runs out soon, so book a test.", "Book a test (your MOT runs out soon)"),
        ("Please do not park in the courtyard.", "Do not park in the courtyard"),
        ("Would you mind not parking in the courtyard?", "Do not park in the courtyard"),
        ("The gate must not be locked.", "Do not lock the gate"),
        ("Don't send the deposit until I have checked.", "Don't send the deposit until Dana has checked"),
        ("You don't need to bring a towel.", "You don't need to bring a towel"),
        ("If you need to cancel, the desk is open.", "If you need to cancel, the desk is open"),
        ("The sofa should be delivered on Friday.", "The sofa should be delivered on Friday"),
        ("Sign the slip or please phone the school.", "Sign the slip or phone the school"),
        ("The Netflix bill of $9 is overdue.", "Pay the Netflix bill of $9"),
        ("Puoi mandarmi il contratto firmato?", "Puoi mandarmi il contratto firmato?"),
        ("Would you mind signing the slip and posting it?", "Sign the slip and post it"),
        ("Hi sweetie, are you coming for lunch?", "Tell Dana whether you are coming for lunch"),
        ("Before we can decide we require the surveyor's report.", "Send Dana Whitlock the surveyor's report"),
        ("Tags for all passengers have to be printed.", "Print tags for all passengers"),
        ("Once the lamp is cold, unplug the lamp.", "Unplug the lamp once the lamp is cold"),
        ("Any chance of having my ladder back?", "Return Dana's ladder"),
        ("Book club is at the library.", "Book club is at the library"),
    ],
)
def test_english(sentence, wording):
    assert task(sentence) == wording


@pytest.mark.parametrize(
    ("sentence", "wording"),
    [
        ("Your bill of $84.20 is due on January 15.", "Pay the Riverside Water bill of $84.20 by January 15"),
        ("Due date: April 15, 2026", "Pay the Riverside Water bill of $84.20 by April 15, 2026"),
        ("Please pay your bill by May 2.", "Pay the Riverside Water bill of $84.20 by May 2"),
        (
            "A toll of £7 was charged and must be paid within 28 days.",
            "Pay the toll of £7 within 28 days (Riverside Water)",
        ),
    ],
)
def test_a_bill_says_whose_it_is_and_how_much(sentence, wording):
    assert task(sentence, WATER) == wording


@pytest.mark.parametrize(
    ("sentence", "wording"),
    [
        ("Пришлите мне, пожалуйста, подписанный акт до пятницы.", "Прислать Ирине подписанный акт до пятницы"),
        ("Мы просим вас оплатить квитанцию за март.", "Оплатить квитанцию за март"),
        ("Кладовку нужно освободить до конца июня.", "Освободить кладовку до конца июня"),
        ("Принесите бумагу и клей и сдайте бюллетень.", "Принести бумагу и клей и сдать бюллетень"),
        ("Полис и квитанцию следует загрузить.", "Загрузить полис и квитанцию"),
        ("Просим всех родителей проверить дневник.", "Проверить дневник"),
        (
            "Взнос 500 руб. за капремонт вносится до 15:00 четверга.",
            "Внести взнос 500 руб. за капремонт до 15:00 четверга",
        ),
        ("Не польёшь цветы?", "Полить цветы"),
        ("Буду признателен, если вы переставите машину.", "Переставить машину"),
        ("Проверьте, пожалуйста, ушёл ли перевод.", "Проверить, ушёл ли перевод"),
        ("Какой у Лёвы размер обуви?", "Ответить Ирине: какой у Лёвы размер обуви?"),
        ("Ваша посылка ждёт вас в постамате.", "Забрать посылку в постамате"),
        ("В деле отсутствует копия свидетельства.", "В деле отсутствует копия свидетельства"),
        (
            "Взнос 812 руб. за капремонт вносится за 5 дней до срока.",
            "Внести взнос 812 руб. за капремонт за 5 дней до срока",
        ),
        ("Пожалуйста, не ставьте машину во дворе.", "Не ставить машину во дворе"),
        ("Просим не парковаться у ворот.", "Не парковаться у ворот"),
        ("Вы не сможете оплатить парковку картой.", "Вы не сможете оплатить парковку картой"),
        ("Сменку можно не приносить.", "Сменку можно не приносить"),
        ("Пропуск продлевать не нужно.", "Пропуск продлевать не нужно"),
    ],
)
def test_russian(sentence, wording):
    assert task(sentence, IRINA) == wording


@pytest.mark.parametrize(
    ("sentence", "wording"),
    [
        ("Bitte senden Sie mir den unterschriebenen Vertrag.", "Senden Sie Dana den unterschriebenen Vertrag"),
        ("¿Me puedes mandar el contrato firmado?", "Mandar a Dana el contrato firmado"),
        ("Merci de rapporter l'autorisation signée avant lundi.", "Rapporter l'autorisation signée avant lundi"),
        ("Merci de ne pas stationner devant le portail bleu.", "Ne pas stationner devant le portail bleu"),
    ],
)
def test_german_spanish_and_french(sentence, wording):
    assert task(sentence) == wording


@pytest.mark.parametrize(
    ("subject", "before", "sentence", "wording"),
    [
        ("", "Your parcel has arrived.", "Please pick it up by Friday.", "Pick up your parcel by Friday"),
        ("", "Ben left his jumper.", "Pop it in Misha's bag.", "Pop the jumper in Misha's bag"),
        ("", "Do you have my drill?", "need it back by Sunday if poss", "Return Dana's drill by Sunday"),
        ("", "If this was you, relax.", "If not, reset the lock.", "Reset the lock unless this was you"),
        ("Посылка прибыла", "Здравствуйте!", "Возьмите паспорт.", "Взять паспорт (Посылка прибыла)"),
        ("Lease", "The agent sent a lease and a key.", "Could you sign it?", "Sign the lease"),
        ("Re: Lease renewal", "All is agreed.", "Could you sign it?", "Sign it (Lease renewal)"),
        ("Hi", "I redrew the kitchen layout.", "Any thoughts?", "Answer Dana: Any thoughts? (the kitchen layout)"),
        ("", "Пришла квитанция за март.", "Оплатите её до 10 апреля.", "Оплатить квитанцию за март до 10 апреля"),
        ("", "У папы кончаются таблетки.", "Купи ему лекарство.", "Купить папе лекарство"),
    ],
)
def test_a_pronoun_is_spelt_out_or_the_subject_is_added(subject, before, sentence, wording):
    assert task(sentence, Setting(subject, "Dana Whitlock", (before,))) == wording


@pytest.mark.parametrize(
    ("sender", "subject", "name"),
    [
        ("Whitlock, Dana", "", "Dana"),
        ("Dr. Amari", "", "Dr. Amari"),
        ("Dana via Lists", "", "Dana"),
        ("Birchway Dental", "", "Birchway Dental"),
        ("dana@example.org", "", "the sender"),
        ("", "", "the sender"),
        ("Leo Petrov", "Fwd: lease", "the sender"),
    ],
)
def test_me_is_the_senders_name_and_never_an_address_or_a_forwarder(sender, subject, name):
    assert task("Please send me the lease.", Setting(subject, sender)) == f"Send {name} the lease"


@pytest.mark.parametrize(
    ("sentence", "wording"),
    [
        ("Um, so I'll book the room for my workshop.", "Book the room for my workshop"),
        ("Я вызову мастера по насосу.", "Вызвать мастера по насосу"),
        ("Хорошо, я закажу плитку и согласую доставку.", "Заказать плитку и согласовать доставку"),
    ],
)
def test_a_commitment_becomes_an_imperative(sentence, wording):
    assert task(sentence, Setting(commitment=True)) == wording


@pytest.mark.parametrize(
    "sentence",
    [
        "Mia's slot is held until June, after which it goes to others.",
        "Real butter please, not margarine.",
        "Freezers should be emptied and defrosted the night before.",
        "A passing test is required before your plates can be renewed.",
    ],
)
def test_no_verb_is_made_up_for_a_sentence_that_calls_for_none(sentence):
    assert task(sentence).split()[0] == sentence.split()[0]


def test_a_senders_promise_is_not_turned_into_the_owners_task():
    assert task("I'll book the room.") == "Follow up with Dana: I'll book the room"


def test_the_owners_note_to_self_is_a_commitment():
    setting = Setting(sender="Anna Petrova")
    assert Wording(about_me="Anna Petrova").word(Kind.TASK, "I need to renew my visa", setting) == "Renew my visa"


@pytest.mark.parametrize(
    ("kind", "sentence", "title"),
    [
        (Kind.EVENT, "Our housewarming party is on June 3 at 6 pm.", "Dana's housewarming party on June 3 at 6 pm"),
        (Kind.EVENT, "You're invited to Maya's party on May 18.", "Maya's party on May 18"),
        (Kind.EVENT, "Please note that there is no swimming on 21 April.", "There is no swimming on 21 April"),
        (Kind.EVENT, "Start: 2026-03-12 23:00 UTC", "Network maintenance, start 2026-03-12 23:00 UTC"),
        (Kind.REMINDER, "Your passport expires on 17 February.", "Passport expires on 17 February (Dana Whitlock)"),
        (Kind.EVENT, "Напоминаем, что собрание жильцов состоится 12 мая.", "Собрание жильцов 12 мая"),
    ],
)
def test_events_and_reminders_read_as_titles(kind, sentence, title):
    subject = "Network maintenance" if "maintenance" in title else ""
    assert Wording().word(kind, sentence, Setting(subject, "Dana Whitlock")) == title


@pytest.mark.parametrize(
    ("sentence", "wording"),
    [
        ("I should be grateful if you would forward the survey report.", "Forward the survey report"),
        ("When you have a minute look for my reading glasses.", "Look for Dana's reading glasses"),
        ("You have yet to complete the fire safety course.", "Complete the fire safety course"),
        ("Under clause 4, the spare fob must be returned by June 2.", "Return the spare fob by June 2"),
        ("The old router has to come back to me by Friday.", "Return the old router to Dana by Friday"),
        ("I need the churn figures from your side.", "Send Dana the churn figures from your side"),
        ("Would walnut do, or shall we cancel?", "Answer Dana: Would walnut do, or shall we cancel?"),
        ("Reset your vault password.", "Reset your vault password"),
    ],
)
def test_roundabout_requests_are_put_directly(sentence, wording):
    assert task(sentence) == wording


@pytest.mark.parametrize(
    ("sentence", "wording"),
    [
        ("Comes to $340, cheque or transfer is fine, within 14 days.", "Pay Dana $340 within 14 days (Gutters)"),
        ("A deposit of $275 is required by 1 PM on Tuesday.", "Pay the deposit of $275 by 1 PM on Tuesday (Gutters)"),
        ("Pay remaining balance of $225 (due 7/20)", "Pay remaining balance of $225 (due 7/20) (Gutters)"),
    ],
)
def test_a_demand_to_pay_keeps_its_sum_and_deadline_however_it_is_put(sentence, wording):
    assert task(sentence, Setting("Gutters", "Dana Whitlock", payment=True)) == wording


def test_a_late_fee_is_not_taken_for_the_sum_to_pay():
    assert not task("After that there is a $25 late fee.", Setting(payment=True)).startswith("Pay")


def test_the_bracket_after_the_word_password_is_not_taken_for_one():
    setting = Setting("We have locked your account", "Harbour Bank")
    assert task("Reset password", setting) == "Reset password (Harbour Bank: We have locked your account)"


@pytest.mark.parametrize(
    ("before", "sentence"),
    [("The buyer has paid.", "Post it by Thursday."), ("Код получения внутри.", "Заберите его до четверга.")],
)
def test_neither_a_person_nor_a_label_stands_in_for_a_thing(before, sentence):
    assert task(sentence, Setting(before=(before,))).split()[1] in ("it", "его")


@pytest.mark.parametrize(
    ("sentence", "wording"),
    [
        ("От вас ждём адреса складов до вторника.", "Прислать адреса складов до вторника"),
        ("Подписанное согласие сдать учителю до 10.02.", "Сдать подписанное согласие учителю до 10.02"),
        ("Осталось узнать от вас число гостей.", "Сообщить число гостей"),
        ("АНЯ ЗАПИШИ МЕНЯ К ОКУЛИСТУ НА УТРО.", "Записать Ирину к окулисту на утро"),
        ("Куртку мою из химчистки забери.", "Забрать куртку Ирины из химчистки"),
    ],
)
def test_russian_requests_in_any_word_order(sentence, wording):
    assert task(sentence, IRINA) == wording


@pytest.mark.parametrize(
    "sentence",
    [
        "Я застряла на совещании забери Кирюшу из сада",
        "Чеки до бухгалтерии так и не дошли",
        "Анкета должна поступить в банк до 30 сентября",
        "Прибор должен быть поверен либо заменён",
    ],
)
def test_a_russian_sentence_that_would_be_garbled_is_left_as_it_is(sentence):
    assert task(sentence, IRINA).startswith(sentence)


def test_a_wording_that_shares_nothing_with_the_subject_gets_it_and_an_offices_name():
    setting = Setting("Passport application", "Visa Office", ("We could not accept what was supplied.",))
    assert (
        task("Upload a new photo by 22 June.", setting)
        == "Upload a new photo by 22 June (Visa Office: Passport application)"
    )


@pytest.mark.parametrize(
    ("subject", "before", "sentence", "wrong"),
    [
        ("Claim 31", "Before we assess the claim, we need a repair estimate.", "Kindly forward this.", "the claim"),
        ("Кладовые", "Начнётся замена труб, они идут через вашу кладовую.", "Просим освободить её.", "замену"),
        ("Книжка", "Ты дочитала мой «Дом у реки»?", "Захвати его в четверг.", "Захватить дом"),
        ("Кот", "Сосед, который ходил к Муське, сломал ногу.", "Покорми её в субботу.", "Покормить ногу"),
        ("Bike", "Our warden has flagged it as a hazard.", "Kindly remove it today.", "Remove the warden"),
        ("Фото", "Я ни одной карточки не видела.", "Вышли их завтра.", "одной карточки"),
    ],
)
def test_a_pronoun_is_left_rather_than_given_the_wrong_noun(subject, before, sentence, wrong):
    assert wrong not in task(sentence, Setting(subject, before=(before,)))


def test_a_number_with_a_hyphen_is_not_cut():
    setting = Setting(before=("Заказ № 2026-44817 поступил.",))
    assert task("Заберите его до пятницы.", setting) == "Забрать заказ № 2026-44817 до пятницы"
