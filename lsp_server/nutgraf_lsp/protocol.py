"""Two amendments to pygls."""

import contextlib
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import JsonRPCRequestMessage, LanguageServerProtocol, lsp_method

from nutgraf_lsp.progress import request_token

#: The method under which a request that breaks the protocol's schema is answered.
MALFORMED = "nutgraf/malformed"


class Protocol(LanguageServerProtocol):
    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(  # type: ignore[override]
        self, params: types.ExecuteCommandParams
    ) -> Any:
        """Run a command as the request's own task: under pygls it would outlive cancellation."""
        request_token.set(params.work_done_token)
        return await self.fm.features[types.WORKSPACE_EXECUTE_COMMAND](params)

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls would leave a malformed request without an answer."""
        if "jsonrpc" not in data:
            return data
        is_request = "id" in data and "method" in data
        with contextlib.suppress(*[JsonRpcException] * is_request):
            return super().structure_message(data)
        return JsonRPCRequestMessage(data["id"], MALFORMED, self.VERSION, data["method"])
