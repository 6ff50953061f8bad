"""A language model that answers questions about a segment, or rewrites it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..texts.files import unify_newlines
from .interface import EngineError
from .llm import language_name
from .llm_server import Address, Server, read_address
from .specs import parts

INSTRUCTIONS = "You assist a translator. Answer briefly, in the language of the question."
_REWRITING = "Reply with the new text alone: no explanation and no quotation marks."
_TIMEOUT_S = 120
_QUOTES = ('""', "“”", "«»", "„“")

Message = dict[str, str]


@dataclass(frozen=True, slots=True)
class Request:
    source: str
    translation: str
    selection: str
    prompt: str
    rewrite: bool
    """Whether the answer is to replace the selection, or else the whole translation."""
    earlier: Sequence[tuple[str, str]] = ()
    """The prompts and answers so far in this visit."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    model: str
    sent: str
    """The last message, which followed the instructions and the earlier prompts and answers."""


def assistant_address(spec: str) -> Address:
    kind, address = parts(spec)
    return read_address(address if kind == "llm" else "")


class Assistant:
    def __init__(self, address: Address, instructions: str = "") -> None:
        self._server = Server(address, _TIMEOUT_S)
        self._instructions = instructions or INSTRUCTIONS
        self.model = address.model or self._server.choose_model(self._server.models())

    def check(self) -> str:
        """The model, once it has answered. A server may refuse a key only when put to work."""
        self._server.chat({"model": self.model, "messages": [_message("user", "Say OK.")]})
        return self.model

    def answer(self, request: Request, source: str, target: str) -> Reply:
        messages = [_message("system", self._instructions)]
        for prompt, answer in request.earlier:
            messages += [_message("user", prompt or "Rewrite."), _message("assistant", answer)]
        sent = _prompt(request, language_name(source), language_name(target))
        messages.append(_message("user", sent))
        # No temperature and no limit on tokens: some models refuse the one and rename the other.
        text, model = self._server.chat({"model": self.model, "messages": messages})
        # A model that is cut off can end in half an emoji, which nothing could store.
        text = text.rpartition("</think>")[2].encode(errors="replace").decode()
        text = unify_newlines(text).strip()
        if request.rewrite:
            text = _unquoted(text, request.selection or request.translation or request.source)
        if not text:
            raise EngineError(f"The answer of {self.model} is empty.")
        return Reply(text, model or self.model, sent)


def _message(role: str, content: str) -> Message:
    return {"role": role, "content": content}


def _prompt(request: Request, source: str, target: str) -> str:
    lines = [f"{source} source: {request.source}", f"{target} translation: {request.translation}"]
    if request.selection:
        lines.append(f"Selected words: {request.selection}")
    if not request.rewrite:
        return "\n".join([*lines, "", request.prompt])
    if request.selection:
        task = f"Rewrite only the selected words, in {target}, so that they fit in their place."
    elif request.translation.strip():
        task = f"Rewrite the {target} translation."
    else:
        task = f"Translate the source into {target}."
    return "\n".join([*lines, "", " ".join(filter(None, [task, request.prompt, _REWRITING]))])


def _unquoted(text: str, replaced: str) -> str:
    """Without quotation marks that the model put around it all."""
    ends, inner = text[:1] + text[-1:], text[1:-1]
    added = ends in _QUOTES and not any(mark in inner for mark in ends)
    return inner.strip() if added and replaced[:1] + replaced[-1:] not in _QUOTES else text
