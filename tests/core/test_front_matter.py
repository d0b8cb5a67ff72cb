"""Where front matter is, and its title."""

import pytest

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
