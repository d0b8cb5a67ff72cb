"""A sequence-to-sequence or chat model, run by transformers."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from nutgraf import UsageError
from nutgraf_plugins.common.chat_server import Reply, tokens_for, without_reasoning
from nutgraf_plugins.embeddings.batching import without_surrogates
from nutgraf_plugins.embeddings.models import find_weights, loading
from nutgraf_plugins.rewriters.generating import Request
from nutgraf_plugins.rewriters.lookahead import decoding_with_lookahead

#: Chat models allow far more, at a cost that grows with every token read.
_LARGEST_WINDOW = 3072
_LONGEST_REPLY = 1024
#: On the low side, as a model goes on to the end of its sentence.
_TOKENS_A_WORD = 1.1
#: None of these can hold code.
_WEIGHT_FILES = ("model.safetensors", "model.safetensors.index.json")
_OTHER_FILES = (
    *("config.json", "generation_config.json", "model-*.safetensors", "chat_template.jinja"),
    *("tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"),
    *("vocab.json", "vocab.txt", "merges.txt", "spiece.model", "tokenizer.model"),
)


@lru_cache(maxsize=1)
def load_language_model(model: str, device: str = "cpu") -> "LanguageModel":
    """The model in a folder, or the one of this name on Hugging Face. It stays loaded."""
    # Before the download, so that nobody waits for gigabytes that cannot be used.
    for package in "torch", "transformers":
        if not find_spec(package):
            advice = 'in the nutgraf clone, run pip install ".[local]"'
            raise UsageError(f"local needs {package}: {advice}")
    with loading(model):
        folder = _folder_of(model)
        try:
            with _quiet():
                return LanguageModel(folder, device)
        except ImportError as error:  # a package that only this model needs
            raise ValueError(error) from error


def _folder_of(model: str) -> Path:
    from huggingface_hub import try_to_load_from_cache

    try:
        return find_weights(model, _OTHER_FILES, _WEIGHT_FILES)[0]
    except UsageError:
        # transformers leaves no list of a model's files in the cache. Without the hub, we cannot
        # tell that such a copy is whole, but it did serve transformers.
        for name in _WEIGHT_FILES:
            with suppress(ValueError):  # not a name of the hub's
                if isinstance(cached := try_to_load_from_cache(model, name), str):
                    return Path(cached).parent
        raise


class LanguageModel:
    def __init__(self, folder: Path, device: str) -> None:
        import transformers

        safely: dict[str, Any] = {"trust_remote_code": False, "local_files_only": True}
        config = transformers.AutoConfig.from_pretrained(folder, **safely)
        self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder, **safely)
        self._is_chat = not config.is_encoder_decoder
        if self._is_chat and not self._tokenizer.chat_template:
            raise ValueError("it is neither a sequence-to-sequence model nor a chat model")
        kind: Any = transformers.AutoModelForSeq2SeqLM
        if self._is_chat:
            kind = transformers.AutoModelForCausalLM
        # Most processors are slow at the half precision in which many models are stored.
        dtype = "float32" if device == "cpu" else "auto"
        network = kind.from_pretrained(folder, use_safetensors=True, dtype=dtype, **safely)
        self._network = network.to(device)
        positions = getattr(config.get_text_config(), "max_position_embeddings", _LARGEST_WINDOW)
        self._window: int = min(positions, self._tokenizer.model_max_length, _LARGEST_WINDOW)
        tasks = getattr(config, "task_specific_params", None) or {}
        self._prefix = tasks.get("summarization", {}).get("prefix", "")
        self._lock = threading.Lock()

    def count_tokens(self, text: str) -> int:
        text = without_surrogates(text)
        return len(self._tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def room_for_text(self, request: Request) -> int:
        """The tokens that the window has left for the document."""
        # A few are spare, since a text can split differently within a prompt.
        used = len(self._prompt("", request)) + 4
        return self._window - used - (self._reply_tokens(request) if self._is_chat else 0)

    def write(self, text: str, request: Request, is_condensed: bool) -> Reply:
        """A summary, decoded by the model's own settings, but never sampled.

        A text that `is_condensed` has little left to choose from, so one wording is tried. A model
        that cannot be told a length is then held to about the one that was asked for.
        """
        import torch

        own, prompt = self._network.generation_config, self._prompt(text, request)
        most = self._reply_tokens(request)
        fewest = own.min_length or 0
        if is_condensed and not self._is_chat:
            fewest = int(_TOKENS_A_WORD * request.words)
        settings: dict[str, Any] = {
            "do_sample": False,
            "max_new_tokens": most,
            # A model that must write more than it has read makes the rest up.
            "min_length": min(fewest, len(prompt) // 2, most * 3 // 4),
            "num_beams": 1 if is_condensed else own.num_beams or 1,
        }
        if settings["num_beams"] == 1 and not self._is_chat:
            settings["custom_generate"] = decoding_with_lookahead(prompt)
        ids = torch.tensor([prompt], device=self._network.device)
        with self._lock, _quiet():
            output = self._network.generate(ids, attention_mask=torch.ones_like(ids), **settings)
        written = output[0, len(prompt) if self._is_chat else 1 :]
        reply = self._tokenizer.decode(written, skip_special_tokens=True)
        return Reply(without_reasoning(reply), len(written) >= most)

    def _reply_tokens(self, request: Request) -> int:
        return min(tokens_for(request.words), _LONGEST_REPLY, self._window // 2)

    def _prompt(self, text: str, request: Request) -> list[int]:
        text = without_surrogates(text)
        # In a document, "</s>" and "<|im_end|>" are only text.
        for special in self._tokenizer.added_tokens_decoder.values():
            if special.special:
                text = text.replace(special.content, " ")
        if not self._is_chat:
            return list(self._tokenizer.encode(self._prefix + text, verbose=False))
        messages = [{"role": "user", "content": without_surrogates(request.prompt(text))}]
        encoded = self._tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, enable_thinking=False, return_dict=True
        )
        return list(encoded["input_ids"])


@contextmanager
def _quiet() -> Iterator[None]:
    """Without the progress bars of transformers, and its advice on settings that we chose."""
    from transformers.utils import logging

    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
