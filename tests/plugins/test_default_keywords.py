import json
import random

import pytest

import nutgraf
from nutgraf.chunks import results_together
from samples import CHINESE, ENGLISH


def found(source, **options):
    return [keyword.text for keyword in nutgraf.keywords(source, **options)]


def test_keywords_are_whole_phrases():
    assert {"night ferry", "battery ship"} <= set(found(ENGLISH))
    assert not {"night", "ferry"} & set(found(ENGLISH))
    text = "机器学习是人工智能的一个分支。机器学习从数据中发现规律。深度学习是机器学习的一种方法。"
    assert found(text)[0] == "机器学习"
    assert not {"机器", "学习"} & set(found(text, count=5))


@pytest.mark.parametrize("source", [ENGLISH, CHINESE])
def test_spans_hold_the_keyword_and_scores_fall(source):
    keywords = nutgraf.keywords(source)
    assert len(keywords) == 10
    assert [k.score for k in keywords] == sorted((k.score for k in keywords), reverse=True)
    for keyword in keywords:
        assert keyword.text in [
            " ".join(source[start:end].split()) for _, start, end in keyword.spans
        ]


def test_spelling_is_the_writers_own_without_markup_or_possessive():
    text = "**PostgreSQL** stores rows. Tables grow. PostgreSQL's tables need care. We tune tables."
    keywords = {k.text: k.spans for k in nutgraf.keywords(text, format="markdown")}
    assert [text[start:end] for _, start, end in keywords["PostgreSQL"]] == ["PostgreSQL"] * 2
    assert "tables" in keywords


def test_variants_of_one_keyword_appear_once():
    text = "The e-mail server is slow. Email servers queue mail. We run an email server."
    assert (
        sum(each.lower().replace("-", "").rstrip("s") == "email server" for each in found(text))
        == 1
    )


def test_addresses_numbers_and_formulas_are_no_keywords():
    text = r"See https://example.org/tides for 2020 tides. Tides follow $\alpha_k$ and $\alpha_k$."
    assert [each.lower() for each in found(text, format="markdown")] == ["tides"]


def test_known_text_lowers_its_keywords():
    assert "night ferry" not in found(ENGLISH, known="The night ferry is back.", count=5)


@pytest.mark.parametrize("command", ["keywords", "summarize"])
def test_scores_do_not_depend_on_the_number_of_threads(run, command):
    rng, words = random.Random(0), ENGLISH.replace("#", "").split()
    records = [{"text": " ".join(rng.choices(words, k=size))} for size in range(800, 6000, 200)]
    lines = "\n".join(map(json.dumps, records))
    one, two = (
        run(command, "--jsonl", "-", stdin=lines, env={"OPENBLAS_NUM_THREADS": threads}).stdout
        for threads in "12"
    )
    assert one.count("\n") == len(records)
    assert one == two


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "Museum of Natural History",
            "The {0} reopened on Monday. Queues at the {0} were long. Schools visit the {0} free.",
        ),
        (
            "Go",
            "The service is written in {0}. We chose {0} for its compiler. Tests in {0} are quick.",
        ),
        (
            "连接池",
            "{0}可以复用数据库连接。应用启动时创建{0}。{0}的大小需要调整。监控会报告{0}的状态。",
        ),
        ("无状态服务", "{0}容易扩容。我们把网关改成了{0}。部署{0}不需要磁盘。"),
        ("玛丽·居里", "{0}出生在华沙。后来{0}去了巴黎。{0}两次获得诺贝尔奖。"),
        ("我们的夏天", "电影《{0}》昨天上映。观众喜欢《{0}》的音乐。《{0}》在海边拍摄。"),
    ],
)
def test_a_name_or_a_compound_is_whole(name, text):
    texts = found(text.format(name), count=5)
    assert name in texts
    assert not [each for each in texts if each != name and each in name]


def test_a_name_may_end_on_its_version():
    text = (
        "We moved the service to Java 11. Builds on Java 11 are faster. Old tools fail on Java 11."
    )
    assert "Java 11" in found(text, count=3)


def test_a_verb_between_nouns_is_in_no_keyword():
    text = (
        "Road salt harms river fish. Road salt costs towns money. Beet juice limits road salt use."
        " River fish need clean water. Towns buy beet juice."
    )
    assert not {"harms", "costs", "limits", "need", "buy"} & set(" ".join(found(text)).split())


def test_chinese_verbs_of_saying_and_using_are_no_keywords():
    text = "校方指出，学生使用新食堂。校方指出，食堂使用本地蔬菜。"
    text += "家长知道食堂使用新厨房，校方指出厨房很干净。"
    assert not [each for each in found(text) if each.endswith(("指出", "使用", "知道"))]


def test_names_from_code_and_templates_are_no_tags():
    steps = (
        "Set `retry_limit` in {{ site.product }}. A high `retry_limit` slows {{ site.product }}."
    )
    texts = found(f"{ENGLISH}\n\n{steps} {steps} {steps}", format="markdown")
    assert not [each for each in texts if "retry_limit" in each or "site.product" in each]


def test_a_document_gets_the_plural_that_its_writer_uses():
    text = (
        ENGLISH + "\n\nThe gannets dive. We count gannets. One gannet nests. Another gannet left."
    )
    assert "gannets" in found(text, count=30)


def test_texts_in_a_chunk_get_what_they_get_alone():
    rng, pipeline = random.Random(0), nutgraf.Pipeline(format="markdown")
    odd = ["", "It is so.", "Run, quickly run.", "# Ferry", "NIGHT FERRY SAILS AT NIGHT.", "42"]
    odd += ["So it Is, and so it Is."]
    odd += [
        "《海上来》很好。艾琳·沃克曼写了《海上来》。",
        "A *sea-ferry*, a [pier](x), `ferry_id`.",
    ]
    lines = [ENGLISH.splitlines(), CHINESE.splitlines()]
    texts = odd + ["\n".join(rng.sample(rng.choice(lines), rng.randint(1, 8))) for _ in range(40)]
    rng.shuffle(texts)
    together = results_together(pipeline, "keywords", [[pipeline.read(t)] for t in texts], {})
    for number, text in enumerate(texts):
        alone, in_chunk = pipeline.keywords(text), together.get(number, [])
        assert [(k.text, k.spans) for k in in_chunk] == [(k.text, k.spans) for k in alone]
        assert [k.score for k in in_chunk] == pytest.approx([k.score for k in alone], rel=1e-4)


def test_an_acronym_and_its_long_form_are_one_keyword():
    text = (
        "The Port of Leith (PL) has a vessel traffic service (VTS). The VTS guides ships."
        " Pilots call the vessel traffic service. The VTS runs on Node.js, or on nodejs."
    )
    texts = set(found(text, count=30))
    for aliases in (
        {"VTS", "vessel traffic service"},
        {"PL", "Port of Leith"},
        {"Node.js", "nodejs"},
    ):
        assert len(aliases & texts) == 1


def test_the_compound_that_opens_a_text_comes_before_its_head():
    assert found(CHINESE, count=1) == ["社区食堂"]
    text = (
        "# Tool library\n\nThe library lends drills. Members run the library. The library opens"
        " daily. A tool library saves money, and the library needs more shelves."
    )
    assert found(text, count=1, format="markdown") == ["tool library"]


def test_names_from_code_are_no_tags_but_products_are():
    text = """# Paying with PayPal

PayPal sends each payment to the queue. The PaymentHandler reads the queue, and retryLimit caps
the PaymentHandler. Set retryLimit in settings.yaml, since settings.yaml is read first.
A `SoftDecline` stops a payment, and each `SoftDecline` is logged. An iPhone shows the payment.
"""
    tags = found(text, format="markdown", count=50)
    assert {"PayPal", "iPhone", "queue"} <= set(tags)
    for identifier in ("PaymentHandler", "retryLimit", "settings.yaml", "SoftDecline"):
        assert identifier not in " ".join(tags)


def test_a_project_that_is_named_like_a_class_is_its_readmes_tag():
    text = "# TaskQueue\n\nTaskQueue runs jobs. Install TaskQueue, and give TaskQueue a job."
    assert "TaskQueue" in found(text, format="markdown")


def test_boilerplate_is_a_tag_only_where_it_is_discussed():
    notice = "# Kiln\n\n## Overview\n\nKiln fires pots.\n\n## Copyright\n\nCopyright 2021 Kiln."
    tags = " ".join(found(notice, format="markdown", count=50))
    assert "Kiln" in tags
    assert "Copyright" not in tags
    assert "Overview" not in tags
    assert "copyright" in found("Authors rely on copyright. Libraries say that copyright is long.")


def test_dates_are_no_tags_but_names_with_a_date_in_them_are():
    text = (
        "The shop opens on Monday. On Monday the staff prepare for Black Friday. "
        "Sales fell in March, and again in March 2021. They rose on Black Friday."
    )
    tags = found(text, count=50)
    assert "Black Friday" in tags
    assert not {"Monday", "Friday", "March", "March 2021"} & set(tags)
    assert "星期三" not in found("星期三有讲座。讲座在星期三举行。讲座的题目是园艺。", count=50)


def test_a_verb_that_looks_like_a_noun_does_not_end_a_phrase():
    tags = found("Tenants who live near the road fear that the bypass will be loud.", count=50)
    assert "bypass" in tags
    assert "road fear" not in tags
    assert "Cabins cost" not in found("The fare is low. Cabins cost extra.", count=50)


@pytest.mark.parametrize(
    ("text", "word", "piece"),
    [
        ("学校计划修建球场。球场在河边。", "球场", "学校计划"),
        ("他把钢琴搬到客厅。钢琴很重。", "钢琴", "搬到"),
        ("书店开张头两天就卖完了地图。地图很便宜。", "地图", "开张头"),
        ("雨伞我来拿。雨伞在门口。", "雨伞", "我来"),
    ],
)
def test_pieces_of_chinese_clauses_are_no_tags(text, word, piece):
    tags = found(text, count=50)
    assert word in tags
    assert piece not in " ".join(tags)


@pytest.mark.parametrize("padding", [0, 6000], ids=["short", "long"])
def test_a_word_that_numbers_the_sections_is_no_tag(padding):
    subjects = "compost", "mulch", "seedlings", "slugs", "pruning"
    text = "# Five rules for gardens\n\n" + "".join(
        f"## Rule {n}: Mind the {each}\n\nRule {n} is about {each}. Gardeners discuss {each}.\n\n"
        for n, each in enumerate(subjects, 1)
    )
    tags = found(text + "So it is. " * (padding // 3), format="markdown", count=20)
    assert {"compost", "mulch"} <= set(tags)
    assert not [each for each in tags if each.startswith("Rule")]
    assert "Section 508" in found("Our sites meet Section 508. We test them for Section 508.")


def test_a_common_noun_is_not_shown_with_the_capital_of_a_sentences_start():
    text = ENGLISH + "\n\nGannets dive here. Gannets nest there. We ringed one gannet."
    assert "gannet" in found(text, count=30)


def made_up_words(count):
    rng = random.Random(0)
    words = ("".join(rng.choices("bdfklmnprt", k=7)) + "ium" for _ in range(count))
    return list(dict.fromkeys(words))


def test_a_page_full_of_names_from_code_still_gets_its_tags():
    names = "".join(f"The Get_{each} calls the Get_{each}. " * 3 for each in made_up_words(150))
    nouns = "otter", "heron", "badger", "weasel", "falcon"
    text = names + " ".join(f"We saw the {noun}." for noun in nouns)
    assert set(nouns) <= set(found(text))


def test_a_long_text_that_repeats_nothing_still_has_keywords():
    text = " ".join(f"It is the {each}." for each in made_up_words(4000))
    assert len(found(text)) == 10


def test_a_long_text_gives_as_many_keywords_as_are_asked_for():
    rare = made_up_words(300)
    text = " ".join(f"The ferry carried the {each}." for each in rare) + f"\n\n{ENGLISH}" * 40
    assert set(rare) <= set(found(text, count=1000))


@pytest.mark.parametrize("repeats", [1, 30], ids=["article", "long"])
@pytest.mark.parametrize("options", [{}, {"ignore": ["ferry"]}, {"parts_of_speech": ["verb"]}])
def test_a_shorter_list_is_the_start_of_a_longer_one(repeats, options):
    rng = random.Random(0)
    rare = rng.choices(made_up_words(200), k=300)
    text = " ".join(f"The {each} sank the {rng.choice(rare)}." for each in rare)
    text += f"\n\n{ENGLISH}" * repeats
    longest = nutgraf.keywords(text, count=300, **options)
    assert len({each.text.lower() for each in longest}) == len(longest) > 11
    assert [k.score for k in longest] == sorted((k.score for k in longest), reverse=True)
    for count in (1, 3, 10, 11, 30, 31):
        assert nutgraf.keywords(text, count=count, **options) == longest[:count]


def test_only_an_apostrophe_makes_a_possessive():
    text = "The cafés open early. Most cafés sell bread. The baker’s oven heats the baker’s shop."
    assert "cafés" in found(text)
    assert not [each for each in found(text) if each.endswith(("’s", "’"))]


def test_a_short_name_gives_way_to_the_full_one():
    text = (
        "Ilse Varnhagen won the regatta. The jury praised Varnhagen for her start. "
        "Sailors say that Varnhagen trains daily, and Ilse Varnhagen agrees."
    )
    tags = found(text)
    assert "Ilse Varnhagen" in tags
    assert "Varnhagen" not in tags
    text = "苏州市修建了新码头。苏州的游客可以坐船。苏州市还将增加航线，苏州的码头很忙。"
    assert len({"苏州", "苏州市"} & set(found(text))) == 1


def test_acronyms_that_differ_in_a_last_s_are_two_keywords():
    text = "The CSS styles the page. A degree in CS helps with CSS. Teachers of CS like CSS."
    assert {"CS", "CSS"} <= set(found(text))


def test_chinese_words_that_name_no_topic_are_no_tags_even_in_a_long_list():
    text = "这把雨伞很有用。可惜雨伞太重，大抵没人带。雨衣也有用，可惜雨衣太贵，大抵没人买。"
    tags = set(found(text, count=50))
    assert {"雨伞", "雨衣"} <= tags
    assert not {"有用", "可惜", "大抵"} & tags


@pytest.mark.parametrize(
    ("before", "after", "credits"),
    [
        ("滨海晚报讯（记者周岚 通讯员何秋平）", "", ["记者", "周岚", "何秋平", "晚报"]),
        ("东港网青岛3月2日电(赵一宁)", "", ["赵一宁", "东港", "青岛"]),
        ("文/海风周刊记者马晓川", "责任编辑：唐小雨", ["马晓川", "记者", "周刊", "编辑", "唐小雨"]),
    ],
)
def test_a_byline_gives_no_tags(before, after, credits):
    text = f"{before}港口的灯塔完成修缮。灯塔建于百年前，游客可以登塔。{after}"
    tags = found(text, count=50)
    assert "灯塔" in tags
    assert not [each for each in credits if each in " ".join(tags)]


def test_a_reporter_who_is_the_subject_is_a_tag():
    text = "记者陈立群获得新闻奖。陈立群调查了河流污染。同事说，陈立群很少休息。"
    assert "陈立群" in found(text, count=3)


def test_the_agency_in_a_dateline_is_no_tag_but_an_acronym_is():
    story = "The ferry sank at its pier. The captain told NWA that the ferry was empty."
    for dateline in ("(NWA)", "Oban, Scotland (NWA) -- "):
        assert "NWA" not in found(dateline + story, count=50)
    assert {"NWA", "North Water Authority"} & set(found(f"North Water Authority (NWA) - {story}"))


@pytest.mark.parametrize(
    "attendees",
    [
        "Present: Ilse Varnhagen (Redis), Tom Badger, @okoro\n",
        "## Attendees\n\n- Ilse Varnhagen (Redis)\n- Tom Badger\n- Okoro\n",
    ],
)
def test_attendees_are_no_tags_wherever_they_speak(attendees):
    text = f"""# Allotment club\n\n{attendees}\n## Compost\n
Varnhagen said that the compost is wet. Badger and Okoro will turn the compost, as a badger dug
in it. The rota is kept in Redis, and Varnhagen asked Okoro to check Redis."""
    tags = " ".join(found(text, format="markdown", count=50))
    assert not [each for each in ("Varnhagen", "Badger", "Okoro") if each in tags]
    assert all(each in tags for each in ("compost", "badger", "Redis"))


def test_chinese_attendees_are_no_tags():
    text = "园艺社会议记录\n\n出席人员：王丽华、赵建国\n\n王丽华说堆肥太湿。赵建国同意翻动堆肥。"
    tags = " ".join(found(text, count=50))
    assert "堆肥" in tags
    assert "王丽华" not in tags
    assert "赵建国" not in tags


def test_an_author_who_is_the_titles_subject_is_a_tag():
    text = "# Kilnwatch\n\nAuthor: Kilnwatch team\n\nKilnwatch logs the heat of a kiln."
    assert "Kilnwatch" in found(text, format="markdown")


def test_stock_headings_and_licence_notices_give_no_tags():
    text = """# Kiln\n\n## 1. Context and Problem Statement\n\nThe kiln cracks the glaze.\n
## Bug Fixes\n\nCommit 4be91c7a slows the kiln on the 12th.\n\n## License\n\nThe MIT License."""
    tags = " ".join(found(text, format="markdown", count=50))
    assert "glaze" in tags
    for furniture in ("Statement", "Fixes", "MIT", "4be91c7a", "12th"):
        assert furniture not in tags
    text = "# Bug fixes\n\nSmall bug fixes are reviewed first. Reviewers like bug fixes."
    assert "bug fixes" in found(text, format="markdown")
    assert "software" in found("# License\n\nYou may copy the software.", format="markdown")


@pytest.mark.parametrize(
    ("text", "whole", "piece"),
    [
        ("董事长张建国宣布辞职。董事长张建国已任职十年。", "张建国", "长张"),
        ("警方逮捕王建国。警方逮捕王建国的消息已证实。", "王建国", "捕王"),
        ("水利局原局长被调查。水利局原局长已经退休。", "水利局", "原"),
        ("本办法规定差旅费的标准。本办法适用于差旅费。", "差旅费", "本办法"),
        ("会员可以享受免运费。", "免运费", "|运费"),
        ("矿区发生事故。矿区发生事故后停产。", "矿区", "发生"),
    ],
)
def test_chinese_tags_start_and_end_where_a_reader_would_cut(text, whole, piece):
    tags = found(text, count=50)
    assert whole in tags
    assert piece not in "|" + "|".join(tags)


@pytest.mark.parametrize(
    ("text", "people", "subject"),
    [
        (
            "Kiln catch-up\n\nIn the room: Oksana, Peter and Thandeka\n\nOksana says that the kiln"
            " is cracked. Thandeka will mend the kiln, and Peter will help Oksana.",
            ["Oksana", "Peter", "Thandeka"],
            "kiln",
        ),
        (
            "园艺社小结\n\n在场：王丽华、赵建国、孙大爷\n\n王丽华说堆肥太湿。赵建国同意翻动堆肥。",
            ["王丽华", "赵建国"],
            "堆肥",
        ),
    ],
    ids=["en", "zh"],
)
def test_people_listed_at_the_start_are_no_tags_whatever_their_label(text, people, subject):
    tags = " ".join(found(text, count=50))
    assert subject in tags
    assert not [each for each in people if each in tags]


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("Stack: Redis, Quillon, Julia\n\nQuillon keeps its queue in Redis.", "Quillon"),
        ("材料：黄油、白糖、高粱\n\n黄油要先软化。黄油和白糖一起打发。", "黄油"),
    ],
)
def test_things_listed_at_the_start_stay(text, item):
    assert item in found(text)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The app now runs on iOS.", "iOS"),
        ("The plan is a cutover. We fear a slow cutover.", "cutover"),
        ("公司开通了接驳车。", "接驳车"),
        ("上月的准点率很低。", "准点率"),
    ],
)
def test_a_noun_that_the_tagger_mistakes_is_a_tag(text, word):
    assert word in found(text)


@pytest.mark.parametrize(
    ("text", "subject", "unfit"),
    [
        (
            "The 30-day ticket is in v14.27. We paid $2m for the 30-day.",
            "30-day ticket",
            "30-day 2m v14.27",
        ),
        ("7号楼电梯坏了。7号楼电梯很旧。", "电梯", "号楼 号楼电梯"),
        ("水泵连不上。水泵连不上，麻烦您记下来。", "水泵", "连不上 水泵连不上 麻烦您 记下来"),
        ("会议纪要\n\n水泵坏了。水泵要更换，请批示。", "水泵", "会议纪要 请批示"),
        ("Call reflow() on a table. The table is drawn after reflow.", "table", "reflow"),
        ("用 Redis 缓存页面。先设置 prefix 和 limit，limit 是上限。", "Redis", "limit"),
    ],
    ids=["measures", "units", "verb phrases", "formulas", "functions", "words from code"],
)
def test_words_that_are_no_tags_alone(text, subject, unfit):
    tags = found(text, count=50)
    assert subject in tags
    assert not set(tags) & set(unfit.split())


def test_a_kind_of_document_is_a_tag_where_it_is_the_subject():
    text = "# 怎样做复盘\n\n" + "复盘要及时。好的复盘找原因。团队害怕复盘。" * 2
    assert "复盘" in found(text, format="markdown")


def test_a_keyword_is_found_inside_a_compound_whichever_others_there_are():
    text = "The ferries are late. A ferry-boat sank. The well-known ferry is old."
    ferry = next(each for each in nutgraf.keywords(text, max_words=1) if "ferr" in each.text)
    assert [text[start:end] for _, start, end in ferry.spans] == ["ferries", "ferry", "ferry"]
