import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class ChatServer(ThreadingHTTPServer):
    """Gives `replies` in turn, and then the last again. A reply is a text, a function of the request's data, or a
    status with a body and headers."""

    def __init__(self, replies):
        super().__init__(("127.0.0.1", 0), Handler)
        self.replies, self.requests, self.url = list(replies), [], f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def sent(self, number):
        return json.loads(self.requests[number][1]["messages"][-1]["content"])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((dict(self.headers), request))
        reply = self.server.replies.pop(0) if len(self.server.replies) > 1 else self.server.replies[0]
        reply = reply(request["messages"][-1]["content"]) if callable(reply) else reply
        if isinstance(reply, str):
            reply = (
                200,
                {"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": reply}}]},
                {},
            )
        status, body, headers = reply
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in ({"Content-Type": "application/json", "Content-Length": len(data)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.delenv("AMRSUM_WRITER_KEY", raising=False)
    servers = []

    def start(*replies):
        servers.append(ChatServer(replies))
        return servers[-1]

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
