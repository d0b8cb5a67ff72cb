import random
import threading

import numpy as np
import pytest

import nutgraf
from nutgraf import Block, Document, Inline, Keyword, Span, hookimpl
from nutgraf.testing import ContractError, check_plugin


class OneShort:
    @hookimpl
    def rank(self, corpus):
        return [1] * (len(corpus) - 1)


class Dice:
    @hookimpl
    def rank(self, corpus):
        return [random.random() for _ in corpus.texts]


class Western:
    @hookimpl
    def rank(self, corpus):
        return [len(text.encode("latin-1")) for text in corpus.texts]


class Chatty:
    @hookimpl
    def rank(self, corpus):
        print("ranking")
        return corpus.lengths


class Locked:
    def __init__(self):
        self.lock = threading.Lock()

    @hookimpl
    def rank(self, corpus):
        return corpus.lengths


class LockedOnceUsed:
    @hookimpl
    def rank(self, corpus):
        self.lock = threading.Lock()
        return corpus.lengths


class Forgetful:
    weight = 1

    def __init__(self):
        self.weight = 2

    def __getstate__(self):
        return None

    @hookimpl
    def rank(self, corpus):
        return corpus.lengths * self.weight


class Misspelt:
    @hookimpl
    def ranks(self, corpus):
        return corpus.lengths


class NoReturn:
    @hookimpl(wrapper=True)
    def rank(self):
        yield


class Spendthrift:
    @hookimpl
    def select(self, corpus, budget):
        return range(min(len(corpus), int(budget.limit)))


class Idle:
    @hookimpl
    def select(self):
        return []


class Triangle(nutgraf.Similarity):
    def compute_rows(self, indices):
        return np.tri(self.size)[indices]


class Lopsided:
    @hookimpl
    def similarity(self, corpus):
        return Triangle(len(corpus))


class Halved(nutgraf.Similarity):
    def compute_rows(self, indices):
        return np.eye(self.size)[indices]

    def __matmul__(self, vector):
        return vector / 2


class Contradictory:
    @hookimpl
    def similarity(self, corpus):
        return Halved(len(corpus))


class Misplaced:
    @hookimpl
    def extract_keywords(self):
        return [Keyword("library", 1.0, [Span(0, 0, 3)])]


class Invented:
    @hookimpl
    def extract_keywords(self):
        return [Keyword("unicorn", 1.0)]


class WorstFirst:
    @hookimpl
    def extract_keywords(self, corpus):
        return [Keyword(word, float(n)) for n, word in enumerate(corpus.spellings)]


class FirstCharacter:
    @hookimpl
    def read(self, source):
        return Document(source, [Block("paragraph", 0, len(source))] if source[0] else [])


class Overhanging:
    @hookimpl
    def read(self, source):
        return Document(source, [Block("paragraph", 0, len(source))], [Inline(0, 1, 2, 9999)])


class Picky:
    @hookimpl
    def read(self, source):
        if not source.startswith("MEMO "):
            raise nutgraf.NutgrafError("not a memo")
        return Document(source, [Block("paragraph", 5, len(source))])


class FirstOnly:
    @hookimpl
    def tokenize(self, documents):
        return nutgraf.Corpus.build(documents[:1], str.split)


class Vague:
    @hookimpl
    def explain(self):
        return {"luck": [1.0]}


class Undocumented:
    @hookimpl
    def run_command(self):
        return 0


@pytest.mark.parametrize(
    ("plugin", "words"),
    [
        (OneShort, "rank returned 0 scores for 1 sentences (seen on one sentence)"),
        (Dice, "a second run gave another result"),
        (Western, "(seen on a Chinese article"),
        (Chatty, "prints to standard output"),
        (Locked, "cannot be pickled"),
        (LockedOnceUsed, "once used, it cannot be pickled"),
        (Forgetful, "a pickled copy gave another result"),
        (Misspelt, "did you mean 'rank'?"),
        (NoReturn, "is a `return` missing?"),
        (Spendthrift, "more than the budget of 1 words"),
        (Idle, "chose no sentence"),
        (Lopsided, "not symmetric"),
        (Contradictory, "`@` that its rows contradict"),
        (Misplaced, "no span of the keyword 'library' points at it"),
        (Invented, "'unicorn' is nowhere in the text"),
        (WorstFirst, "highest score first"),
        (FirstCharacter, "IndexError: string index out of range (seen on empty text"),
        (Overhanging, "outside the source"),
        (Picky, "pass samples=[...]"),
        (FirstOnly, "did not keep every document"),
        (Vague, "'luck' is not one finite number for each sentence"),
        (Undocumented, "no docstring"),
        (object, "is @hookimpl missing?"),
    ],
)
def test_it_says_what_is_wrong(plugin, words):
    with pytest.raises(ContractError) as caught:
        check_plugin(plugin)
    assert any(words in problem for problem in caught.value.problems), str(caught.value)


def test_a_reader_passes_with_a_sample_of_its_format():
    check_plugin(Picky(), samples=["MEMO The pier is shut."])


def test_an_unknown_name_is_a_usage_error():
    with pytest.raises(nutgraf.UsageError, match="no plugin named 'lead' is installed in readers"):
        check_plugin("lead", group="readers")
