"""A plain LSP client over pipes. It shares no code with the server, positions least of all."""

import json
import os
import queue
import re
import subprocess
import sys
import threading
import time
from itertools import count
from pathlib import Path
from urllib.parse import unquote, urlparse

PATIENCE = 60
THIRD_PARTY = Path(__file__).parent / "third_party"

LITERALS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["refactor.rewrite"]}}}
FULL = {
    "workspace": {
        "applyEdit": True,
        "configuration": True,
        "workspaceEdit": {"documentChanges": True},
    },
    "window": {"workDoneProgress": True, "showDocument": {"support": True}, "showMessage": {}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "codeAction": {**LITERALS, "dataSupport": True, "resolveSupport": {"properties": ["edit"]}},
    },
}
MINIMAL = {}
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE_END = re.compile(r"\r\n|\r|\n")


def wait_until(condition, describe=lambda: "the condition never held"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.02)
    return result


class ResponseError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


class Client:
    """Keeps documents as an editor does. Messages are handled while it waits for something."""

    def __init__(self, folder, capabilities=FULL, *, name="tests", encoding="utf-16", options=None):
        self.folder, self.encoding = folder, encoding
        self.texts, self.versions = {}, {}
        self.received, self.responses = [], {}
        #: The method of each request that was sent.
        self.sent = []
        self.settings = None
        #: Replies to the server's requests, by method, in place of the usual ones.
        self.replies = {}
        self.temporary = folder / "temporary"
        self.temporary.mkdir(exist_ok=True)
        self._ids, self._inbox = count(1), queue.SimpleQueue()
        with (folder / "stderr").open("wb") as errors:
            self.process = subprocess.Popen(
                [Path(sys.executable).with_name("nutgraf-lsp"), "--stdio"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=folder,
                env={**os.environ, "PYTHONPATH": str(THIRD_PARTY), "TMPDIR": str(self.temporary)},
            )
        threading.Thread(target=self._listen, daemon=True).start()
        parameters = {
            "processId": None,
            "rootUri": folder.as_uri(),
            "clientInfo": {"name": name},
            "capabilities": {**capabilities, "general": {"positionEncodings": [encoding]}},
            "initializationOptions": options,
        }
        self.capabilities = self.request("initialize", parameters)["capabilities"]
        self.notify("initialized", {})

    # The protocol

    def notify(self, method, params):
        self._send({"method": method, "params": params})

    def start(self, method, params):
        self.sent.append(method)
        self._send({"id": (id := next(self._ids)), "method": method, "params": params})
        return id

    def finish(self, id):
        self.until(lambda: id in self.responses)
        response = self.responses.pop(id)
        if "error" in response:
            raise ResponseError(response["error"])
        return response["result"]

    def request(self, method, params):
        return self.finish(self.start(method, params))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, (self.folder / "stderr").read_text()
            try:
                self._handle(self._inbox.get(timeout=0.02))
            except queue.Empty:
                continue
        return result

    def catch_up(self):
        """Receive what the server has to say about the notifications that were sent so far."""
        self.outline("untitled:none")

    def all(self, method):
        return [message["params"] for message in self.received if message["method"] == method]

    def stop(self):
        self.request("shutdown", None)
        self.notify("exit", None)
        return self.process.wait(PATIENCE)

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _listen(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                length = int(header.removeprefix(b"Content-Length: "))
                while stream.readline().strip():
                    pass
                self._inbox.put(json.loads(stream.read(length)))

    def _handle(self, message):
        method = message.get("method")
        if method is None:
            self.responses[message["id"]] = message
            return
        assert not message["params"].get("message", "").startswith("Error in server"), message
        self.received.append(message)
        if "id" not in message:
            return
        if method in self.replies:
            result = self.replies[method]
        elif method == "workspace/applyEdit":
            self.apply(message["params"]["edit"])
            result = {"applied": True}
        elif method == "window/showMessageRequest" and "Remove" in message["params"]["message"]:
            result = {"title": "Remove"}
        else:
            usual = {
                "workspace/configuration": [self.settings],
                "window/showDocument": {"success": True},
            }
            result = usual.get(method)
        self._send({"id": message["id"], "result": result})

    # Documents

    def open(self, text, name="note.md", language=""):
        uri = name if ":" in name else (self.folder / name).as_uri()
        self.texts[uri], self.versions[uri] = text, 1
        opened = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": opened})
        return uri

    def change(self, uri, text):
        self.texts[uri] = text
        self.versions[uri] += 1
        changed = {"uri": uri, "version": self.versions[uri]}
        self.notify(
            "textDocument/didChange", {"textDocument": changed, "contentChanges": [{"text": text}]}
        )

    def close(self, uri):
        del self.texts[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def configure(self, **settings):
        self.settings = settings
        self.notify("workspace/didChangeConfiguration", {"settings": {"nutgraf": settings}})

    def position(self, uri, offset):
        codec, width = _CODECS[self.encoding]
        *above, line = _LINE_END.split(self.texts[uri][:offset])
        return {"line": len(above), "character": len(line.encode(codec, "surrogatepass")) // width}

    def offset(self, uri, position):
        codec, width = _CODECS[self.encoding]
        text = self.texts[uri]
        start = [0, *(found.end() for found in _LINE_END.finditer(text))][position["line"]]
        line = _LINE_END.split(text[start:], maxsplit=1)[0].encode(codec, "surrogatepass")
        assert position["character"] * width <= len(line)
        return start + len(line[: position["character"] * width].decode(codec, "surrogatepass"))

    def range(self, uri, start, end):
        return {"start": self.position(uri, start), "end": self.position(uri, end)}

    def text_at(self, uri, range):
        return self.texts[uri][self.offset(uri, range["start"]) : self.offset(uri, range["end"])]

    def apply(self, edit):
        if "changes" in edit:
            [(uri, edits)] = edit["changes"].items()
        else:
            [change] = edit["documentChanges"]
            uri, edits = change["textDocument"]["uri"], change["edits"]
            assert change["textDocument"]["version"] == self.versions[uri]
        text, limit = self.texts[uri], len(self.texts[uri])
        for each in reversed(edits):
            start, end = (self.offset(uri, each["range"][side]) for side in ("start", "end"))
            assert start <= end <= limit, "edits overlap"
            text, limit = text[:start] + each["newText"] + text[end:], start
        self.change(uri, text)

    # What a writer does

    def actions(self, uri, span=None, **context):
        """The code actions by title. `span` is a pair of offsets, or text to select; else all."""
        text = self.texts[uri]
        if isinstance(span, str):
            span = text.index(span), text.index(span) + len(span)
        params = {
            "textDocument": {"uri": uri},
            "range": self.range(uri, *span or (0, len(text))),
            "context": {"diagnostics": [], **context},
        }
        return {each["title"]: each for each in self.request("textDocument/codeAction", params)}

    def begin(self, action):
        """Start an action, and return the id of its request."""
        if "command" not in action:
            return self.start("codeAction/resolve", action)
        command = action if isinstance(action["command"], str) else action["command"]
        return self.start(
            "workspace/executeCommand", {key: command[key] for key in ("command", "arguments")}
        )

    def perform(self, action):
        result = self.finish(self.begin(action))
        if "command" not in action and "edit" in result:
            self.apply(result["edit"])
            self.catch_up()
        return result

    def act(self, uri, title, span=None):
        """Run an action, and return the document's text afterwards."""
        self.perform(self.actions(uri, span)[title])
        return self.texts[uri]

    def command(self, name, **argument):
        params = {"command": f"nutgraf.{name}", "arguments": [argument]}
        return self.request("workspace/executeCommand", params)

    def ask(self, feature, uri, at):
        """A request about a position: an offset, or the start of some text."""
        offset = self.texts[uri].index(at) if isinstance(at, str) else at
        params = {"textDocument": {"uri": uri}, "position": self.position(uri, offset)}
        return self.request(f"textDocument/{feature}", params)

    def outline(self, uri):
        return self.request("textDocument/documentSymbol", {"textDocument": {"uri": uri}})

    def symbols(self, query):
        return self.request("workspace/symbol", {"query": query})

    def open_shown(self):
        """Open the latest result, as an editor does."""
        return self.open(self.shown.read_text("utf-8"), self.shown.as_uri(), "plaintext")

    @property
    def messages(self):
        return [params["message"] for params in self.all("window/showMessage")]

    @property
    def shown(self):
        """The file that the server last asked to have opened."""
        return Path(unquote(urlparse(self.all("window/showDocument")[-1]["uri"]).path))
