"""Chat servers on loopback: a real one, and one that fails as it is told to."""

import json
import socket
import subprocess
import threading
import time
import urllib.request
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import psutil

CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


class Answer(NamedTuple):
    status: int
    body: object
    headers: tuple = ()
    is_late: bool = False


def completion(content, finish_reason="stop", **fields):
    message = {"role": "assistant", "content": content, **fields}
    return Answer(200, {"choices": [{"message": message, "finish_reason": finish_reason}]})


def failure(status, message, *headers, **fields):
    return Answer(
        status, {"error": {"message": message, **fields}}, (("retry-after-ms", "1"), *headers)
    )


class ScriptedServer(ThreadingHTTPServer):
    """Gives its answers in turn, and the last one from then on. A string is a completion."""

    def __init__(self, *answers):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answers = [completion(each) if isinstance(each, str) else each for each in answers]
        self.requests, self.headers, self.closing = [], [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.plugin = f"chat:url={self.url},model=scripted"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def prompt(self):
        return self.requests[-1]["messages"][-1]["content"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        answer = server.answers[min(len(server.requests), len(server.answers) - 1)]
        server.requests.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        server.headers.append(self.headers)
        if answer.is_late:
            server.closing.wait()
            return
        body = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        self.send_response(answer.status)
        for header in ("content-type", "application/json"), *answer.headers:
            self.send_header(*header)
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def real_server(log):
    """Runs `transformers serve`, and yields the plugin's name with its options."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = ["transformers", "serve", CHAT_MODEL, "--host", "127.0.0.1", "--port", str(port)]
    command += ["--device", "cpu", "--dtype", "float32"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
        try:
            for _ in range(3000):
                assert process.poll() is None, log.read_text()
                with suppress(OSError), direct.open(f"http://127.0.0.1:{port}/health", timeout=5):
                    break
                time.sleep(0.1)
            yield f"chat:url=http://127.0.0.1:{port}/v1,model={CHAT_MODEL}"
        finally:
            # The model runs in a child process.
            with suppress(psutil.NoSuchProcess):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()
