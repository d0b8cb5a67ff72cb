from dataclasses import dataclass

import nutgraf
from nutgraf import Analysis, BoundBudget, Pipeline, Statement, Summary, count_words
from nutgraf_plugins.common.chat_server import ChatServer
from nutgraf_plugins.rewriters.generating import (
    Request,
    extract_instead,
    faithful_statements,
    reading_for,
)


@dataclass(frozen=True)
class ChatRewriter(ChatServer):
    """A model on an OpenAI-compatible server writes the summary, which is checked."""

    @nutgraf.hookimpl
    def rewrite(
        self, summary: Summary, analysis: Analysis, budget: BoundBudget, pipeline: Pipeline
    ) -> list[Statement]:
        reading = reading_for(analysis, self.reads, count_words)
        if not reading:
            return extract_instead(summary, f"no sentence fits in reads={self.reads}")
        request = Request.like(summary, analysis, budget)
        reply = self.ask(request.prompt(reading.text), min(request.words, self.reads))
        return faithful_statements(reply, reading, summary, budget, pipeline)
