"""Batches whose processes fail or are ended, through an installed third-party command."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from itertools import count

import psutil
import pytest
import threadpoolctl

import nutgraf
from nutgraf.cli.main import main

PLUGIN = '''
import os, resource, signal, time
import numpy, psutil, threadpoolctl
from nutgraf import cli, hookimpl

class Obey:
    """Does what each text says."""

    @hookimpl
    def add_arguments(self, parser):
        cli.add_input_arguments(parser)
        cli.add_each_arguments(parser)
        return parser

    @hookimpl
    def run_command(self, arguments):
        def obey(corpus, known):
            [order] = corpus.texts
            if order == "Die.":
                os.kill(os.getpid(), signal.SIGKILL)
            if order == "Hoard.":
                room = psutil.Process().memory_info().vms + (1 << 30)
                resource.setrlimit(resource.RLIMIT_AS, (room, resource.RLIM_INFINITY))
                numpy.empty(2 << 30, "u1")
            if order == "Sleep.":
                open("asleep", "w").close()
                time.sleep(600)
            pools = [it for it in threadpoolctl.threadpool_info() if it["user_api"] == "blas"]
            record = {"order": order, "pid": os.getpid(), "threads": pools[0]["num_threads"]}
            return cli.Result([order], [record], record)

        return cli.run_each(arguments, cli.pipeline_from(arguments), obey, name="order")
'''


@pytest.fixture
def installed(tmp_path, monkeypatch):
    (info := tmp_path / "obey-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: obey\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[nutgraf.commands]\nobey = obey:Obey\n")
    (tmp_path / "obey.py").write_text(PLUGIN)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    for name in [name for name in os.environ if name.endswith("_THREADS")]:
        monkeypatch.delenv(name)


def obey(run, orders, jobs):
    done = run("obey", "--jsonl", "-", "--jobs", jobs, stdin="\n".join(map(json.dumps, orders)))
    return done, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("jobs", "order", "words"),
    [(1, "Hoard.", "out of memory"), (2, "Hoard.", "out of memory"), (2, "Die.", "died")],
)
def test_a_record_that_ruins_its_process_fails_alone(run, installed, jobs, order, words):
    orders = [f"Sail {number}." for number in range(150)]
    orders[120] = order
    done, answers = obey(run, orders, jobs)
    assert [answer.get("order") for answer in answers] == [*orders[:120], None, *orders[121:]]
    [message] = done.stderr.splitlines()
    assert done.returncode == 1 and message.startswith("nutgraf: line 121: ") and words in message
    assert {answer.get("threads", 1) for answer in answers} == {1}
    assert (len({answer["pid"] for answer in answers if "pid" in answer}) > 1) == (jobs > 1)


def test_a_third_partys_command_takes_tables_too(run, installed):
    assert run("obey", "--table", "-", stdin="text\nSail.\n").stdout.splitlines() == [
        "text,order,order_error",
        "Sail.,Sail.,",
    ]


@pytest.mark.parametrize(("ending", "status"), [(signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_workers_end_with_their_owner(installed, tmp_path, ending, status):
    (tmp_path / "in").write_text('"Sleep."\n"Sail."\n')
    command = ["nutgraf", "obey", "--jsonl", "in", "--jobs", "2"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while not (tmp_path / "asleep").exists():
            assert process.poll() is None
            time.sleep(0.05)
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(ending)
        try:
            # The workers share the pipe, so it closes only when the last of them is gone.
            _, errors = process.communicate(timeout=60)
        except subprocess.TimeoutExpired:
            for child in children:
                child.kill()
            raise
    assert process.returncode == status and (not errors or ending == signal.SIGKILL)


def test_a_library_call_leaves_its_hosts_settings_alone():
    def settings():
        threads = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
        return threads, dict(os.environ), signal.getsignal(signal.SIGTERM)

    before = settings()
    for _ in nutgraf.summarize_each(["Ships sail."] * 2, ranker="lead"):
        assert settings() == before


def test_a_slow_input_gets_results_before_a_round_is_full():
    numbers = count()

    def slowly():
        for number in numbers:
            time.sleep(0.3)
            yield f"Ship {number} sails."

    assert next(nutgraf.summarize_each(slowly(), jobs=2)).text == "Ship 0 sails."
    assert next(numbers) < 10


def test_windows_reports_a_closed_pipe_as_an_invalid_argument(tmp_path, monkeypatch, capsys):
    (path := tmp_path / "a.txt").write_text("Ships sail.")
    arguments = ["sentences", str(path)]
    main(arguments)  # everything is imported while this is not yet Windows
    capsys.readouterr()
    with (tmp_path / "out").open("w") as output, monkeypatch.context() as patch:

        def refuse(_):
            raise OSError(errno.EINVAL, "Invalid argument")

        patch.setattr(output, "write", refuse)
        patch.setattr(sys, "stdout", output)
        assert main(arguments) == 1
        patch.setattr(sys, "platform", "win32")
        assert main(arguments) == 0
    assert capsys.readouterr().err.count("\n") == 1


def test_a_relative_path_in_an_option_starts_at_the_present_folder(tmp_path, monkeypatch):
    for word in "食堂", "社区食堂":
        (tmp_path / word).mkdir()
        monkeypatch.chdir(tmp_path / word)
        (tmp_path / word / f"{word}.txt").write_text(f"{word} 99 place", "utf-8")
        options = {"tokenizer": f"jieba:dictionary={word}.txt", "parts_of_speech": ["place"]}
        [found] = nutgraf.keywords_each(["社区食堂开业了。"], jobs=2, **options)
        assert [keyword.text for keyword in found] == [word]
