"""A document's sections, from its headings."""

from dataclasses import dataclass, field

from nutgraf import Block, Corpus


@dataclass
class Section:
    """`start:end` runs from the heading's line to the next heading that is no deeper."""

    title: str
    heading: Block
    start: int
    end: int
    children: list["Section"] = field(default_factory=list)

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


def sections_of(corpus: Corpus) -> list[Section]:
    """The outermost sections of a corpus of one document."""
    prose, source = corpus.prose, corpus.documents[0].source
    outermost: list[Section] = []
    unfinished: list[Section] = []
    previous_end = 0
    for number, block in enumerate(prose.blocks):
        if block.is_heading:
            line = max(source.rfind(ending, previous_end, block.start) for ending in "\r\n") + 1
            start = line or (block.start if previous_end else 0)
            while unfinished and _depth(unfinished[-1].heading) >= _depth(block):
                unfinished.pop().end = start
            title = prose.text[prose.block_starts[number] : prose.block_starts[number + 1]].strip()
            section = Section(title, block, start, len(source))
            (unfinished[-1].children if unfinished else outermost).append(section)
            unfinished.append(section)
        previous_end = block.end
    return outermost


def section_at(sections: list[Section], offset: int) -> Section | None:
    """The innermost section that holds an offset."""
    for section in reversed(sections):
        if section.start <= offset:
            return section_at(section.children, offset) or section
    return None


def _depth(heading: Block) -> int:
    return 0 if heading.kind == "title" else heading.level
