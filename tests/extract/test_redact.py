import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inboxtui.extract.redact import MASK, mask, mask_subject, scrub, secrets_in


def lines(table):
    return [line.strip() for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    "marked",
    lines("""
        Pay{ at https://example.org/pay?id=7} by Friday.
        Renew it{ (www.example.org/renew)} today
        Log in{ to portal.example.com} and pay
        Book a slot{ at termine.wien-beispiel.at} by Friday
        Book a slot{ on Clinic-Example.nl}
        Sign in{ at anna:tulip@10.0.0.2:8080/admin} today
        Send the form{ to forms@example.org} by May 3
        Send it to Dana{ <dana@example.org>} today
        Оплатите{ на сайте пример.рф} до 5 мая
    """),
)
def test_links_and_addresses_go(marked):
    assert scrub(re.sub("[{}]", "", marked)) == re.sub("{.*?}", "", marked)


@pytest.mark.parametrize(
    "marked",
    lines("""
        Log in with password {hunter2} today
        Log in with the password {sunshine} today
        Log in with your password {correct-horse-battery}
        Open the file (password {walrus}) by Friday
        Code: {WXYZ}
        Code: {heron}
        Town Hall Code: {heron}
        Room 4, door code: {Heron} at the side gate
        Use the code: {heron}
        Зал 2, код: {цапля}
        Unzip it with the password {"red fox"}
        User kim Password {gooseberry}
        Set the router password to {buttercup} by Friday
        Your password is {swordfish}
        Your password has been changed to {Tulip}
        The password for the guest network is {Tulip}
        Change the password, which is {"red fox"}
        Join the call, passcode: {88 41 20}
        Meeting ID 555 0100 2233 Passcode {otter}
        +1 555 0199{,,5550100223#,,,,*771204#}
        +44-20-5550-0100{;904417#}
        Kenncode: {kestrel}
        Código de acceso: {halcón}
        Code secret : {faucon}
        Код доступа: {сокол}
        Room 4, PIN: {123 456 789#}
        Collect it using code {4821} before Friday
        Use the code {SPRING} at the gate
        Enter code {X7K-92P} to confirm
        The door code is {1234#}.
        Confirm by typing {771 204} on the page
        Enter {G-771204} to verify
        {771204} is your verification code
        Activate it with {AB3DE-FG7IJ-KLMNO-PQ2ST}
        Rotate {sk_live_9aB3xQ7mZp2LkT8w} today
        Pay with {5555 5555 5555 4444} 04/29, CVV {123}.
        Pay with {3782 822463 10005}
        Переведи на карту {2200 1234 5678 9012} до среды
        Заберите заказ, код получения {4471}.
        Войдите с паролем {ромашка} до пятницы
        Смените пароль на {ромашка}
        Пароль: {Zima2026}
        Das WLAN-Passwort lautet {Sonnenblume}
        Kenncode {771204}
        Le mot de passe est {tournesol}
        La contraseña es {girasol}
        Password: {purple monkey dishwasher}
        The passphrase is {green tea leaves}.
        Reset the router password to {Blue Moon 42}
        The wifi password's {kestrel}
        The password was {kestrel7}
        Password → {kestrel}
        {Kestrel} is the password
        Open it using {kestrel} as the password
        Enter the password {kestrel}
        Tell the driver the password {kestrel}
        Backup codes: {7712-0455, 9910-2283}
        Log in as kim / {Qv7#rtw2}
        pass: {kestrel7}
        PIN{7712}
        The key safe number is {7712}
        Use {ghp_0123456789abcdefghij0123456789}
        Card {5555.5555.5555.4444}
        Log in with kim / {Tr0ub4dor} today
        Use the credentials kim:{kestrel}
        Login: kim Pass: {kestrel}
        Change the wifi password from {tulip} to {orchid}
        Set the password to be {orchid}
        Use {884-201} to sign in
        Punch in {7731} at the door
        Add {sk-proj-4f9a8b7c6d5e4f3a2b1c0d9e} and {xoxb-1234567890-abcdefABCDEF1234}
        The seed phrase is {lamp otter brick cable dune fern gate harbor iron jelly kite lemon}.
        Pay with {5555555555554444} 04/29 {737}
        File it with SSN {078-05-1120}
        Webex password: {Spring} ({777464} from phones)
        Dial 555-0100, participant {771204#}
        Zoom Passcode-{771204}
        Der Alarmcode ist {7712}
        Carte {5555 5555 5555 4444}, cryptogramme {737}
        Change le mot de passe pour {faucon}
        Hasło: {pustułka7}
        Wachtwoord: {torenvalk}
        验证码{771204}
    """),
)
def test_a_secret_is_masked_whole(marked):
    assert scrub(re.sub("[{}]", "", marked)) == re.sub("{.*?}", MASK, marked)


@pytest.mark.parametrize(
    "text",
    lines("""
        Change your password by 15 March
        Change your password regularly
        Fix the password screen
        Read the password guidelines by Friday
        Enable password authentication
        Password Security Training
        This is the password
        The password is case-sensitive
        Use 1500 words at most
        See Order#A1234b and PR#4412
        Reset your password within 30 days
        Reset your password to continue
        Your password is due to expire
        Your password expires in 14 days
        Password expires 15 March 2027
        Password reset requested
        Someone tried a wrong password three times
        Renew the API token "deploy"
        Look up tracking code K5940250
        Задать пароль учётной записи
        Send Dana the Wi-Fi password today
        Send the password to Dana
        Review the code for PR 4412
        Review the code: parser and tests
        Renew the API token: deploy
        Dress code: casual
        VS Code: workshop
        Code review: parser
        The dress code is casual, sort code 20-11-26
        Collect the iPhone15 and the PS5Pro from the shop
        Transfer the rent to NL91 ABNA 0417 1643 00
        Transfer the rent to GB29 NWBK 6016 1331 9268 19
        Collect parcel 9205 5901 6491 7312 7510 89 or 1Z999AA10123456784
        Call +44 20 7946 0958 1234
        Pay invoice INV20817 for $1,204.55 by 05-Nov-2026 at 10:30am
        Enter 2026 expenses and use 1500 € for it
        Renew the domain larkfield.example
        Pay for the larkfield.example domain
        Confirm the stay (Booking.com)
        Review budget.xlsx, README.md and the Q3 slides
        Meet Kim @ 5pm
        Use 100-200 words
        Appeal charge PW-6620418
        Add the cost code 4410
        Fix the login page: Tuesday at 10:30
        Fix the login page/form
        Update the user guide/manual
        Envía el informe clave anual
        Смените пароль до 15 марта
        Оплатить 150000 руб. до 21.09.2026
        Оплатить на счёт 40702810400000012345
    """),
)
def test_harmless_words_and_figures_stay(text):
    assert scrub(text) == text


@given(
    st.sampled_from(["Pay to", "Code", "Enter", "Card"]),
    st.lists(st.from_regex("[1-9][0-9]{3}", fullmatch=True), min_size=2, max_size=7),
)
def test_a_figure_is_never_kept_in_part(lead, groups):
    text = f"{lead} {' '.join(groups)} today"
    assert scrub(text) in (text, f"{lead} {MASK} today")


def test_a_secret_is_masked_where_it_is_quoted_without_its_label():
    secrets = secrets_in("Order 7712040 is ready.\n\nEnter G-771204 to confirm it.")
    assert mask("Confirm order 7712040: G-771204", secrets) == f"Confirm order 7712040: {MASK}"


@pytest.mark.parametrize("text", ["Log in with password kestrel today", "Call, passcode: 7712", "Enter 771204 there"])
def test_masking_twice_changes_nothing(text):
    assert mask(mask(text)) == mask(text)


def test_a_secret_is_found_anywhere_in_a_long_paragraph():
    for words in range(380, 420, 3):
        assert secrets_in("well " * words + "the door code is 48213, " + "well " * 500) == {"48213"}


@pytest.mark.parametrize(
    ("subject", "stored"),
    [
        ("Pay at https://pay.example.org/i/9aB3?t=kestrel.", "Pay at https://pay.example.org/***."),
        ("Shared (files.example.org/s/kestrel) today", "Shared (files.example.org/***) today"),
        ("See example.org?key=kestrel", "See example.org/***"),
        ("See https://example.org#kestrel", "See https://example.org/***"),
        ("Join meet.example.org/kestrel", "Join meet.example.org/***"),
        ("Mirror ftp://kim:kestrel@10.0.0.2:2121/", "Mirror ftp://10.0.0.2:2121/"),
        ("Renew <https://example.org/> for kim+a@example.org", None),
        ("Talk on Node.js/React and TCP/IP", None),
    ],
)
def test_a_link_in_a_subject_keeps_only_its_site(subject, stored):
    assert mask_subject(subject) == mask_subject(stored or subject) == (stored or subject)
