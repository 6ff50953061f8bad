"""Talking to an OpenAI-compatible server without ever showing its key."""

import os
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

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
    def is_local(self) -> bool:
        return urlsplit(self.base).hostname in _LOOPBACK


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
    def __init__(self, address: Address) -> None:
        # Describing a spec needs this module, but not the client.
        import httpx

        self._base = address.base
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
            timeout=_TIMEOUT_S,
            # A proxy named in the environment must not see the key of a local server.
            trust_env=not address.is_local,
        )

    def models(self) -> list[dict[str, Any]]:
        return self._entries("GET", "models", None, "data", "id")

    def complete(self, request: dict[str, Any]) -> dict[str, Any]:
        return self._entries("POST", "completions", request, "choices", "text")[0]

    def _entries(
        self, method: str, path: str, request: dict[str, Any] | None, field: str, text: str
    ) -> list[dict[str, Any]]:
        """The list under `field` in the answer, each entry of which has a string under `text`."""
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
        try:
            entries = response.raise_for_status().json()[field]
            if entries and all(isinstance(entry[text], str) for entry in entries):
                return [entry | {text: self._hidden(entry[text])} for entry in entries]
        except (*self._failures, KeyError, TypeError, ValueError):
            pass
        body = " ".join(self._hidden(response.text).split())[:200]
        raise EngineError(
            f"{url} did not answer as an OpenAI-compatible server with plain completions does "
            f"(status {response.status_code}: {body})."
        )

    def _hidden(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text
