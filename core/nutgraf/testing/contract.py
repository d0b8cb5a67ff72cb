"""Runs every probe of a plugin on every sample, and gathers what went wrong."""

import inspect
import io
import pickle
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from typing import Any

from nutgraf.corpus import Corpus
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.parameters import Source
from nutgraf.pipeline import Pipeline
from nutgraf.plugin import registry
from nutgraf.plugin.hookspecs import hookimpl
from nutgraf.plugin.options import parse_name
from nutgraf.plugin.stages import GROUPS
from nutgraf.plugin.wiring import Plugin, new_manager
from nutgraf.testing.chunked import sources_that_differ_in_a_chunk
from nutgraf.testing.probes import PROBES, BreachError
from nutgraf.testing.samples import SAMPLES

#: What is wrong, and the sample that showed it, if one did.
_Problem = tuple[str, str]


class ContractError(AssertionError):
    """A plugin breaks the contract. `problems` has a sentence for each way in which it does."""

    def __init__(self, label: str, problems: list[str]) -> None:
        super().__init__("\n- ".join([f"{label} breaks the plugin contract:", *problems]))
        self.problems = problems


def check_plugin(plugin: Any, *, group: str | None = None, samples: Iterable[Source] = ()) -> None:
    """Raise `ContractError`, saying all that is wrong, unless the plugin keeps the contract.

    `plugin` is a class, an instance, or an installed plugin's name with any options. A name is
    looked for in `group`, such as `rankers`, or else in every group. `samples` are tried as well
    as the built-in texts: a reader needs one in its own format.
    """
    __tracebackhide__ = True
    sources = {**SAMPLES, **{f"your sample {n}": each for n, each in enumerate(samples, 1)}}
    for hook in _hooks_named(plugin, group) if isinstance(plugin, str) else [None]:
        try:
            checked = Plugin(plugin, hook)
        except NutgrafError as error:
            raise ContractError(repr(plugin), [str(error)]) from None
        places: dict[str, dict[str, None]] = {}
        for problem, sample in _problems(checked, sources):
            places.setdefault(problem, {})[sample] = None
        if places:
            raise ContractError(checked.label, [_sentence(*each) for each in places.items()])


def _hooks_named(text: str, group: str | None) -> list[str | None]:
    name = parse_name(text)[0]
    hooks = [h for g, h in GROUPS.items() if group in (None, g) and name in registry.installed(g)]
    if not hooks:
        raise UsageError(f"no plugin named {name!r} is installed in {group or 'any group'}")
    return hooks


def _sentence(problem: str, samples: Iterable[str]) -> str:
    where = "; ".join(filter(None, samples))
    return f"{problem} (seen on {where})" if where else problem


class _ByLength:
    """Stands in for the default ranker, and leaves `query` and `known` to the focuser."""

    @hookimpl
    def rank(self, corpus: Corpus) -> Any:
        return corpus.lengths


def _problems(plugin: Plugin, sources: Mapping[str, Source]) -> Iterator[_Problem]:
    if "run_command" in plugin.provides:
        yield from _command_problems(plugin)
        return
    pipeline = Pipeline(ranker=_ByLength(), plugins=[plugin.object])
    rivals = {"a second run gave another result; is it random, or does it keep state?": pipeline}
    try:
        copy = pickle.loads(pickle.dumps(pipeline))
        rivals["a pickled copy gave another result"] = copy
    except Exception as error:
        yield f"it cannot be pickled, as parallel jobs need: {registry.describe(error)}", ""
    for probe in dict.fromkeys(probe for hook, probe in PROBES.items() if hook in plugin.hooks):
        results = {}
        for name, source in sources.items():
            results[name], problem = _attempt(probe, pipeline, source)
            if problem:
                del results[name]
                yield problem, name
        # In reverse, so that a plugin which remembers its last text is found out.
        for name in reversed(results):
            for complaint, rival in rivals.items():
                if _attempt(probe, rival, sources[name]) != (results[name], ""):
                    yield complaint, name
                    break
        if len(results) == len(sources):
            yield from _idle_problems(probe.__name__, results)
    if getattr(plugin.object, "takes_chunks", False):
        yield from _chunk_problems(plugin, sources)
    if len(rivals) > 1:
        try:
            pickle.dumps(pipeline)
        except Exception as error:
            yield f"once used, it cannot be pickled: {registry.describe(error)}", ""


def _chunk_problems(plugin: Plugin, sources: Mapping[str, Source]) -> Iterator[_Problem]:
    pipeline = Pipeline(plugins=[plugin.object])
    for name in sources_that_differ_in_a_chunk(pipeline, sources):
        yield "in a chunk, a source gets another result than it gets alone", name


def _attempt(probe: Any, pipeline: Pipeline, source: Source) -> tuple[Any, str]:
    """The probe's result, and the problem if there is one."""
    try:
        with redirect_stdout(io.StringIO()) as printed:
            result = probe(pipeline, source)
    except (BreachError, NutgrafError) as error:
        return None, str(error)
    except Exception as error:
        return None, f"using the result of {probe.__name__} raised {registry.describe(error)}"
    if printed.getvalue():
        return None, "it prints to standard output, which holds results and the editor protocol"
    return result, ""


def _idle_problems(hook: str, results: Mapping[str, Any]) -> Iterator[_Problem]:
    """A plugin that never does anything keeps every other rule."""
    if hook == "read" and not any(result and result[1] for result in results.values()):
        yield "read found no sentence in any sample; pass samples=[...] in its own format", ""
    if hook == "select" and not any(map(any, results.values())):
        yield "select chose no sentence from any sample", ""
    if hook == "extract_keywords" and not any(map(any, results.values())):
        yield "extract_keywords found no keyword in any sample; pass samples=[...] with some", ""


def _command_problems(plugin: Plugin) -> Iterator[_Problem]:
    if not inspect.getdoc(plugin.object):
        yield "it has no docstring, which is a command's help", ""
    manager, parser = new_manager(), ArgumentParser()
    manager.register(plugin.object)
    try:
        manager.hook.add_arguments(parser=parser)
        parser.format_help()
    except Exception as error:
        yield f"its arguments cannot be declared and shown: {registry.describe(error)}", ""
