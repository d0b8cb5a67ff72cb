"""A query under the default focuser and selection."""

import gc
import gzip
import json
import pickle
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nutgraf
from nutgraf_plugins.focusers.questions.model import SHIPPED_MODEL
from samples import CHINESE, ENGLISH

BRIDGE = (
    "The Skarv Bridge is a road bridge over the Tind Fjord. "
    "The bridge was built of steel and concrete. "
    "The bridge was built in 1974. "
    "The bridge was built because the ferry could not sail in winter. "
    "Its designer, Ingrid Moe, died before the opening. "
    "Gulls nest on the towers."
)
LIBRARY = "新图书馆位于老城区的河边。图书馆于2019年对外开放。它每天九点开门。馆内有图书十万册。"
GUIDE = """\
# Kiln

Kiln is a tool for building static sites.

## Plans

| Plan | Price | Seats |
|---|---|---|
| Basic | $5 | 1 |
| Team | $40 | 10 |

## Installation

### From source

Clone the repository and run the script.

```sh
./bootstrap --prefix /opt/kiln
```

## Support

Write to the mailing list. Answers usually come within a day.
"""


def answer(source, query, **options):
    return nutgraf.summarize(source, query=query, **(options or {"sentences": 1})).text


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("When was the bridge built?", "1974"),
        ("Why was the bridge built?", "winter"),
        ("what is the skarv bridge", "road bridge"),
        ("death of the architect", "Ingrid Moe"),
    ],
)
def test_the_kind_of_question_and_words_of_like_meaning_choose_the_answer(query, expected):
    assert expected in answer(BRIDGE, query)


@pytest.mark.parametrize("query", ["开业头半年每月亏损多少？", "開業頭半年每月虧損多少？", "亏"])
def test_chinese_is_matched_in_either_script_and_inside_words(query):
    assert "亏损" in answer(CHINESE, query)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("how tall is the Holm tower", "41 metres"),
        ("who owns the Holm tower", "acquired"),
        ("solar power", "solar-powered"),
        ("LX 200", "LX200"),
    ],
)
def test_the_answer_may_be_put_otherwise(query, expected):
    text = (
        "The Holm tower is a lighthouse. Many walkers visit the Holm tower in 2 hours from town."
        " It stands 41 metres above the rocks. It was acquired by a trust. Its solar-powered lamp"
        " turns all night. The lens is an LX200."
    )
    assert expected in answer(text, query)


SHOP = (
    "Our shop is in Leeds. Write to us by e-mail. The web site lists every lamp. Each dataset is"
    " public. We use chart.js for graphs. Garbage is collected weekly. You receive a receipt."
    " Maria left in May. The horse sleeps. Online orders are cheaper."
)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        *(("email", "e-mail"), ("on-line", "Online"), ("chartjs", "chart.js")),
        *(("website", "web site"), ("data set", "dataset")),
        *(("garbge", "Garbage"), ("recieve", "receive"), ("leave", "left")),
    ],
)
def test_a_word_is_found_in_another_spelling_or_form(query, expected):
    assert expected in answer(SHOP, query)


@pytest.mark.parametrize("query", ["Marta", "horsey", "lampweb", "shore"])
def test_a_word_that_only_looks_alike_is_not_found(query):
    assert answer(SHOP, query) == ""


@pytest.mark.parametrize("query", ["copy --through", "copy `through`", 'copy "through"'])
def test_a_stop_word_counts_if_it_is_singled_out(query):
    text = "Copy makes a copy of a file. Add --quiet to copy silently. Add --through to copy links."
    assert "links" in answer(text, query) and "links" not in answer(text, "copy")


@pytest.mark.parametrize(
    ("label", "query"),
    [
        *(("Returns", "returns"), ("Returns:", "returns"), ("2.1. Returns", "returns")),
        *(("3. Returns", "returns"), ("What is the returns policy?", "returns policy")),
    ],
)
def test_a_line_that_is_not_marked_as_a_heading_still_leads_to_its_text(label, query):
    wanted = "Send the lamp back within thirty days.", "We pay the postage."
    text = f"We sell lamps.\n\n{label}\n\n{' '.join(wanted)}\n\nOpening hours\n\nWe open at nine."
    assert answer(text, query) == wanted[0]
    found = answer(text, query, words=100)
    assert wanted[1] in found and "nine" not in found


def test_the_last_item_of_a_list_is_no_heading():
    text = "Bring these:\n\n- rope\n- lanterns\n\nWe leave at six. The walk takes an hour."
    assert answer(text, "lanterns", words=100) == "lanterns"


def test_an_opening_with_a_date_does_not_beat_the_sentence_that_has_the_whole_question():
    assert "after two years" in answer(ENGLISH, "When will the council review the ferry?")


def test_a_text_s_opening_does_not_define_a_term_that_comes_later():
    text = f"{BRIDGE} Walkers may rest in a refuge."
    assert answer(text, "what is a refuge", words=100) == "Walkers may rest in a refuge."


def test_the_start_of_a_long_word_is_not_the_word():
    text = "Python is a language. Set PYTHONPATH to the folder. Python needs no compiler."
    assert answer(text, "PYTHONPATH", words=100) == "Set PYTHONPATH to the folder."
    assert answer(text, "PYTHONHOME", words=100) == ""


def test_in_a_long_text_the_answer_is_found_and_every_match_is_kept():
    filler = [f"Crate {n} of the cargo holds rope." for n in range(150)]
    other = [f"Gull {n} sat on a mast." for n in range(150)]
    text = " ".join([*filler, *other, "The cargo was insured in Bergen.", "Dogs bark."])
    assert "Bergen" in answer(text, "Where was the cargo insured?")
    assert answer(text, "rope", words=5000) == " ".join(filler)


def test_a_pronoun_leans_on_nothing_in_another_document():
    assert answer(["The Model A is a van.", "It costs $40,000."], "cost", words=50) == (
        "It costs $40,000."
    )


def test_an_analysis_with_a_query_can_be_pickled():
    analysis = nutgraf.Pipeline().analyze(BRIDGE, query="gulls", sentences=1)
    assert pickle.loads(pickle.dumps(analysis)).summary() == analysis.summary()


def test_a_heading_leads_to_the_sentences_of_its_subsections():
    assert answer(GUIDE, "installation", sentences=1, format="markdown").startswith("Clone")


@pytest.mark.parametrize(
    ("query", "expected"),
    [("What is the price of the Team plan?", "$40"), ("bootstrap prefix", "./bootstrap")],
)
def test_rows_and_code_are_found(query, expected):
    document = nutgraf.Pipeline().read(GUIDE, format="markdown").including(["tables", "code"])
    assert expected in answer(document, query)


def test_sentences_that_differ_in_a_figure_are_not_repeats():
    plan = "The {} subscription costs {} euros per user per month, billed annually."
    text = " ".join([plan.format("Basic", 5), plan.format("Team", 9), "Support is by mail."])
    found = answer(text, "subscription costs", words=100)
    assert "5 euros" in found and "9 euros" in found and "Support" not in found


@pytest.mark.parametrize("ranker", ["auto", "lexrank", "kl"])
@pytest.mark.parametrize(
    ("source", "query"),
    [(ENGLISH, "volcano"), (ENGLISH, "What kind of cheese is it called?"), (CHINESE, "火山喷发")],
    ids=["word", "question", "chinese"],
)
def test_no_match_gives_an_empty_summary(source, query, ranker):
    summary = nutgraf.summarize(source, query=query, ranker=ranker)
    assert not summary and "matches" in summary.reason


def test_a_request_with_no_subject_gives_the_ordinary_summary():
    assert nutgraf.summarize(ENGLISH, query="Summarize this article") == nutgraf.summarize(ENGLISH)


@pytest.mark.parametrize("budget", [nutgraf.Budget(500, "words"), nutgraf.Budget(5000, cost=len)])
def test_a_large_budget_is_not_filled_with_what_is_irrelevant(budget):
    assert answer(BRIDGE, "Where do gulls nest?", budget=budget) == "Gulls nest on the towers."


def test_a_section_that_the_query_names_is_relevant_to_its_end():
    tasks = [f"Repair the {thing}." for thing in "roof door pier sign ramp gate van boat".split()]
    text = "We met today.\n\n## Action items\n\n- {}\n\n## Next\n\nIt is in June."
    found = answer(text.format("\n- ".join(tasks)), "action items", words=200, format="markdown")
    assert found.splitlines() == tasks


def test_a_pronoun_brings_the_sentence_before_it_but_not_across_a_heading():
    van, cost = "The Model A is a van.", "It costs $40,000."
    assert answer(f"{van} {cost} Dogs bark.", "cost", words=50) == f"{van} {cost}"
    assert answer(f"{van}\n\n# Truck\n\n{cost}", "cost", words=50, format="markdown") == cost


def test_a_number_of_sentences_is_made_up_with_the_answer_s_neighbours():
    summary = nutgraf.summarize(BRIDGE, query="gulls", sentences=3)
    assert [sentence.index for sentence in summary] == [3, 4, 5]


def test_a_named_ranker_still_chooses_among_the_matches():
    class Backwards:
        @nutgraf.hookimpl
        def rank(self, corpus):
            return 10.0**corpus.positions

    text = "Cabins cost extra. Cabins have two beds. Cabins are on the upper deck."
    assert answer(text, "cabins", sentences=1, ranker="lead") == "Cabins cost extra."
    assert "upper deck" in answer(text, "cabins", sentences=1, ranker=Backwards())


@pytest.mark.parametrize("turns", [4, 300])
def test_a_fact_is_found_in_a_short_or_a_long_talk(turns):
    talk = [f"{'Ann Bob'.split()[n % 2]}: We went through item {n} today." for n in range(turns)]
    talk[2:2] = ["Ann: And the new truck?", "Bob: It costs $90,000."]
    assert "90,000" in answer("\n".join(talk), "How much does the truck cost?")


def test_known_text_turns_a_query_to_what_is_new():
    first = answer(BRIDGE, "bridge built")
    assert answer(BRIDGE, "bridge built", sentences=1, known=first) not in ("", first)


def test_a_further_question_gets_the_same_answer_and_the_corpus_is_not_kept():
    corpus = nutgraf.Pipeline().tokenize(BRIDGE)
    for query in "When was it built?", "gulls":
        assert nutgraf.summarize(corpus, query=query) == nutgraf.summarize(BRIDGE, query=query)
    reference = weakref.ref(corpus)
    del corpus
    gc.collect()
    assert reference() is None


WORDS = st.sampled_from("the WHO bridge 1974 it when 桥 什么 亏损 ? . # \n\n é 😀 - |".split(" "))
PHRASES = st.lists(WORDS, max_size=25).map(" ".join)


@settings(max_examples=300, derandomize=True)
@given(st.lists(PHRASES, min_size=1, max_size=3), PHRASES, st.integers(1, 3))
def test_any_query_on_any_texts_gives_a_summary_or_a_reason(texts, query, count):
    pipeline = nutgraf.Pipeline(format="markdown")
    summary = pipeline.summarize(texts, query=query, sentences=count)
    assert len(summary) <= count
    assert summary or summary.reason or not pipeline.sentences(texts)


def test_a_whole_page_will_do_as_a_query():
    assert "ferry" in answer(BRIDGE, ENGLISH)
    assert "Skarv" in answer(BRIDGE, f"{CHINESE} Skarv Bridge, Tind Fjord. {CHINESE}")
    assert "Gulls" not in answer(BRIDGE, ENGLISH, words=100)


@pytest.mark.parametrize(
    ("source", "query", "expected"),
    [
        (BRIDGE, "Why was the bridge built?", [0.014, 0.197, 0.121, 1.0, 0.0, 0.0]),
        (BRIDGE, "When was the Skarv Bridge built?", [0.018, 0.292, 1.0, 0.04, 0.0, 0.0]),
        (GUIDE, "how to install Kiln from source", [0.085, 1.0, 0.0, 0.0]),
        (LIBRARY, "图书馆什么时候开放？", [0.0, 1.0, 0.0, 0.0]),
    ],
    ids=["reason", "time", "headings", "chinese"],
)
def test_the_scores_change_only_with_the_model(source, query, expected):
    """A signal that changes its meaning needs a new name, and the model a new fit."""
    scores = nutgraf.Pipeline(format="markdown").analyze(source, query=query).scores
    assert scores == pytest.approx(expected, abs=0.01)


def test_a_model_uses_only_the_signals_that_it_names(tmp_path):
    record = json.loads(gzip.decompress(SHIPPED_MODEL.read_bytes()))
    record["signals"] = ["said_beyond_the_question"]
    record["network"] = {"hidden": [[1]], "biases": [[0]], "output": [9], "offset": 0}
    (path := tmp_path / "wordiest.json.gz").write_bytes(gzip.compress(json.dumps(record).encode()))
    assert "1974" in answer(BRIDGE, "built 1974")
    assert "1974" not in answer(BRIDGE, "built 1974", sentences=1, focuser=f"auto:model={path}")
