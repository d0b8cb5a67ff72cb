import json
import random

import pytest

import nutgraf
from samples import CHINESE, ENGLISH


def found(source, **options):
    return [keyword.text for keyword in nutgraf.keywords(source, **options)]


def test_keywords_are_whole_phrases():
    assert {"night ferry", "battery ship"} <= set(found(ENGLISH))
    assert not {"night", "ferry"} & set(found(ENGLISH))
    text = "机器学习是人工智能的一个分支。机器学习从数据中发现规律。深度学习是机器学习的一种方法。"
    assert found(text)[0] == "机器学习"
    assert not {"机器", "学习"} & set(found(text, count=5))


@pytest.mark.parametrize("source", [ENGLISH, CHINESE])
def test_spans_hold_the_keyword_and_scores_fall(source):
    keywords = nutgraf.keywords(source)
    assert len(keywords) == 10
    assert [k.score for k in keywords] == sorted((k.score for k in keywords), reverse=True)
    for keyword in keywords:
        assert keyword.text in [
            " ".join(source[start:end].split()) for _, start, end in keyword.spans
        ]


def test_spelling_is_the_writers_own_without_markup_or_possessive():
    text = "**PostgreSQL** stores rows. Tables grow. PostgreSQL's tables need care. We tune tables."
    keywords = {k.text: k.spans for k in nutgraf.keywords(text, format="markdown")}
    assert [text[start:end] for _, start, end in keywords["PostgreSQL"]] == ["PostgreSQL"] * 2
    assert "tables" in keywords


def test_variants_of_one_keyword_appear_once():
    text = "The e-mail server is slow. Email servers queue mail. We run an email server."
    assert (
        sum(each.lower().replace("-", "").rstrip("s") == "email server" for each in found(text))
        == 1
    )


def test_addresses_numbers_and_formulas_are_no_keywords():
    text = r"See https://example.org/tides for 2020 tides. Tides follow $\alpha_k$ and $\alpha_k$."
    assert [each.lower() for each in found(text, format="markdown")] == ["tides"]


def test_known_text_lowers_its_keywords():
    assert "night ferry" not in found(ENGLISH, known="The night ferry is back.", count=5)


@pytest.mark.parametrize("command", ["keywords", "summarize"])
def test_scores_do_not_depend_on_the_number_of_threads(run, command):
    rng, words = random.Random(0), ENGLISH.replace("#", "").split()
    records = [{"text": " ".join(rng.choices(words, k=size))} for size in range(800, 6000, 200)]
    lines = "\n".join(map(json.dumps, records))
    one, two = (
        run(command, "--jsonl", "-", stdin=lines, env={"OPENBLAS_NUM_THREADS": threads}).stdout
        for threads in "12"
    )
    assert one.count("\n") == len(records)
    assert one == two
