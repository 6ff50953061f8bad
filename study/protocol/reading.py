"""From a study's folder to its design."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ...texts.errors import InputError
from ...texts.files import read_text
from ..aids.reading import read_resources
from ..assignment.table import read_assignment
from ..design import Design
from ..review.reading import read_reviews
from .coherence import check_texts, settle_references
from .documents import read_documents
from .messages import explain
from .model import Protocol
from .pages import include_pages
from .settings import Mistake, Place, named_file
from .yaml_file import Written

PROTOCOL_FILE = "protocol.yaml"


def read_protocol(folder: Path) -> Design:
    """The protocol in a folder with all its texts, checked. No engine is loaded."""
    path = folder / PROTOCOL_FILE
    if not path.is_file():
        raise InputError(
            f"{folder} has no {PROTOCOL_FILE}. Give the folder of a study, "
            f"or start one with: tprlab new {'my-study' if folder.exists() else folder}"
        )
    written = Written()
    given = written.read(path)
    try:
        _include_files(given, folder, written)
        protocol = Protocol.model_validate(given)
        settle_references(protocol, folder)
        pages = include_pages(protocol, folder)
        design = Design(
            protocol=protocol,
            written=read_text(path),
            documents=read_documents(protocol, folder),
            pages=pages,
        )
        for target, documents in design.documents.items():
            design.resources[target] = read_resources(protocol, folder, target, documents)
        design.outputs = read_reviews(protocol, folder)
        if protocol.assignment:
            table = named_file(folder, protocol.assignment, "assignment")
            design.table = read_assignment(table, design)
        check_texts(design)
    except ValidationError as error:
        raise explain(error, written) from None
    except Mistake as mistake:
        raise written.error(mistake.place, str(mistake)) from None
    return design


def _include_files(given: Any, folder: Path, written: Written) -> None:
    """A form or a wording may be the name of a YAML file that holds it."""
    if not isinstance(given, dict):
        return
    holders: list[tuple[Any, Place]] = [(given, ("wording",))]
    holders.append((given.get("reviewers"), ("reviewers", "wording")))
    if isinstance(forms := given.get("forms"), dict):
        holders += [(forms, ("forms", name)) for name in forms]
    if isinstance(groups := given.get("groups"), dict):
        holders += [(group, ("groups", name, "wording")) for name, group in groups.items()]
    for holder, place in holders:
        name = holder.get(place[-1]) if isinstance(holder, dict) else None
        if isinstance(name, str):
            holder[place[-1]] = written.read(named_file(folder, name, *place), place)
