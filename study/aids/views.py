"""What a participant's browser is told of the aids."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from ...engines.assistant import assistant_address
from ...texts.terms.matching import Occurrence
from ..design import Design


def term_views(terms: Iterable[Occurrence]) -> list[dict[str, Any]]:
    return [
        {
            "start": each.start,
            "end": each.end,
            "term": each.term.source,
            "approved": each.term.approved,
            "forbidden": each.term.forbidden,
            "note": each.term.note,
        }
        for each in terms
    ]


def consent_notices(design: Design, words: Mapping[str, str]) -> str:
    """Paragraphs that say where an assistant's text goes, whatever the researcher has written."""
    notices = []
    for spec, model in design.assistant_models.items():
        address = assistant_address(spec)
        text = words["consent_assistant_here" if address.is_local else "consent_assistant"]
        notices.append(text.replace("{server}", address.host).replace("{model}", model))
    return "".join(f'<p class="notice">{escape(text)}</p>' for text in dict.fromkeys(notices))
