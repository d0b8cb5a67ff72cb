import json
import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer
from pytest import approx
from rouge_score.rouge_scorer import RougeScorer

import nutgraf
from nutgraf_plugins.common.rouge import rouge_tokens
from samples import CHINESE, ENGLISH, ENGLISH_FILE

ROUGE = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
WORDS = "the ferry Ferries sailed sailing café α 24 GPT-4 don't - # . ``` \n \n\n".split(" ")
TEXTS = st.lists(st.sampled_from(WORDS), max_size=30).map(" ".join).map("It is ".__add__)
SUFFIXES = (
    "s ss sses ies ied eed ed ing y ly ally ational tion sion ion ency izer ably fully logy ously"
    " ization ator alism iveness fulness ality bility icate ative alize ical ness ance ement e ll"
)


@settings(max_examples=500)
@given(
    st.text("abeilstwyz", min_size=1, max_size=7),
    st.lists(st.sampled_from(SUFFIXES.split()), max_size=2),
)
def test_stems_equal_those_of_rouge_score(root, suffixes):
    word = root + "".join(suffixes)
    assert rouge_tokens(word) == [PorterStemmer().stem(word) if len(word) > 3 else word]


def test_stems_of_real_and_irregular_words():
    words = re.findall("[a-z]{4,}", f"{ENGLISH} skies dying news innings proceed dies tied")
    assert rouge_tokens(" ".join(words)) == list(map(PorterStemmer().stem, words))


@given(TEXTS, st.lists(TEXTS, min_size=1, max_size=3))
def test_rouge_equals_rouge_score(summary, references):
    found = nutgraf.score(summary, "A source.", references=references)
    expected = [each.fmeasure for each in ROUGE.score_multi(references, summary).values()]
    assert [found.rouge1, found.rouge2, found.rougeL] == approx(expected)


def test_rouge_counts_chinese_characters_and_whole_latin_words():
    found = nutgraf.score("食堂用ＧＰＴ４开业。", CHINESE, references="食堂，gpt4开张")
    assert [found.rouge1, found.rouge2, found.rougeL] == approx([8 / 11, 4 / 9, 8 / 11])


def test_rouge_reads_a_text_in_another_alphabet():
    assert nutgraf.score("Паром ушёл", "Паром ушёл.", references="паром пришёл").rouge1 == 0.5


def test_rouge_ignores_the_markup_of_a_file(tmp_path):
    (reference := tmp_path / "reference.md").write_text("[Ships](https://example.org/a) sail.")
    assert nutgraf.score("Ships sail.", ENGLISH, references=reference).rouge2 == 1


@pytest.mark.parametrize("text", [ENGLISH, CHINESE], ids=["en", "zh"])
def test_coverage_and_importance_grow_towards_the_whole_text(text):
    summaries = [nutgraf.summarize(text, sentences=size) for size in (1, 5)]
    short, longer, whole = (nutgraf.score(each, text) for each in (*summaries, text))
    assert 0 < short.coverage < longer.coverage < whole.coverage == 1
    assert short.importance < longer.importance < whole.importance == approx(0)
    assert whole.rouge1 is None


def test_a_summary_in_other_words():
    related = nutgraf.score("The night ferry resumes in May.", ENGLISH)
    unrelated = nutgraf.score("Parrots mimic human speech.", ENGLISH)
    assert unrelated.coverage == 0 < related.coverage
    assert -math.inf < unrelated.importance < related.importance
    # Smoothed over its own word and the summary's, the source is (3/4, 1/4).
    assert nutgraf.score("wind", "storm storm").relevance == approx(math.log(1 / 4))


@pytest.mark.parametrize(
    ("summary", "source"), [("", ENGLISH), ("It is.", ENGLISH), ("", ""), ("Ships sail.", "")]
)
def test_nothing_to_judge(summary, source):
    found = nutgraf.score(summary, source, references="A ferry.")
    assert (found.coverage, found.importance, found.kl, found.rouge1) == (0, -math.inf, math.inf, 0)
    assert "NaN" not in json.dumps(found.to_dict())


@pytest.mark.parametrize(
    "sentence", ["The council approved the night ferry. ", "食堂为老人提供午餐。"]
)
def test_repetition(sentence):
    once, twice = (nutgraf.score(sentence * times, sentence) for times in (1, 2))
    assert (once.repetition, twice.repetition) == (0, 0.5)
    assert (once.readability, twice.readability) == (1, 0.5)


def test_readability():
    first, second, third = (
        "The council leased a new ship.",
        "The mayor spoke at the pier.",
        "But she doubted the winter timetable.",
    )

    def readability(*sentences):
        return nutgraf.score(" ".join(sentences), f"{first} {second} {third}").readability

    assert readability(second, third) == readability(first, "It runs on large batteries.") == 1
    assert readability(first, third) == 0.75
    assert readability(third) == readability(first[:-1]) == 0.5
    assert readability("A ship.") == approx(0.4)
    assert readability(" ".join(f"w{n}" for n in range(60)) + ".") == 0.5


def test_the_command(run, tmp_path):
    (tmp_path / "reference.txt").write_text(summary := "The night ferry will return.")
    options = ["--reference", "reference.txt", "--known", "reference.txt", "--json"]
    done = run("score", "-", ENGLISH_FILE, *options, stdin=summary)
    expected = nutgraf.score(summary, ENGLISH_FILE, references=summary, known=summary)
    assert json.loads(done.stdout) == expected.to_dict()


def test_the_command_takes_an_empty_summary_but_no_missing_file(run):
    done = run("score", "-", ENGLISH_FILE)
    assert dict(map(str.split, done.stdout.splitlines()))["importance"] == "-inf"
    assert "rouge" not in done.stdout
    missing = run("score", "absent.txt", ENGLISH_FILE)
    assert (missing.returncode, missing.stdout) == (1, "")
    assert run("score", "-", "-").returncode == 2
