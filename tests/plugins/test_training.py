"""`nutgraf train` and `nutgraf evaluate`, on records in which the right answer is planted."""

import gzip
import json
import random
import re

import pytest

import nutgraf
from nutgraf import NutgrafError
from samples import ENGLISH, ROOT

NOUNS = (
    "harbour bridge garden school market tower canal museum library bakery station orchard".split()
)


def record(number):
    """The reference is the sentence that starts with "Verdicts"; the keyword, its last noun."""
    rng = random.Random(number)
    nouns = rng.sample(NOUNS, 12)
    lines = [
        f"Visitors walked from the {a} to the {b}."
        for a, b in zip(nouns[::2], nouns[1::2], strict=True)
    ]
    place = rng.randrange(1, 6)
    lines[place] = (
        f"Verdicts went against the {nouns[2 * place]} and for our {nouns[2 * place + 1]}."
    )
    labels = {"references": [lines[place]], "keywords": [nouns[2 * place + 1]]}
    return {"id": str(number), "text": " ".join(lines), **labels}


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "data.jsonl.gz"
    path.write_bytes(gzip.compress("\n".join(json.dumps(record(n)) for n in range(60)).encode()))
    return path


def rows(done):
    assert done.returncode == 0, done.stderr
    return {row["pipeline"]: row for row in map(json.loads, done.stdout.splitlines())}


@pytest.mark.parametrize(("stage", "rival"), [("ranker", "lead"), ("extractor", "tfidf")])
def test_a_trained_model_learns_the_users_labels(run, data, tmp_path, stage, rival):
    for name in ("mine", "again"):
        assert (
            run("train", data, "--part", "train", f"--{stage}", "auto", "-o", name).returncode == 0
        )
    assert (tmp_path / "mine").read_bytes() == (tmp_path / "again").read_bytes()
    choices = f"--{stage}", "auto:model=mine", f"--{stage}", rival
    found = rows(run("evaluate", data, "--part", "test", "-n", 1, "--count", 1, "--json", *choices))
    assert found[f"{stage}=auto:model=mine"]["score"] > 0.9
    assert found[f"{stage}={rival}"]["score"] < 0.5


def marked_record(number):
    """The point is the list item that starts with "Beware"."""
    rng = random.Random(number)
    items = [f"Mind the {noun} today." for noun in rng.sample(NOUNS, 6)]
    place = rng.randrange(6)
    items[place] = point = items[place].replace("Mind", "Beware")
    text = "# Notes\n\n" + "".join(f"- {item}\n" for item in items)
    span = [text.index(point), text.index(point) + len(point)]
    return {"id": str(number), "text": text, "format": "markdown", "points": [[span]]}


@pytest.mark.parametrize("with_references", [False, True])
def test_a_ranker_learns_from_points_and_tells_its_kinds_of_text_apart(
    run, data, tmp_path, with_references
):
    (tmp_path / "p.jsonl").write_text("\n".join(json.dumps(marked_record(n)) for n in range(40)))
    files = ["p.jsonl", data] if with_references else ["p.jsonl"]
    assert run("train", *files, "--part", "train", "-o", "mine").returncode == 0
    choice = "--ranker", "auto:model=mine"
    done = run("evaluate", *files, "--part", "test", "-n", 1, "--json", *choice)
    found = {row["labels"]: row["score"] for row in map(json.loads, done.stdout.splitlines())}
    assert found["points"] > 0.9
    assert not with_references or found["references"] > 0.9


def memo(number):
    """As `marked_record`, but with another title, and here the point is the last item."""
    last = "Mind the gap today."
    text = marked_record(number)["text"].replace("Notes", "Memorandum") + f"- {last}"
    span = [len(text) - len(last), len(text)]
    return {"id": f"m{number}", "text": text, "format": "markdown", "points": [[span]]}


def test_a_genre_gets_a_scorer_of_its_own_and_leaves_the_others_as_they_were(tmp_path):
    notes = [marked_record(n) for n in range(20)]
    memos = [memo(n) | {"genre": "memo"} for n in range(80)]
    alone, both = (
        nutgraf.Pipeline(ranker=f"auto:model={nutgraf.Pipeline().train('ranker', records, path)}")
        for records, path in [(notes, tmp_path / "alone"), (notes + memos, tmp_path / "both")]
    )
    note, other = marked_record(1000)["text"], memo(1000)["text"]
    assert both.summarize(other, sentences=1, format="markdown").text == "Mind the gap today."
    assert alone.summarize(other, sentences=1, format="markdown").text.startswith("Beware")
    assert both.summarize(note, format="markdown") == alone.summarize(note, format="markdown")


def test_records_with_the_same_text_are_readings_that_all_count(tmp_path):
    first = [memo(n) for n in range(30)]
    items = [re.search("(?<=- ).*", each["text"]).span() for each in first]
    second = [each | {"points": [[item]]} for each, item in zip(first, items, strict=True)]
    model = nutgraf.Pipeline().train("ranker", first + second, tmp_path / "model")
    options = {"ranker": f"auto:model={model}", "format": "markdown", "sentences": 2}
    summary = nutgraf.summarize(memo(1000)["text"], selector="top", **options)
    assert [sentence.index for sentence in summary] == [0, 6]


def test_evaluate_gives_the_mean_of_rouge_1_and_2_with_an_interval(run, tmp_path):
    records = [
        {
            "text": "Cats chase red mice. Dogs bark.",
            "references": ["Birds sing.", "Cats chase blue mice."],
        },
        {"documents": ["猫吃鱼。", "狗叫。"], "references": ["猫吃鱼"]},
    ]
    (tmp_path / "d.jsonl").write_text("\n".join(map(json.dumps, records)))
    row = rows(run("evaluate", "d.jsonl", "-n", 1, "--ranker", "lead", "--json"))["ranker=lead"]
    first = (3 / 4 + 1 / 3) / 2
    assert (row["low"], row["score"], row["high"]) == pytest.approx((first, (first + 1) / 2, 1))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "line 1: not valid JSON"),
        ('{"text": "A.", "points": [[[0, 9]]]}', "spans of"),
        ('{"text": "A.", "accepted": ["A"]}', "list of spellings"),
        ('{"text": "A."}', '"references" or "keywords"'),
        ('{"text": "A.", "references": "B."}', "list of strings"),
        ('{"text": "A.", "points": [[[0, 2]]], "genre": "references"}', "cannot be called"),
        ('{"text": "A.", "keywords": ["A"], "format": "md5"}', "line 1: unknown reader"),
        ('{"text": "A.", "keywords": ["A"], "format": "docx"}', "line 1: reader 'docx'"),
        ('{"text": "A.", "keywords": ["A"], "title": 5}', 'line 1: "title" must be'),
        ("", "no records"),
        (json.dumps(record(1)), "at least 4"),
    ],
)
def test_bad_data_is_named(run, tmp_path, content, message):
    (tmp_path / "d.jsonl").write_text(content)
    done = run("train", "d.jsonl", "-o", "model")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert message in done.stderr
    assert not (tmp_path / "model").exists()


def test_a_ranker_that_cannot_learn_says_so(run, data):
    assert "'lead' cannot be trained" in run("train", data, "--ranker", "lead", "-o", "m").stderr


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x80\x04pickle", "damaged"),
        (gzip.compress(b"[]"), "damaged"),
        (gzip.compress(b'{"format": "nutgraf-ranker", "version": 1}'), "damaged"),
        (gzip.compress(b'{"format": "nutgraf-ranker", "version": 1}')[:-9], "damaged"),
        (gzip.compress(b'{"format": "nutgraf-ranker", "version": 99}'), "newer"),
        (gzip.compress(b'{"format": "nutgraf-background", "version": 1}'), "nutgraf-background"),
    ],
)
def test_a_bad_model_file_is_named(tmp_path, content, message):
    (tmp_path / "model").write_bytes(content)
    with pytest.raises(NutgrafError, match=message):
        nutgraf.summarize(ENGLISH, ranker=f"auto:model={tmp_path / 'model'}")


def test_files_of_every_released_format_still_work():
    """Never rewrite these files: add one for each new version."""
    stored, example = ROOT / "tests" / "stored", record(1000)
    ranker, extractor = (
        f"auto:model={stored}/{kind}-1.json.gz" for kind in ("ranker", "extractor")
    )
    assert [nutgraf.summarize(example["text"], sentences=1, ranker=ranker).text] == example[
        "references"
    ]
    assert [
        k.text for k in nutgraf.keywords(example["text"], count=1, extractor=extractor)
    ] == example["keywords"]
    background = nutgraf.Background.load(stored / "background-1.json.gz")
    assert background.documents == 3
    assert background.document_counts(["ferri", "食堂", "volcano"]).tolist() == [2, 1, 0]


def test_a_model_never_replaces_data(run, data, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps(record(1)))
    before = data.read_bytes(), (tmp_path / "a.jsonl").read_bytes()
    assert run("train", "-o", "a.jsonl", data).returncode == 1
    assert run("train", "-o", data, data).returncode == 2
    assert (data.read_bytes(), (tmp_path / "a.jsonl").read_bytes()) == before


def test_evaluate_measures_points_and_accepted_tags_in_the_records_format(run, tmp_path):
    sentences = "Owls hunt mice.", "Owls sleep by day.", "Mice eat grain.", "Grain ripens."
    text = "```\nnot prose.\n```\n\n" + " ".join(sentences)
    hunt, sleep, _, ripen = ([text.index(each), text.index(each) + len(each)] for each in sentences)
    labelled = {"text": text, "format": "markdown", "points": [[ripen, hunt], [ripen]]}
    labelled |= {"fine": [sleep], "accepted": [["owl", "OWLS"], ["grain"], ["prose"]]}
    (tmp_path / "d.jsonl").write_text(json.dumps(labelled))
    choices = "--ranker", "lead", "--extractor", "tfidf"
    found = rows(run("evaluate", "d.jsonl", "-n", 3, "--count", 20, "--json", *choices))
    points = [found["ranker=lead"][key] for key in ("score", "first", "waste")]
    assert points == pytest.approx([1 / 2, 1, 1 / 3])
    assert found["extractor=tfidf"]["score"] == 2 / 20


def test_the_documents_of_one_repository_share_a_part(run, tmp_path):
    records = [record(n) | {"source": f"town/notes{n % 6}: {n}.md"} for n in range(42)]
    (tmp_path / "d.jsonl").write_text("\n".join(map(json.dumps, records)))
    found = rows(run("evaluate", "d.jsonl", "--part", "test", "--ranker", "lead", "--json"))
    assert found["ranker=lead"]["records"] in (7, 14, 21)


def test_a_ranker_of_version_2_still_works():
    ranker = f"auto:model={ROOT}/tests/stored/ranker-2.json.gz"
    notes, story = marked_record(1000), record(1000)
    found = nutgraf.summarize(notes["text"], sentences=1, ranker=ranker, format="markdown")
    assert found.text.startswith("Beware")
    assert [nutgraf.summarize(story["text"], sentences=1, ranker=ranker).text] == story[
        "references"
    ]


def test_a_field_that_is_null_is_absent(run, data, tmp_path):
    nulls = dict.fromkeys(["documents", "points", "query", "format", "title", "source"])
    (tmp_path / "d.jsonl").write_text("\n".join(json.dumps(nulls | record(n)) for n in range(60)))
    clean, exported = (rows(run("evaluate", name, "--json")) for name in (data, "d.jsonl"))
    assert exported["default"] == clean["default"] | {"data": "d.jsonl"}


@pytest.mark.parametrize("mistake", [["gone.jsonl"], ["--extractor", "nope"]])
def test_evaluate_finds_a_mistake_before_it_scores_anything(run, data, mistake):
    done = run("evaluate", data, *mistake)
    assert done.returncode and not done.stdout


def test_evaluate_scores_the_keywords_that_the_user_would_get(run, tmp_path):
    (tmp_path / "d.jsonl").write_text(json.dumps({"text": ENGLISH, "keywords": ["cabins"]}))
    (tmp_path / "nutgraf.toml").write_text('vocabulary = ["cabins"]')
    assert rows(run("evaluate", "d.jsonl", "--json"))["default"]["score"] == 1
    assert rows(run("evaluate", "d.jsonl", "--json", "--ignore", "cabin"))["default"]["score"] == 0


def test_files_count_equally_whatever_their_names(run, tmp_path):
    for model, names in ("one", ["a.en.jsonl", "a.zh.jsonl"]), ("two", ["a.jsonl", "b.jsonl"]):
        for name, numbers in zip(names, [range(4), range(4, 20)], strict=True):
            (tmp_path / name).write_text("\n".join(json.dumps(record(n)) for n in numbers))
        run("train", *names, "--extractor", "auto", "-o", model)
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
