"""The key sentences and keywords of English and Chinese text, with exact source positions."""

import importlib
import typing

from nutgraf import arrays, characters, files, front_matter, inserted, patterns, settings, stored
from nutgraf.analysis import Analysis
from nutgraf.api import cluster, keywords, measure, outline, score, sentences, summarize
from nutgraf.background import Background
from nutgraf.batch import FailedKeywords, FailedSummary, keywords_each, summarize_each
from nutgraf.blend import Blend
from nutgraf.budget import BoundBudget, Budget, Selection, count_words
from nutgraf.controls import KeywordControls
from nutgraf.corpus import Corpus
from nutgraf.document import Block, BlockKind, Cue, Document, Extra, Inline, InlineKind, Replacement
from nutgraf.errors import NutgrafError, NutgrafWarning, PluginError, UsageError
from nutgraf.outlines import SummarizedSection
from nutgraf.parameters import Source
from nutgraf.pipeline import Pipeline
from nutgraf.plugin.hookspecs import hookimpl
from nutgraf.plugin.options import option
from nutgraf.plugin.ranking import Ranking
from nutgraf.plugin.registry import format_of, installed
from nutgraf.reasons import Reason, Reasons
from nutgraf.results import (
    Cluster,
    Keyword,
    Measures,
    Scores,
    Sentence,
    Span,
    Statement,
    Summary,
    separator_after,
)
from nutgraf.similarity import Similarity
from nutgraf.text.groups import Groups
from nutgraf.text.lexicon import Lexicon, fold
from nutgraf.text.prose import Prose
from nutgraf.text.requests import Request
from nutgraf.text.sections import Section, find_sections
from nutgraf.text.tokens import Scan
from nutgraf.text.words import WordColumn, WordList

__version__ = "0.1.0"

__all__ = [
    "Analysis",
    "Background",
    "Blend",
    "Block",
    "BlockKind",
    "BoundBudget",
    "Budget",
    "Cluster",
    "Corpus",
    "Cue",
    "Document",
    "Extra",
    "FailedKeywords",
    "FailedSummary",
    "Groups",
    "Inline",
    "InlineKind",
    "Keyword",
    "KeywordControls",
    "Lexicon",
    "Measures",
    "NutgrafError",
    "NutgrafWarning",
    "Pipeline",
    "PluginError",
    "Prose",
    "Ranking",
    "Reason",
    "Reasons",
    "Replacement",
    "Request",
    "Scan",
    "Scores",
    "Section",
    "Selection",
    "Sentence",
    "Similarity",
    "Source",
    "Span",
    "Statement",
    "SummarizedSection",
    "Summary",
    "UsageError",
    "WordColumn",
    "WordList",
    "arrays",
    "characters",
    "cluster",
    "count_words",
    "files",
    "find_sections",
    "fold",
    "format_of",
    "front_matter",
    "hookimpl",
    "inserted",
    "installed",
    "keywords",
    "keywords_each",
    "measure",
    "option",
    "outline",
    "patterns",
    "score",
    "sentences",
    "separator_after",
    "settings",
    "stored",
    "summarize",
    "summarize_each",
]

if typing.TYPE_CHECKING:
    from nutgraf import sklearn as sklearn
    from nutgraf import testing as testing
else:

    def __getattr__(name):
        """These two are imported on first use, because scikit-learn takes a second to load."""
        if name in ("sklearn", "testing"):
            return importlib.import_module(f"nutgraf.{name}")
        raise AttributeError(f"module 'nutgraf' has no attribute {name!r}")
