"""XLIFF 1.2 and 2, and Trados's SDLXLIFF."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from .files import CHARACTER_LIMIT, check_count
from .inline import embedded_text, plain_text
from .languages import choose_language, matching_languages, standard_code
from .safe_xml import XML_NAMESPACE, Element, local_name
from .segments import Numbered, Segment, make_segment

_MACHINE = re.compile(
    r"(?<![a-z])([ans]?mt|machine|deepl|google|modernmt)(?![a-z])|(machine|microsoft).?trans",
    re.IGNORECASE,
)
_UNTRANSLATED = frozenset({"new", "needs-translation", "initial", "source", "not-translated"})
_REVISED = frozenset({"final", "signed-off", "reviewed"})


@dataclass(frozen=True, slots=True)
class _Pair:
    """One segment of a unit, in whichever version of XLIFF."""

    source: Element
    target: Element | None
    state: str
    origin: str
    proposals: list[Element]
    """The `alt-trans` or `match` elements for this segment."""


def xliff_segments(path: Path, root: Element, *, source: str, target: str) -> Numbered:
    """Each translatable segment, with its line."""
    files = _files_in_languages(path, root, source, target)
    for file in files:
        # Trados moves locked words out of their sentence into units of their own.
        locked = {
            unit.get("id"): plain_text(unit.find("{*}source"))
            for unit in file.iter("{*}trans-unit")
            if unit.get("id", "").startswith("lockTU_")
        }
        uses = file.iterfind(".//*[@xid]") if locked else ()
        repeated = sum(len(locked.get(code.get("xid"), "")) for code in uses)
        check_count(path, repeated, CHARACTER_LIMIT, "characters")
        for unit in file.iter("{*}trans-unit", "{*}unit"):
            if not _is_translatable(unit) or unit.get("id") in locked:
                continue
            notes = [*unit.iterchildren("{*}note"), *unit.iterfind("{*}notes/{*}note")]
            columns = {"unit_id": unit.get("id", ""), "note": "\n".join(map(plain_text, notes))}
            if len(files) > 1:
                columns["file"] = file.get("original") or file.get("id", "")
            pairs = _version_2_pairs(unit) if local_name(unit) == "unit" else _version_1_pairs(unit)
            for pair in pairs:
                segment = _segment(pair, columns, locked, target)
                if segment.source or segment.references:
                    yield pair.source.sourceline, segment


def _files_in_languages(path: Path, root: Element, source: str, target: str) -> list[Element]:
    files = list(root.iter("{*}file"))
    for role, wanted, attribute in (("source", source, "srcLang"), ("target", target, "trgLang")):
        codes = [_language(file, role, root.get(attribute)) for file in files]
        # A file that awaits translation need not name its target language.
        if any(codes):
            chosen = choose_language(path, wanted, filter(None, codes), role=role)
            files = [file for file, code in zip(files, codes, strict=True) if code in (chosen, "")]
    return files


def _language(file: Element, role: str, default: str | None) -> str:
    code = file.get(f"{role}-language") or default
    if not code and (text := file.find(f".//{{*}}trans-unit/{{*}}{role}")) is not None:
        code = text.get(f"{XML_NAMESPACE}lang")
    return standard_code(code or "")


def _is_translatable(unit: Element) -> bool:
    for node in (unit, *unit.iterancestors()):
        if setting := node.get("translate"):
            return setting != "no"
    return True


def _version_1_pairs(unit: Element) -> Iterator[_Pair]:
    source, target = unit.find("{*}source"), unit.find("{*}target")
    attributes = {} if target is None else target.attrib
    state, origin = attributes.get("state", ""), attributes.get("state-qualifier", "")
    proposals = [
        proposal
        for proposal in unit.iterchildren("{*}alt-trans")
        if proposal.get("alttranstype", "proposal") in ("proposal", "accepted")
    ]
    sources, targets = _marked_segments(unit.find("{*}seg-source")), _marked_segments(target)
    if len(sources) == 1 and not targets:
        targets = dict.fromkeys(sources, target)
    # A translation that is not split as its source is can only be paired with the whole of it.
    unpaired = not targets.keys() <= sources.keys() or (not targets and plain_text(target))
    if not sources or unpaired:
        if source is not None:
            whole = [proposal for proposal in proposals if proposal.get("mid") is None]
            yield _Pair(source, target, state, origin, whole)
        return

    trados = {seg.get("id"): seg.get("origin", "") for seg in unit.iterfind("{*}seg-defs/{*}seg")}
    for mid, mark in sources.items():
        own = (mid, None) if len(sources) == 1 else (mid,)
        # Trados numbers the halves of a split segment "3 a" here and "3_x0020_a" on the mark.
        made_by = trados.get(mid.replace("_x0020_", " ")) or trados.get(mid) or origin
        offered = [proposal for proposal in proposals if proposal.get("mid") in own]
        yield _Pair(mark, targets.get(mid), state, made_by, offered)


def _marked_segments(text: Element | None) -> dict[str, Element]:
    if text is None:
        return {}
    marks = [mark for mark in text.iter("{*}mrk") if mark.get("mtype") == "seg"]
    return {mark.get("mid", str(position)): mark for position, mark in enumerate(marks)}


def _version_2_pairs(unit: Element) -> Iterator[_Pair]:
    segments = unit.findall("{*}segment")
    matches = unit.findall("{*}matches/{*}match")
    for segment in segments:
        source = segment.find("{*}source")
        if source is None:
            continue
        text = plain_text(source) if matches else ""
        # A match may point at a few words only, and then it does not translate the segment.
        spans = [mark for mark in source.iter("{*}mrk") if matches and plain_text(mark) == text]
        ids = {node.get("id") for node in (segment, *spans)}
        if len(segments) == 1:
            ids.add(unit.get("id"))
        offered = [
            match
            for match in matches
            if re.split("[#/=]", match.get("ref", ""))[-1] in ids
            or plain_text(match.find("{*}source")) == text
        ]
        state, origin = segment.get("state", "initial"), segment.get("subState", "")
        yield _Pair(source, segment.find("{*}target"), state, origin, offered)


def _segment(
    pair: _Pair, unit: Mapping[str, str], locked: Mapping[str, str], language: str
) -> Segment:
    source, target = plain_text(pair.source, locked), plain_text(pair.target, locked)
    columns = {**unit, "embedded_text": embedded_text(pair.source)}
    if target == source and _UNTRANSLATED & {pair.state, pair.origin}:
        # Tools fill an untranslated target with a copy of the source.
        target = ""
    elif target and _MACHINE.search(pair.origin) and pair.state not in _REVISED:
        columns["mt"], target = target, ""
    for proposal in pair.proposals:
        proposed = proposal.find("{*}target")
        text = plain_text(proposed, locked)
        if text and matching_languages(language, [proposed.get(f"{XML_NAMESPACE}lang", language)]):
            columns.setdefault("mt" if _is_machine_made(proposal, source) else "match", text)
    return make_segment(source, [target], {name: text for name, text in columns.items() if text})


def _is_machine_made(proposal: Element, source: str) -> bool:
    """Whether a proposal is MT of this source rather than a match from a translation memory."""
    labels = [proposal.get(name) for name in ("origin", "type", "match-quality", "tool-id", "tool")]
    labels.append(proposal.find("{*}target").get("state-qualifier"))
    if proposal.get("type") == "tm":
        return False
    if any(labels):
        return any(_MACHINE.search(label) for label in labels if label)
    return plain_text(proposal.find("{*}source")) in ("", source)
