"""What the check of a model's sentences accepts, what it rejects, and which sources it names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nutgraf
from nutgraf import Document
from nutgraf_plugins.rewriters.tracing import Passage

ENGLISH = [
    "Harwick council voted on Tuesday to bring back the night ferry to Lindholm.",
    "The service will cost $2.5 million a year and carry 1,200 passengers a week.",
    "Mayor Ada Okafor said that fares would not rise before 2031.",
    "She expects twenty-five new jobs at the harbour.",
    "Ben Carter, who leads the opposition, called the plan reckless.",
    "The old ferry was withdrawn in January 2019 after 40 years of service.",
    "Unions in the United States failed to win a similar deal.",
    "Northline will run the boats, and 12% of the profit goes to the town.",
]
CHINESE = [
    "成都市政府周二宣布，明年将新建三十家社区食堂。",
    "项目总投资1200万元，每天可为五千名老人供餐。",
    "负责人王建军表示，饭菜价格不会上涨。",
    "他预计食堂将在2031年实现盈利。",
    "来自重庆的专家李晓梅认为，补贴比例应达到百分之二十。",
]


def trace(sentence, sources=None):
    language = "en" if sentence.isascii() else "zh"
    written = nutgraf.Pipeline().tokenize(Document.from_sentences([sentence]), language=language)
    [found] = Passage(sources or (ENGLISH if language == "en" else CHINESE), language).trace(
        written
    )
    return found


@pytest.mark.parametrize(
    ("sentence", "sources"),
    [
        *((sentence, [place]) for place, sentence in [*enumerate(ENGLISH), *enumerate(CHINESE)]),
        ("On Tuesday, Harwick's council approved the return of the night ferry.", [0]),
        ("Running the service costs $2,500,000 annually.", [1]),
        ("Each week 1200 passengers will use the service, which costs $2.5m a year.", [1]),
        ("Fares won't rise before 2031, according to Okafor.", [2]),
        ("There will be no rise in fares until 2031, the mayor said.", [2]),
        ("Okafor expects 25 new jobs at the harbour.", [2, 3]),
        ("Opposition leader Ben Carter described the plan as reckless.", [4]),
        ("After forty years, the old ferry was withdrawn in Jan. 2019.", [5]),
        ("US unions did not win a similar deal.", [6]),
        ("The town gets 12 percent of the profit, and Northline runs the boats.", [7]),
        ("Harwick will bring back its night ferry, at a cost of $2.5 million a year.", [0, 1]),
        ("Okafor said fares would not rise, but Carter called the plan reckless.", [2, 4]),
        ("Critics called the plan reckless.", [4]),
        ("成都明年将新建30家社区食堂。", [0]),
        ("该项目投资一千二百万元，每天能为5000名老人提供餐食。", [1]),
        ("王建军说饭菜不会涨价。", [2]),
        ("王建军预计食堂二〇三一年盈利。", [2, 3]),
        ("专家李晓梅建议补贴比例达到20%。", [4]),
    ],
)
def test_a_faithful_sentence_is_traced_to_its_sources(sentence, sources):
    found = trace(sentence)
    assert (sorted(found.sources), found.fault) == (sources, None)


@pytest.mark.parametrize(
    ("sentence", "fault", "source"),
    [
        ("The service will cost $3.5 million a year.", "number", 1),
        ("The service will cost $2.5 billion a year.", "number", 1),
        ("The service will carry 40 passengers a week.", "number", 1),
        ("The service will cost $1,200 a year and carry 2.5 million passengers.", "number", 1),
        ("She expects thirty-five new jobs at the harbour.", "number", 3),
        ("She expects one new job at the harbour.", "number", 3),
        ("Fares would not rise before 2019, Okafor said.", "number", 2),
        ("The old ferry was withdrawn in 2031.", "number", 5),
        ("Ben Carter, 40, called the plan reckless.", "number", 4),
        ("Harwick council voted on Friday to bring back the ferry.", "date", 0),
        ("The old ferry was withdrawn in May 2019.", "date", 5),
        ("Mayor Ben Carter said that fares would not rise.", "name", 2),
        ("Mayor Ben Okafor said that fares would not rise.", "name", 2),
        ("Fares would not rise before 2031, according to Carter.", "name", 2),
        ("The plan was called reckless by Okafor.", "name", 4),
        ("Carter expects twenty-five new jobs at the harbour.", "name", 3),
        ("Northline expects twenty-five new jobs at the harbour.", "name", 3),
        ("Stena will run the boats.", "name", 7),
        ("Smith called the plan reckless.", "name", 4),
        ("The council voted to bring back the night ferry to Oslo.", "name", 0),
        ("The council voted to bring back the night ferry, see www.example.org.", "name", 0),
        ("Okafor said that fares would rise before 2031.", "negation", 2),
        ("Harwick council voted not to bring back the night ferry.", "negation", 0),
        ("Northline won't run the boats.", "negation", 7),
        ("Northline refused to run the boats.", "negation", 7),
        ("Unions in the United States won a similar deal.", "negation", 6),
        ("The old ferry sank in a storm, drowning sailors and cattle.", "unsupported", 5),
        ("成都明年将新建五十家社区食堂。", "number", 0),
        ("项目总投资1200亿元。", "number", 1),
        ("项目每天可为三十名老人供餐。", "number", 1),
        ("成都市政府周五宣布将新建社区食堂。", "date", 0),
        ("重庆市政府宣布将新建三十家社区食堂。", "name", 0),
        ("负责人李晓梅表示，饭菜价格不会上涨。", "name", 2),
        ("负责人张伟表示，饭菜价格不会上涨。", "name", 2),
        ("王建军表示，饭菜价格会上涨。", "negation", 2),
        ("成都明年不会新建社区食堂。", "negation", 0),
    ],
)
def test_a_fault_is_found_and_so_is_the_sentence_to_put_in_its_place(sentence, fault, source):
    found = trace(sentence)
    assert (found.fault, found.sources[0]) == (fault, source)


@pytest.mark.parametrize("sentence", ["Bananas ripen in paper bags.", "香蕉熟得很快。", "?"])
def test_a_sentence_about_something_else_has_no_source(sentence):
    assert trace(sentence).sources == []


@pytest.mark.parametrize(
    ("one", "same", "other"),
    [
        ("two hundred and five thousand", "205,000", "200,005"),
        ("one million two hundred thousand", "1.2 million", "1,000,200"),
        ("a dozen", "12", "13"),
        ("0.50", ".5", "5"),
        ("-4", "-4.0", "4"),
        ("twenty-first", "21st", "20th"),
        ("3.10.1", "3.10.1", "3.1.1"),
        ("两万零五百", "20500", "25000"),
        ("一亿三千万", "1.3亿", "1.3万"),
        ("三点五万", "35000", "3.5"),
        ("１５", "十五", "五十"),
    ],
)
def test_a_number_is_the_same_however_it_is_written(one, same, other):
    frame = "The meter showed {} at noon." if one.isascii() else "仪表显示{}的读数。"
    sources = [frame.format(one)]
    assert [trace(frame.format(each), sources).fault for each in (same, other)] == [None, "number"]


@given(st.lists(st.integers(0, 10**9), min_size=2, max_size=2, unique=True))
def test_a_number_from_another_sentence_is_always_caught(numbers):
    cost, crew = numbers
    sources = [f"The ferry cost {cost:,} euros to build.", f"Its owner employs {crew} people."]
    assert trace(f"Building the ferry cost {cost} euros.", sources) == ([0], None)
    assert trace(f"Building the ferry cost {crew} euros.", sources) == ([0], "number")


@given(st.text("aB 1.,-'十万点不n't\u0301٣\ud800", min_size=1, max_size=30))
def test_any_sentence_keeps_to_itself(text):
    written = nutgraf.Pipeline().tokenize(Document.from_sentences([f"Ferry {text}"]), language="en")
    assert Passage(written.texts, "en").trace(written) == [([0], None)]


def test_a_word_in_lower_case_is_a_name_only_from_a_model_that_writes_names_so():
    sources = ["Ferries from Harwick reach Bath by noon.", "The boats will sail to Lindholm daily."]
    assert trace("The boats will sail to bath daily.", sources).fault == "name"
    assert trace("The boats will sail to Lindholm daily after a bath.", sources).fault is None


def test_a_common_word_cannot_take_the_place_of_a_chinese_name():
    sources = ["华为宣布推出新的支付服务。"]
    assert trace("小米宣布推出新的支付服务。", sources).fault == "name"
    assert trace("该公司宣布推出新的支付服务。", sources).fault is None
