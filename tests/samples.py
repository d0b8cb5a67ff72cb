"""Texts that many tests share."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
ENGLISH_FILE = ROOT / "examples" / "night-ferry.md"
CHINESE_FILE = ROOT / "examples" / "community-canteen.zh.txt"
ENGLISH = ENGLISH_FILE.read_text("utf-8")
CHINESE = CHINESE_FILE.read_text("utf-8")
