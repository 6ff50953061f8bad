"""`python:FILE`: a researcher's own engine, from a file with `load(source, target)`."""

import ast
import runpy
import traceback
from pathlib import Path
from typing import get_args

from ...texts.errors import InputError
from ...texts.files import read_text
from ...texts.progress import Progress
from ..digests import digest_of
from ..folders import named_file
from ..interface import Description, Engine, EngineError, Feature, Program
from .permission import require_allowed

_EXAMPLE = "python:my_engine.py"


def describe(argument: str, source: str, target: str, folder: Path | None) -> Description:
    path = named_file(argument, folder, _EXAMPLE)
    return Description(path.name, _features(path), programs=(_program(argument, path),))


def load(
    argument: str, source: str, target: str, folder: Path | None, progress: Progress
) -> Engine:
    path = named_file(argument, folder, _EXAMPLE)
    program = _program(argument, path)
    require_allowed(program, folder)
    try:
        make = runpy.run_path(str(path)).get("load")
        engine = make(source, target) if callable(make) else None
    except InputError:
        raise
    except Exception as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [
            f", line {line}" for frame, line in frames if frame.f_code.co_filename == str(path)
        ]
        raise EngineError(
            f"{path}{''.join(lines[-1:])}: {type(error).__name__}: {error}"
        ) from error
    if not isinstance(engine, Engine):
        raise EngineError(f"{path} needs a function load(source, target) that returns an Engine.")
    own = getattr(engine, "identity", "")
    engine.identity = (
        f"python:{path.name} {source}>{target} code:{program.digest[:16]} {own}".strip()
    )
    return engine


def _program(argument: str, path: Path) -> Program:
    spec = f"python:{argument}"
    return Program(spec, digest_of(spec, read_text(path)))


def _features(path: Path) -> frozenset[Feature]:
    """The file's `FEATURES`, read without running it."""
    try:
        statements = ast.parse(read_text(path)).body
    except SyntaxError as error:
        raise EngineError(f"{path}, line {error.lineno}: {error.msg}.") from None
    for statement in statements:
        match statement:
            case (
                ast.Assign(targets=[ast.Name("FEATURES")], value=value)
                | ast.AnnAssign(target=ast.Name("FEATURES"), value=value)
            ):
                listed = isinstance(value, ast.List | ast.Set | ast.Tuple)
                names = [getattr(each, "value", None) for each in value.elts] if listed else [None]
                known: tuple[Feature, ...] = get_args(Feature)
                if any(name not in known for name in names):
                    raise EngineError(
                        f"{path}, line {statement.lineno}: FEATURES must be a plain list of some "
                        f"of {list(known)}."
                    )
                return frozenset(name for name in known if name in names)
    return frozenset()
