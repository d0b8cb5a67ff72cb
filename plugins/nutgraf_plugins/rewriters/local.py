from dataclasses import dataclass

import nutgraf
from nutgraf import Analysis, BoundBudget, Pipeline, Statement, Summary, UsageError
from nutgraf_plugins.rewriters.generating import (
    Request,
    extract_instead,
    faithful_statements,
    fits_whole,
    reading_for,
)
from nutgraf_plugins.rewriters.language_model import load_language_model

#: A document of more windows than this is long. The ranker then does most of the choosing, and the
#: model only words the result: it reads twice the extract, or at least this share of its window.
_LONG = 2
_SHARE_OF_WINDOW = 0.25


@dataclass(frozen=True)
class LocalRewriter:
    """A Hugging Face model writes the summary on this machine, and it is checked."""

    model: str = nutgraf.option("", "a Hugging Face model's name, or a folder; required")
    device: str = nutgraf.option("cpu", "where PyTorch runs it, such as cuda or mps")

    def __post_init__(self) -> None:
        if not self.model:
            raise UsageError("local needs a model, as in local:model=facebook/bart-large-cnn")

    @nutgraf.hookimpl
    def rewrite(
        self, summary: Summary, analysis: Analysis, budget: BoundBudget, pipeline: Pipeline
    ) -> list[Statement]:
        model = load_language_model(self.model, self.device)
        request = Request.like(summary, analysis, budget)
        room = model.room_for_text(request)
        is_long = not fits_whole(analysis.corpus, _LONG * room, model.count_tokens)
        if is_long:
            twice_the_extract = 2 * model.count_tokens(summary.text)
            room = min(room, max(int(_SHARE_OF_WINDOW * room), twice_the_extract))
        if room < 1 or not (reading := reading_for(analysis, room, model.count_tokens)):
            return extract_instead(summary, "no sentence fits in the model's window")
        reply = model.write(reading.text, request, is_condensed=is_long)
        return faithful_statements(reply, reading, summary, budget, pipeline)
