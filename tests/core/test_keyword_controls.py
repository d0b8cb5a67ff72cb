"""`ignore`, `vocabulary`, `max_words` and `parts_of_speech`, with every extractor."""

import random
import re
from collections import Counter
from itertools import pairwise

import pytest

import nutgraf
from nutgraf import Keyword, NutgrafError, UsageError
from samples import CHINESE, ENGLISH, ENGLISH_FILE


class Unaware:
    """The commonest long words and pairs of them. It has never heard of the controls."""

    @nutgraf.hookimpl
    def extract_keywords(self, corpus, count):
        counts = Counter()
        for text in corpus.texts:
            for run in re.findall(r"(?<!')\b[a-z]{4,}(?: [a-z]{4,})*\b", text.lower()):
                words = run.split()
                counts.update([*map(" ".join, pairwise(words)), *words])
        return [Keyword(text, score) for text, score in counts.most_common(count)]


@pytest.fixture(params=["auto", "textrank", "tfidf", "positionrank", "rake", "yake", Unaware])
def found(request):
    def texts(source=ENGLISH, **options):
        keywords = nutgraf.keywords(source, extractor=request.param, **options)
        assert all(keyword.spans for keyword in keywords)
        assert all(a.score >= b.score - 1e-9 for a, b in pairwise(keywords))
        return [keyword.text for keyword in keywords]

    return texts


def test_nothing_holds_an_ignored_word_and_the_count_is_filled(found):
    assert re.search("ferr|ship", " ".join(found(count=30)))
    texts = found(ignore=["FERRIES", "ship"], count=12)
    assert len(texts) == 12
    assert not re.search(r"ferr|\bships?\b", " ".join(texts).lower())


def test_an_ignored_phrase_leaves_its_words(found):
    texts = [text.lower() for text in found(ignore="night ferry", count=200)]
    assert not any("night ferry" in text for text in texts)
    assert any("ferry" in text for text in texts)


def test_an_ignored_list_of_stop_words_spares_names_and_acronyms():
    text = "The Bank of England lends to the WHO. The WHO trusts the Bank of England. We use Go."
    texts = {k.text for k in nutgraf.keywords(text, ignore=["of", "who", "go"])}
    assert {"Bank of England", "WHO"} <= texts
    assert "Go" not in texts
    assert "WHO" not in {k.text for k in nutgraf.keywords(text, ignore=["WHO"])}


@pytest.mark.parametrize("extractor", ["auto", "tfidf"])
def test_an_ignored_character_bars_only_itself_as_a_word(extractor):
    text = "上海的机器人很多。机器人在上海养猫，猫喜欢机器人。"
    found = nutgraf.keywords(text, ignore=["人", "上", "猫"], extractor=extractor, count=30)
    assert {"机器人", "上海"} <= {k.text for k in found}
    assert "猫" not in {k.text for k in found}


def test_a_vocabulary_gives_its_entries_that_occur_in_its_own_spelling(found):
    vocabulary = ["volcano", "Night-Ferry", "battery ships", "cabin", "the council"]
    assert set(found(vocabulary=vocabulary)) == set(vocabulary[1:])
    assert len(found(vocabulary=vocabulary, count=2)) == 2
    assert set(found(vocabulary=vocabulary, ignore=["ferry"])) == set(vocabulary[2:])
    assert found(vocabulary=["volcano"]) == found(vocabulary=[]) == []


@pytest.mark.parametrize("most", [1, 2])
def test_max_words(found, most):
    texts = found(max_words=most)
    assert len(texts) == 10
    assert max(len(text.split()) for text in texts) == most
    assert most > 1 or "ferry" in texts


def test_parts_of_speech(found):
    text = "We saw that Morag painted the wooden boats. Later, Morag quickly painted a wooden pier."
    assert [each.lower() for each in found(text, parts_of_speech=["name"])] == ["morag"]
    assert found(text, parts_of_speech=["adjective"]) == ["wooden"]
    assert "painted" in found(text, parts_of_speech=["verb"])
    assert {each.lower() for each in found(text, parts_of_speech=["noun"])} == {
        *("morag", "boats", "pier")
    }


@pytest.mark.parametrize("extractor", ["auto", "tfidf", "textrank"])
def test_chinese(extractor):
    def found(source=CHINESE, **options):
        return [k.text for k in nutgraf.keywords(source, extractor=extractor, **options)]

    assert "食堂" not in "".join(found(ignore=["食堂"]))
    assert set(found(vocabulary=["社区食堂", "老人", "火山"])) == {"社区食堂", "老人"}
    assert "食堂" in found(max_words=1)
    assert set(found("王明从北京飞到上海，参观了博物馆。", parts_of_speech=["ns"])) == {
        "北京",
        "上海",
    }


def test_common_chinese_words_are_no_names():
    text = "杭州的连接中断了。王建国重启了路由器，连接恢复。"
    assert {k.text for k in nutgraf.keywords(text, parts_of_speech=["name"])} == {"杭州", "王建国"}


def test_a_chinese_term_is_a_noun_and_a_verb_with_its_object_is_not():
    def found(part):
        text = "工程师负责渲染。渲染很慢，工程师决定改模，改模以后再试。"
        return {k.text for k in nutgraf.keywords(text, parts_of_speech=[part], count=30)}

    assert "渲染" in found("noun")
    assert "改模" in found("verb") - found("noun")


def test_the_tags_of_a_jieba_dictionary_take_effect(tmp_path):
    def found(entries, **options):
        (tmp_path / "words.txt").write_text(entries, "utf-8")
        text = "药房卖出很多安心宁。医生说安心宁能止痛。病人每天服用安心宁。"
        tokenizer = f"jieba:dictionary={tmp_path / 'words.txt'}"
        return [k.text for k in nutgraf.keywords(text, tokenizer=tokenizer, **options)]

    assert found("安心宁 99 nz")[0] == "安心宁"
    assert "安心宁" not in found("安心宁 99 c")
    assert found("安心宁 drug\r\n药房 9 nt", parts_of_speech=["drug"]) == ["安心宁"]
    assert found("安心宁 drug\r\n药房 9 nt", parts_of_speech=["nt"]) == ["药房"]


def test_an_extractor_that_names_what_the_text_lacks_and_never_runs_dry():
    class Inventive:
        @nutgraf.hookimpl
        def extract_keywords(self, count):
            return [Keyword(f"sea travel {number}", -number) for number in range(count)]

    assert len(nutgraf.keywords(ENGLISH, extractor=Inventive, ignore=["ferry"])) == 10
    assert nutgraf.keywords(ENGLISH, extractor=Inventive, ignore=["Travel"]) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_words": 0}, "max_words must be a whole number above 0"),
        ({"ignore": [3]}, "ignore must be a list of strings"),
        ({"ignore": 3}, "ignore must be a list of strings"),
        ({"vocabulary": "tags.txt"}, "or a Path"),
        ({"parts_of_speech": ["nouns"]}, "unknown part of speech 'nouns'; use noun"),
    ],
)
@pytest.mark.parametrize("text", [ENGLISH, ""], ids=["text", "empty"])
def test_a_wrong_control_is_named(text, options, message):
    with pytest.raises(UsageError, match=message):
        nutgraf.keywords(text, **options)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_vocabulary_file(tmp_path, encoding):
    path = tmp_path / "tags.txt"
    with pytest.raises(NutgrafError, match=r"tags\.txt"):
        nutgraf.keywords(ENGLISH, vocabulary=path)
    path.write_bytes("night ferry \r\n\r\nvolcano\r\n".encode(encoding))
    assert [k.text for k in nutgraf.keywords(ENGLISH, vocabulary=path)] == ["night ferry"]


def test_the_shell_and_the_project_file(run, tmp_path):
    def lines(*arguments):
        return set(run("keywords", ENGLISH_FILE, *arguments).stdout.splitlines())

    (tmp_path / "tags.txt").write_text("night ferry\nbattery ship\ncabins\nferry\n")
    tags = "--vocabulary", "tags.txt"
    assert lines(*tags, "--ignore", "ship", "--ignore", "cabin") == {"night ferry", "ferry"}
    assert lines(*tags, "--max-words", 1) == {"cabins", "ferry"}
    assert lines(*tags, "--parts-of-speech", "verb,adverb") == set()
    (tmp_path / "nutgraf.toml").write_text('vocabulary = ["cabins", "ferry"]\nignore = ["ferry"]')
    assert lines() == {"cabins"}
    assert run("keywords", ENGLISH_FILE, "--parts-of-speech", "nouns").returncode == 2


@pytest.mark.parametrize(
    "options",
    [
        {"ignore": ["ferry", "食堂"]},
        {"max_words": 1},
        {"parts_of_speech": ["verb", "name"]},
        {"vocabulary": ["Night-Ferry", "cabin", "the council", "volcano", "老人", "社区"]},
        {"vocabulary": ["ferry", "ferries", "ship"], "ignore": ["night ferry"], "count": 1},
    ],
)
def test_each_source_of_a_chunk_gets_what_it_gets_alone(options):
    rng, pipeline = random.Random(0), nutgraf.Pipeline(format="markdown")
    for language, sample in (("en", ENGLISH), ("zh", CHINESE)):
        texts = ["\n".join(rng.sample(sample.splitlines(), rng.randint(1, 8))) for _ in range(20)]
        chunk = pipeline.tokenize(texts, language=language).separated([1] * len(texts))
        together = pipeline.keywords(chunk, **options)
        alone = [
            (each.text, [(number, start, end) for _, start, end in each.spans])
            for number, text in enumerate(texts)
            for each in pipeline.keywords(text, language=language, **options)
        ]
        assert [(each.text, each.spans) for each in together] == alone
        assert alone or language == "zh"
