"""The lines of a plain text, with the marks that open them: bullets, numbers, `#` and `>`."""

import re

# Word's own bullets come from symbol fonts, and are pasted as characters for private use.
BULLETS = "•‣◦▪●■○□◆◇➢➤►▶✓✔☐☑❖\uf0b7\uf0a7\uf0d8\uf0fc\uf076"
MARK = re.compile(
    r"(?P<heading>#{1,6}+)\s++"
    r"|(?P<rule>(?:[-=*_~#$─═━＝－] *+){3,}+$)"
    rf"|(?P<bullet>[-*+·–]\s++(?:\[[ xX]\] )?|[{BULLETS}]\s*+"
    r"|[o§Øüv](?:\t| {2})\s*+|[^\w\s|>#$£€]\t\s*+)"
    r"|(?P<number>\(?\d{1,2}[.)]\s++|\d{1,2}、(?!\d{1,2}+(?![\d.]))"
    r"|（\d{1,2}）|[①-⑳]\s*+"
    r"|\d{1,2}(?:\.\d{1,2})++\.?\t\s*+|[(（][一二三四五六七八九十]{1,3}[)）]\s*+)"
    r"|(?P<letter>(?:\((?:[a-zA-Z]|[ivx]{2,5})\)|(?:[a-z]|[ivx]{2,5})\)|(?:[a-oq-uw-z]"
    r"|[ivx]{2,4})\."
    r"|(?:[a-zA-Z]|[IVX]{2,5})[.)](?=\t))\s++|o (?=[A-Z]))"
    r"|(?P<quote>>(?:[> ]*+(?<= )|[> ]*+$))"
)


class Line:
    """`text` has the indent, and `words`, which lie at `start:end`, do not."""

    __slots__ = ("end", "indent", "kind", "mark", "start", "text", "words")

    def __init__(self, typed: str, position: int) -> None:
        self.text = text = typed.rstrip()
        self.words = words = text.lstrip()
        self.indent = len(text) - len(words)
        self.start = position + self.indent
        self.end = position + len(text)
        self.mark = MARK.match(words)
        self.kind = self.mark.lastgroup if self.mark else None

    @property
    def without_bullet(self) -> str:
        """The tab or gap after a bullet is not one between the columns of a table."""
        if self.mark and self.kind in ("bullet", "number", "letter"):
            return self.words[self.mark.end() :] or self.text
        return self.text


def style_of(mark: re.Match[str]) -> str:
    """What the marks of one list have in common."""
    return "number" if mark["number"] else "letter" if mark["letter"] else mark[0][0]
