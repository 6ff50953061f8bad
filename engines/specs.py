"""From a spec such as `neural:google-t5/t5-small` to the engine that it names."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from ..texts.progress import Progress, silent
from .interface import Description, Engine, EngineError
from .llm_server import read_address
from .neural import catalogue
lazy from .llm import LlmEngine
lazy from .neural.engine import load_neural

_MODULES = {
    "phrases": ".phrases.spec",
    "graph": ".graphs.spec",
    "blackbox": ".blackbox.spec",
    "memory": ".memory.spec",
    "command": ".programs.command",
    "python": ".programs.script",
}
"""Each has a `describe` and a `load` that take what follows the colon."""
KINDS = ("neural", "llm", "dictionary", *_MODULES)


def describe(spec: str, *, source: str, target: str, folder: Path | None = None) -> Description:
    """What the engine offers, told without the network and without loading a model.

    A relative path in `spec` is taken from `folder`.
    """
    kind, argument = parts(spec)
    match kind:
        case "neural":
            return catalogue.describe(catalogue.choose(argument, source, target, folder))
        case "llm":
            address = read_address(argument)
            return Description(address.model or address.base, frozenset())
    return _module(kind).describe(argument, source, target, folder)


def load(
    spec: str,
    *,
    source: str,
    target: str,
    progress: Progress = silent,
    folder: Path | None = None,
) -> Engine:
    """The engine, ready to open segments. A model is fetched and converted on first use.

    `folder` is the study that the spec was read from. Since anyone may have written that, a program
    that it names runs only if the user has allowed it.
    """
    kind, argument = parts(spec)
    # Each kind is imported only when used: a process that runs no model should not pay for one.
    match kind:
        case "neural":
            return load_neural(catalogue.choose(argument, source, target, folder), progress)
        case "llm":
            return LlmEngine(read_address(argument), source, target)
    return _module(kind).load(argument, source, target, folder, progress)


def parts(spec: str) -> tuple[str, str]:
    """The kind of engine, and what follows the colon."""
    kind, _, argument = spec.partition(":")
    return kind.strip().lower(), argument.strip()


def _module(kind: str) -> ModuleType:
    if kind == "dictionary":
        raise EngineError('A dictionary cannot translate alone. Write "blackbox:dictionary:FILE".')
    if kind not in _MODULES:
        raise EngineError(
            f'"{kind}" is not a kind of engine. Write "neural" for the default model of the '
            'language pair, or "neural:OWNER/MODEL". The other kinds are '
            f"{', '.join(['llm', *_MODULES])}."
        )
    return import_module(_MODULES[kind], __package__)
