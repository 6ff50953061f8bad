"""Any text as XML can hold it."""

import re
from pathlib import Path

import lxml.etree as etree

from ...texts.safe_xml import Element

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def add(parent: Element, tag: str, text: str | None = None, /, **attributes: object) -> Element:
    """A child with those attributes that are known."""
    told = {name: _legal(value) for name, value in attributes.items() if _is_known(value)}
    element = etree.SubElement(parent, tag, told)
    if text:
        element.text = _legal(text)
    return element


def write_xml(root: Element, path: Path) -> None:
    content = etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)
    path.write_bytes(content)


def _is_known(value: object) -> bool:
    return value is not None and value == value


def _legal(value: object) -> str:
    """One character stands in for each that XML forbids, so that offsets stay right."""
    if isinstance(value, str):
        return value if value.isprintable() else _FORBIDDEN.sub("\ufffd", value)
    return str(value).lower()
