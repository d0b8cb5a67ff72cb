"""Every built-in plugin passes `check_plugin`."""

import io
import json

import pptx
import pytest

import nutgraf
from availability import require_model
from nutgraf.plugin.stages import GROUPS
from nutgraf.testing import check_plugin
from nutgraf_plugins.embeddings import ENGLISH_MODEL
from nutgraf_plugins.embeddings.cross_encoder import load_cross_encoder
from nutgraf_plugins.focusers.rerank import ENGLISH_CROSS_ENCODER
from plugins.readers.test_epub import book
from plugins.readers.test_pdf_and_docx import docx, paragraph, pdf, run
from plugins.readers.test_slides_and_odt import odt

TEXT = "The ferry is back. It sails at night."
MAIL = f"Subject: Ferry\n\n{TEXT}\n"
CELL = {"cell_type": "markdown", "source": [TEXT], "metadata": {}}


def deck():
    slides = pptx.Presentation()
    slides.slides.add_slide(slides.slide_layouts[1]).placeholders[1].text = TEXT
    slides.save(file := io.BytesIO())
    return file.getvalue()


SAMPLES = {
    "eml": [MAIL],
    "epub": [book()],
    "mbox": [f"From desk Mon Jan  1 09:00:00 2024\n{MAIL}"],
    "odt": [odt(f"<office:body><office:text><text:p>{TEXT}</text:p></office:text></office:body>")],
    "pptx": [deck()],
    "docx": [docx(paragraph(run(TEXT)))],
    "ipynb": [json.dumps({"cells": [CELL], "nbformat": 4, "metadata": {}})],
    "pdf": [pdf([(72, 700, 10, TEXT)])],
    "srt": [f"1\n00:00:01,000 --> 00:00:03,000\n{TEXT}\n"],
    "vtt": [f"WEBVTT\n\n00:01.000 --> 00:03.000\n{TEXT}\n"],
}
BUILT_IN = [
    (group, name)
    for group in GROUPS
    for name, entry in nutgraf.installed(group).items()
    if entry.dist.name == "nutgraf"
    # These two need a server or a model, and are checked in rewriters/.
    and name not in ("chat", "local")
]


@pytest.mark.parametrize(("group", "name"), BUILT_IN)
def test_a_built_in_keeps_the_contract(group, name):
    options = f":model={require_model(ENGLISH_MODEL)}" if name == "embedding" else ""
    if name == "rerank":
        options = f":model={require_model(ENGLISH_CROSS_ENCODER, load_cross_encoder)}"
    check_plugin(name + options, group=group, samples=SAMPLES.get(name, []))


def test_a_blend_keeps_the_contract():
    check_plugin(nutgraf.Blend({"lexrank": 2, "lead": 1}))
