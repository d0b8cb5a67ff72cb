import csv
import io
import json
import math

import numpy as np
import pytest
from pytest import approx

import nutgraf
from nutgraf import Measures
from samples import CHINESE_FILE, ENGLISH_FILE


@pytest.mark.parametrize("text", ["Ships sail. The ship.", "食堂开业。的食堂。"])
def test_counts_and_entropy(text):
    found = nutgraf.measure(text)
    assert (found.length, found.sentences, found.vocabulary) == (4, 2, 3)
    assert found.entropy == approx(1.5 * math.log(2))
    assert found.corrected_entropy > found.entropy


def test_texts_without_variety():
    assert nutgraf.measure("") == Measures(0, 0, 0, 0, 0)
    assert nutgraf.measure("Ship") == Measures(1, 1, 1, 0, 0)
    assert nutgraf.measure("ship ship ship") == Measures(3, 1, 1, 0, 0)


@pytest.mark.parametrize("counts", [[1, 1, 1], [1, 1, 1, 2, 2, 5, 9], [1] * 30 + [2] * 9 + [40]])
def test_the_correction_is_chao_wang_and_josts(counts):
    n, f1, f2 = sum(counts), counts.count(1), counts.count(2)
    a = 2 * f2 / ((n - 1) * f1 + 2 * f2) if f2 else 2 / ((n - 1) * (f1 - 1) + 2)
    seen = sum(x / n * sum(1 / k for k in range(x, n)) for x in counts)
    unseen = (
        f1 / n * (1 - a) ** (1 - n) * (-math.log(a) - sum((1 - a) ** r / r for r in range(1, n)))
    )
    text = " ".join(f"w{word}" for word, count in enumerate(counts) for _ in range(count))
    assert nutgraf.measure(text).corrected_entropy == approx(seen + unseen, abs=0.02)


def test_the_corrected_entropy_depends_less_on_length():
    chances = 1 / np.arange(1, 3001)
    words = np.random.default_rng(0).choice(3000, 30_000, p=chances / chances.sum())
    short, long = (
        nutgraf.measure(" ".join(f"w{n}" for n in words[:size])) for size in (1000, None)
    )
    gap = abs(long.corrected_entropy - short.corrected_entropy)
    assert gap < (long.entropy - short.entropy) / 3


def test_the_command_goes_on_past_a_bad_file(run):
    done = run("measure", ENGLISH_FILE, "absent.txt", CHINESE_FILE, "--json")
    assert done.returncode == 1
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"file": str(path), **nutgraf.measure(path).to_dict()}
        for path in (ENGLISH_FILE, CHINESE_FILE)
    ]


def test_the_table(run):
    header, row = map(str.split, run("measure", stdin="Ships sail.").stdout.splitlines())
    assert dict(zip(header, row, strict=True)).items() >= {("entropy", "0.693"), ("length", "2")}


def test_a_files_name_stays_text_in_a_spreadsheet(run, tmp_path):
    formulas, others = [" =1+1", "+1", "-1", "=1+1", "@SUM(1)", "＝1"], ['a,"b";=1', "a\n=1"]
    for name in formulas + others:
        (tmp_path / name).write_text("Ships sail.")
    table = run("measure", ".", "--format", "text", "--csv").stdout
    rows = list(csv.DictReader(io.StringIO(table)))
    # A spreadsheet that splits at semicolons would start a cell inside the other two.
    guarded = {*(f"'{name}" for name in formulas), *(name.replace("=", "'=") for name in others)}
    assert {row["file"] for row in rows} == guarded
    assert {row["length"] for row in rows} == {"2"}
