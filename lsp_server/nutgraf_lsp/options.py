"""The settings and a command's arguments, as one job sees them."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from nutgraf import NutgrafError, settings
from nutgraf_lsp.runtime.jobs import DEFAULT_SECONDS

_MODEL_SECONDS = 600
# `chat` alone, or as a part of a blend.
_CHAT = re.compile(r"(?:^|[:,])\s*chat\s*(?:$|[:=])")


class Layer(NamedTuple):
    """The settings from one place."""

    values: dict[str, Any]
    #: Tells the user that one of them is ignored, and why. None for a command's own arguments,
    #: where a mistake is an error.
    report: Callable[[NutgrafError], None] | None = None


class Options:
    """Layers of settings, the weakest first.

    Whether a plugin exists and takes its options shows only when it is loaded, so a setting can
    still be dropped here. The next weaker layer's then applies.
    """

    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers = list(layers)
        self._merge()
        #: Differs between any two sets of layers that may give different results.
        self.key = repr(([layer.values for layer in layers], settings.file_versions(self._merged)))

    def get(self, name: str, default: Any = None) -> Any:
        return self._merged.get(name, default)

    def pick(self, *names: str) -> dict[str, Any]:
        """Those of these settings that are set."""
        return {name: self._merged[name] for name in names if name in self._merged}

    def drop(self, name: str, mistake: NutgrafError) -> None:
        """Go on without a setting. Raises the mistake if the command itself made it."""
        number = max(number for number, layer in enumerate(self._layers) if name in layer.values)
        values, report = self._layers[number]
        if report is None:
            raise mistake
        report(mistake)
        others = {other: value for other, value in values.items() if other != name}
        self._layers[number] = Layer(others, report)
        self._merge()

    @property
    def timeout(self) -> float:
        """A model may have to be loaded, or even downloaded, before it begins."""
        stages = self.pick(*settings.STAGE_SETTINGS).items()
        has_model = any(_calls_model(*setting) for setting in stages)
        return self.get("timeout", _MODEL_SECONDS if has_model else DEFAULT_SECONDS)

    def settings_only(self) -> "Options":
        """Without the command's arguments, for a document that the command is not about."""
        return Options([layer for layer in self._layers if layer.report])

    def without_models(self) -> "Options":
        """For work that the user did not ask for, which must not call a model or an address."""
        return Options([layer._replace(values=_local(layer.values)) for layer in self._layers])

    def _merge(self) -> None:
        self._merged = settings.merge_settings(*(layer.values for layer in self._layers))


def plugin_name(setting: str) -> str:
    """`lexrank` for `lexrank:threshold=0.2`."""
    return setting.partition(":")[0].strip()


def _local(values: dict[str, Any]) -> dict[str, Any]:
    kept = {
        name: value
        for name, value in values.items()
        if name not in settings.STAGE_SETTINGS or not _calls_model(name, value)
    }
    if "plugins" in kept:
        kept["plugins"] = [each for each in kept["plugins"] if not _names_model(each)]
    return kept


def _calls_model(stage: str, setting: str) -> bool:
    if stage == "ranker" and _CHAT.search(setting):
        return True
    # The `model` of the default methods is a small file of weights, from `nutgraf train`.
    return plugin_name(setting) != "auto" and _names_model(setting)


def _names_model(setting: str) -> bool:
    """A model or an address is just what a folder's settings may not name."""
    return not settings.check_folder_settings({"plugins": [setting]}, "", Path(), lambda _: None)
