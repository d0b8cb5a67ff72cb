"""From a model's name to a folder that holds it."""

import re
from dataclasses import dataclass
from pathlib import Path

import nutgraf
from nutgraf import UsageError

ENGLISH_MODEL = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

#: The files that can hold a model's weights, the preferred first. None of them can hold code.
WEIGHT_FILES = ("onnx/model.onnx", "model.onnx", "model.safetensors")
_SMALL_FILES = ("tokenizer.json", "*config.json", "modules.json")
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


def find_weights(model: str) -> tuple[Path, Path]:
    """The model's folder and its file of weights. Only what is not yet on disk is downloaded."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        folders = iter([folder])
    elif _HUB_NAME.fullmatch(model):
        folders = (
            found
            for download in (False, True)
            for weights in WEIGHT_FILES
            if (found := _snapshot(model, weights, download))
        )
    else:
        raise UsageError(f"model {model!r} is neither a folder nor a name like {ENGLISH_MODEL}")
    for folder in folders:
        for weights in WEIGHT_FILES:
            if (folder / weights).is_file():
                return folder, folder / weights
    raise UsageError(f"model {model!r} has none of {', '.join(WEIGHT_FILES)}")


def _snapshot(model: str, weights: str, download: bool) -> Path | None:
    from huggingface_hub import snapshot_download
    from tqdm import tqdm

    class Silent(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: object, **options: object) -> None:
            super().__init__(*arguments, **{**options, "disable": True})

    try:
        folder = snapshot_download(
            model,
            allow_patterns=[*_SMALL_FILES, weights, f"{weights}_data"],
            local_files_only=not download,
            tqdm_class=Silent,
        )
    except OSError as error:
        if not download:
            return None
        reason = str(error).strip().partition("\n")[0]
        raise UsageError(
            f"model {model!r} is not a folder, and cannot be downloaded: {reason}"
        ) from error
    return Path(folder)
