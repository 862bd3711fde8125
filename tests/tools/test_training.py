import json
import random

import numpy as np
import pytest

from inboxtui.extract.reader import scores
from inboxtui.extract.reader.labels import Cue, Tag
from inboxtui.extract.reader.sheet import Sheet
from inboxtui.models.encoder import files
from inboxtui.models.encoder.tokens import Tokenizer
from tools.training.corpora import MAILEX_LABELS, mailex_examples
from tools.training.markup import FOLDER, parse_mail, written_mail
from tools.training.modern import modern_examples
from tools.training.orders import is_an_order
from tools.training.rearranging import Rearranging, joined, only_labelled
from tools.training.variations import Variations

BILL = """notice
From: Elm Water
Date: 2026-03-02
Subject: {1}Your bill
Rows: task pay

Dear customer, thank you for being with us for another quarter. Here is the summary of what you have used.

{1}Please pay [[thing:invoice 4120]].

Amount: [[amount:$64.10]]
Due: [[due:20 March]]
"""


def quotes(example, tag):
    return [example.text[label.start : label.end].lower() for label in example.labels if label.what is tag]


def test_every_written_mail_states_each_of_its_rows_and_keeps_no_markup():
    for example in (mail for folder in (FOLDER, *FOLDER.glob("from-epoch-*")) for mail in written_mail(folder)):
        stated = {label.row for label in example.labels if isinstance(label.what, Cue)}
        assert stated == set(range(len(example.rows))), example.name
        assert "[[" not in example.text, example.name


def test_labels_stay_on_their_words_through_every_variation():
    example = parse_mail("bill", BILL)
    variations = Variations([example], lambda language: ["All rights reserved."])
    varied = [variations.vary(example, random.Random(seed)) for seed in range(200)]
    assert len({each.text for each in varied}) > 50
    for each in varied:
        assert (quotes(each, Tag.AMOUNT), quotes(each, Tag.DUE)) == (["$64.10"], ["20 march"])
        assert [quote.rstrip("0123456789") for quote in quotes(each, Tag.THING)] == ["invoice "]


def test_our_labels_still_find_their_sentences_in_the_public_mail(shared_data):
    wanted = [example for _record, example in modern_examples(shared_data) if example.wants]
    stated = [example for example in wanted if any(label.what is Cue.STATES for label in example.labels)]
    assert len(stated) >= 0.99 * len(wanted) > 0


def test_our_labels_of_mailex_lie_on_whole_words_and_agree_with_its_annotators(shared_data):
    ours = {json.loads(line)["id"] for line in MAILEX_LABELS.read_text("utf-8").splitlines()}
    found = [(left_out, example) for left_out, example in mailex_examples(shared_data) if example.name in ours]
    assert not any(left_out for left_out, _example in found)
    joined = [example for _left_out, example in found if example.trust.get("tags", 1)]
    assert len(joined) >= 0.99 * len(ours) > 0
    for example in joined:
        assert example.wants == any(label.what is Cue.STATES for label in example.labels), example.name
        padded = f"{example.text} "
        for edge in (edge for label in example.labels for edge in (label.start, label.end)):
            assert not padded[edge - 1 : edge + 1].isalnum(), example.name


def test_the_heads_that_read_are_the_heads_that_were_trained(encoders, monkeypatch):
    torch = pytest.importorskip("torch", reason="PyTorch is only for training")
    from tools.training.network import Network

    sheet = Sheet(Tokenizer(files.FOR_READER.tokenizer), "Bill", "Please pay it. Thank you. " * 45)
    network = Network().eval()
    weights = {f"head.{name}": tensor.numpy() for name, tensor in network.head.state_dict().items()}
    weights |= {"head.calibration.weight": np.array([[1.0, 0.0]]), "head.calibration.bias": np.zeros(1)}
    monkeypatch.setattr(scores, "_head_weights", lambda: weights)
    states = [torch.randn(len(window.ids), files.FOR_READER.width) for window in sheet.windows]
    remaining = iter(states)
    encoder = type("Given", (), {"states": lambda self, ids, added: next(remaining).numpy()})()
    read = scores.Pass(encoder, sheet).scores()
    with torch.no_grad():
        trained = network._heads(sheet, torch.cat(states))
        same = network.same(trained.paired, torch.tensor([0, 0]), torch.tensor([1, 5])).sigmoid()
    assert len(sheet.windows) > 1 and read.wants == pytest.approx(trained.wants.sigmoid().item(), abs=1e-4)
    assert np.allclose(read.tags, trained.tags.sigmoid(), atol=1e-4)
    assert np.allclose(read.acts, trained.act.softmax(-1), atol=1e-4)
    assert np.allclose(read.same_matter(0, [1, 5]), same, atol=1e-4)


def letter(subject, body, rows="task other"):
    return parse_mail("", f"person\nFrom: Ida Berg\nDate: 2026-03-02\nSubject: {subject}\nRows: {rows}\n\n{body}")


VAN = letter("Van", "Hello! Long time no see. {1}Could you [[say:book the van]], please? We had a lovely week. Ida")
KEYS = letter("Keys", "Morning. {1}Please [[say:return the spare keys]]. Thanks a lot.")


def test_a_mail_is_cut_down_to_what_is_labelled():
    cut = only_labelled(VAN)
    assert (cut.body, quotes(cut, Tag.SAY)) == ("Could you book the van, please?", ["book the van"])


def test_a_joined_mail_has_both_matters_as_rows_of_their_own():
    both = joined(VAN, KEYS, " ")
    said = {label.row: both.text[label.start : label.end] for label in both.labels if label.what is Tag.SAY}
    assert (len(both.rows), said) == (2, {0: "book the van", 1: "return the spare keys"})


def test_labels_stay_on_their_words_through_every_rearranging():
    rearranging = Rearranging([VAN, KEYS])
    varied = [rearranging.vary(VAN, random.Random(seed)) for seed in range(100)]
    assert len({each.text for each in varied}) > 10
    for each in varied:
        assert len(said := quotes(each, Tag.SAY)) == len(each.rows)
        assert {"book the van"} <= set(said) <= {"book the van", "return the spare keys"}


@pytest.mark.parametrize(
    ("lead_in", "said", "language", "verdict"),
    [
        ("Please ", "renew the plan", "en", True),
        ("", "Your plan has expired", "en", False),
        ("", "Who has the key?", "en", False),
        ("Просим ", "оплатить счёт", "ru", True),
        ("", "Счёт не оплачен", "ru", False),
        ("Wir bitten Sie, ", "die Rechnung zu bezahlen", "de", True),
        ("Merci de ", "régler la facture", "fr", True),
        ("", "Rinnova il piano", "it", None),
    ],
)
def test_marked_words_are_labelled_as_an_order_or_a_report(lead_in, said, language, verdict):
    assert is_an_order(lead_in, said, language, is_marked=True) is verdict
