"""The default ranker's scores, pinned: a signal or a rule cannot change its meaning unnoticed.

The scores of a stored model must never change. After `training/train`, run this file as a
script to pin those of the new shipped model.
"""

import gzip
import json
import random
from pathlib import Path

import numpy as np
import pytest

import nutgraf
from nutgraf import NutgrafError
from nutgraf_plugins.rankers.auto.model import SHIPPED_MODEL

STORED = Path(__file__).parents[1] / "stored"
PINNED = Path(__file__).with_name("ranker_scores.json")
RANKERS = {"shipped": "auto", "version 1": f"auto:model={STORED}/ranker-1-as-shipped.json.gz"}

NOTES = """# Tide gauge

Tide gauge is a small service that records the **water level** in the harbour every 6 minutes.
It warns the pilots when the channel is too shallow for a ship.

## Why it failed

Why did the gauge stop on Monday? The root cause was a flat battery in the [north sensor](n.md).
However, the service went on showing the old water level. "We saw no warning at all."

## Next steps

We decided to make these changes:

- Fit a second battery to each sensor
- Show the age of the water level, in `minutes`

Thanks to the pilots for their patience.
"""
NOTES_IN_CHINESE = """# 潮位计

潮位计是一个记录港口水位的服务，每6分钟记录一次。航道太浅时，它会提醒引航员。

## 故障原因

周一为什么停了？根本原因是北侧传感器的电池耗尽。因此，服务一直显示旧的水位。

## 后续

我们决定为每个传感器加装第二块电池。感谢引航员的耐心。
"""


def book():
    rng = random.Random(0)
    nouns = "whale ship sea captain rope mast storm island boat sailor harbour lamp".split()
    return "\n\n".join(
        "The {} saw the {} near the {}.".format(*rng.choices(nouns, range(12, 0, -1), k=3))
        for _ in range(1600)
    )


SOURCES = {
    "notes": NOTES,
    "notes in Chinese": NOTES_IN_CHINESE,
    "two documents": [NOTES, "The pilots asked for a new gauge. It should show the water level."],
    "book": book(),
}


def scores(ranker, source):
    found = nutgraf.Pipeline(ranker=RANKERS[ranker]).analyze(SOURCES[source], format="markdown")
    return found.scores[:: 1 + len(found.scores) // 20]


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("ranker", RANKERS)
def test_scores_are_as_pinned(ranker, source):
    pinned = json.loads(PINNED.read_text())[f"{ranker}: {source}"]
    np.testing.assert_allclose(scores(ranker, source), pinned, rtol=1e-3)


def test_a_model_that_names_an_unknown_signal_is_refused(tmp_path):
    fields = json.loads(gzip.decompress(SHIPPED_MODEL.read_bytes()))
    fields["scorers"]["points"]["sentences"]["signals"][0] = "rhyme"
    (tmp_path / "model").write_bytes(gzip.compress(json.dumps(fields).encode()))
    with pytest.raises(NutgrafError, match="needs the signal 'rhyme'"):
        nutgraf.summarize(NOTES, ranker=f"auto:model={tmp_path / 'model'}")


if __name__ == "__main__":
    pins = json.loads(PINNED.read_text())
    for source in SOURCES:
        pins[f"shipped: {source}"] = [float(f"{score:.5g}") for score in scores("shipped", source)]
    lines = [f"  {json.dumps(name)}: {json.dumps(values)}" for name, values in pins.items()]
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
