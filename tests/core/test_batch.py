import os
import queue
import select
import signal
import socket
import sqlite3
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import joblib
import pandas as pd
import pytest

import nutgraf
from nutgraf import FailedSummary, summarize_each
from samples import CHINESE, ENGLISH, ENGLISH_FILE

one_and_two_jobs = pytest.mark.parametrize("jobs", [1, 2])


def numbered(number):
    return f"Record {number} is here."


@one_and_two_jobs
def test_each_summary_is_the_one_that_summarize_gives(jobs):
    sources = [ENGLISH, CHINESE, "", ENGLISH_FILE, [ENGLISH, CHINESE]] * 20
    options = {"words": 60, "ranker": "lexrank", "query": "ship", "known": "A ferry returns."}
    expected = [nutgraf.summarize(source, **options) for source in sources[:5]] * 20
    assert list(summarize_each(sources, jobs=jobs, **options)) == expected


@one_and_two_jobs
def test_a_bad_record_is_reported_in_its_place(jobs, tmp_path):
    sources = [numbered(0), None, tmp_path / "gone.txt", b"\x00\x01\x02" * 99, numbered(4)]
    first, *bad, last = summarize_each(sources, jobs=jobs)
    assert (first.text, last.text) == (numbered(0), numbered(4))
    for summary, reason in zip(bad, ["NoneType", "gone.txt: no such file", "binary"], strict=True):
        assert isinstance(summary, FailedSummary) and summary.text == ""
        assert isinstance(summary.error, nutgraf.NutgrafError)
        assert reason in summary.to_dict()["error"]


@one_and_two_jobs
def test_a_plugin_that_fails_on_one_record_spoils_only_that(jobs):
    class Fussy:
        @nutgraf.hookimpl
        def rank(self, corpus):
            return [1 / ("1" not in text) for text in corpus.texts]

    summaries = list(summarize_each(map(numbered, range(3)), jobs=jobs, ranker=Fussy()))
    assert [summary.text for summary in summaries] == [numbered(0), "", numbered(2)]
    assert "'Fussy' failed in rank: ZeroDivisionError" in str(summaries[1].error)


@pytest.mark.parametrize(
    "options",
    [
        {"ranker": "nope"},
        {"format": "nope"},
        {"sentences": 1, "words": 5},
        {"sentence": 3},
        {"jobs": 0},
        {"jobs": "2"},
        {"known": Path("gone.txt")},
    ],
)
def test_a_wrong_option_raises_at_the_call(options):
    with pytest.raises(nutgraf.NutgrafError):
        summarize_each([ENGLISH], **options)


def test_one_text_is_not_taken_for_many():
    with pytest.raises(nutgraf.UsageError, match="many sources"):
        summarize_each(ENGLISH)


@pytest.mark.parametrize(("jobs", "most_ahead"), [(1, 512), (2, 16 * 512)])
def test_an_endless_input_is_read_only_a_bounded_way_ahead(jobs, most_ahead, capfd):
    numbers = count()
    summaries = summarize_each(map(numbered, numbers), jobs=jobs, ranker="lead")
    assert [s.text for s in islice(summaries, 100)] == list(map(numbered, range(100)))
    read = repr(numbers)
    time.sleep(0.3)  # a slow reader must hold the input back
    assert repr(numbers) == read and next(numbers) <= 100 + most_ahead
    del summaries
    assert capfd.readouterr() == ("", "")


def from_a_queue(stack):
    waiting = queue.Queue()
    return iter(waiting.get, None), waiting.put


def from_a_socket(stack):
    ours, theirs = map(stack.enter_context, socket.socketpair())

    def lines():
        with ours.makefile() as file:
            yield from file

    return (line.strip() for line in lines()), lambda text: theirs.sendall(f"{text}\n".encode())


def from_a_pipe(stack):
    reading, writing = os.pipe()
    lines = stack.enter_context(os.fdopen(reading))
    file = stack.enter_context(os.fdopen(writing, "w"))
    return map(str.strip, lines), lambda text: print(text, file=file, flush=True)


def from_a_growing_table(stack):
    database = stack.enter_context(closing(sqlite3.connect(":memory:")))
    database.execute("create table notes (text)")

    def rows():
        for number in count(1):
            query = "select text from notes where rowid = ?", [number]
            while not (row := database.execute(*query).fetchone()):
                time.sleep(0.01)
            yield row[0]

    return rows(), lambda text: database.execute("insert into notes values (?)", [text])


@one_and_two_jobs
@pytest.mark.parametrize("feed", [from_a_queue, from_a_socket, from_a_pipe, from_a_growing_table])
def test_a_live_feed_gets_all_the_results_of_a_burst_before_it_goes_on(feed, jobs):
    burst, overruns = list(map(numbered, range(30))), []

    def without_blocking(texts):
        yield from islice(texts, len(burst))
        overruns.append("this read would never have returned")

    with ExitStack() as stack:
        texts, send = feed(stack)
        for text in burst:
            send(text)
        summaries = summarize_each(without_blocking(texts), jobs=jobs)
        assert [summary.text for summary in islice(summaries, len(burst))] == burst
    assert not overruns


def test_a_feed_whose_wait_cannot_be_foreseen_is_held_back_only_once():
    answered, waiting_at_stalls = [], []

    def feed():
        for first in 0, 40, 80:
            yield from map(numbered, range(first, first + 40))
            waiting_at_stalls.append(first + 40 - len(answered))
            select.select([], [], [], 1.5 * (first < 80))

    answered.extend(summarize_each(feed(), sentences=1))
    assert waiting_at_stalls[1:] == [0, 0] and len(answered) == 120


def test_the_input_is_read_by_the_calling_thread():
    cursor = sqlite3.connect(":memory:").execute(
        "with recursive n(i) as (select 1 union select i + 1 from n where i < 200) select i from n"
    )
    summaries = summarize_each((numbered(number) for (number,) in cursor), jobs=2)
    assert [summary.text for summary in summaries] == list(map(numbered, range(1, 201)))


@one_and_two_jobs
def test_what_was_read_before_the_input_broke_is_not_lost(jobs):
    def breaking():
        yield from map(numbered, range(50))
        raise OSError("the disk is gone")

    texts = []
    with pytest.raises(OSError, match="disk is gone"):
        for summary in summarize_each(breaking(), jobs=jobs):
            texts.append(summary.text)
    assert texts == list(map(numbered, range(50)))


def test_workers_find_a_relative_path_after_the_folder_changes(tmp_path, monkeypatch):
    list(summarize_each([ENGLISH] * 4, jobs=2))
    monkeypatch.chdir(tmp_path)
    Path("note.txt").write_text(numbered(7))
    assert [s.text for s in summarize_each([Path("note.txt")], jobs=2)] == [numbered(7)]


@pytest.mark.parametrize("terminal", [True, False])
def test_the_progress_bar_shows_only_on_a_terminal(terminal, capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    assert len(list(summarize_each([ENGLISH] * 3, progress=True))) == 3
    assert ("3/3" in capsys.readouterr().err) == terminal


def test_no_record_is_lost_or_doubled_when_a_dask_worker_is_killed(tmp_path):
    from distributed import Client, LocalCluster

    @dataclass
    class Doomed:
        """Scores with its process's id, and kills the first process that meets record 300."""

        mark: Path

        @nutgraf.hookimpl
        def rank(self, corpus):
            if "Record 300 " in corpus.texts[0] and not self.mark.exists():
                assert os.getpid() != ours
                self.mark.write_text(str(os.getpid()))
                os.kill(os.getpid(), signal.SIGKILL)
            return [os.getpid()] * len(corpus)

    mark, ours = tmp_path / "killed", os.getpid()
    # Long enough that Dask would store them on a worker if they were passed as arguments.
    sources = (f"{numbered(number)}\n\n{'More. ' * 200}" for number in range(900))
    local = {"dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster),
        joblib.parallel_config(backend="dask"),
    ):
        summaries = list(summarize_each(sources, ranker=Doomed(mark), sentences=1))
    assert [summary.text for summary in summaries] == list(map(numbered, range(900)))
    assert summaries[300].sentences[0].score != int(mark.read_text())


@one_and_two_jobs
def test_each_list_of_keywords_is_the_one_that_keywords_gives(jobs):
    options = {"count": 3, "extractor": "tfidf"}
    *lists, failed = nutgraf.keywords_each([ENGLISH, CHINESE, "", None], jobs=jobs, **options)
    assert lists == [nutgraf.keywords(text, **options) for text in (ENGLISH, CHINESE, "")]
    assert failed == [] and "NoneType" in str(failed.error)
    with pytest.raises(nutgraf.UsageError, match="no option 'sentences'"):
        nutgraf.keywords_each([ENGLISH], sentences=2)


@pytest.mark.parametrize("each", [summarize_each, nutgraf.keywords_each])
def test_a_table_is_not_taken_for_its_column_names(each):
    table = pd.DataFrame({"text": [ENGLISH, CHINESE]})
    for sources in table, {"text": [ENGLISH]}:
        with pytest.raises(nutgraf.UsageError, match="one column"):
            each(sources)
    assert all(each(table["text"]))


class Longest:
    """Takes chunks, notes how many sources each call has, and fails on a text that says so."""

    takes_chunks = True
    calls = None

    @nutgraf.hookimpl
    def rank(self, corpus):
        self.calls.append(len(corpus.document_groups))
        assert "Fail." not in corpus.texts
        return corpus.lengths

    @nutgraf.hookimpl
    def select(self, scores, budget):
        return [own.rows.start + int(scores[own.rows].argmax()) for own in budget.by_source]


@pytest.fixture
def chunked():
    plugin = Longest()
    plugin.calls = []
    return plugin


@pytest.mark.parametrize("kind", [list, iter])
def test_prompt_sources_go_in_chunks_and_a_bad_one_still_fails_alone(chunked, kind):
    sources = [f"Go. {numbered(number)}" for number in range(400)]
    sources[200], sources[300] = "Fail.", None
    texts = [summary.text for summary in summarize_each(kind(sources), plugins=[chunked])]
    assert texts == ["" if n in (200, 300) else numbered(n) for n in range(400)]
    assert max(chunked.calls) > 10


def test_a_generator_over_a_file_or_a_cursor_goes_in_chunks(chunked, tmp_path):
    (path := tmp_path / "lines.txt").write_text("Ships sail.\n" * 100)
    with path.open() as file, closing(sqlite3.connect(":memory:")) as database:
        rows = database.execute(" union all ".join(["select 'Ships sail.'"] * 100))
        for texts in (line.strip() for line in file), (text for (text,) in rows):
            chunked.calls.clear()
            assert len(list(summarize_each(texts, plugins=[chunked]))) == 100
            assert max(chunked.calls) > 10


def test_batches_and_joblib_can_share_a_program():
    sources = list(map(numbered, range(60)))
    both = zip(summarize_each(sources, jobs=2), nutgraf.keywords_each(sources, jobs=2), strict=True)
    for number, (summary, keywords) in enumerate(both):
        assert summary.text == sources[number] and keywords == nutgraf.keywords(sources[number])
        if number == 20:
            assert joblib.Parallel(2)(joblib.delayed(abs)(n) for n in (-1, -2)) == [1, 2]


def test_a_slow_source_goes_one_by_one(chunked):
    def slowly():
        for number in range(25):
            time.sleep(0.03)
            yield numbered(number)

    assert len(list(summarize_each(slowly(), plugins=[chunked]))) == 25
    assert set(chunked.calls) == {1}


def test_large_files_are_not_held_together(chunked, tmp_path):
    (large := tmp_path / "large.txt").write_text("Ships sail on. " * 20_000)
    list(summarize_each([*map(numbered, range(3)), large, large, large], plugins=[chunked]))
    assert chunked.calls[-2:] == [1, 1]


def test_a_list_in_a_file_is_read_once_for_the_whole_batch(tmp_path):
    (path := tmp_path / "tags.txt").write_text("ferry")
    results = nutgraf.keywords_each([ENGLISH] * 3, vocabulary=path)
    path.unlink()
    assert [[keyword.text for keyword in found] for found in results] == [["ferry"]] * 3
