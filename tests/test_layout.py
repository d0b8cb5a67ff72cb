"""Whatever a built-in can do, a third party can."""

import ast
import subprocess
import sys

import pytest

import nutgraf
import nutgraf.cli
from samples import ENGLISH_FILE, ROOT

PUBLIC_MODULES = {
    "arrays",
    "characters",
    "cli",
    "files",
    "front_matter",
    "inserted",
    "settings",
    "stored",
}


def nodes(*folders):
    for folder in folders:
        for path in (ROOT / folder).rglob("*.py"):
            yield from ((path.name, node) for node in ast.walk(ast.parse(path.read_bytes())))


def imports(*folders):
    for name, node in nodes(*folders):
        if isinstance(node, ast.Import):
            yield from ((name, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((name, f"{node.module}.{alias.name}") for alias in node.names)


def test_the_core_imports_neither_plugins_nor_server():
    assert [each for each in imports("core") if each[1].startswith("nutgraf_")] == []


def test_the_server_imports_no_plugin():
    found = imports("lsp_server/nutgraf_lsp")
    assert [each for each in found if each[1].startswith("nutgraf_plugins")] == []


def test_plugins_and_server_import_only_public_names():
    public = {*nutgraf.__all__, *PUBLIC_MODULES, "__version__"}
    found = [(file, name.split(".")) for file, name in imports("plugins", "lsp_server/nutgraf_lsp")]
    ours = [(file, parts) for file, parts in found if parts[0] == "nutgraf" and parts[1:]]
    assert ours
    for file, parts in ours:
        assert parts[1] in public, file
        assert not parts[2:] or not parts[2].startswith("_"), file
        assert parts[1] != "cli" or not parts[2:] or parts[2] in nutgraf.cli.__all__, file


def test_plugins_and_server_touch_no_private_attribute_of_the_core():
    def private_attributes(*folders):
        return [
            (file, node)
            for file, node in nodes(*folders)
            if isinstance(node, ast.Attribute) and node.attr[0] == "_" and node.attr[1] != "_"
        ]

    of_core = {node.attr for _, node in private_attributes("core")} - {
        "_make",
        "_asdict",
        "_replace",
    }
    touched = [
        (file, ast.unparse(node))
        for file, node in private_attributes("plugins", "lsp_server/nutgraf_lsp")
        if node.attr in of_core and ast.unparse(node.value) not in ("self", "cls", "os")
    ]
    assert touched == []


@pytest.mark.parametrize(
    ("call", "absent"),
    [
        ("", ["nutgraf_plugins"]),
        (
            f"nutgraf.summarize(Path({str(ENGLISH_FILE)!r}))",
            ["rjieba", "nutgraf_plugins.rankers.lsa"],
        ),
        ("nutgraf.keywords('熊猫喜欢吃竹子。')", []),
    ],
)
def test_the_default_path_loads_nothing_heavy_and_prints_nothing(call, absent):
    heavy = ["sklearn", "scipy", "jieba", "pygls", "joblib", *absent]
    program = f"import sys, nutgraf\nfrom pathlib import Path\n{call}\n"
    program += f"print(*set({heavy}) & set(sys.modules))"
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert (done.stdout.strip(), done.stderr) == ("", "")


#: A folder of the plugins may import only from those on earlier lines.
LAYERS = [
    {"language", "embeddings"},
    {"common"},
    {"learning"},
    {"readers", "tokenizers", "focusers", "selectors", "extractors", "analysis", "rewriters"},
    {"similarities"},
    {"rankers"},
    {"explain"},
    {"commands"},
]


def test_the_plugins_import_only_from_lower_layers():
    package = ROOT / "plugins" / "nutgraf_plugins"
    layer_of = {folder: number for number, layer in enumerate(LAYERS) for folder in layer}
    for folder in (path.parent.name for path in package.glob("*/__init__.py")):
        for file, name in imports(package / folder):
            top, *rest = name.split(".")
            if top == "nutgraf_plugins" and rest[0] != folder:
                assert layer_of[rest[0]] < layer_of[folder], f"{folder}: {file} imports {name}"
