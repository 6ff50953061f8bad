"""`command:PROGRAM ARGUMENT...`: a program that translates the lines of its standard input."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from ...texts.progress import Progress
from ...texts.segments import clean_text
from ..digests import digest_of, file_digest
from ..interface import Description, Engine, EngineError, Predictor, Program
from ..limits import check_source
from ..shelf import Shelf
from .permission import require_allowed
lazy from ..graphs.translations import predict_from

TIME_LIMIT_S = 45
"""Less than a worker is given, so that the message names the command."""
_EXAMPLE = '"command:apertium -u eng-spa"'
_SHELL_SIGNS = {"|", "||", "&&", ";", "<", ">", ">>"}


def describe(argument: str, source: str, target: str, folder: Path | None) -> Description:
    program = _program(argument, folder)
    return Description(f"the command {argument!r}", frozenset(), programs=(program,))


def load(
    argument: str, source: str, target: str, folder: Path | None, progress: Progress
) -> Engine:
    program = _program(argument, folder)
    require_allowed(program, folder)
    identity = f"{program.spec} {source}>{target} files:{program.digest[:16]}"
    engine = CommandEngine(identity, _words(argument), folder)
    engine.look_up(["1", "2"])  # A command that does not work should fail before a study begins.
    return engine


class CommandEngine(Engine):
    def __init__(self, identity: str, words: list[str], folder: Path | None) -> None:
        self.identity = identity
        self._words, self._folder = words, folder
        self._shelf = Shelf(folder, identity)
        self._translations = lru_cache(maxsize=1_000)(self._translate)

    def open(self, source: str) -> Predictor:
        return predict_from([(self.translate(source), 0.0)])

    def translate(self, source: str) -> str:
        check_source(source)
        return self._translations(source)

    def prepare(self, source: str) -> None:
        self._shelf.keep(source, self.translate(source))
        self.open(source).suggest("1 ")  # The matcher's code is loaded at its first call.

    def look_up(self, texts: Sequence[str]) -> list[list[str]]:
        # Without an empty line between them, Apertium moves words from one text to the next.
        lines = self._run("".join(f"{' '.join(text.split())}\n\n" for text in texts))
        if len(lines) in (2 * len(texts) - 1, 2 * len(texts)) and not any(lines[1::2]):
            lines = lines[::2]
        elif len(lines) != len(texts) or not all(lines):
            raise EngineError(
                f"{self._words[0]} wrote {len(lines)} lines for {len(texts)} texts. It must write "
                "one line for each text, and nothing or an empty line for an empty line."
            )
        return [[line] for line in lines]

    def _translate(self, source: str) -> str:
        return self._shelf.get(source) or self.look_up([source])[0][0]

    def _run(self, text: str) -> list[str]:
        name = self._words[0]
        try:
            done = subprocess.run(
                self._words,
                input=text.encode(errors="replace"),
                capture_output=True,
                cwd=self._folder,
                timeout=TIME_LIMIT_S,
                check=True,
            )
            return [clean_text(line.decode()) for line in done.stdout.splitlines()]
        except OSError as error:
            raise EngineError(
                f"{name} cannot be started ({error.strerror}). Check that it is installed."
            ) from None
        except subprocess.TimeoutExpired:
            raise EngineError(f"{name} gave no answer within {TIME_LIMIT_S} s.") from None
        except subprocess.CalledProcessError as error:
            said = (error.stderr or error.stdout).decode(errors="replace").strip()
            raise EngineError(
                f"{name} failed with status {error.returncode}: {said[-500:]}"
            ) from None
        except UnicodeDecodeError:
            raise EngineError(f"{name} must write UTF-8, and does not.") from None


def _words(argument: str) -> list[str]:
    reader = shlex.shlex(argument, posix=True)
    # A backslash parts folders on Windows.
    reader.whitespace_split, reader.commenters, reader.escape = True, "", ""
    try:
        words = list(reader)
    except ValueError:
        raise EngineError(f"The command {argument!r} lacks a closing quotation mark.") from None
    if not words:
        raise EngineError(f"This engine needs a command, as in {_EXAMPLE}.")
    if _SHELL_SIGNS.intersection(words):
        raise EngineError(
            f"No shell reads the command {argument!r}. Put it in a script, and name that."
        )
    return words


def _program(argument: str, folder: Path | None) -> Program:
    named = [(folder or Path()) / word for word in _words(argument)]
    # Unlike `Path.is_file`, this takes a word that is too long for a file's name.
    files = [file_digest(path) for path in named if os.path.isfile(path)]  # noqa: PTH113
    spec = f"command:{argument}"
    return Program(spec, digest_of(spec, files))
