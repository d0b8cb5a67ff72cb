"""Says what a deletion damaged, using parsers that nutgraf does not use."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

import yaml
from docutils import core, nodes
from docutils.parsers.rst import roles
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
for plugin in (admon_plugin, amsmath_plugin, colon_fence_plugin, deflist_plugin, footnote_plugin):
    MARKDOWN.use(plugin)
MARKDOWN.use(front_matter_plugin).use(dollarmath_plugin, allow_space=False, allow_digits=False)
STYLE_TAG = re.compile(
    r"</?(?:a|abbr|b|code|em|i|kbd|mark|s|small|span|strong|su[bp]|tt|u)\b", re.I
)
RST_SETTINGS = {
    "report_level": 5,
    "halt_level": 5,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "file_insertion_enabled": False,
    "syntax_highlight": "none",
}


@dataclass
class Reading:
    #: All that is not the text of a paragraph or an item, in order.
    structure: list = field(default_factory=list)
    #: Each paragraph's containers, and each of its characters with the styles on it.
    paragraphs: list = field(default_factory=list)
    complaints: Counter = field(default_factory=Counter)


@lru_cache(2)
def _read(text, format):
    return PARSERS[format](text.removeprefix("\ufeff"))


def damage(before, after, format):
    """What is wrong with `after` as `before` less some prose. Nothing, if the list is empty."""
    old, new = _read(before, format), _read(after, format)
    found = [f"new complaint: {each}" for each in new.complaints - old.complaints]
    if old.structure != new.structure:
        pairs = zip([*old.structure, None], [*new.structure, None], strict=False)
        found.append(f"structure: {next(pair for pair in pairs if pair[0] != pair[1])}")
    originals = iter(old.paragraphs)
    for path, letters in new.paragraphs:
        if not any(path == place and _is_within(letters, whole) for place, whole in originals):
            found.append(f"paragraph: {path} {''.join(letter for letter, _ in letters)}")
            break
    return found


def _is_within(part, whole):
    rest = iter(whole)
    return all(item in rest for item in part)


def _add_paragraph(reading, path, pieces):
    letters = [(letter, style) for text, style in pieces for letter in "".join(text.split())]
    reading.paragraphs.append((path, letters))
    if letters and letters[-1][0] in ":：":
        reading.structure.append(("lead-in", path, letters[-2:]))


def _read_markdown(text):
    reading, environment = Reading(), {}
    # Microsoft's one-line directives, which the parser would take for fences that never close.
    text = re.sub(r"(?m)^( *):::(\w.*):::[ \r]*$", r"\1<!-- \2 -->", text)

    def inlines(node, style):
        for child in node.children:
            is_tag = child.type == "html_inline"
            if child.type in ("image", "footnote_ref") or (
                is_tag and not STYLE_TAG.match(child.content)
            ):
                reading.structure.append((child.type, child.content, child.attrs))
            elif child.children:
                yield from inlines(child, (*style, child.type, child.attrs.get("href")))
            else:
                yield child.content, (*style, child.type)

    def whole(node):
        tokens = node.to_tokens()
        return [(token.type, token.info, token.content.rstrip("\n")) for token in tokens]

    def walk(node, path):
        if node.type == "paragraph":
            _add_paragraph(reading, path, inlines(node.children[0], ()))
        elif node.type in ("root", "bullet_list", "ordered_list", "list_item", "blockquote"):
            if path[-1:] == ("ordered_list",) or not node.children:
                reading.structure.append((node.type, path, len(node.children) > 0))
            for child in node.children:
                walk(child, (*path, node.type))
        elif node.type == "front_matter":
            reading.structure.append((node.content, _loaded(node.content)))
        else:
            reading.structure.append((path, whole(node)))

    walk(SyntaxTreeNode(MARKDOWN.parse(text, environment)), ())
    links = environment.get("references", {})
    reading.structure.append({name: link["href"] for name, link in links.items()})
    return reading


def _loaded(front_matter):
    try:
        return yaml.load(front_matter, yaml.BaseLoader)
    except yaml.YAMLError:
        return None


def _read_rst(text):
    for name in set(re.findall(r":([\w:+.-]+):`", text)):  # Sphinx's, which docutils lacks
        roles.register_generic_role(name, nodes.literal)
    document = core.publish_doctree(text, settings_overrides=RST_SETTINGS)
    reading = Reading()
    containers = (
        "document",
        "section",
        "bullet_list",
        "enumerated_list",
        "list_item",
        "block_quote",
    )

    def inlines(node, style):
        for child in node.children:
            if isinstance(child, nodes.Text):
                yield child.astext(), style
            elif child.tagname in ("footnote_reference", "citation_reference"):
                reading.structure.append((child.tagname, child.astext()))
            else:
                yield from inlines(child, (*style, child.tagname, child.get("refuri")))

    def walk(node, path):
        if node.tagname == "paragraph":
            _add_paragraph(reading, path, inlines(node, ()))
        elif node.tagname == "system_message":
            # The source of a directive that docutils does not know.
            reading.structure += [
                each.astext().strip() for each in node.findall(nodes.literal_block)
            ]
        elif node.tagname in containers:
            if path[-1:] == ("enumerated_list",) or not node.children:
                reading.structure.append((node.tagname, path, len(node.children) > 0))
            for child in node.children:
                walk(child, (*path, node.tagname))
        else:
            for message in list(node.findall(nodes.system_message)):
                message.parent.remove(message)  # it holds a line number
            words = node.astext().strip()
            reading.structure.append((path, node.tagname, node.get("names"), words))

    walk(document, ())
    for message in [*document.parse_messages, *document.transform_messages]:
        if message["level"] > 1:
            reading.complaints[message.children[0].astext()] += 1
    return reading


PARSERS = {"markdown": _read_markdown, "rst": _read_rst}
