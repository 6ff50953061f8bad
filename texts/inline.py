"""The words of a TMX or XLIFF segment, without the codes that stand for its formatting."""

import html
from collections.abc import Iterator, Mapping

import regex
from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from .safe_xml import XML_NAMESPACE, Element, local_name
from .segments import clean_text
from .words import count_words

_PAIRED_CODES = frozenset({"bpt", "ept", "it", "bx", "ex", "sc", "ec"})
_LONE_CODES = frozenset({"ph", "x", "ut"})

# XML cannot hold these two characters, so they are free to mark where codes stood.
_FORMATTING = "\x01"
_GAP = "\x02"

_CODE_RUN = regex.compile(f"(?<! ) *+[{_FORMATTING}{_GAP}][{_FORMATTING}{_GAP} ]*")
_WHITE_RUN = regex.compile(r"[ \t\r\n]+")
_END_AND_START = regex.compile(r"[\w.,;:!?%)\]”»…][\w¿¡(“«]")
_CHARACTER_ENTITY = regex.compile(r"&#?\w+;")
_BREAK_TAG = regex.compile(r"</?(br|p|div|li|td|th|tr|h\d)\b|\\(line|par|tab)\b", regex.IGNORECASE)
_STYLE_TAG = regex.compile(
    r"</?(a|b|i|u|em|strong|span|font|sub|sup|cf)\b[^<>]*>", regex.IGNORECASE
)


def plain_text(element: Element | None, locked: Mapping[str, str] = {}) -> str:
    """The text in `element`. `locked` holds text that codes refer to by their `xid`."""
    if element is None:
        return ""
    text = "".join(_pieces(element, locked)) if len(element) else element.text or ""
    if "\n" in text and not _preserves_space(element):
        text = _WHITE_RUN.sub(lambda run: " " if "\n" in run[0] else run[0], text)
    if len(element):
        text = _CODE_RUN.sub(_close_up, text)
    return clean_text(text)


def embedded_text(element: Element) -> str:
    """Text held inside codes, such as a footnote, which is no part of the sentence around it."""
    return "\n".join(filter(None, map(plain_text, element.iter("{*}sub"))))


def _pieces(element: Element, locked: Mapping[str, str]) -> Iterator[str]:
    walk = etree.iterwalk(element, events=("start", "end"))
    for event, node in walk:
        if event == "end":
            if node is not element:
                yield node.tail or ""
        elif (stand_in := _stand_in(node, locked)) is None:
            yield node.text or ""
        else:
            yield stand_in
            walk.skip_subtree()


def _stand_in(node: Element, locked: Mapping[str, str]) -> str | None:
    """What takes the place of a code, or `None` for an element whose content is text."""
    name = local_name(node)
    if node.get("mtype") == "x-sdl-deleted":
        return _FORMATTING
    if name == "cp":
        # Only control characters are written so, and nobody can type them.
        return _GAP
    if name not in _PAIRED_CODES and name not in _LONE_CODES:
        return None
    if node.get("xid") in locked:
        return locked[node.get("xid")]

    native = node.text or ""
    if _CHARACTER_ENTITY.fullmatch(native):
        return html.unescape(native)
    equivalent = node.get("equiv-text") or node.get("equiv") or ""
    if equivalent.strip() and "<" not in equivalent:
        return equivalent
    if _BREAK_TAG.search(native) or equivalent.isspace():
        return _GAP
    return _FORMATTING if name in _PAIRED_CODES or _STYLE_TAG.fullmatch(native) else _GAP


def _close_up(run: regex.Match[str]) -> str:
    """One space or none where codes stood: a line break parts words, and bold type does not."""
    if " " in run[0]:
        return " "
    before = run.string[max(run.start() - 1, 0) : run.start()]
    after = run.string[run.end() : run.end() + 1]
    # Scripts that are written without spaces keep their words apart as they are.
    glued = _END_AND_START.match(before + after) and count_words(before + after) == 1
    return " " if glued and _GAP in run[0] else ""


def _preserves_space(element: Element) -> bool:
    for node in (element, *element.iterancestors()):
        if setting := node.get(f"{XML_NAMESPACE}space"):
            return setting == "preserve"
    return False
