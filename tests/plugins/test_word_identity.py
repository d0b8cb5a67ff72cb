"""No word or phrase is ever taken for another, whatever was read before."""

import pickle
import random
from difflib import get_close_matches

import numpy as np
import pytest

import nutgraf
from nutgraf import characters
from nutgraf.arrays import runs, span_hashes, span_keys
from samples import ENGLISH


def thue_morse(letters, doublings):
    return [letters[number.bit_count() % 2] for number in range(1 << doublings)]


def words_of(text):
    corpus = nutgraf.Pipeline().tokenize(text, language="en", format="text")
    return [corpus.spellings[form] for form in corpus.forms]


@pytest.mark.parametrize("doublings", [3, 4, 5, 11])
def test_a_patterned_word_does_not_come_back_as_an_earlier_one(doublings):
    for letters in ("ab", "ba"):
        word = "".join(thue_morse(letters, doublings))
        for repeats in 1, 100:  # only a longer text has its words packed into numbers
            assert words_of(f"The {word} came. " * repeats) == ["The", word, "came"] * repeats


def test_words_that_differ_in_one_character_stay_apart():
    def scan(text):
        codes = characters.to_codes(text)
        return nutgraf.Scan(codes, *runs(codes > ord(" ")))

    rng, lexicon = random.Random(0), nutgraf.Lexicon()
    # The last two agree in their low 16 bits.
    letters = "abé\u4e00\U00024e00"
    for _ in range(10):
        stems = ["a" * rng.randrange(20) for _ in range(3000)]
        words = [stem + "".join(rng.choices(letters, k=rng.randint(1, 5))) for stem in stems]
        document = nutgraf.Document.from_sentences([" ".join(words)])
        corpus = nutgraf.Corpus.build([document], scan=scan, lexicon=lexicon)
        assert [corpus.spellings[form] for form in corpus.forms] == words


def test_a_word_is_one_form_even_among_so_many_that_their_hashes_collide():
    def scan(text):
        codes = characters.to_codes(text)
        return nutgraf.Scan(rng.choice([text.split(), codes, codes]), *runs(codes > ord(" ")))

    rng, lexicon = random.Random(0), nutgraf.Lexicon()
    for _ in range(3):
        words = [f"w{rng.randrange(40_000)}" + "x" * rng.choice([0, 20]) for _ in range(50_000)]
        lines = [" ".join(words[at : at + 100]) for at in range(0, len(words), 100)]
        document = nutgraf.Document.from_sentences(lines)
        corpus = nutgraf.Corpus.build([document], scan=scan, lexicon=lexicon)
        assert list(corpus.spellings) == list(dict.fromkeys(words))


@pytest.mark.parametrize("values", [(0, 1), (0, 150_000), (7, 2**32 - 2)])
def test_spans_have_one_key_only_if_they_are_the_same(values):
    rng, pattern = random.Random(0), thue_morse(values, 12)
    spans = [(0, 2048), (2048, 2048)]
    spans += [(rng.randrange(4000), rng.randint(1, 70)) for _ in range(500)]
    keys = span_keys(np.array(pattern), *np.array(spans).T).tolist()
    starts, lengths = np.array(spans).T
    hashes = span_hashes(np.array(pattern), starts, starts + lengths).tolist()
    assert list(map(hashes.index, hashes)) == list(map(keys.index, keys))
    contents = [tuple(pattern[start : start + length]) for start, length in spans]
    assert list(map(keys.index, keys)) == list(map(contents.index, contents))


@pytest.mark.parametrize("likeness", [0.5, 0.75, 0.9])
def test_yake_drops_just_what_comparing_every_pair_would(likeness):
    def found(deduplication):
        extractor = f"yake:deduplication={deduplication}"
        return [k.text.lower() for k in nutgraf.keywords(text, count=999, extractor=extractor)]

    rng = random.Random(0)
    words = [word for word in ENGLISH.split() if word.isalpha() and word.islower()][:25]
    text = " ".join(rng.choice(words) + rng.choice(["", "", "x"]) for _ in range(300))
    expected = []
    for phrase in found(1):
        if not get_close_matches(phrase, expected, 1, likeness):
            expected.append(phrase)
    assert len(expected) < len(found(1))
    assert found(likeness) == expected


def test_a_column_describes_only_the_words_asked_for_and_each_once():
    described = []

    def lengths(words):
        described.extend(words)
        return list(map(len, words))

    corpus, column = nutgraf.Pipeline().tokenize("Two old ferries"), nutgraf.WordColumn(lengths)
    assert corpus.of_forms(column, np.array([2, 0, 2])).tolist() == [7, 3, 7]
    assert described == ["ferries", "Two"]
    assert corpus.of_forms(column).tolist() == [3, 3, 7]
    assert described == ["ferries", "Two", "old"]


@pytest.mark.parametrize("text", ["", "a\0\0", "\ud800é\U00024e00\U0010ffff"])
def test_any_text_comes_back_from_its_code_points(text):
    codes = characters.to_codes(text)
    assert codes.tolist() == list(map(ord, text)) and characters.to_text(codes) == text
    assert len(characters.kinds_of(codes)) == len(text)


def test_a_list_finds_its_terms_whatever_was_read_before_or_after():
    pipeline, listed = nutgraf.Pipeline(), nutgraf.WordList(["qoph", "ship", "zzyzx"])
    early = pipeline.tokenize("Ships pass qoph.")
    assert early.of_terms(listed).tolist() == [1, 3, 0]
    assert pipeline.tokenize("Xylyl zzyzx").of_terms(listed).tolist() == [3, 2]
    pipeline.tokenize(" ".join(map(str, range(150_001))))  # now every word is forgotten
    assert pipeline.tokenize("Zzyzx ships pass.").of_terms(listed).tolist() == [2, 1, 3]
    assert pickle.loads(pickle.dumps(early)).of_terms(listed).tolist() == [1, 3, 0]


def test_a_lexicon_remembers_its_words_but_not_without_end():
    stemmed = []

    def stem(words):
        stemmed.extend(words)
        return words

    def read(words):
        document = nutgraf.Document.from_sentences([" ".join(words)])
        nutgraf.Corpus.build([document], str.split, lexicon=lexicon)

    lexicon = nutgraf.Lexicon(stem=stem)
    read(["ferry"])
    read(["ferry", *map(str, range(150_000))])
    assert stemmed.count("ferry") == 1
    read(["ferry"])
    assert stemmed.count("ferry") == 2
