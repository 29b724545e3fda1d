import socket
import threading
import traceback

import pytest

from spacy_amrsum import AmrsumError, WriterError
from spacy_amrsum.writing.chat.client import ChatClient
from spacy_amrsum.writing.chat.prompts import Prompt

KEY = "sk-test-0123456789"


def ask(url, count=1, timeout=20, retries=0, concurrency=1, options=None):
    client = ChatClient("small", url, timeout, retries, concurrency, options or {})
    return client([Prompt("Write.", str(number)) for number in range(count)])


def choice(content, reason="stop"):
    return 200, {"choices": [{"finish_reason": reason, "message": {"content": content}}]}, {}


@pytest.mark.parametrize("key", [KEY, None])
def test_nothing_comes_from_another_services_variables(serve, monkeypatch, key):
    server, other = serve("Rain fell."), serve("Wrong.")
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "foreign")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer foreign\nX-Token: foreign\nAccept: foreign")
    for name in ("OPENAI_BASE_URL", "http_proxy", "all_proxy"):
        monkeypatch.setenv(name, other.url)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("AMRSUM_WRITER_KEY", key or "")
    assert ask(server.url, options={"temperature": 0}) == ["Rain fell."]
    ((headers, body),) = server.requests
    assert "foreign" not in str(headers) and headers.get("Authorization") == (key and f"Bearer {key}")
    assert (body["model"], body["temperature"], other.requests) == ("small", 0, [])


def test_a_redirect_is_not_followed(serve):
    other = serve("Wrong.")
    with pytest.raises(WriterError, match="redirect"):
        ask(serve((307, "", {"Location": f"{other.url}/chat/completions"})).url)
    assert other.requests == []


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((429, {"error": "slow down"}, {}), "rate limit"),
        ((500, {"error": "out of memory"}, {}), "500.*out of memory"),
        ((401, {"error": f"bad key {KEY}"}, {}), "check AMRSUM_WRITER_KEY"),
        (choice(" "), "empty"),
        (choice(None), "empty"),
        (choice("<think>Hm"), "empty"),
        (choice("Rain fell on", "length"), "cut off"),
        (choice(["Rain"]), "malformed"),
        ((200, {"choices": []}, {}), "malformed"),
        ((200, [1], {}), "malformed"),
        ((200, '{"choices": [', {}), "malformed"),
        ((200, "<html>", {"Content-Type": "text/html"}), "malformed"),
    ],
)
def test_a_bad_reply_is_a_clear_error_without_the_key(serve, monkeypatch, reply, message):
    monkeypatch.setenv("AMRSUM_WRITER_KEY", KEY)
    with pytest.raises(WriterError, match=message) as caught:
        ask(serve(reply).url)
    assert KEY not in "".join(traceback.format_exception(caught.value))


def test_a_dead_server():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(WriterError, match="cannot be reached"):
            ask(f"http://127.0.0.1:{unheard.getsockname()[1]}/v1")


def test_a_timeout(serve):
    released = threading.Event()
    with pytest.raises(WriterError, match="timed out"):
        ask(serve(lambda _: str(released.wait(30))).url, timeout=0.1)
    released.set()


def test_a_rate_limit_is_tried_again(serve):
    server = serve((429, {}, {"Retry-After": "0.01"}), "<think>Short.</think> Rain fell.")
    assert ask(server.url, retries=1) == ["Rain fell."] and len(server.requests) == 2


def test_requests_overlap_up_to_the_setting_and_keep_their_order(serve):
    three, places = threading.Barrier(3, timeout=20), threading.BoundedSemaphore(3)

    def reply(text):
        if not places.acquire(blocking=False):
            return "too many"
        three.wait()
        places.release()
        return text

    assert ask(serve(reply).url, count=6, concurrency=3) == list("012345")


@pytest.mark.parametrize(
    "url", ["", "127.0.0.1:8080", "http://[", f"http://me:{KEY}@127.0.0.1", f"http://127.0.0.1?{KEY}"]
)
def test_a_bad_url_is_refused_and_not_quoted(url):
    with pytest.raises(AmrsumError, match="URL") as caught:
        ChatClient("small", url, 1, 0, 1, {})
    assert KEY not in str(caught.value)


def test_a_key_that_no_header_can_hold_is_not_quoted(serve, monkeypatch):
    server = serve("Rain fell.")
    monkeypatch.setenv("AMRSUM_WRITER_KEY", f"{KEY}\nmore")
    with pytest.raises(WriterError, match="AMRSUM_WRITER_KEY") as caught:
        ask(server.url)
    assert KEY not in str(caught.value) and server.requests == []
