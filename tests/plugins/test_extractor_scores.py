"""The extractor's scores, pinned: a signal, a word class or a stem that changes shows here."""

import gzip
import json

import pytest

import nutgraf
from nutgraf_plugins.extractors.auto.model import SHIPPED_MODEL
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
# It has a little of everything that a signal looks at.
GUIDE = """# Caching with Redis 7

The **connection pool** keeps sockets open (see [Redis Sentinel](https://example.org) or
`pool.size`). A "cold cache" is slow, so the connection pool warms the cache.
Scaling needs more memory.

## Eviction

Redis 7 evicts old keys from the cache. Eviction is logged under logs/redis by the Office of Data.
"""
#: What the shipped model gives. Write these anew only when it has been fitted anew.
SHIPPED_SCORES = {
    ENGLISH_FILE: {
        "night ferry": 0.6751,
        "battery ship": 0.5699,
        "Fares": 0.5298,
        "councillors": 0.4748,
        "Harwick": 0.4685,
        "Outer Isles": 0.3554,
    },
    CHINESE_FILE: {
        "社区食堂": 0.7307,
        "老城区": 0.4898,
        "志愿者": 0.4885,
        "老人": 0.4754,
        "收入补贴": 0.2753,
        "午餐": 0.2673,
    },
    GUIDE: {
        "Redis": 0.8109,
        "cache": 0.7721,
        "Eviction": 0.7696,
        "connection pool": 0.7228,
        "sockets": 0.5701,
        "Scaling": 0.3804,
        "cold cache": 0.3719,
        "Redis 7": 0.3691,
        "Office of Data": 0.3644,
        "memory": 0.3209,
        "Redis Sentinel": 0.3,
        "old keys": 0.2504,
    },
}


def scores(source, extractor):
    return {k.text: k.score for k in nutgraf.keywords(source, count=6, extractor=extractor)}


@pytest.mark.parametrize("source", FIRST_SCORES, ids=["en", "zh"])
def test_a_file_of_version_1_gives_the_scores_that_it_gave(source):
    found = scores(source, f"auto:model={FIRST_MODEL}")
    assert found == pytest.approx(FIRST_SCORES[source], rel=1e-3)


@pytest.mark.parametrize("source", SHIPPED_SCORES, ids=["en", "zh", "markup"])
def test_the_shipped_models_scores(source):
    expected = SHIPPED_SCORES[source]
    options = {"format": "markdown"} if source is GUIDE else {}
    found = nutgraf.keywords(source, count=len(expected), **options)
    assert {k.text: k.score for k in found} == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    "damage", [{"keys": []}, {"weights": [[1]]}, {"words_seen": [-1]}, {"terms": None}]
)
def test_a_damaged_word_table_is_refused(tmp_path, damage):
    fields = json.loads(gzip.decompress(SHIPPED_MODEL.read_bytes()))
    fields["experience"].update(damage)
    (tmp_path / "model").write_bytes(gzip.compress(json.dumps(fields).encode(), 1))
    with pytest.raises(nutgraf.NutgrafError, match="damaged"):
        scores(ENGLISH_FILE, f"auto:model={tmp_path / 'model'}")


def test_a_model_that_names_an_unknown_signal_is_refused(tmp_path):
    fields = json.loads(gzip.decompress(SHIPPED_MODEL.read_bytes()))
    fields["judge"]["signals"][0] = "rhyme"
    (tmp_path / "model").write_bytes(gzip.compress(json.dumps(fields).encode()))
    with pytest.raises(nutgraf.NutgrafError, match="needs the signal 'rhyme'"):
        scores(ENGLISH_FILE, f"auto:model={tmp_path / 'model'}")
