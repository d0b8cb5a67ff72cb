import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nutgraf
from handmade import count_matrix, document, random_sentences, uneven_idf

ARTICLES = [
    "The night ferry to the islands returns in May. Islanders welcomed the ferry.",
    "社区食堂今天开业。食堂为老人提供午餐。",
    "Beekeepers harvest honey in August. The honey is stored in jars.",
    "Islanders cheered as the night ferry left for the islands. The ferry was full.",
    "老人在社区食堂吃午餐。食堂的价格很低。",
    "The honey harvest was poor, beekeepers say. Honey prices rose.",
]


def groups(sources, **options):
    return [cluster.documents for cluster in nutgraf.cluster(sources, **options)]


def test_topics_and_their_keywords():
    clusters = nutgraf.cluster(ARTICLES)
    assert [cluster.documents for cluster in clusters] == [[0, 3], [1, 4], [2, 5]]
    for cluster, word in zip(clusters, ["ferry", "食堂", "honey"], strict=True):
        keyword = next(keyword for keyword in cluster.keywords if word in keyword.text.lower())
        for number, start, end in keyword.spans:
            assert number in cluster.documents
            assert word in ARTICLES[number][start:end].lower()


def test_the_ends_of_the_threshold():
    assert groups(ARTICLES, threshold=0) == [list(range(6))]
    assert groups([*ARTICLES[:2], ARTICLES[3], ARTICLES[0]], threshold=1) == [[0, 3], [1], [2]]


def test_documents_without_words_stand_alone():
    assert groups([]) == []
    assert groups(["", ARTICLES[0], "It is.", ARTICLES[3]]) == [[0], [1, 3], [2]]


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.sampled_from([0.21, 0.43, 0.61]))
def test_single_pass_against_dense_centroids(seed, threshold):
    texts = random_sentences(seed, 30, longest=20)
    background, idf = uneven_idf(texts)
    counts = count_matrix(texts)
    vectors = (np.sign(counts) + np.log(np.maximum(counts, 1))) * idf
    expected = []
    for number, vector in enumerate(vectors):
        centroids = [vectors[group].mean(0) for group in expected]
        cosines = [c @ vector / np.linalg.norm(c) / np.linalg.norm(vector) for c in centroids]
        if max(cosines, default=0) >= threshold:
            expected[np.argmax(cosines)].append(number)
        else:
            expected.append([number])
    pipeline = nutgraf.Pipeline(clusterer="auto:keywords=0", background=background)
    found = pipeline.cluster([document([text]) for text in texts], threshold=threshold)
    assert [cluster.documents for cluster in found] == expected


def test_an_old_topic_is_found_among_many_that_share_a_word():
    texts = [f"news a{topic} b{topic} c{topic}" for topic in range(100)] * 2
    assert groups(texts) == [[topic, topic + 100] for topic in range(100)]


@pytest.fixture
def folder(tmp_path):
    for number, text in enumerate(ARTICLES):
        (tmp_path / f"{number}.txt").write_text(text, "utf-8")
    return "."


def test_the_command_gives_json(run, folder):
    found = list(map(json.loads, run("cluster", folder, "-n", 2, "--json").stdout.splitlines()))
    assert [each["files"] for each in found] == [[f"{n}.txt", f"{n + 3}.txt"] for n in range(3)]
    for each in found:
        assert each["keywords"]
        assert len(each["summary"]["sentences"]) == 2
        for sentence in each["summary"]["sentences"]:
            typed = ARTICLES[sentence["document"]][sentence["start"] : sentence["end"]]
            assert typed == sentence["text"]


def test_the_command_goes_on_past_a_bad_file(run, folder):
    done = run("cluster", "absent.txt", folder, "--ranker", "lead", "-n", 1)
    assert done.returncode == 1
    assert "  2.txt\n  5.txt\nBeekeepers harvest honey in August.\n" in done.stdout
    assert run("cluster", folder, "--threshold", 2).returncode == 2


def test_the_command_takes_the_keyword_controls(run, folder):
    done = run("cluster", folder, "--json", "--ignore", "honey", "--max-words", 1)
    keywords = json.loads(done.stdout.splitlines()[2])["keywords"]
    assert "beekeepers" in [each["text"].lower() for each in keywords]
    for each in keywords:
        assert each["text"].lower() != "honey"
        for number, start, end in each["spans"]:
            typed = ARTICLES[number][start:end]
            assert typed.lower()[:3] == each["text"].lower()[:3]
