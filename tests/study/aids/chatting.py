"""A local server that chats as OpenAI's does, and wants a key for it."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "made-up-key-456"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(200, {"data": [{"id": "toy-chat"}]})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers["Authorization"] != f"Bearer {KEY}":
            return self.answer(401, {"error": "no key"})
        self.server.chats.append(request["messages"])
        self.server.may_answer.wait()
        text = self.server.answers.pop(0) if self.server.answers else "Bien."
        if text is None:
            return self.answer(500, {"error": f"no credit is left for {KEY}"})
        return self.answer(
            200, {"model": "toy-chat-1", "choices": [{"message": {"content": text}}]}
        )

    def answer(self, status, content):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def chatting(monkeypatch):
    """`answers` are given in turn, with None for a failure. `chats` has what was received."""
    monkeypatch.setenv("TPRLAB_LLM_KEY", KEY)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.chats, server.may_answer = [], [], threading.Event()
        server.may_answer.set()
        server.spec = f"llm:http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.may_answer.set()
            server.shutdown()
