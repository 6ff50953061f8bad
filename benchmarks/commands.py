"""Every command as a real process at a terminal, on a usual input and on one ten times its size.

    python -m benchmarks.commands
    python -m benchmarks.commands "^(analyze|report)" --folder inputs --show

A server is timed until it prints its links. Silence is the longest time in which nothing on the
screen changes. benchmarks/inputs.py makes the inputs, which takes about two minutes.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.inputs import INPUTS, made, parser
from benchmarks.terminal import Run, run
from tests.places import TPRLAB

_STUDY = "{12} participants, 48 segments each"
_SPANISH = "--source en --target es"
_PAPERS = ("tsoukala", "torregrosa", "casacuberta", "falcon", "aleze")
_FORMATS = ("csv", "parquet", "xlsx", "jsonl", "translog", "tprdb", "text", "tmx")

CASES: list[tuple[str, dict[str, str]]] = [
    ("", {"--help": "--help"}),
    ("", {"wording": "wording"}),
    ("", {"new": "new out"}),
    ("", {"demo": "demo", "demo, again": "demo"}),
    ("{12} participants, {48} segments", {"check": "check protocol"}),
    ("{12} participants, {48} segments", {"plan": "plan protocol"}),
    ("{12} participants, {48} segments", {"allow": "allow protocol --yes"}),
    ("{12} participants, {48} segments", {"serve": "serve protocol --port 0"}),
    ("{1000} terms, {3400} pairs", {"check, with aids": "check resourced"}),
    ("{1000} terms, {3400} pairs", {"serve, with aids": "serve resourced --port 0"}),
    (
        "{6} segments",
        {"serve, with t5-small": "serve neural --port 0", "serve, again": "serve neural --port 0"},
    ),
    (
        "{2} segments",
        {
            "rehearse, with translation options": "rehearse aided --participants 2",
            "serve, after that": "serve aided --port 0",
        },
    ),
    (_STUDY, {"rehearse": "rehearse crossover"}),
    ("{4} participants", {"rehearse, the demo": "rehearse rehearsed-demo --participants {4}"}),
    (_STUDY, {"participants": "participants study"}),
    (_STUDY, {"drop": "drop study P02"}),
    (_STUDY, {"withdraw": "withdraw study P03 --yes"}),
    (_STUDY, {"backup": "backup study"}),
    (
        _STUDY,
        {"review": "review study --kind rating", "serve, for a review": "serve study --port 0"},
    ),
    (_STUDY, {"analyze": "analyze study --out out"}),
    ("{4} participants", {"analyze, the demo": "analyze rehearsed-demo --out out"}),
    ("{4} reviewers", {"analyze, a review": "analyze reviewed --out out"}),
    ("{600} rows", {"analyze, a plain table": "analyze table.csv --out out"}),
    (_STUDY, {"dashboard": "dashboard study"}),
    (_STUDY, {"report": "report study --out report.html"}),
    *((_STUDY, {f"export --to {to}": f"export study --to {to} --out out"}) for to in _FORMATS),
    (
        "{12} participants, 500 studies",
        {"power": "power crossover --participants {12} --segments 48"},
    ),
    ("{3400} segments", {"terms": f"terms corpus.csv {_SPANISH} --out terms.csv"}),
    ("{3400} segments", {"train": f"train corpus.csv {_SPANISH} --out out"}),
    ("{10} short segments", {"emulate": f"emulate tests.csv --engine phrases:engine {_SPANISH}"}),
    (
        "{10} short segments",
        {"rank": f"rank tests.csv --engine blackbox:phrases:engine {_SPANISH} --out out"},
    ),
    *(
        (
            "{10} short segments",
            {f"replicate {each}": f"replicate {each} tests.csv --engine phrases:engine {_SPANISH}"},
        )
        for each in _PAPERS
    ),
    ("{300} segments", {"ape train": "ape train post-edits.csv --out out"}),
    ("{300} segments", {"ape apply": "ape apply corrector post-edits.csv --out out.csv"}),
]
"""The size, and by name the commands that run one after another in one folder.

A number in braces grows with the scale, and a word that names one of INPUTS is a fresh copy of it.
"""


def scaled(text: str, scale: int) -> str:
    return re.sub(r"\{(\d+)\}", lambda number: str(int(number[1]) * scale), text)


def runs(lines: list[str], root: Path, scale: int) -> Iterator[Run]:
    with TemporaryDirectory() as scratch:
        for name in INPUTS.keys() & re.split("[ :]", " ".join(lines)):
            made(root, name, scale).copy_into(scratch)
        for line in lines:
            yield run([TPRLAB, *scaled(line, scale).split()], Path(scratch))


def row(name: str, size: str, timed: tuple[Run, ...]) -> str:
    figures = {"seconds": ".2f", "cpu_seconds": ".1f", "megabytes": ",.0f", "silence": ".1f"}
    cells = [
        " / ".join(format(getattr(each, figure), form) for each in timed)
        for figure, form in figures.items()
    ]
    return f"| {name} | {size.replace('{', '**').replace('}', '**')} | {' | '.join(cells)} |"


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--show", action="store_true", help="print what the terminal showed")
    given = options.parse_args()
    print(f"Each cell is at {' / '.join(map(str, given.scales))} times the bold numbers.\n")
    print("| Command | Input | Seconds | CPU seconds | MB | Longest silence, s |")
    print("|---|---|---|---|---|---|")
    with TemporaryDirectory() as temporary:
        root = (given.folder or Path(temporary)).resolve()
        for size, commands in CASES:
            if not any(re.search(given.only, name) for name in commands):
                continue
            scales = given.scales if size else given.scales[:1]
            timed = [list(runs([*commands.values()], root, scale)) for scale in scales]
            for name, own in zip(commands, zip(*timed, strict=True), strict=True):
                print(row(name, size, own), flush=True)
                for at, line in own[-1].news if given.show else ():
                    print(f"{at:7.2f}  {line}")


if __name__ == "__main__":
    main()
