"""The texts that every plugin is tried on, by the words that a report calls them."""

from nutgraf.parameters import Source

ENGLISH = """\
# The library opens on Sundays

The town library will open on Sundays from March. The library board agreed to the change after
900 readers signed a petition. Rain delayed the vote.

Sunday opening will cost the library $40,000 a year, mostly in wages. Dr. Okafor, who chairs the
board, expects students to be the main visitors. Students have nowhere else to work.

- The café stays shut on Sundays.
- The board will count the visitors, and review the change in a year.
"""

CHINESE = """\
市图书馆从三月起周日开放。九百名读者联名请愿之后，图书馆理事会同意了这项改变。表决因大雨推迟了一天。

周日开放每年要多花四万元，主要用于支付工资。理事会预计学生将是主要的读者。一年后，理事会将统计读者人数，再作评估。
"""

QUERY = "What will it cost in wages? 工资"
KNOWN = "The town library will open on Sundays. 市图书馆从三月起周日开放。"

SAMPLES: dict[str, Source] = {
    "an English article": ENGLISH,
    "a Chinese article": CHINESE,
    "mixed text with emoji": "我们用 GPT-4 和 C++ 🎉 做 R&D。\r\n\r\nIt works 𠮷 well! 真的吗？",
    "empty text": "",
    "a heading alone": "# The library\n",
    "one sentence": "The library opens.",
    "text with only stop words": "It is. So it was. And so on.",
    "one sentence said three times": "The library opens on Sundays. " * 3,
    "several documents, one of them empty": [ENGLISH, "", CHINESE, "The library opens."],
}
