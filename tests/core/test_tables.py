import csv
import gzip
import io
import json
import signal
import subprocess
import time
from datetime import datetime

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nutgraf.cli.main import main

LEAD = "summarize", "--ranker", "lead", "-n", "1"
TEXTS = ["The café opens, at last. It is “small”.", 'Piers "rot"; gulls cry.\n\nShips sail.', ""]
FIRSTS = ["The café opens, at last.", 'Piers "rot"; gulls cry.', ""]


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        return main(list(arguments)), capsys.readouterr().err

    return call


def saved(rows, **dialect):
    stream = io.StringIO(newline="")
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def rows_of(path, encoding="utf-8", **dialect):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.reader(file, **dialect))


@pytest.mark.parametrize("above", ["", "Tickets, 2024\r\n\r\n", "sep={}\r\n"])
@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_a_table_comes_back_as_it_was_saved(call, tmp_path, above, delimiter, encoding):
    rows = [["Id", " Body ", "summary"], *(["007", text, "=1+1"] for text in TEXTS)]
    above = above.format(delimiter)
    (tmp_path / "in").write_bytes((above + saved(rows, delimiter=delimiter)).encode(encoding))
    assert call(*LEAD, "--table", "in", "--field", "body", "-o", "out") == (0, "")
    added = [["nutgraf_summary", "nutgraf_summary_error"], *([first, ""] for first in FIRSTS)]
    expected = [old + new for old, new in zip(rows, added, strict=True)]
    assert rows_of(tmp_path / "out", encoding, delimiter=delimiter)[-4:] == expected
    assert (tmp_path / "out").read_bytes().startswith(above.encode(encoding))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "out"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(
    st.lists(st.lists(st.text('ab ,;\t"\r\n=é'), min_size=3, max_size=3), max_size=5),
    st.sampled_from(",;\t"),
)
def test_every_cell_survives(call, tmp_path, rows, delimiter):
    rows = [["a", "text", "b"], *rows]
    (tmp_path / "in").write_bytes(saved(rows, delimiter=delimiter).encode())
    (tmp_path / "out").unlink(missing_ok=True)
    assert call(*LEAD, "--table", "in", "-o", "out")[0] == 0
    assert [row[:-2] for row in rows_of(tmp_path / "out", delimiter=delimiter)] == rows


def test_uneven_rows_keep_our_columns_in_line(call, tmp_path):
    content = b"text,id\nShips sail.\n\nPiers, they rot.,2\nGulls cry.,3,\nCaf\xe9 shut.,4"
    (tmp_path / "in.csv").write_bytes(content)
    status, errors = call(*LEAD, "--table", "in.csv", "-o", "out.csv", "--encoding", "utf-8")
    rows = rows_of(tmp_path / "out.csv", "latin-1")
    assert [row[3:4] for row in rows] == [
        ["summary"],
        ["Ships sail."],
        [],
        [""],
        ["Gulls cry."],
        [""],
    ]
    assert "needs quotation marks" in rows[3][4] and rows[5][0] == "Café shut."
    assert status == 1 and "row 4: " in errors and "row 6: not valid utf-8" in errors


def test_a_quotation_mark_in_plain_tsv_is_a_character(call, tmp_path):
    (tmp_path / "in.tsv").write_text('id\ttext\n1\t"Ships sail.\n2\tPiers rot.\n')
    assert call(*LEAD, "--table", "in.tsv", "-o", "out.tsv")[0] == 0
    assert (tmp_path / "out.tsv").read_text().splitlines()[2] == "2\tPiers rot.\tPiers rot.\t"


@pytest.mark.parametrize("start", ["=cmd", "+1", "-2", "@SUM", "＝A1"])
def test_nothing_added_is_a_formula(call, tmp_path, start):
    (tmp_path / "in.csv").write_text(saved([["text"], [f"{start} ships;{start} sail."]]))
    call(*LEAD, "--table", "in.csv", "-o", "out.csv")
    assert rows_of(tmp_path / "out.csv")[1][1] == f"'{start} ships;'{start} sail."


@pytest.mark.parametrize("delimiter", ";\t")
def test_nothing_added_is_a_formula_where_commas_are_expected(call, tmp_path, delimiter):
    rows = [["id", "text"], [1, "Ships sail,=1+1,daily."]]
    (tmp_path / "in").write_text(saved(rows, delimiter=delimiter))
    call(*LEAD, "--table", "in", "-o", "out")
    assert rows_of(tmp_path / "out", delimiter=delimiter)[1][2] == "Ships sail,'=1+1,daily."


@pytest.mark.parametrize(
    ("content", "arguments", "reason"),
    [
        ('{"text": "Ships sail."}', ["--table"], "give --jsonl"),
        ('[\n{"text": "Ships sail."}\n]', ["--jsonl"], "this is a JSON array"),
        ("text\nShips sail.", ["-o", "out.xlsx", "--table"], "the format that it came in"),
    ],
)
def test_a_mistaken_format_is_named(call, tmp_path, content, arguments, reason):
    (tmp_path / "in").write_text(content)
    status, errors = call(*LEAD, *arguments, "in")
    assert status and reason in errors


def test_a_table_can_be_piped(run):
    done = run("keywords", "--table", "-", stdin="text\nThe pier.\n")
    assert done.stdout == "text,keywords,keywords_error\nThe pier.,pier,\n"


def test_parquet_keeps_its_types_and_index(call, tmp_path):
    table = pd.DataFrame(
        {"text": [*TEXTS, None], "n": pd.array([1, None, 2**60 + 1, 4]), "day": pd.Timestamp(0)},
        index=list("abcd"),
    )
    table.to_parquet("in.parquet")
    for _ in range(2):  # the second run replaces the first one's output
        assert call(*LEAD, "--table", "in.parquet", "-o", "out.parquet") == (0, "")
    result = pd.read_parquet("out.parquet")
    pd.testing.assert_frame_equal(result[table.columns], table)
    assert result["summary"].fillna("").tolist() == [*FIRSTS, ""]


@pytest.mark.parametrize(
    ("moment", "unit"),
    [(datetime(9999, 12, 31), "us"), (datetime(1, 1, 1), "us"), (1_700_000_000_123_456_789, "ns")],
)
def test_the_timestamps_of_spark_and_hive_come_back(call, moment, unit):
    table = pa.table({"text": TEXTS[:2], "until": pa.array([moment, None], pa.timestamp(unit))})
    pq.write_table(table, "in.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    assert call(*LEAD, "--table", "in.parquet", "-o", "out.parquet") == (0, "")
    result = pq.ParquetFile("out.parquet", coerce_int96_timestamp_unit=unit)
    assert result.schema[1].physical_type == "INT96"
    assert result.read()["until"].equals(table["until"])


@pytest.mark.parametrize(
    ("content", "output", "words"),
    [
        (b"id;body\n1;Ships sail.\n", "out.csv", "name one with --field: id, body"),
        (b"text,text\na,b\n", "out.csv", "2 columns"),
        (b'text\n"Ships sail.\nPiers rot.\n', "out.csv", "line 2"),
        (b"", "out.csv", "empty"),
        (b"PK\x03\x04", "out.csv", "save the sheet as CSV"),
        (b"PAR1 cut off", "out.parquet", "not a sound Parquet file"),
        (b"text\nShips sail.\n", "in", "its own source"),
        (b"text\nShips sail.\n", "mine.csv", "left as it is"),
        (b"text\nShips sail.\n", "out.parquet", "the format that it came in"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(call, tmp_path, content, output, words):
    before = {"in": content, "mine.csv": b"text,summary\nMine.,Mine too.\n"}
    for name, data in before.items():
        (tmp_path / name).write_bytes(data)
    status, errors = call(*LEAD, "--table", "in", "-o", output)
    assert status and words in errors and errors.count("\n") == 1
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_records_keep_their_fields_as_typed(call, tmp_path):
    typed = '{"n": 0.10000000000000000001, "text": "Ships sail. Piers rot.", "line": [1]}'
    (tmp_path / "in").write_text(f'{typed}\n{{"summary": "mine"}}\n{{oops\n')
    for _ in range(2):
        assert call(*LEAD, "--jsonl", "in", "--keep-fields", "-o", "out.gz")[0] == 1
    lines = gzip.decompress((tmp_path / "out.gz").read_bytes()).decode().splitlines()
    good, textless, broken = map(json.loads, lines)
    assert lines[0].startswith(typed[:-1])
    assert (good["summary"]["text"], good["summary_error"]) == ("Ships sail.", None)
    assert textless["summary"] == "mine" and "no 'text'" in textless["nutgraf_summary_error"]
    assert broken["line"] == 3 and "not valid JSON" in broken["summary_error"]


class TestResuming:
    TEXTS = tuple(f"Ship {number} sails. It is late." for number in range(1500))

    def save(self, path, texts):
        if path.suffix == ".parquet":
            pq.write_table(pa.table({"text": texts}), path)
        elif path.suffix == ".csv":
            path.write_text("\n".join(["text", *texts]))
        else:
            path.write_text("\n".join(map(json.dumps, texts)))

    def summaries(self, path):
        if path.suffix == ".jsonl":
            return [json.loads(line)["text"] for line in path.read_text().splitlines()]
        return list((pd.read_csv if path.suffix == ".csv" else pd.read_parquet)(path)["summary"])

    def interrupted(self, folder, suffix, ending=signal.SIGKILL):
        source, output = folder / f"in{suffix}", folder / f"out{suffix}"
        self.save(source, self.TEXTS)
        command = (
            *LEAD,
            "--jsonl" if suffix == ".jsonl" else "--table",
            str(source),
            "-o",
            str(output),
        )
        # With a query the rows go one by one, which leaves time to interrupt.
        command += "--query", "ship"
        journal = folder / f"out{suffix}.unfinished"
        with subprocess.Popen(["nutgraf", *command]) as process:
            while not (journal.exists() and journal.read_bytes().count(b"\n") > 20):
                assert process.poll() is None
                time.sleep(0.005)
            process.send_signal(ending)
        assert not output.exists()
        with journal.open("ab") as file:
            file.write(b'["torn')
        return command, source, output

    @pytest.mark.parametrize(
        ("suffix", "ending"),
        [(".csv", signal.SIGKILL), (".parquet", signal.SIGTERM), (".jsonl", signal.SIGKILL)],
    )
    def test_no_row_is_lost_or_doubled(self, call, tmp_path, suffix, ending):
        command, source, output = self.interrupted(tmp_path, suffix, ending)
        status, errors = call(*command)
        assert status == 0 and "going on after" in errors
        assert self.summaries(output) == [text[:-12] for text in self.TEXTS]
        assert set(tmp_path.iterdir()) == {source, output}

    def test_a_changed_row_is_done_again(self, call, tmp_path):
        command, source, output = self.interrupted(tmp_path, ".csv")
        self.save(source, [*self.TEXTS[:2], "Ships rot.", self.TEXTS[3]])
        assert "after the 2 " in call(*command)[1]
        assert self.summaries(output)[1:] == ["Ship 1 sails.", "Ships rot.", "Ship 3 sails."]

    def test_other_options_start_afresh(self, call, tmp_path):
        command, source, output = self.interrupted(tmp_path, ".csv")
        self.save(source, self.TEXTS[:3])
        assert call(*command, "-n", "2") == (0, "")
        assert self.summaries(output) == list(self.TEXTS[:3])


@pytest.mark.parametrize(
    "rows",
    [
        [["id", "text"], ["1", "Ships sail.\n\n| Name | Text |\n|---|---|\n| a | b |\n"]],
        [["id", "text"], ["1", "Ships sail.\n\nName\tText\tDate\nx\ty\tz"]],
        [["id", "type", "text"], ["1", "text", "Ships sail.", ""]],
        [["Text", "", ""], ["", "", ""], ["Date", "Name", "Text"], ["1", "Al", "Ships sail."]],
    ],
    ids=["markdown-in-a-cell", "pasted-sheet", "value-like-the-name", "title-like-the-name"],
)
def test_no_other_row_is_taken_for_the_header(call, tmp_path, rows):
    (tmp_path / "in.csv").write_bytes(saved(rows).encode())
    assert call(*LEAD, "--table", "in.csv", "-o", "out.csv") == (0, "")
    *_, header, row = rows_of(tmp_path / "out.csv")
    assert (header[-2:], row) == (["summary", "summary_error"], [*rows[-1], "Ships sail.", ""])


def test_an_added_name_differs_from_the_others_in_more_than_case(call, tmp_path):
    (tmp_path / "in.csv").write_text("Summary,text\nFerry,Ships sail.\n")
    call(*LEAD, "--table", "in.csv", "-o", "out.csv")
    assert rows_of(tmp_path / "out.csv")[0][2:] == ["nutgraf_summary", "nutgraf_summary_error"]


def test_a_character_that_the_encoding_lacks_is_not_lost(call, tmp_path):
    (tmp_path / "in.csv").write_text("text\nIt costs &le; 5 pounds.\n")
    call(*LEAD, "--table", "in.csv", "-o", "out.csv", "--format", "html", "--encoding", "cp1252")
    assert rows_of(tmp_path / "out.csv")[1][1] == "It costs &#8804; 5 pounds."
