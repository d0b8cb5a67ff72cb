import re
from argparse import ArgumentParser, Namespace
from functools import cache
from pathlib import Path
from typing import Any

import nutgraf
from nutgraf import Budget, Corpus, NutgrafError, Pipeline, UsageError, cli, front_matter
from nutgraf_plugins.commands.describe.layout import Root, roots_of
from nutgraf_plugins.commands.describe.page import Page, is_page
from nutgraf_plugins.commands.describe.site import Site

_TAGS = 5
#: Search results and link previews cut a longer description short.
_LONGEST_DESCRIPTION = 240
_SENTENCE_END = re.compile(r"[.!?。！？]\W*$")
#: In UTF-8, in which a Chinese character counts as a short word does.
_SHORTEST_OPEN_SENTENCE = 30


class Describe:
    """Propose a description and tags for the Markdown pages that lack them.

    examples:
      nutgraf describe docs/
      nutgraf describe docs/ --write --exclude 'snippets/'
      nutgraf describe docs/ --check
    """

    @nutgraf.hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        parser.add_argument("files", nargs="+", metavar="FILE", help="pages, or folders of them")
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--write", action="store_true", help="add them to the front matter")
        mode.add_argument("--check", action="store_true", help="fail if --write would add any")
        parser.add_argument(
            "--tags", type=int, default=_TAGS, metavar="N", help=f"at most N (default {_TAGS})"
        )
        parser.add_argument("--json", action="store_true", help="print one object a page")
        cli.add_exclude_argument(parser)
        cli.add_input_arguments(parser, with_files=False)
        cli.add_budget_arguments(parser)
        cli.add_control_arguments(parser)
        cli.add_stage_arguments(parser, "ranker", "extractor")
        return parser

    @nutgraf.hookimpl
    def run_command(self, arguments: Namespace) -> int:
        if arguments.tags < 0:
            raise UsageError(f"--tags must be 0 or more, not {arguments.tags}")
        if "-" in arguments.files or arguments.format not in (None, "markdown"):
            raise UsageError("describe takes Markdown files, or folders of them")
        pipeline = cli.pipeline_from(arguments)
        inputs = cli.Inputs(pipeline, arguments.files, arguments.exclude)
        pages = _pages(inputs)
        if not pages:
            raise NutgrafError(f"{', '.join(arguments.files)}: no Markdown pages in it")
        proposer = _Proposer(arguments, pipeline, {Path(name): pages[name] for name in pages})
        lacking = 0
        for name in pages:
            try:
                lacking += _describe(name, proposer, arguments)
            except UsageError:
                raise
            except NutgrafError as error:
                inputs.fail(f"{name}: {str(error).removeprefix(f'{name}: ')}")
        share = f"{lacking} of {len(pages)} pages"
        if arguments.write:
            cli.report(f"changed {share}")
        else:
            advice = "; --write adds them" if lacking else ""
            cli.report(f"a description or tags can be added to {share}{advice}")
        return 1 if arguments.check and lacking else inputs.status


def _pages(inputs: cli.Inputs) -> dict[str, Root | None]:
    """The files that were named, and the pages in the folders, each with its site."""
    names = [name for name in inputs.names if is_page(Path(name)) or name not in inputs.found]
    roots = roots_of([Path(name) for name in names])
    pages, others = {}, {}
    for name in names:
        root = roots[path := Path(name)]
        if name in inputs.found and root and root.is_no_page(path):
            others[path] = f"that {root.program} does not show as a page"
        else:
            pages[name] = root
    if others:
        cli.report(nutgraf.files.Listing([], others).notice())
    return pages


class _Proposer:
    def __init__(
        self, arguments: Namespace, pipeline: Pipeline, roots: dict[Path, Root | None]
    ) -> None:
        self._pipeline, self._tags = pipeline, arguments.tags
        # The length in a project's settings is that of a summary, which is too long for this.
        self._budget = cli.typed_budget_from(arguments)
        self._controls = cli.keyword_options_from(arguments)
        self._controls.pop("count", None)  # --tags takes its place
        self._site = cache(lambda: Site(roots, pipeline.encoding))

    def propose(self, page: Page) -> dict[str, Any]:
        """Values for the fields that the page lacks, where its text gives any."""
        needs_description = page.lacks("description")
        needs_tags = self._tags > 0 and page.lacks("tags")
        if not (needs_description or needs_tags):
            return {}
        corpus = self._pipeline.tokenize(page.text, format="markdown")
        if not any(_says_something(sentence.text) for sentence in corpus.sentences):
            return {}
        proposal: dict[str, Any] = {}
        if needs_description:
            proposal["description"] = self._description(corpus)
        if needs_tags:
            proposal["tags"] = self._site().tags_for(
                corpus, self._tags, self._pipeline, self._controls
            )
        return {key: value for key, value in proposal.items() if value}

    def _description(self, corpus: Corpus) -> str:
        """The key sentence, or if that would not do, the best of three that would."""
        analysis = self._pipeline.analyze(corpus, budget=self._budget or Budget(1, "sentences"))
        text = analysis.summary().text
        if not self._budget and not _can_describe(text):
            others = analysis.summary(Budget(3, "sentences"))
            fitting = [each for each in others if _can_describe(each.text)]
            if fitting:
                text = max(fitting, key=lambda sentence: sentence.score or 0).text
        return text.replace("\n", "; ")


def _says_something(text: str) -> bool:
    """False of a link's name or a label, which is all that a page of contents may have."""
    return bool(_SENTENCE_END.search(text)) or len(text.encode()) >= _SHORTEST_OPEN_SENTENCE


def _can_describe(text: str) -> bool:
    is_lead_in = text.endswith((":", "："))
    return _says_something(text) and not is_lead_in and len(text) <= _LONGEST_DESCRIPTION


def _describe(name: str, proposer: _Proposer, arguments: Namespace) -> bool:
    """Print, and perhaps write, what a page lacks. True if it lacks anything."""
    if not (arguments.format or is_page(Path(name))):
        raise NutgrafError("only Markdown pages have front matter")
    page = Page.read(Path(name), arguments.encoding)
    proposal = proposer.propose(page)
    if not proposal:
        return False
    # This is done in every mode, so that nothing is proposed which could not be written.
    text = page.text
    for key, value in proposal.items():
        text = front_matter.with_field(text, key, value)
    data = page.encoded(text)
    if arguments.write:
        nutgraf.files.write_bytes(name, data)
    if arguments.json:
        cli.print_json({"file": name, **proposal})
        return True
    cli.print_line(name)
    for key, value in proposal.items():
        cli.print_line(f"  {key}: {value if isinstance(value, str) else ', '.join(value)}")
    return True
