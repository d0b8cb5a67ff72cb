from nutgraf_glossary import Glossary, GlossaryBoost

import nutgraf
from nutgraf.testing import check_plugin


def test_it_keeps_the_contract():
    check_plugin(Glossary(terms=("library", "读者")))
    check_plugin(GlossaryBoost(terms=("library", "读者")))


def test_it_prefers_the_terms():
    text = "The ferry is back. A cabin costs extra."
    summary = nutgraf.summarize(text, sentences=1, ranker="glossary:terms=cabins")
    assert summary.text == "A cabin costs extra."
