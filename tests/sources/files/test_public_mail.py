import re

from inboxtui.mail.headers import parse_headers
from inboxtui.sources.files import read_paths


def read(folder, pattern):
    items = {item.name: item for item in read_paths(sorted(folder.rglob(pattern)))}
    assert items and not [name for name, item in items.items() if item.problem]
    return {name: item.message for name, item in items.items()}


def test_replies_lose_their_history(shared_data):
    assert {message.own_text for message in read(shared_data / "replies", "*.eml").values()} == {"Hello"}


def test_forwards_keep_their_content_and_nothing_else(shared_data):
    (text,) = {message.own_text for message in read(shared_data / "forwards", "*.txt").values()}
    assert text.startswith("Aenean quis diam urna.") and text.endswith("sagittis eget.")


def test_odd_mime_leaves_no_wire_format_in_the_text(shared_data):
    for name, message in read(shared_data / "mime", "*.eml").items():
        assert message.headers.sender, name
        assert not re.search(r"=\?\S+\?[BQ]\?|Content-Transfer|\ufffd", message.headers.subject + message.own_text), (
            name
        )


def test_identity_is_the_same_from_the_header_block_alone(shared_data):
    for path in (shared_data / "mime").rglob("*.eml"):
        raw = path.read_bytes()
        block = raw.replace(b"\r\n", b"\n").partition(b"\n\n")[0]
        assert parse_headers(block.replace(b"\n", b"\r\n") + b"\r\n\r\n") == parse_headers(raw), path.name


def test_outlook_messages(shared_data):
    messages = read(shared_data / "msg", "*.msg")
    assert messages["simple sent.msg"].headers.sender.email == "jdoes@someserver.com"
    assert "This is a testmail." in messages["nested simple mail.msg"].own_text
    assert "经过汇总" in messages["chinese message.msg"].own_text
    assert "From:" not in messages["plain chain.msg"].own_text
    assert all(message.headers.date for message in messages.values())


def test_receipts_keep_labels_beside_their_values(shared_data):
    messages = read(shared_data / "receipts", "*.html")
    assert "Total | £14.95 GBP" in messages["mar-2021.html"].own_text
    assert not [name for name, message in messages.items() if re.search(r"<\w+|[{}]", message.text)]


def test_an_outlook_message_that_claims_more_than_it_holds_is_refused(shared_data, tmp_path):
    raw = bytearray((shared_data / "msg" / "simple sent.msg").read_bytes())
    size_of_body = raw.index("__substg1.0_1000".encode("utf-16-le")) + 120
    raw[size_of_body : size_of_body + 4] = (2**31).to_bytes(4, "little")
    (tmp_path / "a").write_bytes(raw)
    assert "damaged" in next(read_paths([tmp_path / "a"])).problem
