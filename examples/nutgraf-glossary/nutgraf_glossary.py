"""Two whole nutgraf plugins: a ranker and a wrapper. Copy this folder to start your own."""

from dataclasses import dataclass

import nutgraf


@dataclass(frozen=True)
class Glossary:
    """Prefers the sentences that hold most of your terms, in any case or inflection."""

    terms: tuple[str, ...] = nutgraf.option((), "the words and phrases to look for")

    @nutgraf.hookimpl
    def rank(self, corpus: nutgraf.Corpus):
        scores = 0.0 * corpus.lengths
        for term in self.terms:
            for document, start, _ in corpus.find(term):
                scores += (
                    (corpus.document_numbers == document)
                    & (corpus.starts <= start)
                    & (start < corpus.ends)
                )
        return scores


@dataclass(frozen=True)
class GlossaryBoost:
    """Raises the sentences that hold one of your terms, whichever ranker scored them."""

    terms: tuple[str, ...] = nutgraf.option((), "the words and phrases to look for")
    factor: float = nutgraf.option(3.0, "what their scores are multiplied by", minimum=0)

    @nutgraf.hookimpl(wrapper=True)
    def rank(self, corpus: nutgraf.Corpus):
        scores = yield
        scores[Glossary(self.terms).rank(corpus) > 0] *= self.factor
        return scores
