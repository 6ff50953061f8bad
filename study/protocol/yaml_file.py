"""YAML read as plain text values that remember their lines.

Nothing is guessed from the look of a value, so `no` stays Norwegian and `007` keeps its zeros:
the setting that receives a value decides its type.
"""

import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import regex
import yaml

from ...texts.errors import InputError, located
from ...texts.files import MEGABYTE, read_text
from .settings import Place

MAX_VALUES = 20_000
MAX_DEPTH = 20
_TOO_LARGE = (
    f"this is too large or too deeply nested: the limit is {MAX_VALUES:,} values, {MAX_DEPTH} deep."
)

_LAYOUT = regex.compile(r"^[ \xa0-]*(?:[\w-]+:[ \xa0]+)?", regex.MULTILINE)
"""Where a no-break space, as copying from a web page leaves, can only be meant as a space."""

_REMEDIES = {
    "'\\t'": "Indent with spaces, not tabs.",
    "mapping values are not allowed": (
        'Check the indentation. A text that contains ": " needs quotation marks around it.'
    ),
    "could not find expected ':'": 'Write "setting: value", with a space after the ":".',
    "end of stream": "Close the quotation mark or bracket that opens here.",
    "expected ',' or": 'Close the bracket, and put quotation marks around a text with "?" or ": ".',
    "block end": (
        "Line it up with the others of its kind. "
        "A text that starts with a quotation mark or a bracket needs 'single quotes' around it."
    ),
}


class _Loader(yaml.BaseLoader):
    """Stops early, since a megabyte of short values takes many seconds to parse."""

    nodes = 0

    def compose_node(self, parent: yaml.Node | None, index: int) -> yaml.Node | None:
        self.nodes += 1
        if self.nodes > 2 * MAX_VALUES:  # Keys are nodes too.
            raise OverflowError
        return super().compose_node(parent, index)


@dataclass
class Written:
    """The values of a protocol and of the files that it includes, with where each stands."""

    lines: dict[Place, tuple[Path, int]] = field(default_factory=dict)
    _values: int = 0

    def read(self, path: Path, at: Place = ()) -> Any:
        """The file's content, to stand at the given place in the protocol."""
        # Composed as the texts and tables are, whose names it has to match.
        text = unicodedata.normalize("NFC", read_text(path, limit=MEGABYTE))
        text = _LAYOUT.sub(lambda layout: layout[0].replace("\xa0", " "), text)
        try:
            node = yaml.compose(text, _Loader)
        except yaml.MarkedYAMLError as error:
            raise _syntax_error(path, error) from None
        except OverflowError, RecursionError:
            raise located(path, None, _TOO_LARGE) from None
        except yaml.YAMLError as error:
            problem = str(error).partition("\n")[0]
            raise located(path, None, f"this cannot be read as YAML: {problem}.") from None
        if node is None:
            raise located(path, None, "the file is empty.")
        self.lines[at] = path, node.start_mark.line + 1
        return self._value(path, node, at)

    def error(self, place: Place, problem: str) -> InputError:
        """An error at the line of the place, or of the nearest part around it that was written."""
        while place not in self.lines:
            place = place[:-1]
        return located(*self.lines[place], problem)

    def _value(self, path: Path, node: yaml.Node, at: Place) -> Any:
        self._values += 1
        if self._values > MAX_VALUES or len(at) > MAX_DEPTH:
            raise self.error(at, _TOO_LARGE)
        if isinstance(node, yaml.SequenceNode):
            for position, item in enumerate(node.value):
                self.lines[*at, position] = path, item.start_mark.line + 1
            return [self._value(path, item, (*at, n)) for n, item in enumerate(node.value)]
        if isinstance(node, yaml.ScalarNode):
            return None if node.value == "" and node.style is None else node.value

        mapping: dict[str, Any] = {}
        braced = isinstance(node, yaml.MappingNode) and node.flow_style
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise located(path, line, "put quotation marks around a text with brackets.")
            if braced and value.value == "" and key.value[:1].isdigit():
                problem = "between { and }, a comma parts settings. Write numbers as 2.5 and 1000."
                raise located(path, line, problem)
            if key.value in mapping:
                first = self.lines[*at, key.value][1]
                raise located(path, line, f'"{key.value}" is on line {first} too. Remove one.')
            self.lines[*at, key.value] = path, line
            mapping[key.value] = self._value(path, value, (*at, key.value))
        return mapping


def _syntax_error(path: Path, error: yaml.MarkedYAMLError) -> InputError:
    problem = error.problem or ""
    # For something left open, the parser only notices lines later; the start is what to mend.
    left_open = any(words in problem for words in ("end of stream", "expected ':'", "','"))
    mark = error.context_mark if left_open and error.context_mark else error.problem_mark
    remedy = next(
        (remedy for sign, remedy in _REMEDIES.items() if sign in problem),
        "If the value is a text, put quotation marks around it.",
    )
    return located(path, mark and mark.line + 1, f"this cannot be read ({problem}). {remedy}")
