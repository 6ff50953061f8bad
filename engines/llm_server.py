"""Talking to an OpenAI-compatible server without ever showing its key."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

lazy import httpx

from .interface import EngineError

KEY_VARIABLE = "TPRLAB_LLM_KEY"
_LOOPBACK = {"localhost", "127.0.0.1", "::1"}
_TIMEOUT_S = 30


@dataclass(frozen=True, slots=True)
class Address:
    base: str
    model: str
    """Empty where the spec leaves it to the server."""

    @property
    def host(self) -> str:
        return urlsplit(self.base).hostname or ""

    @property
    def is_local(self) -> bool:
        return self.host in _LOOPBACK


def read_address(text: str) -> Address:
    """`http://localhost:8080/v1#MODEL`. No message repeats the text, which may hold a secret."""
    try:
        parts = urlsplit(text)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        parts = valid = None
    if not parts or not valid:
        raise EngineError(
            'Write the server\'s address after "llm:", as in "llm:http://localhost:8080/v1". '
            'Add "#MODEL" if it has several models.'
        )
    if "@" in parts.netloc or parts.query:
        raise EngineError(
            'The address after "llm:" is stored with the study, so it may hold no password and no '
            f'"?". Put a key in the environment variable {KEY_VARIABLE}.'
        )
    path = parts.path.rstrip("/").removesuffix("/completions").removesuffix("/chat") or "/v1"
    return Address(f"{parts.scheme}://{parts.netloc}{path}", unquote(parts.fragment))


class Server:
    def __init__(self, address: Address, timeout_s: float = _TIMEOUT_S) -> None:
        self._base, self._model = address.base, address.model
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise EngineError(f"{KEY_VARIABLE} holds characters that no key has. Set it again.")
        if self._key and address.base.startswith("http:") and not address.is_local:
            raise EngineError(
                f"The key would travel to {address.base} unencrypted. Use its https address, or "
                f"unset {KEY_VARIABLE}."
            )
        self._failures = (httpx.HTTPError, httpx.InvalidURL)
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {self._key}"} if self._key else None,
            timeout=timeout_s,
            # A proxy named in the environment must not see the key of a local server.
            trust_env=not address.is_local,
        )

    def models(self) -> list[dict[str, Any]]:
        return self._call("GET", "models", None, lambda body: self._entries(body["data"], "id"))

    def choose_model(self, models: list[dict[str, Any]]) -> str:
        if not self._model and len(models) > 1:
            names = ", ".join(model["id"] for model in models[:10])
            raise EngineError(
                f'{self._base} has several models. Add one to the address after "#": {names}.'
            )
        return self._model or models[0]["id"]

    def complete(self, request: dict[str, Any]) -> dict[str, Any]:
        return self._call(
            "POST", "completions", request, lambda body: self._entries(body["choices"], "text")[0]
        )

    def chat(self, request: dict[str, Any]) -> tuple[str, str]:
        """The answer, and the model that gave it if the server says."""

        def read(body: Any) -> tuple[str, str]:
            (message,) = self._entries([body["choices"][0]["message"]], "content")
            return message["content"], self._hidden(str(body.get("model") or ""))

        return self._call("POST", "chat/completions", request, read)

    def _entries(self, entries: Any, text: str) -> list[dict[str, Any]]:
        """A list from an answer, each entry of which must have a string under `text`."""
        if not entries or not all(isinstance(entry[text], str) for entry in entries):
            raise ValueError
        return [entry | {text: self._hidden(entry[text])} for entry in entries]

    def _call[Result](
        self, method: str, path: str, request: dict[str, Any] | None, read: Callable[[Any], Result]
    ) -> Result:
        url = f"{self._base}/{path}"
        try:
            response = self._client.request(method, url, json=request)
        except self._failures as error:
            raise EngineError(
                f"{url} does not answer ({type(error).__name__}). Check that the server is running."
            ) from None
        # The body is left out of this message, because servers quote parts of a key in it.
        if response.status_code in (401, 403):
            raise EngineError(f"{url} refused access. Put its key in {KEY_VARIABLE}.")
        with suppress(*self._failures, LookupError, TypeError, ValueError):
            return read(response.raise_for_status().json())
        kind = "chat" if path.startswith("chat") else "plain"
        body = " ".join(self._hidden(response.text).split())[:200]
        raise EngineError(
            f"{url} did not answer as an OpenAI-compatible server with {kind} completions does "
            f"(status {response.status_code}: {body})."
        )

    def _hidden(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text
