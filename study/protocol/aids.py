"""A condition's settings for terminology, look-up and an assistant."""

from typing import Any, Self

from pydantic import field_validator, model_validator

from ...engines import EngineError
from ...engines.assistant import assistant_address
from .settings import Mistake, Settings

AIDS = ("terms", "concordance", "options", "wordings", "assistant")
"""As events name them: the field of what is done in each, and the origin of text taken from it."""


class Aids(Settings):
    terms: bool = False
    """Whether the glossary's terms are marked in the source and offered."""
    prefer_terms: bool = False
    add_terms: bool = False
    concordance: str | None = None
    """The file of the corpus to search."""
    phrase_options: bool = False
    other_wordings: bool = False
    assistant: str | None = None
    assistant_instructions: str = ""

    @field_validator("terms", mode="before")
    @classmethod
    def _no_file(cls, given: Any) -> Any:
        if isinstance(given, str) and "." in given:
            raise Mistake(f'write "terms: true" here, and "glossary: {given}" for the whole study.')
        return given

    @field_validator("concordance", "assistant", mode="before")
    @classmethod
    def _named(cls, given: Any) -> Any:
        """`false` turns one off like any other aid, but `true` does not say which to use."""
        word = str(given).lower()
        if word in ("true", "yes", "on"):
            raise Mistake('say which, as in "concordance: corpus.tmx" or "assistant: llm:URL".')
        return None if word in ("false", "no", "off", "") else given

    @model_validator(mode="after")
    def _aids_fit(self) -> Self:
        if "add_terms" not in self.model_fields_set:
            self.add_terms = self.terms
        if "prefer_terms" not in self.model_fields_set:
            self.prefer_terms = self.terms or self.add_terms
        if self.assistant:
            try:
                assistant_address(self.assistant)
            except EngineError as error:
                raise Mistake(str(error), "assistant") from None
        elif self.assistant_instructions:
            problem = 'these instructions need an assistant. Add "assistant: llm:URL".'
            raise Mistake(problem, "assistant_instructions")
        return self

    @property
    def aids(self) -> list[str]:
        offered = (
            self.terms or self.add_terms,
            self.concordance,
            self.phrase_options,
            self.other_wordings,
            self.assistant,
        )
        return [name for name, on in zip(AIDS, offered, strict=True) if on]
