"""Decides which plugin provides each hook, and registers it with pluggy beside the wrappers."""

import difflib
import threading
from collections.abc import Callable, Generator, Mapping, Sequence
from functools import cached_property, partial, wraps
from typing import Any

import pluggy

from nutgraf.errors import PluginError
from nutgraf.plugin import hookspecs, registry
from nutgraf.plugin.checks import Checks
from nutgraf.plugin.hookspecs import hookimpl
from nutgraf.plugin.options import check_options, parse_name
from nutgraf.plugin.ranking import Ranking
from nutgraf.plugin.stages import EXTRA_HOOKS, STAGE_OF_HOOK, WRAPPERS, role_of


def new_manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager("nutgraf")
    manager.add_hookspecs(hookspecs)
    return manager


class Plugin:
    """A plugin object, checked, with the name that messages call it by."""

    def __init__(self, given: Any, hook: str | None = None) -> None:
        """`given` is a name with options, a class or an instance; `hook` is one it must provide."""
        group = STAGE_OF_HOOK[hook].group if hook else WRAPPERS
        role = role_of(group) if hook or isinstance(given, str) else "plugin"
        if isinstance(given, str):
            self.object, name = registry.create(group, given), parse_name(given)[0]
        else:
            self.object = given() if isinstance(given, type) else given
            name = getattr(self.object, "__name__", type(self.object).__name__)
        self.label = f"{role} {name!r}"
        check_options(self.label, self.object)
        found = self._implementations()
        self.provides = {name: each for name, each in found if not each.wrapper}
        self.wraps = [(name, each) for name, each in found if each.wrapper]
        self.hooks = {name for name, _ in found}
        if hook not in self.provides and any(wrapped == hook for wrapped, _ in self.wraps):
            raise PluginError(
                f"{self.label} only wraps the {hook} hook: pass it in plugins=[...], or install it"
                f" in the entry-point group nutgraf.{WRAPPERS} and name it after --with"
            )
        if not found or (hook and hook not in self.provides):
            missing = f"the {hook} hook" if hook else "any hook"
            raise PluginError(f"{self.label} does not implement {missing}; is @hookimpl missing?")

    def takes(self, hook: str, argument: str) -> bool:
        implementation = self.provides[hook]
        return argument in implementation.argnames + implementation.kwargnames

    def _implementations(self) -> list[tuple[str, pluggy.HookImpl]]:
        manager = new_manager()
        known = sorted(vars(manager.hook))
        try:
            manager.register(self.object, self.label)
        except pluggy.PluginValidationError as error:
            raise PluginError(f"{self.label}: {' '.join(str(error).split())}") from error
        found = []
        for caller in manager.get_hookcallers(self.object) or []:
            for each in caller.get_hookimpls():
                if each.hookwrapper:
                    raise PluginError(f"{self.label}: write wrapper=True, not hookwrapper=True")
                if caller.has_spec():
                    found.append((caller.name, each))
                elif not each.optionalhook:
                    close = difflib.get_close_matches(caller.name, known, 1)
                    hint = f"did you mean {close[0]!r}?" if close else f"use {', '.join(known)}"
                    raise PluginError(f"{self.label}: there is no hook {caller.name!r}; {hint}")
        return found


class _Part:
    """One implementation of one hook, so that a plugin's other hooks stay unregistered."""

    def __init__(self, hook: str, function: Callable[..., Any]) -> None:
        setattr(self, hook, function)


class Wiring:
    """One pipeline's plugins.

    Precedence, lowest first: the default, what the ranker brings, a stage named explicitly, and
    `plugins`. A default is imported when its hook is first called.
    """

    def __init__(self, stages: Mapping[str, Any], plugins: Sequence[Any]) -> None:
        self._named = {hook: Plugin(given, hook) for hook, given in stages.items()}
        self._extra = [Plugin(given) for given in plugins]
        self._defaults: dict[tuple[str, str], Plugin] = {}
        self._callers: dict[tuple[str, str | None], pluggy.HookCaller] = {}
        #: The hooks whose provider or wrappers need the query as a corpus.
        self._taking_query: set[str] = set()
        self._lock = threading.RLock()

    def call(self, hook: str, default: str | None = None, /, **arguments: Any) -> Any:
        if (hook, default) not in self._callers:
            with self._lock:
                self._callers[hook, default] = self._connect(hook, self.provider(hook, default))
        if "request" in arguments:
            request = arguments["request"]
            arguments["query"] = request.corpus if request and hook in self._taking_query else None
        return self._callers[hook, default](**arguments)

    def provider(self, hook: str, default: str | None = None) -> Plugin:
        if chosen := self.chosen(hook):
            return chosen
        key = hook, default or STAGE_OF_HOOK[hook].default
        with self._lock:
            if key not in self._defaults:
                self._defaults[key] = Plugin(key[1], hook)
        return self._defaults[key]

    def chosen(self, hook: str) -> Plugin | None:
        """The plugin that displaces the default, if there is one."""
        candidates = [*reversed(self._extra), self._named.get(hook)]
        for candidate in candidates:
            if candidate and hook in candidate.provides:
                return candidate
        for other in EXTRA_HOOKS.get(hook) or STAGE_OF_HOOK[hook].brought_by:
            if hook in (bringer := self.provider(other)).provides:
                return bringer
        return None

    def takes_chunks(self, hooks: Sequence[str]) -> bool:
        """Whether the providers and the wrappers of these hooks all know of chunks."""
        involved = [each for hook in hooks for each in (self.provider(hook), *self._wrappers(hook))]
        return all(getattr(plugin.object, "takes_chunks", False) for plugin in involved)

    def uses(self, hook: str) -> bool:
        """Whether the user chose a plugin that provides or wraps this hook."""
        return bool(self.chosen(hook) or self._wrappers(hook))

    def _wrappers(self, hook: str) -> list[Plugin]:
        plugins = *self._named.values(), *self._extra
        return [plugin for plugin in plugins if any(name == hook for name, _ in plugin.wraps)]

    def plugins_without(self, hook: str) -> list[Any]:
        """The objects of `plugins` that neither provide nor wrap a hook."""
        return [plugin.object for plugin in self._extra if hook not in plugin.hooks]

    def _connect(self, hook: str, provider: Plugin) -> pluggy.HookCaller:
        # Readers differ from file to file, so each provider has a manager to itself.
        manager = new_manager()

        def register(function: Callable[..., Any]) -> None:
            manager.register(_Part(hook, function))

        register(self._focused(provider) if hook == "rank" else provider.provides[hook].function)
        plugins = {id(p.object): p for p in [provider, *self._named.values(), *self._extra]}
        is_wrapped = any(name == hook for plugin in plugins.values() for name, _ in plugin.wraps)
        if is_wrapped or provider.takes(hook, "query"):
            self._taking_query.add(hook)
        for plugin in plugins.values():
            for wrapper in (each for name, each in plugin.wraps if name == hook):
                check = _as_wrapper(
                    getattr(Checks(plugin.label), hook), wrapper.tryfirst, wrapper.trylast
                )
                # The last registered is outermost, but innermost among `trylast` wrappers.
                pair = [check, wrapper.function] if wrapper.trylast else [wrapper.function, check]
                for function in pair:
                    register(function)
        register(_as_wrapper(getattr(Checks(provider.label), hook), trylast=True))
        caller: pluggy.HookCaller = getattr(manager.hook, hook)
        return caller

    def _focused(self, ranker: Plugin) -> Callable[..., Any]:
        """`rank`, with the focuser applying the `query` and `known` that the ranker leaves."""
        manager = new_manager()
        manager.register(_Part("rank", ranker.provides["rank"].function))
        manager.register(_Part("rank", _as_wrapper(Checks(ranker.label).rank)))
        is_default = self.chosen("rank") is None
        applies_query = ranker.takes("rank", "query") or ranker.takes("rank", "request")
        applies_known = ranker.takes("rank", "known")

        @hookimpl
        def rank(
            corpus: Any,
            similarity: Any,
            query: Any,
            request: Any,
            known: Any,
            budget: Any,
            pipeline: Any,
        ) -> Any:
            shared = {"corpus": corpus, "pipeline": pipeline}
            own = {"similarity": similarity, "query": query, "known": known, "budget": budget}
            ranking = Ranking(
                partial(manager.hook.rank, **shared, **own, request=request), is_default
            )
            request = None if applies_query else request
            known = None if applies_known else known
            if request is None and known is None:
                return ranking.scores
            scores = ranking.scores if self._focus_takes_scores else None
            return self.call(
                "focus", **shared, scores=scores, ranking=ranking, request=request, known=known
            )

        return rank

    @cached_property
    def _focus_takes_scores(self) -> bool:
        plugins = [self.provider("focus"), *self._named.values(), *self._extra]
        is_wrapped = any(hook == "focus" for plugin in plugins for hook, _ in plugin.wraps)
        return is_wrapped or plugins[0].takes("focus", "scores")


def _as_wrapper(
    method: Callable[..., Any], tryfirst: bool = False, trylast: bool = False
) -> Callable[..., Any]:
    @wraps(method)
    def wrapper(*arguments: Any) -> Generator[None, Any, Any]:
        return (yield from method(*arguments))

    return hookimpl(wrapper=True, tryfirst=tryfirst, trylast=trylast)(wrapper)
