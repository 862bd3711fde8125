"""A model server on loopback that speaks SystemOne and Chat Completions, and judges by a word of the question."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def by_last_word(text, question):
    """0.9 if the question's last word is in the text, and 0.1 if not."""
    return 0.9 if question.rstrip("?").split()[-1].lower() in text.lower() else 0.1


def completion(content, finish_reason="stop", **choice):
    return {"choices": [{"message": {"content": content}, "finish_reason": finish_reason, **choice}]}


class ModelServer(ThreadingHTTPServer):
    """`override(body)` may return (status, JSON or bytes) or (status, JSON or bytes, headers) to answer with."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.override = lambda body: None
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    @property
    def bodies(self):
        return [body for _, _, body in self.requests]

    @property
    def batches(self):
        """The questions of each SystemOne request."""
        return [[asked["instructions"] for asked in body["questions"].values()] for body in self.bodies]

    def answer(self, path, body):
        if path == "/v1/models":
            return 200, {"data": [{"id": "small"}, {"id": "large"}]}
        if path == "/v1/systemone":
            assert all(asked["type"] == "noul" for asked in body["questions"].values())
            odds = {
                name: by_last_word(body["state"], asked["instructions"]) for name, asked in body["questions"].items()
            }
            return 200, {"answers": {name: {"type": "noul", "noul": value} for name, value in odds.items()}}
        if path == "/v1/chat/completions":
            text, _, question = body["messages"][-1]["content"].rpartition("Question: ")
            verdict = {"match": by_last_word(text, question) > 0.5, "reason": f"It says {text.split()[-1]}"}
            return 200, completion(json.dumps(verdict))
        return 404, {}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._reply(None)

    def do_POST(self):
        self._reply(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def _reply(self, body):
        self.server.requests.append((self.path, self.headers, body))
        status, content, *headers = self.server.override(body) or self.server.answer(self.path, body)
        raw = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(raw), **(headers[0] if headers else {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(raw)

    def log_message(self, *_):
        pass
