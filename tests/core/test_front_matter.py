"""Finding front matter, and writing into it."""

import tomllib

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from nutgraf import front_matter

MATTERS = [
    "---\ntitle: A\n---",
    "---\n---",
    "---\n# Only a comment\n---",
    "---  \ndate created: 2024-01-05\naliases:\n- Night boat\n...",
    "---\n标题: 夜航\n---",
    "---\n\"og:title\": A\n'@type': B\n$schema: c\n---",
    "---\n\nlayout: post\n\n---",
    "---\ntitle: A slip: two colons\n---",
    "---\ntitle:A\n---",
    "---\nsummary: |\n  One.\n\n  ---\n  Two.\n\nlast: 1\n---",
    '---\n{"title": "A"}\n---',
    "\n---\na: b\n---",
    '+++\n[params]\nauthor = "Desk"\n+++',
    "+++\n\nabout = '''\nOne.\n\nTwo.\n'''\n+++",
]


@pytest.mark.parametrize("matter", MATTERS)
@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_front_matter_ends_at_its_closing_fence(matter, mark, newline):
    matter = mark + matter.replace("\n", newline)
    assert front_matter.find(matter).end == len(matter)
    assert front_matter.find(f"{matter}{newline}It sails.{newline}---{newline}").end == len(matter)


@pytest.mark.parametrize(
    "text",
    [
        "---\nIt sails.\n---\n",
        "---\n\nNote: it sails.\n\n---\n",
        "---\nNote: it sails.\n\nIt docks.\n\n---\n",
        "---\n\n# A slide\n\n---\n",
        "---\ntitle: never closed\n",
        "It sails.\n\n---\na: b\n---\n",
        "----\na: b\n----\n",
        "+++\nIt sails.\n+++\n",
    ],
)
def test_prose_between_rules_is_no_front_matter(text):
    assert front_matter.find(text) is None


@pytest.mark.parametrize(
    ("matter", "expected"),
    [
        ("---\na: b\ntitle: C# at sea  # draft\n---", "C# at sea"),
        ("---\r\ntitle: Night ferry\r\na: b\r\n---", "Night ferry"),
        ('---\ntitle: "The \\"Tern\\": back"\n---', 'The "Tern": back'),
        ("---\ntitle: 'It''s back'\n---", "It's back"),
        ("---\ntitle: >-\n  Night\n  ferry\na: b\n---", "Night ferry"),
        ("---\ntitle:\na: b\n---", None),
        ("---\nimage:\n  title: A boat\nsubtitle: B\n---", None),
        ('+++\ntitle = "夜航"\n+++', "夜航"),
        ('+++\n[image]\ntitle = "A boat"\n+++', None),
    ],
)
def test_title(matter, expected):
    title = front_matter.title(matter, front_matter.find(matter))
    if expected is None:
        assert title is None
        return
    letters = list(matter)
    for start, end, text in title.escapes:
        letters[start:end] = [text, ""]
    assert " ".join("".join(letters[title.start : title.end]).split()) == expected


LISTS = [
    "---\ntitle: A\n---\n",
    "---\ntags: [mine] # why\nb: c\n---\n",
    "---\ntags: [\n  'mine', # why\n]\n---\n",
    "---\r\ntags:\r\n- mine # why\r\nb: |\r\n  c\r\n---\r\n",
    "+++\ntags = [\n  'mine', # why\n]\n[b]\nc = 1\n+++\n",
]
KEYWORDS = st.lists(st.sampled_from(["a", "no", "C#", "b: c", '"d"', "1", "夜航", "e, f", "mine"]))


@given(st.sampled_from(LISTS), st.lists(KEYWORDS, min_size=1, max_size=4))
def test_after_any_refreshes_the_tags_are_the_writers_and_the_last_keywords(matter, refreshes):
    text = f"{matter}It sails."
    for keywords in refreshes:
        text = front_matter.with_keywords(text, keywords)
    tags = front_matter.tags(text)
    assert sorted(tags) == sorted({*front_matter.tags(matter), *refreshes[-1]})
    assert front_matter.fields(text) | {"tags": 0} == front_matter.fields(matter) | {"tags": 0}
    assert text.count("# why") == matter.count("# why")
    assert text.endswith(f"{matter[-4:]}It sails.")


@given(st.sampled_from(LISTS), st.text(min_size=1))
def test_any_text_can_be_a_value(matter, value):
    text = front_matter.with_field(matter, "description", value)
    load = tomllib.loads if text.startswith("+") else yaml.safe_load
    found = front_matter.find(text)
    assert load(text[found.body_start : found.body_end])["description"] == value
