"""The one way in for XML from users, which reaches no other file and no network."""

import re
from pathlib import Path
from typing import Any

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from .errors import located
from .files import SIZE_LIMIT, check_count, read_bytes
from .languages import standard_code

Element = Any
"""An lxml element; lxml has no type annotations."""

XML_NAMESPACE = "{http://www.w3.org/XML/1998/namespace}"

NODE_LIMIT = 5_000_000
"""Tags and attributes together. Once parsed, each takes some 250 bytes."""

_POSITION = re.compile(r",? line \d+, column \d+.*", re.DOTALL)


def read_xml(path: Path) -> Element:
    return parse_xml(path, read_bytes(path))


def parse_xml(path: Path, data: bytes) -> Element:
    """The root element, without comments. A file with entities of its own is refused."""
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        # Trados embeds the original document as one long text; the size limit bounds it.
        huge_tree=True,
    )
    check_count(path, len(data), SIZE_LIMIT, "bytes of XML")
    check_nodes(path, data)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        cause = _POSITION.sub("", error.msg).strip()
        problem = f"the XML cannot be read ({cause}). Mend it, or export the file again."
        raise located(path, error.lineno, problem) from None

    doctype = root.getroottree().docinfo.internalDTD
    # Without a DOCTYPE, the parser has already refused every unknown entity.
    if doctype is not None:
        entity = next(root.iter(etree.Entity), None)
        if entity is not None or doctype.entities():
            problem = (
                "the file uses XML entities of its own, which are not read. "
                "Replace each with its text, or export the file again."
            )
            raise located(path, None if entity is None else entity.sourceline, problem)
    return root


def check_nodes(path: Path, data: bytes) -> None:
    check_count(path, data.count(b"<") + data.count(b"="), NODE_LIMIT, "tags and attributes")


def local_name(element: Element) -> str:
    """The tag without its namespace, which tools omit or change from version to version."""
    return element.tag.rpartition("}")[2]


def language_of(element: Element) -> str:
    """Old versions of TMX and TBX write `lang` for `xml:lang`."""
    return standard_code(element.get(f"{XML_NAMESPACE}lang") or element.get("lang") or "")
