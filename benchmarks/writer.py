"""Runs the writer against answers that are kept in a folder, through a local test server.

python benchmarks/writer.py TOPICS.jsonl FOLDER OUT.jsonl [--server URL]

Each request is saved as FOLDER/NAME.prompt, and is answered with FOLDER/NAME.answer. Have a model write the missing
answers from the prompts alone, and run this again: first for the summaries, and then for their repairs. With --server,
a real server writes them. OUT.jsonl is whole once nothing is unanswered.
"""

import json
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import typer
from openai import OpenAI

from spacy_amrsum import summarize
from spacy_amrsum.formats.topics import read_corpus


class Replay(BaseHTTPRequestHandler):
    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        prompt = "\n\n".join(f"[{message['role']}]\n{message['content']}" for message in messages)
        path = self.server.folder / f"{self.server.topic}-{sha256(prompt.encode()).hexdigest()[:8]}.answer"
        path.with_suffix(".prompt").write_text(prompt, "utf-8")
        if self.server.model and not path.exists():
            reply = self.server.model.chat.completions.create(model="local", messages=messages)
            path.write_text(reply.choices[0].message.content, "utf-8")
        self.server.unanswered += not path.exists()
        # A title is no sentence, so it asks for no repair.
        message = {"role": "assistant", "content": path.read_text("utf-8") if path.exists() else "# Unanswered"}
        body = json.dumps({"choices": [{"index": 0, "finish_reason": "stop", "message": message}]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def main(corpus: Path, folder: Path, output: Path, server: str | None = None, limit: int | None = None):
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), Replay) as replay, output.open("w", encoding="utf-8") as rows:
        replay.folder, replay.unanswered = folder, 0
        replay.model = server and OpenAI(base_url=server, api_key="none")
        Thread(target=replay.serve_forever, daemon=True).start()
        for line in read_corpus(corpus)[:limit]:
            replay.topic, url = line.id, f"http://127.0.0.1:{replay.server_port}/v1"
            summary = summarize(line.fields["sources"], writer="replay", writer_url=url)
            print(json.dumps({"id": line.id, **summary.to_dict()}), file=rows, flush=True)
        replay.shutdown()
    print(f"{replay.unanswered} prompts are unanswered")


if __name__ == "__main__":
    typer.run(main)
