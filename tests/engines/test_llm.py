import json
import logging
import threading
import traceback
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tprlab import engines
from tprlab.engines import EngineError

KEY = "made-up-key-123"
TRANSLATIONS = [" Le chat est malade.", " Le matou va mal."]


class Handler(BaseHTTPRequestHandler):
    """Continues the first of `TRANSLATIONS` that starts as the prompt ends."""

    def do_GET(self):
        self.answer({"data": self.server.models})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if request["max_tokens"] > 1:
            self.server.requests.append(request)
        start = request["prompt"].rpartition("French:")[2]
        rests = [text[len(start) :] for text in TRANSLATIONS if text.startswith(start)]
        self.answer({"choices": [{"text": [*rests, ""][0], "finish_reason": self.server.reason}]})

    def answer(self, content):
        self.server.authorization = self.headers["Authorization"]
        # As in llama.cpp, the list of models is open to all.
        fault = self.server.fault if self.command == "POST" else None
        status, body = fault or (200, json.dumps(content))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("TPRLAB_LLM_KEY", KEY)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.models, server.requests = [{"id": "small"}], []
        server.fault, server.reason = None, "stop"
        server.spec = f"llm:http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def load(spec):
    return engines.load(spec, source="en", target="fr")


@pytest.mark.parametrize(
    ("prefix", "expected"),
    [
        ("", ["Le chat"]),
        ("Le ", ["chat est"]),
        (" Le\u00a0 ch", ["at est"]),
        ("Le chat", [" est malade."]),
        ("Le ma", ["tou va"]),
        ("Le chat est malade.", []),
        ("Le chat est malade. ", []),
    ],
)
def test_continues_what_is_typed(server, prefix, expected):
    suggestions = load(server.spec).open("The cat\nis sick.").suggest(prefix, words=2)
    assert [suggestion.text for suggestion in suggestions] == expected
    assert "English: The cat is sick.\n" in server.requests[0]["prompt"]


def test_typing_the_suggested_word_asks_once(server):
    predictor = load(server.spec).open("The cat is sick.")
    for prefix in ("Le ", "Le c", "Le ch", "Le chat"):
        predictor.suggest(prefix, words=3)
    assert len(server.requests) == 1


def test_a_word_that_may_be_cut_off_is_left_out(server):
    server.reason = "length"
    assert load(server.spec).translate("The cat is sick.") == "Le chat est"


def test_one_of_several_models_must_be_named(server):
    server.models = [{"id": "small"}, {"id": "lab/large"}]
    with pytest.raises(EngineError, match="small, lab/large"):
        load(server.spec)
    load(f"{server.spec}/v1/#lab/large").translate("The cat is sick.")
    assert server.requests[0]["model"] == "lab/large"


def test_the_key_goes_to_the_server_alone(server, caplog):
    caplog.set_level(logging.DEBUG)
    engine = load(server.spec)
    engine.translate("The cat is sick.")
    assert server.authorization == f"Bearer {KEY}"
    assert KEY not in engine.identity + caplog.text


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((401, f"Wrong key {KEY[:9]}***"), "refused access"),
        ((500, f"Cannot serve {KEY}"), "status 500: Cannot serve"),
        ((200, "<html>"), "did not answer as"),
        ((200, '{"choices": [{"text": null}]}'), "did not answer as"),
    ],
)
def test_a_failure_is_explained_without_the_key(server, fault, message):
    engine = load(server.spec)
    server.fault = fault
    with pytest.raises(EngineError, match=message) as caught:
        engine.translate("The cat is sick.")
    assert KEY[:9] not in "".join(traceback.format_exception(caught.value))


def test_a_wrong_key_is_found_out_before_any_segment_is_opened(server):
    server.fault = 401, "Invalid API Key"
    with pytest.raises(EngineError, match="refused access"):
        load(server.spec)


def test_other_weights_under_the_same_name_are_told_by_their_size(server):
    identities = set()
    for size in (100, 200):
        server.models = [{"id": "model.gguf", "meta": {"size": size}}]
        identities.add(load(server.spec).identity)
    assert len(identities) == 2


@pytest.mark.parametrize(("owner", "expected"), [("llamacpp", [False, 0]), ("lab", [None, None])])
def test_llama_cpp_alone_is_asked_to_answer_afresh_and_one_at_a_time(server, owner, expected):
    server.models = [{"id": "small", "owned_by": owner}]
    load(server.spec).translate("The cat is sick.")
    assert [server.requests[0].get(name) for name in ("cache_prompt", "id_slot")] == expected


def test_a_stopped_server_is_explained(server):
    engine = load(server.spec)
    server.shutdown()
    server.server_close()
    with pytest.raises(EngineError, match="does not answer"):
        engine.translate("The cat is sick.")


@pytest.mark.parametrize("form", ["{spec}?key={key}", "llm:http://me:{key}@127.0.0.1:{port}"])
def test_a_key_in_the_spec_is_refused_unrepeated(server, form):
    with pytest.raises(EngineError, match="TPRLAB_LLM_KEY") as caught:
        load(form.format(spec=server.spec, key=KEY, port=server.server_port))
    assert KEY not in str(caught.value)


def test_the_key_is_not_sent_unencrypted_to_another_machine(server, monkeypatch):
    monkeypatch.setattr("tprlab.engines.llm_server._LOOPBACK", set())
    with pytest.raises(EngineError, match="unencrypted"):
        load(server.spec)
