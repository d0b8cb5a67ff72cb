"""The other libraries, each set up as well as its documentation allows. Runs in their environment.

A factory takes the language and a method's name, and gives a function from a text and a count
to a list of sentences or keywords.
"""

import importlib
import re

SUMY_CLASSES = {
    "luhn": "luhn.Luhn",
    "edmundson": "edmundson.Edmundson",
    "lsa": "lsa.Lsa",
    "lexrank": "lex_rank.LexRank",
    "textrank": "text_rank.TextRank",
    "sumbasic": "sum_basic.SumBasic",
    "kl": "kl.KL",
    "reduction": "reduction.Reduction",
}
SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n+")


def sumy(language, method):
    from sumy.nlp.stemmers import Stemmer
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.utils import get_stop_words

    name = {"en": "english", "zh": "chinese"}[language]
    module, _, kind = SUMY_CLASSES[method].partition(".")
    factory = getattr(importlib.import_module(f"sumy.summarizers.{module}"), f"{kind}Summarizer")
    summarizer, tokenizer = factory(Stemmer(name)), Tokenizer(name)
    summarizer.stop_words = get_stop_words(name)
    if method == "edmundson":
        summarizer.null_words = get_stop_words(name)
        summarizer.bonus_words = PlaintextParser.SIGNIFICANT_WORDS
        summarizer.stigma_words = PlaintextParser.STIGMA_WORDS
    return lambda text, count: [
        str(sentence)
        for sentence in summarizer(PlaintextParser.from_string(text, tokenizer).document, count)
    ]


def lede(language, method):
    import lede

    if method == "matched":
        # Its budget is characters, so it gets what `count` of the text's usual sentences take.
        def summarize(text, count):
            usual = len(text) / len(SENTENCE_END.split(text))
            return [lede.summarize(text, max_length=round(1.2 * usual * count)).summary]

        return summarize
    return lambda text, count: [lede.summarize(text, max_length=500).summary]


def summa(language, method):
    from summa import keywords, summarizer
    from summa.preprocessing.textcleaner import clean_text_by_sentences

    if method == "keywords":
        return lambda text, count: keywords.keywords(text, ratio=0.5, split=True)[:count]
    return lambda text, count: summarizer.summarize(
        text, ratio=(count + 0.5) / max(len(clean_text_by_sentences(text)), 1), split=True
    )


def textrank4zh(language, method):
    import networkx

    networkx.from_numpy_matrix = networkx.from_numpy_array
    from textrank4zh import TextRank4Sentence

    ranker = TextRank4Sentence()

    def summarize(text, count):
        ranker.analyze(text)
        return [
            each.sentence for each in sorted(ranker.get_key_sentences(count), key=lambda s: s.index)
        ]

    return summarize


def rapid_textrank(language, method):
    import rapid_textrank

    kind = getattr(rapid_textrank, "BaseTextRank" if method == "TextRank" else method)
    ranker = kind(top_n=10, language=language)
    gap = "" if language == "zh" else " "
    return lambda text, count: [
        phrase.text.replace(" ", gap) for phrase in ranker.extract_keywords(text).phrases[:count]
    ]


def yake(language, method):
    import yake

    extractor = yake.KeywordExtractor(top=10)
    return lambda text, count: [phrase for phrase, _ in extractor.extract_keywords(text)[:count]]


def rake_nltk(language, method):
    from rake_nltk import Rake

    rake = Rake(include_repeated_phrases=False, max_length=4)

    def extract(text, count):
        rake.extract_keywords_from_text(text)
        return rake.get_ranked_phrases()[:count]

    return extract


def jieba(language, method):
    import jieba.analyse

    extract = jieba.analyse.extract_tags if method == "tfidf" else jieba.analyse.textrank
    return lambda text, count: extract(text, topK=count)


def punkt(language, method):
    from nltk import sent_tokenize

    return lambda text, count: [each for line in text.split("\n") for each in sent_tokenize(line)]


def floor(language, method):
    """No peer, but the least that any of them must do: find the words."""
    import rjieba

    find = rjieba.cut if language == "zh" else re.compile(r"\w+").findall
    return lambda text, count: find(text)[:0]
