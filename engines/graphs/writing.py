"""Writing tokens on to a typed text, with the spaces and capitals that are due."""

from typing import NamedTuple

from .tokens import JOIN, bare, capitalised, is_word, opens_sentence


class Capitals(NamedTuple):
    """Whether the first sentence is given a capital, and whether later ones are."""

    first: bool
    later: bool


class Writer:
    def __init__(self, prefix: str, last: str, capitals: Capitals) -> None:
        """`last` is the token that the prefix ends in, with its joins."""
        self.text = ""
        self.spans: list[tuple[int, int]] = []
        """Where each token stands in the text."""
        self._prefix = prefix
        self._capitals = capitals
        self._joined = not prefix or prefix[-1].isspace() or last.endswith(JOIN)

    def finish_word(self, rest: str) -> None:
        self.spans.append((0, len(rest)))
        self.text = rest

    def add(self, token: str) -> None:
        before = self._prefix + self.text
        if token == '"':
            # Other programs' tokens do not say which way a straight quotation mark faces.
            token = JOIN + token if before.count('"') % 2 else token + JOIN
        space = "" if self._joined or token.startswith(JOIN) else " "
        word = bare(token)
        if is_word(word) and opens_sentence(before + space):
            is_first = not any(map(str.isalpha, before))
            if self._capitals.first if is_first else self._capitals.later:
                word = capitalised(word)
        self.text += space + word
        self.spans.append((len(self.text) - len(word), len(self.text)))
        self._joined = token.endswith(JOIN)
