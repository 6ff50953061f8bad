"""Prediction by a language model that continues the translation so far."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from ..texts.words import base_language, count_words, first_words
from .interface import Engine, Predictor, Suggestion
from .limits import check_prefix, check_source
from .llm_server import Address, Server

_METHOD = 1
"""Raise this with any change that can alter a suggestion."""
_TOKENS_PER_WORD = 6
_NAMES = """
ar Arabic bg Bulgarian bn Bengali ca Catalan cs Czech cy Welsh da Danish de German el Greek
en English es Spanish et Estonian eu Basque fa Persian fi Finnish fr French ga Irish gl Galician
he Hebrew hi Hindi hr Croatian hu Hungarian id Indonesian is Icelandic it Italian ja Japanese
ko Korean lt Lithuanian lv Latvian ms Malay mt Maltese nb Norwegian nl Dutch no Norwegian pl Polish
pt Portuguese ro Romanian ru Russian sk Slovak sl Slovene sr Serbian sv Swedish sw Swahili ta Tamil
th Thai tr Turkish uk Ukrainian ur Urdu vi Vietnamese zh Chinese
""".split()  # noqa: SIM905
_LANGUAGES: dict[str, str] = dict(zip(_NAMES[::2], _NAMES[1::2], strict=True))


class LlmEngine(Engine):
    remote = True

    def __init__(self, address: Address, source: str, target: str) -> None:
        self._server = Server(address)
        self._languages = language_name(source), language_name(target)
        models = self._server.models()
        model = self._server.choose_model(models)
        self._settings = {"model": model, "temperature": 0, "seed": 0, "stop": ["\n"]}
        if models[0].get("owned_by") == "llamacpp":
            # Its cache makes an answer depend on earlier requests, and batching its slots on those
            # of other participants. Other servers refuse these fields.
            self._settings |= {"cache_prompt": False, "id_slot": 0}
        # A server may list its models to anyone, and refuse a key or a name only when put to work.
        self._server.complete(self._settings | {"prompt": "1", "max_tokens": 1})
        # llama.cpp names a model after its file, but also tells its size.
        meta = next((each.get("meta") for each in models if each["id"] == model), None)
        size = f" bytes:{meta['size']}" if isinstance(meta, dict) and "size" in meta else ""
        self.identity = f"llm:{address.base}#{model}{size} {source}>{target} method:{_METHOD}"

    def open(self, source: str) -> Predictor:
        check_source(source)
        return _LlmPredictor(lru_cache(maxsize=64)(partial(self._continue, _one_line(source))))

    def _continue(self, source: str, start: str, words: int | None) -> str:
        """What the model writes after `start`, which is empty or begins with a space."""
        if not source:
            return ""
        first, second = self._languages
        prompt = f"A translation from {first} into {second}.\n\n{first}: {source}\n{second}:{start}"
        most = _TOKENS_PER_WORD * (2 * count_words(source) + 4)
        tokens = most if words is None else min(most, _TOKENS_PER_WORD * (words + 1))
        choice = self._server.complete(self._settings | {"prompt": prompt, "max_tokens": tokens})
        text = choice["text"].partition("\n")[0].replace("\ufffd", "")
        if choice.get("finish_reason") == "length":
            # The last word may have been cut off.
            return first_words(text, max(1, count_words(text) - 1))
        return text


class _LlmPredictor(Predictor):
    def __init__(self, continuation: Callable[[str, int | None], str]) -> None:
        self._continuation = continuation

    def suggest(
        self,
        prefix: str,
        *,
        words: int | None = None,
        count: int = 1,
        rejected: Sequence[str] = (),
        details: bool = False,
    ) -> list[Suggestion]:
        check_prefix(prefix)
        typed = _one_line(f"x {prefix}x")[1:-1]
        start, _, half = typed.rpartition(" ")
        # A model's tokens begin with their space, so it continues best from the end of a word. Only
        # if it would write another word than the one begun is it given the letters too.
        text = self._continuation(start, words and words + 1)
        if text.startswith(f" {half}"):
            text = text[1 + len(half) :]
        elif text or half:
            text = self._continuation(typed, words)
        text = text if half else text.lstrip()
        text = text.rstrip() if words is None else first_words(text, words)
        refused = first_words(text, 1).strip() in {word.strip() for word in rejected}
        return [Suggestion(text)][:count] if text and not refused else []


def _one_line(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())


def language_name(code: str) -> str:
    base = base_language(code)
    if base not in _LANGUAGES:
        return f"Language {code}"
    return _LANGUAGES[base] if code.lower() == base else f"{_LANGUAGES[base]} ({code})"
