"""Greedy decoding that guesses ahead from the source: the same tokens, in fewer steps.

A summary mostly copies, and a model checks several tokens nearly as fast as it writes one.
transformers has this as prompt lookup, but never looks into what an encoder has read.
"""

from collections.abc import Callable
from typing import Any

_GUESSED_TOKENS = 15
_LONGEST_MATCH = 3


def decoding_with_lookahead(source: list[int]) -> Callable[..., Any]:
    """A `custom_generate` for a sequence-to-sequence model that has read these tokens."""
    import torch

    def decode(
        model: Any, input_ids: Any, logits_processor: Any, stopping_criteria: Any, **state: Any
    ) -> Any:
        written, cache = input_ids, None
        while True:
            guess = written.new_tensor([_guess(written[0].tolist(), source)])
            unseen = written if cache is None else written[:, -1:]
            output = model(
                encoder_outputs=state["encoder_outputs"],
                decoder_input_ids=torch.cat([unseen, guess], dim=1),
                cache=cache,
                use_cache=True,
            )
            cache, wrong = output.cache, guess.shape[1]
            for logits in output.logits[0, -wrong - 1 :].float():
                scores = logits_processor(written, logits[None])
                written = torch.cat([written, scores.argmax(dim=1, keepdim=True)], dim=1)
                if stopping_criteria(written, scores).all():
                    return written
                if not wrong or written[0, -1] != guess[0, -wrong]:
                    break
                wrong -= 1
            cache.crop(-wrong)

    return decode


def _guess(written: list[int], source: list[int]) -> list[int]:
    """What follows in the source after the last tokens that were written."""
    for size in range(_LONGEST_MATCH, 0, -1):
        for end in range(size, len(source)):
            if source[end - size : end] == written[-size:]:
                return source[end : end + _GUESSED_TOKENS]
    return []
