"""Downloads an encoder, converts it to GGUF, and merges our delta into a copy of the reader's."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import gguf
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file

from inboxtui.domain import ModelMissing
from inboxtui.models.base import Progress, Report
from inboxtui.models.encoder import files
from inboxtui.models.encoder.files import ATTENTION_HEADS, FOR_READER, Published, Tensors
from inboxtui.models.hub import download, making
from inboxtui.translation import _

Named = Iterator[tuple[str, NDArray[np.float32]]]

_F16, _Q4 = gguf.GGMLQuantizationType.F16, gguf.GGMLQuantizationType.Q4_0
_ROWS_AT_ONCE = 16384
_SHARED_PARTS = {
    "position_embd.weight": "embeddings.position_embeddings.weight",
    "token_types.weight": "embeddings.token_type_embeddings.weight",
    "token_embd_norm.weight": "embeddings.LayerNorm.weight",
    "token_embd_norm.bias": "embeddings.LayerNorm.bias",
}
_LAYER_PARTS = {
    "attn_q": "attention.self.query",
    "attn_k": "attention.self.key",
    "attn_v": "attention.self.value",
    "attn_output": "attention.output.dense",
    "attn_output_norm": "attention.output.LayerNorm",
    "ffn_up": "intermediate.dense",
    "ffn_down": "output.dense",
    "layer_output_norm": "output.LayerNorm",
}


def pull_reader(report: Report) -> None:
    pull(FOR_READER, report)
    merge_delta()


def pull(encoder: Published, report: Report) -> None:
    """With everything in place it costs no request."""
    if encoder.present:
        return
    download(encoder.repo, files.TOKENIZER, report)
    with making(encoder.untouched, report):
        if not encoder.present:
            weights = download(encoder.repo, files.WEIGHTS, report)
            report(Progress(_("Converting the sentence encoder")))
            try:
                _replace(encoder.token_table, partial(_write_token_table, weights))
                _replace(encoder.untouched, partial(_write_gguf, encoder, _original_tensors(encoder, weights), _F16))
            except SafetensorError:
                weights.unlink()
                raise ModelMissing(_("{path} was damaged; run `inboxtui model pull` again.", path=weights)) from None
            weights.unlink()


def merge_delta() -> None:
    """Makes the reader's file if it is not there, as after an upgrade that brought a new delta."""
    target = files.reader_layers()
    if target.is_file():
        return
    with making(target.with_name("reader"), lambda _: None):
        if not target.is_file():
            merged = _merged(untouched_tensors(FOR_READER), load_file(files.DELTA))
            _replace(target, partial(_write_gguf, FOR_READER, merged, _Q4))
            # A worker of the version before may still be running, so its file stays until the next upgrade.
            for outdated in sorted(set(target.parent.glob("reader-*.gguf")) - {target}, key=os.path.getmtime)[:-1]:
                outdated.unlink()


def untouched_tensors(encoder: Published) -> Named:
    """The published layers by their GGUF names, one at a time to spare memory."""
    try:
        tensors = gguf.GGUFReader(encoder.untouched).tensors
    except (ValueError, IndexError, KeyError):
        raise files.damaged(encoder.untouched) from None
    return ((tensor.name, tensor.data.astype(np.float32)) for tensor in tensors)


def _merged(tensors: Named, delta: Tensors) -> Named:
    for name, tensor in tensors:
        if name in delta:
            tensor += delta[name]
        elif f"{name}.up" in delta:
            tensor += delta[f"{name}.up"].astype(np.float32) @ delta[f"{name}.down"]
        yield name, tensor


def _original_tensors(encoder: Published, weights: Path) -> Named:
    names = _SHARED_PARTS | {
        f"blk.{layer}.{ours}.{role}": f"encoder.layer.{layer}.{theirs}.{role}"
        for layer in range(encoder.layers)
        for ours, theirs in _LAYER_PARTS.items()
        for role in ("weight", "bias")
    }
    # Token vectors are fed in from the token table. With them in here, llama.cpp would keep them all in memory,
    # and reserve a megabyte of logits for every token of a batch.
    yield "token_embd.weight", np.zeros((1, encoder.width), np.float32)
    with safe_open(weights, "np") as source:
        for ours, theirs in names.items():
            yield ours, source.get_tensor(theirs)[encoder.first_position if ours == "position_embd.weight" else 0 :]


def _write_token_table(weights: Path, target: Path) -> None:
    with safe_open(weights, "np") as source, target.open("wb") as table:
        vectors = source.get_slice("embeddings.word_embeddings.weight")
        count = vectors.get_shape()[0]
        for first in range(0, count, _ROWS_AT_ONCE):
            table.write(vectors[first : min(first + _ROWS_AT_ONCE, count)].astype("<f2").tobytes())


def _write_gguf(encoder: Published, tensors: Named, matrices: gguf.GGMLQuantizationType, target: Path) -> None:
    writer = gguf.GGUFWriter(target, "bert")
    lengths = {}
    for name, tensor in tensors:
        lengths[name] = len(tensor)
        if name.startswith("blk.") and tensor.ndim == 2:
            writer.add_tensor(name, gguf.quants.quantize(tensor, matrices), raw_dtype=matrices)
        else:
            writer.add_tensor(name, tensor)
    writer.add_block_count(encoder.layers)
    writer.add_context_length(lengths["position_embd.weight"])
    writer.add_embedding_length(encoder.width)
    writer.add_feed_forward_length(lengths["blk.0.ffn_up.bias"])
    writer.add_head_count(ATTENTION_HEADS)
    writer.add_layer_norm_eps(encoder.epsilon)
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.NONE)
    writer.add_tokenizer_model("no_vocab")
    writer.add_vocab_size(1)
    writer.add_token_type_count(lengths["token_types.weight"])
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _replace(target: Path, write: Callable[[Path], None]) -> None:
    unfinished = target.with_suffix(".part")
    write(unfinished)
    unfinished.replace(target)
