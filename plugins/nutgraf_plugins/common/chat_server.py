"""Asking a model on a server that speaks OpenAI's chat completions API."""

import os
import re
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import nutgraf
from nutgraf import NutgrafError, UsageError, count_words

_EXAMPLE = "chat:url=http://127.0.0.1:11434/v1,model=NAME"
#: What a model is given on top of the usual limit, once it has run out. It is mostly reasoning.
_TOKENS_TO_THINK = 4096
_LONGEST_REASON = 300
_TAG = "(?:think|thinking|reasoning|thought)"
# A chat template may write the opening tag itself, and a reply that is cut off lacks the closing.
_REASONING = re.compile(
    rf"\A.*(?:</{_TAG}>|\[/THINK\])|(?:<{_TAG}>|\[THINK\]).*", re.DOTALL | re.IGNORECASE
)


class Reply(NamedTuple):
    text: str
    #: True if the model ran out of tokens, so that its last sentence is unfinished.
    is_cut_off: bool = False


def without_reasoning(text: str) -> str:
    return _REASONING.sub("", text).strip()


def tokens_for(words: int) -> int:
    """Enough tokens for an answer of about so many words, in any language, and to spare."""
    return 80 + 2 * words


@dataclass(frozen=True)
class ChatServer:
    """The base of a plugin that talks to a server. It holds no key, so it is safe to pickle."""

    url: str = nutgraf.option("", "the server's address, which mostly ends in /v1; required")
    model: str = nutgraf.option("", "the model's name on that server; required")
    key_variable: str = nutgraf.option("OPENAI_API_KEY", "the environment variable with the key")
    timeout: float = nutgraf.option(120.0, "the seconds to wait for each reply", minimum=0.001)
    retries: int = nutgraf.option(2, "how often to try again after a failure", minimum=0)
    reads: int = nutgraf.option(2000, "the most words of a document to send", minimum=1)

    def __post_init__(self) -> None:
        if not self.url or not self.model:
            raise UsageError(f"chat needs a url and a model, as in {_EXAMPLE}")
        # A wrong address is not shown, since it may hold a password.
        try:
            parts = urlsplit(self.url)
            is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_address = False
        if not is_address:
            raise UsageError(f"chat: url must be an http or https address, as in {_EXAMPLE}")
        if "@" in parts.netloc or parts.query:
            raise UsageError("chat: url takes no password or query; put a key in the environment")

    def ask(self, prompt: str, words: int) -> Reply:
        """The model's answer, which should have about so many words, without its reasoning."""
        key = self._key()
        with self._client(key) as client:
            try:
                reply = self._first_whole_reply(client, prompt, words)
                return reply._replace(text=_without(key, reply.text))
            except NutgrafError as error:
                kind, reason = type(error), " ".join(_without(key, str(error)).split())
        # Raised out here, so that it does not carry the client's error, which holds the key.
        raise kind(f"the chat server at {self.url} {reason[:_LONGEST_REASON]}")

    def _key(self) -> str:
        key = os.environ.get(self.key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise UsageError(f"chat: {self.key_variable} holds a character that no key has")
        return key

    def _client(self, key: str) -> Any:
        try:
            import openai
        except ImportError as error:
            raise UsageError(
                'chat needs openai: in the nutgraf clone, run pip install ".[chat]"'
            ) from error
        return openai.OpenAI(
            base_url=self.url,
            # The client insists on a key. A server that needs none ignores it.
            api_key=key or "none",
            timeout=self.timeout,
            max_retries=self.retries,
            # A redirect or a proxy would carry the text to an address that the user did not name.
            http_client=openai.DefaultHttpxClient(follow_redirects=False, trust_env=False),
        )

    def _first_whole_reply(self, client: Any, prompt: str, words: int) -> Reply:
        """The client tries again after failures of HTTP, and this after replies of no use."""
        tokens = tokens_for(words)
        for _ in range(1 + self.retries):
            reply = self._request(client, prompt, tokens)
            if reply is None:
                problem = "sent something other than a chat completion"
            elif reply.is_cut_off and count_words(reply.text) < words:
                problem = f"cut the reply off before the answer was done (limit: {tokens} tokens)"
                tokens += _TOKENS_TO_THINK
            elif not reply.text:
                problem = "sent an empty reply"
            else:
                return reply
        raise NutgrafError(problem)

    def _request(self, client: Any, prompt: str, tokens: int) -> Reply | None:
        import openai

        text = prompt.encode(errors="replace").decode()  # JSON cannot hold half a surrogate pair
        asked = {"model": self.model, "messages": [{"role": "user", "content": text}]}
        create = client.chat.completions.with_raw_response.create
        try:
            try:
                response = create(**asked, max_tokens=tokens, temperature=0)
            except openai.BadRequestError as error:
                # OpenAI's reasoning models refuse these two, which other servers need.
                if error.param not in ("max_tokens", "temperature"):
                    raise
                response = create(**asked, max_completion_tokens=tokens)
        except openai.APITimeoutError:
            raise NutgrafError(f"did not answer in {self.timeout:g} s; raise timeout") from None
        except openai.APIConnectionError as error:
            raise NutgrafError(f"cannot be reached: {error.__cause__ or error}") from None
        except openai.APIStatusError as error:
            raise self._refusal(error.status_code, error.body) from None
        return _reply_in(response.http_response)

    def _refusal(self, status: int, body: object) -> NutgrafError:
        """A `UsageError` for what would recur with every text, since that ends a batch."""
        if status < 400:
            return UsageError(f"redirects elsewhere ({status}); give the final address as url")
        if status in (401, 403):
            # What the server says here may quote a part of the key.
            return UsageError(f"refused access ({status}); check the key in {self.key_variable}")
        said = (
            (body.get("message") or body.get("detail") or body) if isinstance(body, dict) else body
        )
        detail = f": {said}" if said else ""
        if status == 404:
            return UsageError(f"has no such path or no model {self.model!r} (404){detail}")
        if status == 429:
            return NutgrafError(f"has too many requests, or the quota is spent (429){detail}")
        return NutgrafError(f"answered with error {status}{detail}")


def _reply_in(response: Any) -> Reply | None:
    """None if it is malformed, which the client does not check."""
    try:
        choice = response.json()["choices"][0]
        message, ending = choice["message"], choice.get("finish_reason")
        if message.get("refusal") or ending == "content_filter":
            raise NutgrafError(f"declined the text: {message.get('refusal') or 'content filter'}")
        return Reply(without_reasoning(message.get("content") or ""), ending == "length")
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def _without(key: str, text: str) -> str:
    # People set a word such as "ollama" for servers that need no key, and a text may have it too.
    return text.replace(key, "[key]") if key and not (key.isalpha() and len(key) < 12) else text
