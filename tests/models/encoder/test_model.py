import os

import numpy as np
import pytest

from inboxtui.domain import ModelMissing
from inboxtui.models.encoder import conversion, files
from inboxtui.models.encoder.files import FOR_READER
from inboxtui.models.encoder.model import Encoder, load_encoder

TEXTS = ["The cat sleeps on the sofa.", "Кошка спит на диване.", "Interest rates rose again."]


@pytest.fixture
def own_folder(encoders, tmp_path, monkeypatch):
    """A model folder to spoil, with links to the real untouched files."""
    for path in (FOR_READER.tokenizer, FOR_READER.token_table, FOR_READER.untouched):
        (tmp_path / path.name).symlink_to(path)
    monkeypatch.setattr(files.Published, "folder", tmp_path)
    return tmp_path


@pytest.mark.parametrize("published", [files.FOR_RULES, FOR_READER])
def test_a_translation_is_nearer_than_another_topic(encoders, published):
    vectors = Encoder(published, published.untouched, 1).embed(TEXTS)
    english, russian, other = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert english @ russian > 0.9 and english @ other < 0.3


def test_a_vector_does_not_depend_on_its_batch(models):
    encoder = models.plain_encoder()
    together = encoder.embed(["", "word " * 5000, "\ud800", *["a"] * 40, *TEXTS], limit=1000)
    assert np.allclose(together[-1], encoder.embed(TEXTS[-1:])[0], atol=0.02)
    assert encoder.embed([]).shape == (0, 384)


def test_with_an_empty_delta_and_no_rounding_the_reader_equals_the_untouched_encoder(own_folder, monkeypatch):
    monkeypatch.setattr(conversion, "load_file", lambda _: {})
    monkeypatch.setattr(conversion, "_Q4", conversion._F16)
    staged = load_encoder(tuned=True, threads=1).embed(TEXTS)
    assert np.allclose(staged, Encoder(FOR_READER, FOR_READER.untouched, 1).embed(TEXTS), atol=0.05)


def test_with_an_empty_delta_the_reader_is_the_untouched_encoder_but_for_rounding(models, own_folder, monkeypatch):
    others = [own_folder / f"reader-{delta}.gguf" for delta in (1, 2, 3)]
    for age, path in enumerate(others):
        path.touch()
        os.utime(path, (age, age))
    monkeypatch.setattr(conversion, "load_file", lambda _: {})
    staged = load_encoder(tuned=True, threads=1).embed(TEXTS)
    untouched = Encoder(FOR_READER, FOR_READER.untouched, 1).embed(TEXTS)
    assert np.linalg.norm(staged - untouched) < 0.15 * np.linalg.norm(untouched)
    assert [path.exists() for path in others] == [False, False, True]


@pytest.mark.parametrize("name", [files.TOKENIZER, "tokens.f16", "plain-1.gguf"])
def test_a_damaged_file_is_named_with_the_remedy(own_folder, name):
    with (own_folder / name).open("rb") as whole:
        start = whole.read(1000)
    (own_folder / name).unlink()
    (own_folder / name).write_bytes(start)
    with pytest.raises(ModelMissing, match=f"{name} is damaged; delete it"):
        load_encoder(tuned=True, threads=1)


def test_a_missing_encoder_says_how_to_get_it(own_folder):
    FOR_READER.token_table.unlink()
    with pytest.raises(ModelMissing, match="model pull"):
        load_encoder(tuned=True, threads=1)


def test_the_delta_stays_small_enough_to_ship():
    assert files.DELTA.stat().st_size < 15_000_000
