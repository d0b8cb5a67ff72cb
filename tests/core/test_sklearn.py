import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import nutgraf
from nutgraf.sklearn import KeywordExtractor, Summarizer
from samples import CHINESE, ENGLISH

TOPICS = ["ferry", "library"] * 4
TEXTS = [f"Good morning to all. The {topic} reopens on day {n}." for n, topic in enumerate(TOPICS)]

both = pytest.mark.parametrize("kind", [Summarizer, KeywordExtractor])


@both
@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_estimator_cloneable,
        estimator_checks.check_estimator_repr,
        estimator_checks.check_no_attributes_set_in_init,
        estimator_checks.check_parameters_default_constructible,
        estimator_checks.check_do_not_raise_errors_in_init_or_set_params,
        estimator_checks.check_get_params_invariance,
        estimator_checks.check_set_params,
        estimator_checks.check_mixin_order,
        estimator_checks.check_valid_tag_types,
    ],
)
def test_the_checks_of_scikit_learn_that_need_no_numbers(kind, check):
    check(kind.__name__, kind())


def test_it_transforms_with_the_background_that_it_learnt():
    texts = [ENGLISH, CHINESE, *TEXTS]
    summarizer = Summarizer(2, ranker="lexrank").fit(texts)
    background = summarizer.background_
    assert background.documents == 10
    assert background.document_counts(["librari"]).tolist() == [4]
    assert summarizer.transform(texts).tolist() == [
        nutgraf.summarize(text, sentences=2, ranker="lexrank", background=background).text
        for text in texts
    ]


def test_what_is_common_in_the_collection_is_no_keyword():
    extractor = KeywordExtractor(1, extractor="tfidf:max_words=1")
    assert extractor.fit(["Ferry."] * 5).transform(["Ferry. Pier."]).tolist() == ["Pier"]
    assert extractor.fit(["Pier."] * 5).transform(["Ferry. Pier."]).tolist() == ["Ferry"]


def test_a_given_background_is_kept():
    background = Summarizer().fit(TEXTS).background_
    assert Summarizer(background=background).fit([ENGLISH]).background_ is background


def test_keywords_come_joined_or_as_lists():
    lists = KeywordExtractor(3, separator=None).fit_transform([ENGLISH, ENGLISH])
    assert lists.shape == (2,) and len(lists[0]) == 3
    assert KeywordExtractor(3).fit_transform([ENGLISH, ENGLISH])[0] == "; ".join(lists[0])


@both
def test_clones_pickles_jobs_and_generators_agree(kind):
    fitted = kind(1).fit(TEXTS)
    expected = fitted.transform(TEXTS).tolist()
    assert all(expected)
    assert pickle.loads(pickle.dumps(fitted)).transform(TEXTS).tolist() == expected
    assert clone(fitted).set_params(n_jobs=2).fit_transform(TEXTS).tolist() == expected
    assert clone(fitted).fit_transform(iter(TEXTS)).tolist() == expected
    with pytest.raises(NotFittedError):
        clone(fitted).transform(TEXTS)


def test_grid_search_tunes_it_inside_a_pipeline():
    pipeline = make_pipeline(Summarizer(ranker="lead"), TfidfVectorizer(), LogisticRegression())
    search = GridSearchCV(pipeline, {"summarizer__sentences": [1, 2]}, cv=2).fit(TEXTS, TOPICS)
    assert (search.best_params_, search.best_score_) == ({"summarizer__sentences": 2}, 1)


def test_grid_search_tunes_a_summarizer_alone():
    references = ["Good morning to all."] * len(TEXTS)
    search = GridSearchCV(Summarizer(ranker="lead"), {"sentences": [2, 1]}, cv=2)
    assert search.fit(TEXTS, references).best_params_ == {"sentences": 1}
    assert search.best_score_ == 1
    assert search.fit(TEXTS).best_params_ == {"sentences": 2}


def test_keywords_are_scored_by_f1():
    extractor = KeywordExtractor(2, extractor="tfidf").fit(TEXTS)
    assert extractor.score(["Ferry. Pier."], [["ferry", "quay", "fish"]]) == pytest.approx(0.4)


@both
@pytest.mark.parametrize("dtype", [object, "string", "str"])
def test_a_pandas_column_may_have_gaps(kind, dtype):
    column = pd.Series([ENGLISH, None, CHINESE], [7, 3, 5], dtype, name="body")
    frame = kind(1).set_output(transform="pandas").fit_transform(column)
    assert (list(frame.columns), list(frame.index)) == (["body"], [7, 3, 5])
    assert frame["body"].tolist() == kind(1).fit_transform([ENGLISH, "", CHINESE]).tolist()
    assert [bool(cell) for cell in frame["body"]] == [True, False, True]


def test_it_works_on_the_columns_of_a_table():
    table = pd.DataFrame({"body": TEXTS, "notes": [CHINESE] * 8, "size": range(8)})
    summarizer = Summarizer(1, ranker="lead")
    columns = make_column_transformer((summarizer, ["body", "notes"]), remainder="passthrough")
    result = columns.set_output(transform="pandas").fit_transform(table)
    assert list(result.columns) == ["summarizer__body", "summarizer__notes", "remainder__size"]
    assert set(result["summarizer__body"]) == {"Good morning to all."}
    steps = make_pipeline(Summarizer(1, ranker="lead"), TfidfVectorizer())
    vectors = make_column_transformer((steps, "body"))
    assert vectors.fit_transform(table).shape == (8, 4)


@both
@pytest.mark.parametrize("texts", [ENGLISH, 7, [ENGLISH, 7], np.ones((2, 2))])
def test_what_is_not_texts_is_refused(kind, texts):
    with pytest.raises(nutgraf.UsageError):
        kind().fit(texts)


@pytest.mark.parametrize("wrong", [Summarizer(ranker="nope"), Summarizer(0), KeywordExtractor(0)])
def test_wrong_options_are_refused_by_fit(wrong):
    with pytest.raises(ValueError, match=r"nope|above 0"):
        wrong.fit(TEXTS)


def test_scikit_learn_is_loaded_only_when_the_module_is_first_used():
    script = "import nutgraf, sys; assert 'sklearn' not in sys.modules; nutgraf.sklearn.Summarizer"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("kind", [Summarizer, KeywordExtractor])
def test_the_data_may_be_passed_as_x(kind):
    texts, answers = ["The pier."], [["pier"]]
    fitted = kind().fit(X=texts)
    assert list(fitted.transform(X=texts)) == list(kind().fit_transform(X=iter(texts)))
    assert fitted.score(X=texts, y=answers) > 0


def test_the_keyword_controls_are_parameters():
    extractor = KeywordExtractor(vocabulary=["pier", "ferry"], ignore=["ferry"])
    assert list(extractor.fit_transform(["The ferry left the pier at night."])) == ["pier"]


def test_an_option_that_fit_would_use_up_is_refused():
    with pytest.raises(nutgraf.UsageError, match="vocabulary is read more than once"):
        KeywordExtractor(vocabulary=iter(["ferry"])).fit(["The ferry is back."])
