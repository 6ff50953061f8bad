"""Opening the review of a study's own texts, with reviewers added to its protocol if need be."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from ...texts.errors import InputError, quote_all
from ...texts.files import read_text
from ..design import Design
from ..protocol.reading import PROTOCOL_FILE, read_protocol
from ..protocol.settings import nearest
from ..store import database, designs
from .checking import Workload, workloads
from .rounds import is_translating, read_pool
from .settings import Kind

KINDS: tuple[str, ...] = get_args(Kind)


@dataclass(frozen=True)
class Started:
    workloads: list[Workload]
    unfinished: list[str]
    """Those who are still translating."""


def start_review(folder: Path, kinds: Sequence[str], reviewers: int | None) -> Started:
    """Nothing is changed unless all of it can be done."""
    design, path = read_protocol(folder), folder / database.STUDY_FILE
    kinds = list(dict.fromkeys(kind.lower() for kind in kinds))
    _check_request(design, kinds, reviewers)
    with database.reading(path) as db:
        pool = read_pool(db, designs.all_designs(db).__getitem__)
        own = {target: [*pool.final_texts(target).values()] for target in design.protocol.targets}
    if not any(own.values()):
        raise InputError("Nobody has finished a task yet, so there is nothing to review.")
    if kinds:
        design = _add_reviewers(folder, kinds, reviewers or 2)
    with database.writing(path) as db:
        database.open_reviews(db)
    under_way = [each for each in pool.everyone.values() if each.status == "started"]
    return Started([*workloads(design, own)], [p.id for p in under_way if is_translating(p)])


def _check_request(design: Design, kinds: list[str], reviewers: int | None) -> None:
    protocol = design.protocol
    for kind in (kind for kind in kinds if kind not in KINDS):
        raise InputError(f'There is no review of the kind "{kind}". {nearest(kind, KINDS)}')
    if not any(map(protocol.translates, protocol.groups)):
        raise InputError("This study reviews a table, which needs no opening. Use: tprlab serve")
    if protocol.reviewers and (kinds or reviewers):
        raise InputError(
            f'{PROTOCOL_FILE} has "reviewers" already. Change their "count" and "steps" there, '
            "and run this without options."
        )
    if not kinds and (reviewers or all(each.outputs for each in protocol.reviews.values())):
        raise InputError(f"Say what the reviewers are to do with --kind: {quote_all(KINDS)}.")


def _add_reviewers(folder: Path, kinds: list[str], count: int) -> Design:
    """As lines at the file's end, which leaves the researcher's comments and layout alone."""
    path = folder / PROTOCOL_FILE
    lines = ["", "reviewers:", f"  count: {count}", "  steps:"]
    for kind in kinds:
        lines += ["    - review:", f"        kind: {kind}", "        reviews_per_text: 2"]
    before = path.read_bytes()
    text = "\n".join([read_text(path).rstrip("\n"), *lines, ""])
    path.write_text(text, encoding="utf-8", newline="\r\n" if b"\r\n" in before else "\n")
    try:
        return read_protocol(folder)
    except InputError as error:
        path.write_bytes(before)
        raise InputError(
            f"The reviewers cannot be added, and nothing is changed. {error}"
        ) from None
