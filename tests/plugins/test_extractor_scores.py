"""The extractor's scores, pinned: a signal, a word class or a stem that changes shows here."""

import gzip
import json

import pytest

import nutgraf
from samples import CHINESE_FILE, ENGLISH_FILE, ROOT

FIRST_MODEL = ROOT / "tests/stored/extractor-1-shipped.json.gz"
#: What the release that shipped that file gave. Never change these.
FIRST_SCORES = {
    ENGLISH_FILE: {
        "night ferry": 0.80999,
        "battery ship": 0.67989,
        "piers": 0.46048,
        "fare": 0.41047,
        "councillors": 0.38039,
        "islanders": 0.34043,
    },
    CHINESE_FILE: {
        "社区食堂": 0.57938,
        "老城区": 0.30095,
        "老人": 0.18935,
        "食堂": 0.086374,
        "午餐": 0.073637,
        "行动不便": 0.071057,
    },
}


def scores(source, extractor):
    return {k.text: k.score for k in nutgraf.keywords(source, count=6, extractor=extractor)}


@pytest.mark.parametrize("source", FIRST_SCORES, ids=["en", "zh"])
def test_a_file_of_version_1_gives_the_scores_that_it_gave(source):
    found = scores(source, f"auto:model={FIRST_MODEL}")
    assert found == pytest.approx(FIRST_SCORES[source], rel=1e-3)


def test_a_model_that_names_an_unknown_signal_is_refused(tmp_path):
    fields = json.loads(gzip.decompress(FIRST_MODEL.read_bytes()))
    fields.update(version=2, signals=["repeats", "rhyme"])
    (tmp_path / "model").write_bytes(gzip.compress(json.dumps(fields).encode()))
    with pytest.raises(nutgraf.NutgrafError, match="needs the signal 'rhyme'"):
        scores(ENGLISH_FILE, f"auto:model={tmp_path / 'model'}")
