"""Give each reader a file that is past one of its limits, and time the refusal.

    python -m benchmarks.limits

Each is read in a new process whose memory is capped at 2 GB. The time is that of the reading alone,
and the memory is the process's peak, with its libraries.
"""

import argparse
import io
import multiprocessing
import re
import resource
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from openpyxl.xml.constants import ARC_CONTENT_TYPES, SHARED_STRINGS, SHEET_MAIN_NS

from tests.fuzzing import KINDS, prepare
from tprlab.texts.errors import InputError

MEMORY = 2_000_000_000
MILLION = 1_000_000
SHEET = "xl/worksheets/sheet1.xml"

Change = Callable[[Path], None]


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


def grown(path: Path) -> None:
    """To 20 GB, which take no room on the disk."""
    with path.open("ab") as file:
        file.truncate(20_000 * MILLION)


def repeated(data: bytes, before: str, more: str, times: int) -> bytes:
    assert before.encode() in data
    return data.replace(before.encode(), more.encode() * times + before.encode(), 1)


def inserting(*insertions: tuple[str, str, int]) -> Change:
    """Each is the text to stand before, the text to insert, and how many times."""

    def change(path: Path) -> None:
        data = path.read_bytes()
        for insertion in insertions:
            data = repeated(data, *insertion)
        path.write_bytes(data)

    return change


def in_workbook(*insertions: tuple[str, str, int], shared: str = "") -> Change:
    """`shared` is a text for cells to refer to."""

    def change(path: Path) -> None:
        old = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
        members = {name: old.read(name) for name in old.namelist()}
        if shared:
            members["xl/sharedStrings.xml"] = (
                f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{shared}</t></si></sst>'.encode()
            )
            part = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/>'
            members[ARC_CONTENT_TYPES] = repeated(members[ARC_CONTENT_TYPES], "</Types>", part, 1)
        for insertion in insertions:
            members[SHEET] = repeated(members[SHEET], *insertion)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
            for name, data in members.items():
                new.writestr(name, data)

    return change


def with_entities(root: str, use: str, path: Path) -> None:
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    path.write_text(f'<!DOCTYPE {root} [<!ENTITY e0 "ha">{entities}]><{root}{use}</{root}>')


def with_aliases(path: Path) -> None:
    lines = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]" for n in range(10)]
    path.write_text("\n".join(["a0: &a0 x", *lines]))


def cases() -> Iterator[tuple[str, str, str, Change]]:
    """The kind, its file, what is wrong with it, and how to make it so."""
    for kind in KINDS:
        yield kind, "*", "20 GB", grown
    for kind, root in (("tmx", "tmx"), ("tbx", "martif"), ("pet", "job"), ("translog", "LogFile")):
        yield kind, "*", "entities in text", partial(with_entities, root, ">&e10;")
        yield kind, "*", "entities in an attribute", partial(with_entities, root, ' a="&e10;">')
    long, end = "word " * 6_000, "</sheetData>"
    uses = '<row><c t="s"><v>0</v></c><c t="s"><v>0</v></c></row>'
    english, french = (
        f'<tuv xml:lang="{code}" changeid="A"><seg>a</seg></tuv>' for code in ("en-US", "fr")
    )
    term = "<tig><term>a</term></tig>"
    locked = ("Acme", long, 30), (" cat.</mrk>", '<x xid="lockTU_1"/>', 100_000)
    yield from [
        ("csv", "*", "lines", inserting(("a,No.", "a\n", 40 * MILLION))),
        ("csv", "*", "cells", inserting(("a,No.", ",", 90 * MILLION))),
        ("csv", "*", "one long cell", inserting(("No.", "a", 90 * MILLION))),
        ("xlsx", "*", "300 MB unpacked", in_workbook((end, " ", 300 * MILLION))),
        ("xlsx", "*", "a row far down", in_workbook((end, '<row r="999999999"/>', 1))),
        ("xlsx", "*", "cells", in_workbook((end, '<row><c r="XFD9"/></row>', 1_000))),
        (
            "xlsx",
            "*",
            "one text in many cells",
            in_workbook((end, uses, MILLION), shared=long),
        ),
        ("xlsx", "*", "entities", in_workbook(("<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]>', 1))),
        ("tmx", "*", "tags", inserting(("</body>", "<a/>", 20 * MILLION))),
        ("tmx", "*", "attributes", inserting(("</body>", '<a b="" c="" d="" e=""/>', 4 * MILLION))),
        ("tmx", "*", "variants of a unit", inserting(("</tu>", english + french, 50_000))),
        ("xliff-1", "*", "one locked text, many times", inserting(*locked)),
        (
            "tbx",
            "*",
            "synonyms",
            inserting(*[(at, term, 50_000) for at in ("<tig><term>sa", "<tig><term>se")]),
        ),
        (
            "glossary",
            "*",
            "translations in cells",
            inserting(("saddle", f"a;{'b|' * 50_000};;\n", 900)),
        ),
        (
            "dictionary",
            "*",
            "translations in cells",
            inserting(("saddle", f"a;{'b|' * 50_000};;\n", 900)),
        ),
        ("study", "protocol.yaml", "aliases", with_aliases),
        ("study", "protocol.yaml", "values", inserting(("A, B]", "a,", 450_000))),
        ("study", "protocol.yaml", "depth", inserting(("A, B]", "[", 450_000))),
        ("study", "consent.md", "pictures", inserting(("May", "![](a.png)", 90_000))),
        ("settings", "analysis.yaml", "aliases", with_aliases),
        ("pet", "*", "tags", inserting(("</job>", "<a/>", 20 * MILLION))),
        ("translog", "*", "text", inserting(("</TargetTextUTF8>", "Yes. ", MILLION))),
        ("translog", "*", "sentences", inserting(("</SourceTextUTF8>", "Yes. ", 100_000))),
        ("tprdb", "*", "lines", inserting(("1\tstudy", "\n", 90 * MILLION))),
        ("exported-events", "*", "one long line", inserting(('"format"', " ", 200 * MILLION))),
    ]


def refusal(kind: str, folder: Path) -> tuple[str, float, float]:
    cap_memory()
    start = time.process_time()
    try:
        notes = getattr(KINDS[kind].read(folder), "notes", [])
        message = next((note for note in notes if note.startswith("Not read")), "")
    except InputError as error:
        message = str(error)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1_000
    return message.replace(f"{folder}/", ""), time.process_time() - start, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--faults", default="", help="only those whose description matches this")
    options, faults = parser.parse_args(), 0
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.fuzzing", "tprlab.analysis.loading"])
    print("| Kind | Past the limit by | CPU s | MB | Message |\n|---|---|---|---|---|")
    for kind, name, fault, change in cases():
        if kind not in options.kinds or not re.search(options.faults, fault):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, kind)
            sound = prepare(kind, folder)
            for path in [path for path in sound if path.match(name)]:
                change(path)
                with ProcessPoolExecutor(1, context) as pool:
                    reading = pool.submit(refusal, kind, folder)
                    message, seconds, peak = ("", 0, 0) if reading.exception() else reading.result()
                faults += not message
                said = message[:90] or f"NOT REFUSED {reading.exception()!r}"
                print(f"| {kind} | {fault} | {seconds:.2f} | {peak:.0f} | {said} |", flush=True)
                path.write_bytes(sound[path])
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
