"""Version 1 of the model file held one scorer, and named neither its signals nor its rules."""

from typing import Any

_WORD_WEIGHTS = ["keeping_odds", "cue_words", "first_word"]
_TERM_SIGNALS = """
    frequency earliest_place rows_in_text spread first_use last_use rarity keeping_odds
""".split()
_SENTENCE_SIGNALS = """
    salience salience_per_token relative_salience relative_salience_per_token
    new_terms new_terms_taken_up relative_centrality commonness likeness_to_opening rare_terms
    repeated_phrases relative_repeated_phrases kept_words cue_words cue_words_before first_word
    numbers punctuation is_question is_quotation
    nearness_to_start sentences_before is_second share_still_to_come nearness_to_end
    opens_paragraph paragraph_length nearness_to_label length content_density
    usual_length usual_kept_words usual_commonness share_of_questions share_of_quotations
    is_chinese text_length
""".split()
_RULES = ["form_factors", "formula_factors", "topic_factors", "verdict_factors"]


def upgraded(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields of a version 1 file, as the current version would hold them."""
    scorer = {
        "words": {**fields["words"], "rows": _WORD_WEIGHTS},
        "terms": {**fields["terms"], "signals": _TERM_SIGNALS},
        "sentences": {**fields["sentences"], "signals": _SENTENCE_SIGNALS},
        "rules": _RULES,
    }
    return {"scorers": {"references": scorer}}
