"""Words that an option lists, as terms of a corpus."""

from collections.abc import Iterable

from nutgraf import Corpus, fold


def terms_of(corpus: Corpus, entries: str | Iterable[str]) -> set[str]:
    """The term of each listed word. A phrase stands for its words, less its stop words."""
    listed = [entries] if isinstance(entries, str) else list(entries)
    if not listed:
        return set()
    lexicon, whole = corpus.tokens.lexicon, set(fold(listed))
    terms = lexicon.terms(corpus.tokens.scan("\n".join(listed)).words)
    return {term for term in terms if term not in lexicon.stop_words or term in whole}
