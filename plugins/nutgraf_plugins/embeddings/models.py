"""From a model's name to a folder that holds it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nutgraf
from nutgraf import NutgrafError, UsageError

ENGLISH_MODEL = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

#: The files that can hold a model's weights, the preferred first. None of them can hold code.
WEIGHT_FILES = ("onnx/model.onnx", "model.onnx", "model.safetensors")
#: The files that say how to run an encoder. A model need not have the last three.
ENCODER_FILES = (
    *("config.json", "tokenizer.json"),
    *("modules.json", "sentence_bert_config.json", "1_Pooling/config.json"),
)
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


@dataclass(frozen=True)
class ModelOption:
    """The base of a plugin that cannot work without a model."""

    model: str = nutgraf.option("", "a Hugging Face model's name, or a folder; required")

    def __post_init__(self) -> None:
        if not self.model:
            raise UsageError(
                f"embedding needs a model: embedding:model={ENGLISH_MODEL} for English, "
                f"or embedding:model={MULTILINGUAL_MODEL} for Chinese and other languages"
            )


@contextmanager
def loading(model: str) -> Iterator[None]:
    """Turns whatever goes wrong while a model loads into a `UsageError` of one line."""
    try:
        yield
    except ImportError as error:
        raise UsageError(
            f'embeddings need {error.name}: in the nutgraf clone, run pip install ".[embeddings]"'
        ) from error
    except (NutgrafError, MemoryError):
        raise
    except Exception as error:  # the runtimes' errors have no narrower base
        reason = " ".join(str(error).split())
        raise UsageError(f"model {model!r} cannot be used: {reason}") from error


def find_weights(
    model: str, files: Sequence[str] = ENCODER_FILES, weight_files: Sequence[str] = WEIGHT_FILES
) -> tuple[Path, Path]:
    """The model's folder, with those of `files` that it has, and its file of weights.

    Only what is not yet on disk is downloaded.
    """
    folder = Path(model).expanduser()
    if folder.is_dir():
        folders = iter([folder])
    elif _HUB_NAME.fullmatch(model):
        folders = (
            found
            for download in (False, True)
            for weights in weight_files
            if (found := _snapshot(model, files, weights, download))
        )
    else:
        raise UsageError(f"model {model!r} is neither a folder nor a name like {ENGLISH_MODEL}")
    for folder in folders:
        for weights in weight_files:
            if (folder / weights).is_file():
                return folder, folder / weights
    raise UsageError(f"model {model!r} has none of {', '.join(weight_files)}")


def _snapshot(model: str, files: Sequence[str], weights: str, download: bool) -> Path | None:
    """The model's folder in the cache. Without `download`, None unless it is whole."""
    from huggingface_hub import snapshot_download
    from tqdm import tqdm

    class Silent(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: object, **options: object) -> None:
            super().__init__(*arguments, **{**options, "disable": True})

    try:
        folder = snapshot_download(
            model,
            allow_patterns=[*files, weights, f"{weights}_data"],
            local_files_only=not download,
            tqdm_class=Silent,
        )
        # When the hub cannot be reached, a download too returns whatever the cache holds.
        if unknown := _perhaps_missing(model, files):
            raise FileNotFoundError(f"the hub is out of reach, and the cache lacks {unknown[0]}")
    except OSError as error:
        if not download:
            return None
        reason = str(error).strip().partition("\n")[0]
        raise UsageError(
            f"model {model!r} is not a folder, and cannot be downloaded: {reason}"
        ) from error
    return Path(folder)


def _perhaps_missing(model: str, files: Sequence[str]) -> list[str]:
    """The files that the cache lacks, without knowing whether the model has them.

    `snapshot_download` checks a folder against the model's list of files, but another program may
    have fetched some files one by one, and left no list.
    """
    from huggingface_hub import get_cached_repo_tree, try_to_load_from_cache
    from huggingface_hub.errors import CachedRepoTreeNotFoundError

    try:
        get_cached_repo_tree(model)
    except CachedRepoTreeNotFoundError:
        return [name for name in files if try_to_load_from_cache(model, name) is None]
    return []
