"""TMX translation memories, versions 1.1 to 1.4."""

from pathlib import Path

from .headers import column_name
from .inline import embedded_text, plain_text
from .languages import choose_languages
from .safe_xml import Element, language_of
from .segments import Numbered, make_segment

# The author that translation tools put on a unit that a machine translated.
_MACHINE = "MT!"


def tmx_segments(path: Path, root: Element, *, source: str, target: str) -> Numbered:
    """Each unit that has text in either language, with its line."""
    languages = {language_of(variant) for variant in root.iter("{*}tuv")}
    source, target = choose_languages(path, source, target, languages)

    for unit in root.iter("{*}tu"):
        variants = [(language_of(variant), variant) for variant in unit.iterchildren("{*}tuv")]
        originals = [variant for language, variant in variants if language == source]
        translations = [variant for language, variant in variants if language == target]
        columns = _properties([unit, *originals, *translations])
        if unit_id := unit.get("tuid"):
            columns["unit_id"] = unit_id
        if originals and (embedded := embedded_text(originals[0])):
            columns["embedded_text"] = embedded

        references = []
        for variant in translations:
            if _author(variant, unit) == _MACHINE:
                columns.setdefault("mt", _text(variant))
            else:
                references.append(_text(variant))
        for text in [_text(variant) for variant in originals] or [""]:
            segment = make_segment(text, references, columns)
            if segment.source or segment.references:
                yield unit.sourceline, segment


def _text(variant: Element) -> str:
    return plain_text(next(variant.iterchildren("{*}seg"), None))


def _author(variant: Element, unit: Element) -> str | None:
    """Who wrote the text last, since a post-edited unit is no longer a machine's."""
    changed_by = variant.get("changeid") or unit.get("changeid")
    return changed_by or variant.get("creationid") or unit.get("creationid")


def _properties(owners: list[Element]) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for owner in owners:
        for child in owner.iterchildren("{*}prop", "{*}note"):
            name = column_name(child.get("type") or "note")
            values.setdefault(name, []).append(plain_text(child))
    return {name: "\n".join(dict.fromkeys(texts)) for name, texts in values.items()}
