import unicodedata

import pytest

import nutgraf
from nutgraf import NutgrafError, Pipeline
from samples import CHINESE, ENGLISH


def words(text, **options):
    corpus = Pipeline(**options).tokenize(text)
    return [
        corpus.prose.text[a:b] for a, b in zip(corpus.token_starts, corpus.token_ends, strict=True)
    ]


def content_terms(text):
    corpus = Pipeline().tokenize(text)
    return [corpus.vocabulary[term] for term in corpus.terms[~corpus.stop]]


@pytest.mark.parametrize(
    "word",
    [
        *"GPT-4 C++ C# R&D AT&T Node.js don't 13,000 3.14 snake_case naïve".split(),
        "https://a.example/b?c=1",
        "a@b.example",
    ],
)
def test_a_word_with_symbols_stays_whole(word):
    assert words(f"Try {word}, twice.") == ["Try", word, "twice"]
    assert words(f"我们用{word}写作。") == ["我们", "用", word, "写作"]


def test_inflections_share_a_term_and_stop_words_have_none():
    assert content_terms("The ferry's crews were willing, and ferries crewed.") == [
        *("ferri", "crew", "willing", "ferri", "crew")
    ]


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("GPT-4 café", "ＧＰＴ－４ " + unicodedata.normalize("NFD", "CAFÉ")),
        ("机器学习的发展很快。", "機器學習的發展很快。"),
        ("机器学习的发展很快。", "机器学习的发\n展很快。"),
    ],
)
def test_another_way_of_typing_gives_the_same_terms(plain, typed):
    assert content_terms(typed) == content_terms(plain)


def test_traditional_keywords_keep_their_spelling():
    text = "機器學習是人工智慧的分支。機器學習需要資料。我們研究機器學習。"
    assert nutgraf.keywords(text)[0].text == "機器學習"


@pytest.mark.parametrize(
    ("language", "text", "twice"),
    [
        ("en", "The houses of Los Angeles are low. A house is for sale.", "hous"),
        ("de", "Die Häuser sind alt und schön. Das Haus ist nicht groß.", "haus"),
        ("fr", "Les écoles sont dans la ville. L'école est pour les enfants.", "écol"),
        ("es", "Los gatos están en la casa y duermen. El gato es muy viejo.", "gat"),
        ("pt", "Os gatos não estão em casa. O gato é muito velho.", "gat"),
        ("it", "I gatti non sono nella casa. Il gatto è più vecchio di me.", "gatt"),
        ("nl", "De boeken zijn niet van mij. Het boek ligt op een tafel.", "boek"),
        ("ru", "Книги лежат на столе. Эта книга очень старая.", "книг"),
        ("ja", "東京は日本の首都です。東京には多くの人が住んでいます。", "東京"),
        ("ko", "서울은 한국의 수도이다. 그리고 서울에는 사람이 많다.", "서울"),
        ("zh", "我们用 Python 和 NumPy 处理数据。数据来自 GitHub。", "数据"),
    ],
)
def test_languages_are_recognized_stemmed_and_stopped(language, text, twice):
    assert nutgraf.summarize(text).language == language
    assert content_terms(text).count(twice) == 2
    assert len(content_terms(text)) < len(words(text))
    assert len(nutgraf.sentences(text)) == 2


def test_a_language_that_we_know_nothing_of_still_works():
    assert nutgraf.summarize(
        "Habari za leo. Leo ni siku nzuri.", language="sw", sentences=1
    ).sentences


def test_a_chinese_quotation_does_not_make_a_text_chinese():
    assert nutgraf.summarize(ENGLISH + "\nThe sign said 欢迎光临.").language == "en"


def test_jieba_cuts_like_the_default_and_prints_nothing(capfd):
    assert words(CHINESE, tokenizer="jieba") == words(CHINESE)
    assert capfd.readouterr() == ("", "")


def test_jieba_takes_a_user_dictionary_in_any_encoding(tmp_path):
    dictionary = tmp_path / "words.txt"
    dictionary.write_bytes("社区食堂 9999 n\r\n一荤两素\r\n行动不便的老人\r\n".encode("gbk"))
    assert {"社区食堂", "一荤两素"} <= set(
        words(CHINESE, tokenizer=f"jieba:dictionary={dictionary}")
    )
    assert "社区食堂" not in words(CHINESE, tokenizer="jieba")
    with pytest.raises(NutgrafError, match="missing"):
        words(CHINESE, tokenizer="jieba:dictionary=missing")


def test_words_read_earlier_change_nothing():
    before = nutgraf.summarize(ENGLISH), nutgraf.keywords(ENGLISH)
    many = [f"w{number}x" for number in range(160_000)]
    for _ in range(2):
        assert Pipeline().tokenize(" ".join(many), language="en").spellings == many
        assert (nutgraf.summarize(ENGLISH), nutgraf.keywords(ENGLISH)) == before


@pytest.mark.parametrize("gap", ["\t", "  ", "\u3000"])
def test_a_dictionary_s_columns_may_be_parted_by_any_gap(tmp_path, gap):
    (path := tmp_path / "words.txt").write_text(gap.join(["安心宁", "99", "drug"]), "utf-8")
    options = {"tokenizer": f"jieba:dictionary={path}", "parts_of_speech": ["drug"]}
    assert [each.text for each in nutgraf.keywords("病人服用安心宁。", **options)] == ["安心宁"]
