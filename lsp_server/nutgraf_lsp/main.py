"""`nutgraf-lsp`: the language server, on standard input and output."""

import asyncio
import logging
import os
import signal
import sys
from argparse import ArgumentParser
from typing import NoReturn

import nutgraf
from nutgraf.cli import one_blas_thread
from nutgraf_lsp.runtime.jobs import PluginOutput, collect_notices


def main() -> NoReturn:
    parser = ArgumentParser(
        prog="nutgraf-lsp",
        description="The nutgraf language server. Your editor starts it: see docs/editors.md.",
    )
    parser.add_argument("--version", action="version", version=nutgraf.__version__)
    parser.add_argument("--stdio", action="store_true", help="the default, and the only transport")
    parser.parse_args()

    # The editor's pipes move out of reach, so that no plugin can read from them or print to them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = PluginOutput(sys.stderr.buffer, "utf-8", "backslashreplace", line_buffering=True)
    collect_notices()

    from nutgraf_lsp.server import Server

    # pygls warns of each cancellation that comes late, and editors log that as an error.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    server = Server()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if name in signal.Signals.__members__:
            signal.signal(signal.Signals[name], lambda *_: server.leave())
    with one_blas_thread():
        asyncio.run(server.protocol.serve(incoming, outgoing))
    server.leave()
