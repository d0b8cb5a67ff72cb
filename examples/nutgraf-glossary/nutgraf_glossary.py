"""A whole nutgraf plugin. Copy this folder to start your own."""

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
