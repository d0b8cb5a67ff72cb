import pytest

import nutgraf


@pytest.fixture
def said():
    """The text of each sentence of a source."""
    return lambda source, format=None: [s.text for s in nutgraf.sentences(source, format=format)]


@pytest.fixture
def outline():
    """The kind and the clean text of each block of a source."""

    def outline(source, format=None):
        document = nutgraf.Pipeline().read(source, format=format)
        texts = nutgraf.Prose([document]).text.split("\n")[1:-1]
        return [(b.kind, text) for b, text in zip(document.blocks, texts, strict=True) if text]

    return outline
