"""The page passes every rule of axe-core, at rest and with all its parts open."""

from pathlib import Path

import pytest

from availability import unavailable
from samples import CHINESE_FILE

from .pages import MANUAL, MEETING, sentence

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
# The rule for the size of touch targets is off unless asked for. The page may load nothing.
CHECK = """async () => {
  const options = { preload: false, rules: { "target-size": { enabled: true } } };
  const { violations } = await axe.run(options);
  return violations.flatMap(({ nodes }) => nodes.map((node) => [node.html, node.failureSummary]));
}"""


@pytest.mark.parametrize(
    ("scheme", "phone"), [("light", False), ("dark", False), ("light", True), ("dark", True)]
)
def test_the_checker_finds_nothing(explain, tmp_path, scheme, phone):
    if not AXE.exists():
        unavailable("axe-core is not installed; .ci/install-editors installs it")
    (tmp_path / "call.txt").write_text(MEETING)
    page = explain(MANUAL, tmp_path / "call.txt", CHINESE_FILE, "--query", "port", phone=phone)
    page.emulate_media(color_scheme=scheme)
    page.evaluate(AXE.read_text("utf-8"))
    assert page.evaluate(CHECK) == []
    page.get_by_text("Compare rankers").click()
    page.locator("#keywords button").first.click()
    page.locator("#picks a").first.click()
    page.locator("#next-occurrence").click()
    sentence(page, 1).click()
    page.get_by_text("Figures").click()
    # On a phone the reasons lie over the page, and the checker faults a button that they half hide.
    page.locator(".file").last.evaluate("node => node.scrollIntoView()")
    assert page.evaluate(CHECK) == []
