"""`include=` through each interface."""

import json
import subprocess
import sys

import pytest

import nutgraf

PAGE = """# Ferry

The night ferry leaves the old pier at ten. Dogs must stay on deck.

| Ticket | Fare |
|---|---|
| Adult | £4 |
| Bicycle | £2 |

Ask the timetable for the next boat.

```python
if timetable.cancelled:
    refund(passenger)
```
"""
ROW, CODE = "Ticket: Bicycle | Fare: £2", "if timetable.cancelled:\n    refund(passenger)"
OPTIONS = {"format": "markdown", "include": ["tables", "code"]}


@pytest.mark.parametrize(
    ("query", "text", "kind", "typed"),
    [
        ("What is the fare for a bicycle?", ROW, "table_row", "| Bicycle | £2 |"),
        ("How is a passenger given a refund?", CODE, "code", CODE),
    ],
)
def test_a_row_or_code_can_answer_a_question(query, text, kind, typed):
    [answer] = nutgraf.summarize(PAGE, query=query, sentences=1, **OPTIONS)
    assert (answer.text, answer.kind, PAGE[answer.start : answer.end]) == (text, kind, typed)
    assert text not in nutgraf.summarize(PAGE, query=query, format="markdown").text


def test_rows_and_code_have_their_lines_to_themselves():
    summary = nutgraf.summarize(PAGE, ranker="lead", ratio=1, **OPTIONS)
    assert summary.text.endswith(
        f"on deck.\nTicket: Adult | Fare: £4\n{ROW}\nAsk the timetable for the next boat.\n{CODE}"
    )


def test_a_pipeline_and_a_batch_give_what_one_call_gives():
    alone = nutgraf.summarize(PAGE, ratio=1, **OPTIONS)
    assert nutgraf.Pipeline(**OPTIONS).summarize(PAGE, ratio=1) == alone
    together = nutgraf.summarize_each([PAGE, PAGE], ratio=1, **OPTIONS)
    assert [each.text for each in together] == [alone.text] * 2


def test_a_wrong_name_or_a_finished_corpus_is_refused():
    with pytest.raises(nutgraf.UsageError, match="tables and code"):
        nutgraf.Pipeline(include=["figures"])
    with pytest.raises(nutgraf.UsageError, match="give it to tokenize"):
        nutgraf.summarize(nutgraf.Pipeline().tokenize(PAGE), include=["code"])


def test_the_shell_takes_include():
    arguments = "summarize --format markdown --include tables,code -n 1 --json --query".split()
    command = [sys.executable, "-m", "nutgraf", *arguments, "bicycle fare"]
    output = subprocess.run(command, input=PAGE.encode(), capture_output=True, check=True).stdout
    [answer] = json.loads(output)["sentences"]
    assert (answer["text"], answer["kind"]) == (ROW, "table_row")
