"""Fits the default extractor's model on texts with keywords, or failing those, with summaries."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from nutgraf import Pipeline
from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto.examples import Example, examples_of
from nutgraf_plugins.extractors.auto.model import save_model
from nutgraf_plugins.extractors.auto.rules import RULES
from nutgraf_plugins.extractors.auto.signals import SIGNALS
from nutgraf_plugins.extractors.auto.word_training import fit_experience
from nutgraf_plugins.learning.examples import held_out
from nutgraf_plugins.learning.network import Network, folded
from nutgraf_plugins.learning.records import Record

_RULES = "tags"
_PENALTY = 5e-4
#: Learning rates, and the epochs at each. The slow ones settle the weights.
_SCHEDULE = (0.004, 11), (0.0005, 3)
#: The signals that the text alone gives.
_OF_THE_TEXT = """
    tags_before tags_after different_modifiers different_heads
    repeats relative_repeats once share_whole times_whole times_free share_in_longer
    share_of_first_word share_of_last_word extended repeats_of_parts
    kind_of_only_word kind_of_first_word kind_of_last_word ends_like_code
    one_word ends_on_acronym words characters stop_words share_capitalized share_all_capitalized
    ends_on_number ends_on_ascii ends_on_dotted share_nouns ends_on_name opens_on_adjective
    opens_on_verb share_verbs share_gerunds share_plural
    words_before share_opening share_alone share_in_path quoted
    first_place last_place in_first_sentence spread
    in_brackets before_brackets share_before_colon share_in_series
    in_title title_words times_in_headings whole_heading share_in_links whole_link share_in_code
    emphasized
    word_rarity first_word_rarity last_word_rarity word_weight word_place
    text_length text_is_chinese text_names text_adjectives text_has_headings text_repeats
""".split()
#: The signals that come from the word tables.
_OF_EXPERIENCE = ["wording", "times_seen", "times_chosen", "words_seen", "best_longer_phrase"]


def train_extractor(records: Sequence[Record], pipeline: Pipeline, output: Path) -> None:
    """One network sees only the text. The word tables learn where it errs. A second sees both."""
    examples = examples_of(records, pipeline, RULES[_RULES])
    of_text, of_experience = SIGNALS.named(_OF_THE_TEXT), SIGNALS.named(_OF_EXPERIENCE)
    inputs = [of_text(each.candidates, len(each.candidates)) for each in examples]
    first = _fit(examples, inputs, units=24, members=1)
    families: dict[str, list[tuple[Example, Floats]]] = {}
    for example, its_inputs in zip(examples, inputs, strict=True):
        expected = expit(first(its_inputs).clip(-8, 8))
        families.setdefault(example.family, []).append((example, expected))
    groups = list(families.values())
    for group, experience in zip(groups, held_out(groups, fit_experience), strict=True):
        for example, _ in group:
            example.candidates.learned = experience(example.candidates)
    inputs = [
        np.concatenate([its_inputs, of_experience(each.candidates, len(each.candidates))])
        for each, its_inputs in zip(examples, inputs, strict=True)
    ]
    second = _fit(examples, inputs, units=16, members=3)
    signals = SIGNALS.named([*_OF_THE_TEXT, *_OF_EXPERIENCE])
    save_model(output, _RULES, fit_experience(groups), signals, second)


def _fit(examples: Sequence[Example], inputs: list[Floats], units: int, members: int) -> Network:
    """A network for the log odds that a candidate is wanted."""
    used = [example.weights > 0 for example in examples]
    rows = np.concatenate([own.T[kept] for own, kept in zip(inputs, used, strict=True)])
    wanted = np.concatenate([each.wanted[each.weights > 0] for each in examples])
    weights = np.concatenate([each.weights[each.weights > 0] for each in examples])
    # A signal that barely varies here must not be blown up in a text where it does.
    mean, scale = rows.mean(axis=0, dtype=float), np.maximum(rows.std(axis=0, dtype=float), 0.05)
    rows = ((rows - mean) / scale).astype(np.float32)
    fitted = []
    for seed in range(members):
        batch_size = max(1, min(1024, len(rows) // 100))
        model = MLPClassifier(
            (units,),
            alpha=_PENALTY * batch_size,
            batch_size=batch_size,
            random_state=seed,
            warm_start=True,
        )
        for rate, epochs in _SCHEDULE:
            model.set_params(learning_rate_init=rate, max_iter=epochs, n_iter_no_change=100)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", ConvergenceWarning)
                model.fit(rows, wanted, sample_weight=weights / weights.mean())
        (hidden, output), (biases, offset) = model.coefs_, model.intercepts_
        fitted.append(Network(hidden.T, biases[:, None], output[:, 0], float(offset[0])))
    return folded(fitted, mean, scale)
