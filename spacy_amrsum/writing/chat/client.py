"""Requests to a server that speaks the OpenAI chat API, through the official client.

What is relied on here was read in the source of openai 3.77. The client retries a lost connection, a timeout, and the
statuses 408, 409, 429 and 5xx, with growing pauses or as `Retry-After` asks. Left alone, it would also follow
redirects, and send headers from `OPENAI_API_KEY`, `OPENAI_ORG_ID`, `OPENAI_PROJECT_ID` and `OPENAI_CUSTOM_HEADERS`.
"""

import json
import os
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.util import find_spec
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from spacy_amrsum import __version__
from spacy_amrsum.errors import AmrsumError, WriterError
from spacy_amrsum.extras import needs_extra
from spacy_amrsum.writing.chat.prompts import Prompt

KEY_VARIABLE = "AMRSUM_WRITER_KEY"
_CONNECT_SECONDS = 5.0
"""The client's own default."""
_MOST_QUOTED = 300
"""Characters of a server's error. It may be a whole web page."""
_THINKING = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)
"""Some servers leave a reasoning model's thoughts in its reply."""
_MALFORMED = "sent a malformed reply, which is no chat completion: check the URL"
_ADVICE = {
    401: f"check {KEY_VARIABLE}",
    403: f"check {KEY_VARIABLE}",
    404: "check the model's name, and the URL, which usually ends in /v1",
    429: "that is a rate limit, so wait, or make fewer requests at once",
}


@dataclass(frozen=True)
class ChatClient:
    """It holds neither the key nor a connection, so it can be printed, pickled and shared between threads."""

    model: str
    url: str
    timeout: float
    retries: int
    concurrency: int
    options: Mapping[str, Any]
    """Further fields of each request, such as `temperature`."""

    def __post_init__(self) -> None:
        _check_url(self.url)
        if not self.model.strip():
            raise AmrsumError("the writer needs a model's name")
        if not self.timeout > 0 or self.retries < 0:
            raise AmrsumError("the writer's timeout must be above 0, and its retries at least 0")
        if taken := sorted(self.options.keys() & {"model", "messages", "stream"}):
            raise AmrsumError(f"the writer's options cannot set {taken[0]!r}")
        with needs_extra("writer"):
            if find_spec("openai") is None:
                raise ModuleNotFoundError(name="openai")

    def __call__(self, prompts: Sequence[Prompt]) -> list[str]:
        """Each prompt's reply. After a failure, the requests that have not begun are not sent."""
        if not prompts:
            return []
        key = _key()
        with self._connect(key) as client:
            pool = ThreadPoolExecutor(self.concurrency)
            try:
                return list(pool.map(lambda prompt: self._reply(client, prompt, key), prompts))
            finally:
                # Ctrl-C should not wait for a slow server.
                pool.shutdown(wait=False, cancel_futures=True)

    def _connect(self, key: str) -> Any:
        import openai

        def with_our_headers_alone(request: Any) -> None:
            request.headers.clear()
            request.headers.update(
                {
                    "Host": request.url.netloc.decode(),
                    "User-Agent": f"spacy-amrsum/{__version__}",
                    "Accept": "application/json",
                    "Content-Type": "application/json",
                    "Content-Length": str(len(request.content)),
                    **({"Authorization": f"Bearer {key}"} if key else {}),
                }
            )

        # Text for a server on this machine must not leave it through HTTP_PROXY.
        http = openai.DefaultHttpxClient(
            follow_redirects=False, trust_env=not _is_local(self.url), event_hooks={"request": [with_our_headers_alone]}
        )
        timeout = openai.Timeout(self.timeout, connect=min(self.timeout, _CONNECT_SECONDS))
        return openai.OpenAI(
            api_key="unused", base_url=self.url, timeout=timeout, max_retries=self.retries, http_client=http
        )

    def _reply(self, client: Any, prompt: Prompt, key: str) -> str:
        import openai

        messages = [{"role": role, "content": text} for role, text in prompt._asdict().items()]
        try:
            completion = client.chat.completions.create(
                model=self.model, messages=messages, extra_body=dict(self.options)
            )
        except (json.JSONDecodeError, UnicodeDecodeError):
            problem = _MALFORMED
        except openai.APITimeoutError:
            problem = f"timed out: it has {self.timeout:g} seconds to answer"
        except openai.APIConnectionError as error:
            problem = f"cannot be reached ({error.__cause__ or error}): is its server running?"
        except openai.APIStatusError as error:
            problem = _refusal(error.status_code, _without(key, error.response.text))
        else:
            return _without(key, self._text_of(completion))
        # Raised out here, the error holds no link to the client's own, whose request has the key.
        raise self._error(_without(key, problem))

    def _text_of(self, completion: Any) -> str:
        """The client does not check a reply's form, and hands a web page over as a string."""
        try:
            choice = completion.choices[0]
            reason, text = choice.finish_reason, _THINKING.sub("", choice.message.content or "")
            text.encode()
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._error(_MALFORMED) from None
        if reason == "length":
            raise self._error("sent a reply that was cut off: raise the server's limit on tokens or context")
        if reason == "content_filter":
            raise self._error("sent a reply that its content filter cut off")
        if not text.strip():
            raise self._error("sent an empty reply")
        return text.strip()

    def _error(self, problem: str) -> WriterError:
        return WriterError(f"the writer at {self.url} {problem}")


def _key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    # The HTTP library would quote an illegal header in its error.
    if not re.fullmatch(r"[!-~]*", key):
        raise WriterError(f"{KEY_VARIABLE} holds a space or a character that no key has")
    return key


def _without(key: str, text: str) -> str:
    """A server may quote the key that it was sent. A local one's stand-in, such as "x", is also part of other words."""
    return re.sub(rf"(?<!\w){re.escape(key)}(?!\w)", "[key]", text) if key else text


def _refusal(status: int, body: str) -> str:
    if 300 <= status < 400:
        return f"answered {status}, a redirect, which is never followed: give the URL that it leads to"
    quoted = "".join(filter(str.isprintable, " ".join(body.split())))[:_MOST_QUOTED]
    return f"answered {status}" + f" ({quoted})" * bool(quoted) + (f": {_ADVICE[status]}" if status in _ADVICE else "")


def _check_url(url: str) -> None:
    """The messages leave the URL out, since what is wrong with it may be a key."""
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        is_web = False
    if not is_web:
        raise AmrsumError("the writer's URL must be an http or https address, such as http://127.0.0.1:8080/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise AmrsumError(f"the writer's URL cannot have a user, a password or a query: put a key in {KEY_VARIABLE}")


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"
