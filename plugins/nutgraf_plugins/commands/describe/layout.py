"""Where a site or a vault begins, and which of its Markdown files are no pages."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

#: The program that a top folder belongs to, by what stands in it.
_PROGRAMS = {
    ".obsidian": "Obsidian",
    **dict.fromkeys(("mkdocs.yml", "mkdocs.yaml"), "MkDocs"),
    **dict.fromkeys(("hugo.toml", "hugo.yaml", "hugo.json", "archetypes/default.md"), "Hugo"),
    "_config.yml": "Jekyll",
    "_quarto.yml": "Quarto",
    **dict.fromkeys(("docusaurus.config.js", "docusaurus.config.ts"), "Docusaurus"),
    "astro.config.mjs": "Astro",
}
#: The top folders that hold templates, included pieces or built output.
_OTHER_FOLDERS = {
    "Hugo": ("archetypes", "assets", "layouts", "public", "static", "themes"),
    "Jekyll": ("_includes", "_layouts", "_site", "vendor"),
}
#: For these, a file or folder whose name opens with "_" is only included in pages.
_WITH_PARTIALS = ("Quarto", "Docusaurus", "Astro")
#: Where Obsidian and its Templater plugin name the folder of templates.
_TEMPLATE_SETTINGS = {
    "templates.json": "folder",
    "plugins/templater-obsidian/data.json": "templates_folder",
}


@dataclass(frozen=True)
class Root:
    """The top folder of a site or a vault."""

    folder: Path
    program: str

    def is_no_page(self, path: Path) -> bool:
        """Whether this file is a part of other pages, or of the repository, and no page itself."""
        inside = path.parent.resolve().relative_to(self.folder) / path.name
        if len(inside.parts) == 1 and path.stem.isupper() and self.program != "Obsidian":
            return True  # README.md or CHANGELOG.md
        if self.program in _WITH_PARTIALS:
            return any(part.startswith("_") for part in inside.parts)
        is_drawing = path.name.endswith(".excalidraw.md")
        return is_drawing or any(map(inside.is_relative_to, self._other_folders))

    @cached_property
    def _other_folders(self) -> list[str]:
        folders = list(_OTHER_FOLDERS.get(self.program, ()))
        for name, key in _TEMPLATE_SETTINGS.items():
            with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
                settings = json.loads((self.folder / ".obsidian" / name).read_bytes())
                folders.append(settings[key].strip("/"))
        return [folder for folder in folders if folder]


def roots_of(paths: list[Path]) -> dict[Path, Root | None]:
    """The site that each file is in, if any."""
    by_folder = {folder: _root_of(folder) for folder in {path.parent for path in paths}}
    return {path: by_folder[path.parent] for path in paths}


def _root_of(folder: Path) -> Root | None:
    folder = folder.resolve()
    for each in folder, *folder.parents:
        for mark, program in _PROGRAMS.items():
            if (each / mark).exists():
                return Root(each, program)
    return None
