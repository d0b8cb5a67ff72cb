"""Amendments to pygls."""

import asyncio
import threading
from collections.abc import Iterable
from enum import EnumType
from types import SimpleNamespace
from typing import Any, BinaryIO

from cattrs import Converter
from lsprotocol import types
from pygls import io_
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCRequestMessage, LanguageServerProtocol, lsp_method

from nutgraf_lsp.runtime.progress import request_token

#: The method under which a request that breaks the protocol's schema is answered.
MALFORMED = "nutgraf/malformed"
_UNHANDLED_MESSAGES = 4


class Protocol(LanguageServerProtocol):
    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        self.converter = converter
        # A newer editor may send values that this version of the protocol lacks.
        for kind in vars(types).values():
            if isinstance(kind, EnumType):
                converter.register_structure_hook(kind, _member_or_value)

    async def serve(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        """Until the input ends. `start_io` would change threads for each line of a header."""
        loop = asyncio.get_running_loop()
        # Each keystroke brings a whole text, so unhandled messages must not pile up.
        room = threading.Semaphore(_UNHANDLED_MESSAGES)

        def hand_over(message: Any) -> None:
            room.acquire()
            loop.call_soon_threadsafe(handle, message)

        def handle(message: Any) -> None:
            room.release()
            self.handle_message(message)

        relay: Any = SimpleNamespace(
            structure_message=self.structure_message, handle_message=hand_over
        )
        self.set_writer(io_.StdoutWriter(outgoing))
        await asyncio.to_thread(io_.run, threading.Event(), incoming, relay)

    async def prepare(self, methods: Iterable[str]) -> None:
        """Generate the code that converts these messages, which their first use would wait for."""
        for method in methods:
            for kind in filter(None, (self.get_message_type(method), self.get_result_type(method))):
                self.converter.get_structure_hook(kind)
                self.converter.get_unstructure_hook(kind)
                await asyncio.sleep(0.001)

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(  # type: ignore[override]
        self, params: types.ExecuteCommandParams
    ) -> Any:
        """Run a command as the request's own task: under pygls it would outlive cancellation."""
        request_token.set(params.work_done_token)
        return await self.fm.features[types.WORKSPACE_EXECUTE_COMMAND](params)

    def handle_message(self, message: Any) -> None:
        """pygls would leave a request that comes after `shutdown` without an answer."""
        if self._shutdown and hasattr(message, "id") and hasattr(message, "method"):
            refusal = JsonRpcInvalidRequest("the server has been shut down")
            self._send_response(message.id, error=refusal.to_response_error())
        else:
            super().handle_message(message)

    def _execute_handler(self, msg_id: Any, *arguments: Any, **options: Any) -> None:
        """pygls would keep the finished future of every notification, so of every keystroke."""
        super()._execute_handler(msg_id, *arguments, **options)
        if future := self._request_futures.get(msg_id):
            future.add_done_callback(lambda _: self._request_futures.pop(msg_id, None))

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls would leave a malformed request without an answer."""
        if "jsonrpc" not in data:
            return data
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" not in data or "method" not in data:
                raise
        return JsonRPCRequestMessage(data["id"], MALFORMED, self.VERSION, data["method"])


def _member_or_value(value: Any, enumeration: Any) -> Any:
    try:
        return enumeration(value)
    except ValueError:
        return value
