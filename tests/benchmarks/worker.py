"""Runs one library's job in a process of its own, on the texts that arrive on standard input."""

import importlib
import json
import os
import resource
import signal
import sys
import time
from pathlib import Path


def peak_megabytes():
    """Linux's rusage would count the parent's memory from before the exec."""
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def main(module, library, method, language):
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # some peers print
    job = getattr(importlib.import_module(module), library)(language, method)
    for line in sys.stdin:
        request, seconds, results = json.loads(line), [], []
        signal.alarm(request["patience"])
        for text in request["texts"]:
            began = time.perf_counter()
            results.append(job(text, request["count"]))
            seconds.append(time.perf_counter() - began)
        signal.alarm(0)
        answer = {"seconds": seconds, "results": results, "megabytes": peak_megabytes()}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
