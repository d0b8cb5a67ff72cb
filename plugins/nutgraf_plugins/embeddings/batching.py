"""From texts of many lengths to the rectangles of tokens that a network takes."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nutgraf.arrays import Ints

_BATCH_TOKENS = 384


def load_tokenizer(folder: Path, most_tokens: int) -> Any:
    """The model's tokenizer, set to cut a text at this length and to pad none."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.encode_special_tokens = True  # "[SEP]" in a text is only text
    tokenizer.no_padding()
    tokenizer.enable_truncation(most_tokens)
    return tokenizer


def without_surrogates(text: str) -> str:
    """The tokenizers refuse a text with half of a surrogate pair."""
    return text.encode(errors="replace").decode()


def batches(tokens: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """The rows' numbers, in groups of like length, so that little of a batch is padding."""
    waiting = sorted(range(len(tokens)), key=lambda row: -len(tokens[row]))
    start = 0
    while start < len(waiting):
        rows = waiting[start : start + 1 + _BATCH_TOKENS // len(tokens[waiting[start]])]
        yield rows
        start += len(rows)


def padded(rows: Sequence[Sequence[int]]) -> tuple[Ints, Ints]:
    """The rows filled up with zeros, and a mask that is 1 where they have a value."""
    lengths = np.array([len(row) for row in rows])
    mask = np.arange(lengths.max()) < lengths[:, None]
    values = np.zeros(mask.shape, np.int64)
    values[mask] = np.concatenate(rows)
    return values, mask.astype(np.int64)
