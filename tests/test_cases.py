"""The faults that people report of summarizers, one case each."""

import json
from pathlib import Path

import pytest

import nutgraf

FOLDER = Path(__file__).parent
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_case(case):
    source = FOLDER / case["file"] if "file" in case else case["text"]
    result = getattr(nutgraf, case["call"])(source, format=case["format"], **case["options"])
    texts = [item.text for item in getattr(result, "sentences", result)]
    expect = case["expect"]
    assert texts == expect.get("equals", texts)
    assert len(texts) == expect.get("count", len(texts))
    for wanted in expect.get("contains", []):
        assert wanted in texts if case["call"] == "keywords" else wanted in " ".join(texts)
    for unwanted in expect.get("excludes", []):
        assert unwanted not in " ".join(texts)
    if expect.get("distinct"):
        assert len({text.casefold() for text in texts}) == len(texts)
