"""TBX termbases: the `martif` of 2002 and 2008, and version 3 in both its styles."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import located
from ..inline import plain_text
from ..languages import choose_languages
from ..safe_xml import Element, language_of, local_name, read_xml
from .statuses import FORBIDDEN, UNSTATED, Rendering, read_status

_LANGUAGE_SETS = ("{*}langSet", "{*}langSec")
_TERM_SETS = ("{*}tig", "{*}ntig", "{*}termSec")
_STATUS_FIELDS = ("administrativestatus", "normativeauthorization", "usagestatus", "status")


def tbx_renderings(path: Path, source: str, target: str) -> Iterator[Rendering]:
    """Each source term of an entry with each of its target terms."""
    root = read_xml(path)
    if local_name(root) not in ("martif", "tbx"):
        problem = f"this XML begins with <{local_name(root)}>, so it is not TBX."
        raise located(path, None, f"{problem} Export the glossary as TBX, or as a table.")
    languages = {language_of(each) for each in root.iter(*_LANGUAGE_SETS)}
    source, target = choose_languages(path, source, target, languages)

    for entry in root.iter("{*}termEntry", "{*}conceptEntry"):
        note = _definition(entry, (source, target))
        translations = list(_terms(entry, target))
        # A source text may well use a term that its own language's termbase frowns on.
        for _, original, _ in _terms(entry, source):
            for line, text, status in translations:
                yield Rendering(line, original, text, status, note)


def _terms(entry: Element, language: str) -> Iterator[tuple[int, str, int]]:
    for language_set in entry.iter(*_LANGUAGE_SETS):
        if language_of(language_set) == language:
            for term_set in language_set.iter(*_TERM_SETS):
                if text := plain_text(next(term_set.iter("{*}term"), None)):
                    yield term_set.sourceline, text, _status(term_set)


def _field(element: Element) -> str:
    """A data category stands in the attribute `type` or, in the other style, in the tag."""
    return (element.get("type") or local_name(element)).lower().replace(" ", "")


def _status(term_set: Element) -> int:
    fields = {_field(each): plain_text(each) for each in term_set.iter("{*}*")}
    if fields.get("forbidden", "").lower() in ("true", "yes"):
        return FORBIDDEN
    statuses = (read_status(fields[n]) for n in (*_STATUS_FIELDS, "termtype") if fields.get(n))
    return next((status for status in statuses if status is not None), UNSTATED)


def _definition(entry: Element, languages: tuple[str, str]) -> str:
    for element in entry.iter("{*}descrip", "{*}definition"):
        owner = next(element.iterancestors(*_LANGUAGE_SETS), None)
        if _field(element) == "definition" and (owner is None or language_of(owner) in languages):
            return plain_text(element)
    return ""
