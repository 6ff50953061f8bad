"""Writing tokens on to a typed text, with the spaces and capitals that are due."""

from .tokens import JOIN, bare, capitalised, is_word, opens_sentence


class Writer:
    def __init__(self, prefix: str, last: str, capitals: bool) -> None:
        """`last` is the token that the prefix ends in, with its joins.

        With `capitals`, a sentence begins with one.
        """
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
        if self._capitals and is_word(word) and opens_sentence(before[-40:] + space):
            word = capitalised(word)
        self.text += space + word
        self.spans.append((len(self.text) - len(word), len(self.text)))
        self._joined = token.endswith(JOIN)
