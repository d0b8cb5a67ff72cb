"""Decides which plugin provides each hook, and has pluggy put the wrappers around it."""

import inspect
import threading
from collections.abc import Callable, Generator, Mapping, Sequence
from functools import cache, cached_property, partial, wraps
from typing import Any

import pluggy

from nutgraf.errors import PluginError
from nutgraf.plugin import hookspecs, registry
from nutgraf.plugin.checks import Arguments, Check
from nutgraf.plugin.hookspecs import hookimpl
from nutgraf.plugin.options import check_options, parse_name
from nutgraf.plugin.ranking import Ranking
from nutgraf.plugin.stages import EXTRA_HOOKS, STAGE_OF_HOOK, WRAPPERS, role_of

#: Calls a hook.
_Call = Callable[[Arguments], Any]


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
        return argument in implementation.argnames or argument in implementation.kwargnames

    def checked(self, hook: str) -> _Call:
        """Its implementation of a hook, given just the arguments that it takes, and checked."""
        implementation = self.provides[hook]
        function, required = implementation.function, implementation.argnames
        optional = [name for name in implementation.kwargnames if name in _arguments_of(hook)]

        def call(arguments: Arguments) -> Any:
            named = {name: arguments[name] for name in optional} if optional else {}
            return function(*map(arguments.__getitem__, required), **named)

        return partial(Check(self.label, hook).call, call)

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
                    import difflib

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
        self._providers: dict[tuple[str, str | None], Plugin] = {}
        self._calls: dict[tuple[str, str | None], _Call] = {}
        self._lock = threading.RLock()

    def call(self, hook: str, arguments: Arguments, default: str | None = None) -> Any:
        if (hook, default) not in self._calls:
            with self._lock:
                self._calls[hook, default] = self._connect(hook, self.provider(hook, default))
        return self._calls[hook, default](arguments)

    def provider(self, hook: str, default: str | None = None) -> Plugin:
        if (hook, default) not in self._providers:
            with self._lock:
                provider = self.chosen(hook) or Plugin(default or STAGE_OF_HOOK[hook].default, hook)
                self._providers.setdefault((hook, default), provider)
        return self._providers[hook, default]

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

    def _connect(self, hook: str, provider: Plugin) -> _Call:
        call = self._focused(provider) if hook == "rank" else provider.checked(hook)
        plugins = {id(p.object): p for p in [provider, *self._named.values(), *self._extra]}
        wrappers = [
            (plugin, each)
            for plugin in plugins.values()
            for name, each in plugin.wraps
            if name == hook
        ]
        if wrappers:
            call = _wrapped(hook, call, wrappers)
        if "query" not in _arguments_of(hook):
            return call
        needs_query = bool(wrappers) or provider.takes(hook, "query")

        def with_query(arguments: Arguments) -> Any:
            request = arguments["request"]
            arguments["query"] = request.corpus if request and needs_query else None
            return call(arguments)

        return with_query

    def _focused(self, ranker: Plugin) -> _Call:
        """`rank`, with the focuser applying the `query` and `known` that the ranker leaves."""
        own_rank, is_default = ranker.checked("rank"), self.chosen("rank") is None
        applies_query = ranker.takes("rank", "query") or ranker.takes("rank", "request")
        applies_known = ranker.takes("rank", "known")

        def rank(arguments: Arguments) -> Any:
            request = None if applies_query else arguments["request"]
            known = None if applies_known else arguments["known"]
            if request is None and known is None:
                return own_rank(arguments)
            ranking = Ranking(partial(own_rank, arguments), is_default)
            scores = ranking.scores if self._focus_takes_scores else None
            changes = {"scores": scores, "ranking": ranking, "request": request, "known": known}
            return self.call("focus", arguments | changes)

        return rank

    @cached_property
    def _focus_takes_scores(self) -> bool:
        plugins = [self.provider("focus"), *self._named.values(), *self._extra]
        is_wrapped = any(hook == "focus" for plugin in plugins for hook, _ in plugin.wraps)
        return is_wrapped or plugins[0].takes("focus", "scores")


@cache
def _arguments_of(hook: str) -> tuple[str, ...]:
    return tuple(inspect.signature(getattr(hookspecs, hook)).parameters)


def _wrapped(hook: str, provider: _Call, wrappers: list[tuple[Plugin, pluggy.HookImpl]]) -> _Call:
    """The provider inside the wrappers, each with its check. pluggy puts them in order."""
    # Readers differ from file to file, so each provider has a manager to itself.
    manager = new_manager()
    names, with_its_signature = _arguments_of(hook), wraps(getattr(hookspecs, hook))

    @hookimpl
    @with_its_signature
    def provide(*values: Any) -> Any:
        return provider(dict(zip(names, values, strict=True)))

    def check_around(plugin: Plugin, wrapper: pluggy.HookImpl) -> Callable[..., Any]:
        check = Check(plugin.label, hook)

        @hookimpl(wrapper=True, tryfirst=wrapper.tryfirst, trylast=wrapper.trylast)
        @with_its_signature
        def wrap(*values: Any) -> Generator[None, Any, Any]:
            return (yield from check.wrap(dict(zip(names, values, strict=True))))

        return wrap

    manager.register(_Part(hook, provide))
    for plugin, wrapper in wrappers:
        pair = [wrapper.function, check_around(plugin, wrapper)]
        # The last registered is outermost, but innermost among `trylast` wrappers.
        for function in reversed(pair) if wrapper.trylast else pair:
            manager.register(_Part(hook, function))
    caller = getattr(manager.hook, hook)
    return lambda arguments: caller(**arguments)
