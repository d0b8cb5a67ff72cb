"""What Shorten and Replace damage in real documents, and how much of the prose they remove.

scripts/benchmark edits [FOLDER [STEP]] judges every STEPth document, and fails on any damage.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from runner import DEFAULT_FOLDER, print_header, print_row

import nutgraf
from nutgraf_lsp.edits import applied
from nutgraf_lsp.edits.prune import budget_for_half, prune
from nutgraf_lsp.edits.syntax import SYNTAXES
from nutgraf_plugins.learning.records import read_records

sys.path.append(str(Path(__file__).parents[1]))
from edit_judge import PARSERS, damage

SETS = ("points-en", "points-zh", "docs-en", "docs-zh")
PIPELINE = nutgraf.Pipeline()


def prose_words(text, format):
    return nutgraf.count_words(nutgraf.Prose([PIPELINE.read(text, format=format)]).text)


def edited(text, format):
    """The text after each command."""
    corpus = PIPELINE.tokenize(text, format=format)
    half = budget_for_half(corpus, (0, len(text)), SYNTAXES[format])
    for command, budget in (("Shorten", {"budget": half}), ("Replace", {"sentences": 3})):
        kept = {sentence.index for sentence in PIPELINE.summarize(corpus, **budget).sentences}
        dropped = [row for row in range(len(corpus)) if row not in kept]
        try:
            yield command, applied(text, prune(corpus, dropped, SYNTAXES[format]))
        except nutgraf.NutgrafError:
            yield command, text


def main(folder=DEFAULT_FOLDER, step=1):
    totals = defaultdict(Counter)
    for name in SETS:
        for record in list(read_records(Path(folder, "data", f"{name}.jsonl.gz")))[:: int(step)]:
            text, format = record["text"], record["format"]
            total = totals[name, format]
            total.update(documents=1, words=(words := prose_words(text, format)))
            for command, after in edited(text, format):
                total[command] += words - prose_words(after, format)
                if format in PARSERS and (faults := damage(text, after, format)):
                    total["damaged"] += 1
                    print(record["id"], command, faults[0][:400], file=sys.stderr)
    columns = "Set", "Format", "Documents", "Damaged", "Shorten removes", "Replace removes"
    print_header("Edits that damaged a document, and the share of its prose that went", *columns)
    for (name, format), total in totals.items():
        damaged = total["damaged"] if format in PARSERS else "not judged"
        shares = (f"{total[command] / total['words']:.0%}" for command in ("Shorten", "Replace"))
        print_row(name, format, total["documents"], damaged, *shares)
    return any(total["damaged"] for total in totals.values())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
