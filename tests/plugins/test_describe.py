"""`nutgraf describe` on a site of our own."""

import json
import subprocess
import sys
import tomllib

import pytest
import yaml

from nutgraf.cli.main import main

FERRY = """\
# The night ferry returns

The night ferry between Harwick and the Outer Isles will run again from May: "a lifeline", says \
the council. Fares on the night ferry start at £12. Cabins cost extra, and cabins sell out early.
"""
CANTEEN = "# 社区食堂\n\n社区食堂今年五月重新开张，老年人每餐只需八元。社区食堂由街道办事处补贴。\n"
TAGGED = "---\ndescription: Mine.\ntags: [night-ferries, cabins, weather]\n---\n\nIt rains.\n"


@pytest.fixture
def describe(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder, and gives its status, output and messages."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(["describe", *arguments]), *capsys.readouterr())


def save(folder, pages):
    for name, text in pages.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def fields(text):
    fence = text.lstrip("\ufeff")[:3]
    return (tomllib.loads if fence == "+++" else yaml.safe_load)(text.split(fence)[1])


def test_proposing_and_checking_change_nothing_and_writing_satisfies_the_check(describe, tmp_path):
    pages = {"a.md": FERRY, "b.md": TAGGED, "empty.md": "", "code.md": "    x\n", "c.txt": FERRY}
    save(tmp_path, pages)
    status, output, _ = describe(".")
    assert (status, output.splitlines()[0]) == (0, "a.md")
    assert "  description: The night ferry between Harwick" in output
    assert describe(".", "--check")[:2] == (1, output)
    assert (tmp_path / "a.md").read_text("utf-8") == FERRY
    assert describe(".", "--write")[:2] == (0, output)
    assert describe(".", "--check")[:2] == describe(".", "--write")[:2] == (0, "")
    changed = [name for name, text in pages.items() if (tmp_path / name).read_text("utf-8") != text]
    assert changed == ["a.md"]


@pytest.mark.parametrize(
    "matter", ["", "---\ntitle: 'A' # b\n\nc:   [d]\n---\n", "+++\n[e]\nf=1\n+++\n"]
)
@pytest.mark.parametrize(
    ("body", "mark", "newline", "encoding"),
    [
        (FERRY, "", "\n", "utf-8"),
        (FERRY.rstrip(), "\ufeff", "\r\n", "utf-8"),
        (FERRY, "\ufeff", "\r\n", "utf-16-le"),
        (FERRY, "\ufeff", "\n", "utf-16-be"),
        (FERRY, "", "\r\n", "cp1252"),
        (CANTEEN, "", "\r\n", "gbk"),
    ],
)
def test_writing_adds_two_lines_and_changes_no_other_byte(
    describe, tmp_path, matter, body, mark, newline, encoding
):
    page = tmp_path / "a.md"
    page.write_bytes((mark + matter + body).replace("\n", newline).encode(encoding))
    page.chmod(0o600)
    proposal = json.loads(describe("a.md", "--write", "--json")[1])
    text = page.read_bytes().decode(encoding)
    others = [line for line in text.split(newline) if not line.startswith(("description", "tags"))]
    assert "\n".join(others) == mark + (matter or "---\n---\n\n") + body
    assert proposal["description"] == fields(text)["description"]
    assert proposal["description"] in body
    assert proposal["tags"] == fields(text)["tags"]
    assert page.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("matter", "added"),
    [
        ("description: >\n  Mine.\n", {"tags"}),
        ("tags: mine, too\n", {"description"}),
        ("Description: Mine.\ntaxonomies:\n  tags: [mine]\n", set()),
        ("description: ''\ntags: # to do\n", {"description", "tags"}),
    ],
)
def test_only_what_the_author_left_out_is_added(describe, tmp_path, matter, added):
    save(tmp_path, {"a.md": f"---\n{matter}---\n{FERRY}"})
    assert describe("a.md", "--write")[0] == 0
    text = (tmp_path / "a.md").read_text("utf-8")
    before = yaml.safe_load(matter)
    assert {key for key, value in fields(text).items() if value != before.get(key)} == added
    assert text.count("#") == matter.count("#") + FERRY.count("#")


@pytest.mark.parametrize("other", ["docs/b.md", "docs/old/b.md"])
def test_the_tags_of_the_site_come_first_and_set_the_style(describe, tmp_path, other):
    save(tmp_path, {"docs/a.md": FERRY, other: TAGGED})
    if "old" in other:
        save(tmp_path, {"mkdocs.yml": ""})
    tags = json.loads(describe("docs/a.md", "--json")[1])["tags"]
    assert set(tags[:2]) == {"night-ferries", "cabins"}
    assert not {"weather", "night-ferry", "ferry"} & set(tags)
    assert all(tag.islower() and " " not in tag for tag in tags)


def test_tags_in_a_vault_have_no_spaces(describe, tmp_path):
    save(tmp_path, {".obsidian/app.json": "{}", "a.md": FERRY})
    assert "night-ferry" in json.loads(describe(".", "--json")[1])["tags"]


@pytest.mark.parametrize(
    "opening",
    [
        "---\ntitle: [A\n---\n",
        "---\n- a\n---\n",
        "---\ntitle: Never closed\n\n",
        '{\n  "title": "A"\n}\n',
        "Title: A\nDate: May\n\n",
        "---\n{title: A}\n---\n",
    ],
)
def test_a_page_that_cannot_be_written_safely_fails_alone(describe, tmp_path, opening):
    save(tmp_path, {"a.md": opening + FERRY, "b.md": FERRY})
    status, output, messages = describe(".", "--write")
    assert (status, output.splitlines()[0]) == (1, "b.md")
    assert messages.startswith("nutgraf: a.md: ") and "front matter" in messages
    assert (tmp_path / "a.md").read_text("utf-8") == opening + FERRY


@pytest.mark.parametrize(
    ("arguments", "status"),
    [("a.txt", 1), ("no.md", 1), (".", 1), ("-", 2), (". --write --check", 2), (". --tags -1", 2)],
)
def test_bad_arguments(describe, tmp_path, arguments, status):
    save(tmp_path, {"a.txt": FERRY})
    assert describe(*arguments.split())[:2] == (status, "")


def test_mkdocs_builds_the_site_and_sees_the_fields(describe, tmp_path):
    template = '{{ {"meta": page.meta, "content": page.content} | tojson }}'
    settings = "site_name: Harbour\ntheme:\n  name: null\n  custom_dir: theme\n"
    pages = {
        "docs/index.md": FERRY,
        "docs/windows.md": f"\ufeff---\ntitle: Mine\n---\n{FERRY}".replace("\n", "\r\n"),
        "docs/canteen.md": CANTEEN,
    }
    save(tmp_path, {"mkdocs.yml": settings, "theme/main.html": template, **pages})

    def built():
        subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "-q"], check=True)
        outputs = (tmp_path / "site" / name / "index.html" for name in ("", "windows", "canteen"))
        return [json.loads(output.read_text("utf-8")) for output in outputs]

    before = built()
    proposals = [json.loads(describe(name, "--write", "--json")[1]) for name in pages]
    for old, new, proposal in zip(before, built(), proposals, strict=True):
        assert new["content"] == old["content"]
        assert new["meta"] == old["meta"] | {key: proposal[key] for key in ("description", "tags")}


@pytest.mark.parametrize(
    ("settings", "template"),
    [
        ({"hugo.toml": ""}, "archetypes/posts.md"),
        ({"_config.yml": ""}, "_includes/footer.md"),
        ({"mkdocs.yml": ""}, "README.md"),
        ({"docusaurus.config.js": ""}, "docs/_shared/note.md"),
        ({".obsidian/templates.json": '{"folder": "Meta/Forms"}'}, "Meta/Forms/day.md"),
        ({".obsidian/templates.json": "[]"}, "map.excalidraw.md"),
    ],
)
def test_a_template_is_described_only_if_it_is_named(describe, tmp_path, settings, template):
    save(tmp_path, {**settings, template: FERRY, "posts/_index.md": "", "posts/a.md": FERRY})
    _, output, messages = describe(".", "--json")
    assert json.loads(output)["file"] == "posts/a.md"
    assert template.rpartition("/")[2] in messages
    assert json.loads(describe(template, "--json")[1])["file"] == template


@pytest.mark.parametrize(
    "page", ["---\ntitle: Ferries\n---\n", "# Index\n\n- [[Fares]]\n- [[Piers]]\n"]
)
def test_a_page_that_says_nothing_gets_nothing(describe, tmp_path, page):
    save(tmp_path, {"a.md": page})
    assert describe(".", "--check")[:2] == (0, "")


@pytest.mark.parametrize(
    ("mark", "other", "tag"),
    [
        (".obsidian/app.json", "It rains. #Ships/Cabins `#ships/fares`", "Ships/Cabins"),
        (".obsidian/app.json", "---\ntags: ['#CABINS']\n---\n", "CABINS"),
        ("_config.yml", "---\ntags: weather CABINS\n---\n", "CABINS"),
    ],
)
def test_a_sites_tags_are_found_as_its_program_finds_them(describe, tmp_path, mark, other, tag):
    save(tmp_path, {mark: "{}", "a.md": FERRY, "b.md": other})
    tags = json.loads(describe("a.md", "--json")[1])["tags"]
    assert tags[0] == tag and "ships/fares" not in tags


def test_an_empty_multiline_toml_description_is_filled(describe, tmp_path):
    save(tmp_path, {"a.md": f'+++\ndescription = """\n"""\n+++\n{FERRY}'})
    describe("a.md", "--write")
    assert fields((tmp_path / "a.md").read_text("utf-8"))["description"].startswith("The night")


def test_a_list_of_tags_with_one_empty_item_is_filled(describe, tmp_path):
    save(tmp_path, {"a.md": f"---\ntags:\n  - \nday: Monday\n---\n{FERRY}"})
    describe("a.md", "--write")
    written = fields((tmp_path / "a.md").read_text("utf-8"))
    assert "night ferry" in written["tags"] and written["day"] == "Monday"


def test_a_tag_that_a_vault_cannot_use_does_not_displace_a_keyword(describe, tmp_path):
    other = "---\ntags: [Night Ferry]\n---\n"
    save(tmp_path, {".obsidian/app.json": "{}", "a.md": FERRY, "b.md": other})
    assert "night-ferry" in json.loads(describe("a.md", "--json")[1])["tags"]


@pytest.mark.parametrize(
    ("options", "kept", "gone"),
    [
        (["--ignore", "ferry"], "cabins", "night-ferries"),
        (["--vocabulary", "tags.txt"], "fares", "cabins"),
        (["--max-words", "1"], "cabins", "night-ferries"),
    ],
)
def test_the_options_of_keywords_say_what_may_be_a_tag(describe, tmp_path, options, kept, gone):
    save(tmp_path, {"a.md": FERRY, "b.md": TAGGED, "tags.txt": "fares\n"})
    assert gone in json.loads(describe("a.md", "--json")[1])["tags"]
    tags = json.loads(describe("a.md", "--json", *options)[1])["tags"]
    assert kept in tags and gone not in tags


@pytest.mark.parametrize(
    "matter",
    [
        "---\ntitle: &name Ferry\ndescription: *name\ntags: [boats]\n---\n",
        '{\n  "description": "Mine.",\n  "tags": ["boats"]\n}\n',
    ],
    ids=["alias", "json"],
)
def test_a_page_that_lacks_nothing_passes_the_check(describe, tmp_path, matter):
    save(tmp_path, {"a.md": matter + FERRY})
    assert describe(".", "--check")[:2] == (0, "")


def test_front_matter_with_an_alias_is_added_to(describe, tmp_path):
    start = "---\ntitle: &name Ferry\nlinkTitle: *name\n"
    save(tmp_path, {"a.md": f"{start}---\n{FERRY}"})
    assert describe(".", "--write")[0] == 0
    text = (tmp_path / "a.md").read_text("utf-8")
    assert text.startswith(start) and list(fields(text))[2:] == ["description", "tags"]


@pytest.mark.parametrize(
    "matter",
    [
        "% Ferry\n% The council\n\n",
        "---\nbase: &base\n  description: Mine.\n<<: *base\n---\n",
        "---\ntags: &none []\ncategories: *none\n---\n",
        "---\ncategories: &none []\ntags: *none\n---\n",
        "---\ntags: &loop [*loop]\n---\n",
    ],
    ids=["title-block", "merge", "anchor", "alias", "loop"],
)
def test_nothing_is_written_that_would_change_another_value(describe, tmp_path, matter):
    save(tmp_path, {"a.md": matter + FERRY})
    assert describe(".", "--write")[:2] == (1, "")
    assert (tmp_path / "a.md").read_text("utf-8") == matter + FERRY


def test_a_vocabulary_keeps_its_spelling_in_a_site_of_another_style(describe, tmp_path):
    save(tmp_path, {"a.md": FERRY, "b.md": TAGGED, "tags.txt": "Night Ferry\n"})
    output = describe("a.md", "--json", "--vocabulary", "tags.txt")[1]
    assert json.loads(output)["tags"] == ["Night Ferry"]
