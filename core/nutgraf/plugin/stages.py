"""The one table of the stages. The wiring, the settings and the command line all read it."""

from typing import NamedTuple


class Stage(NamedTuple):
    """A step that one plugin provides."""

    #: What users call it: `ranker=`, `--ranker`.
    name: str
    hook: str
    #: Its plugins are the entry points of the group `nutgraf.<group>`.
    group: str
    #: The kind of result that it helps to make.
    job: str
    default: str = "auto"
    #: The hooks whose providers may bring their own implementation of this one, strongest first.
    brought_by: tuple[str, ...] = ()


#: The stages that a `Pipeline` takes as arguments.
STAGES = (
    Stage("tokenizer", "tokenize", "tokenizers", "corpus"),
    Stage("similarity", "similarity", "similarities", "summary", "cosine", brought_by=("rank",)),
    Stage("ranker", "rank", "rankers", "summary"),
    Stage("focuser", "focus", "focusers", "summary", brought_by=("rank", "similarity")),
    Stage("selector", "select", "selectors", "summary", brought_by=("rank",)),
    Stage("rewriter", "rewrite", "rewriters", "rewriting"),
    Stage("extractor", "extract_keywords", "extractors", "keywords"),
    Stage("scorer", "score", "scorers", "scores"),
    Stage("measurer", "measure", "measurers", "measures"),
    Stage("clusterer", "cluster", "clusterers", "clusters"),
)
# A reader is chosen by a source's format, and a command by the first word after `nutgraf`.
_READER = Stage("reader", "read", "readers", "corpus", "text")
_COMMAND = Stage("command", "run_command", "commands", "commands")

#: The stage of each hook that has a group of its own.
STAGE_OF_HOOK = {stage.hook: stage for stage in (_READER, *STAGES, _COMMAND)}
#: The optional hooks, and the hook whose provider may bring each.
EXTRA_HOOKS = {"explain": ("rank",), "detect_languages": ("tokenize",)}
#: The group of the plugins that `plugins=[...]` and `--with` can name.
WRAPPERS = "wrappers"
#: Every group of entry points, and the hook that its plugins provide. Wrappers provide none.
GROUPS: dict[str, str | None] = {
    **{stage.group: hook for hook, stage in STAGE_OF_HOOK.items()},
    WRAPPERS: None,
}


def role_of(group: str) -> str:
    """What one plugin of a group is called in a message."""
    hook = GROUPS[group]
    return STAGE_OF_HOOK[hook].name if hook else "wrapper"
