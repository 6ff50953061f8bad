"""A small sound file of each kind that users give, and ways to damage it.

Whatever is done to a file, its reader must give a result or an `InputError`.
"""

import io
import random
import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import openpyxl

from tests.analysis.questionnaires.test_surveys import GOOGLE, QUALTRICS
from tests.analysis.readers.logs import WRITERS, simulate
from tests.analysis.stores import Page, Study, task
from tests.engines.graphs.test_moses import CATS as GRAPHS
from tprlab import analysis
from tprlab.analysis.correcting.triples import read_triples
from tprlab.engines.dictionary import read_dictionary
from tprlab.engines.graphs.moses import MosesGraphs
from tprlab.study.protocol.analysis import Analysis
from tprlab.study.protocol.reading import read_protocol
from tprlab.texts.documents import read_segments
from tprlab.texts.errors import InputError
from tprlab.texts.terms.glossary import read_glossary

LANGUAGES = {"source": "en", "target": "fr"}

_TOKEN = re.compile(rb"[A-Za-z_]+|[0-9]+")
_ODD_VALUES = [
    *("", " ", "0", "-1", "2", "999", "1.5", "1,5", "1e400", "nan", "inf", "9" * 12, "9" * 5_000),
    *("no", "null", "true", "[]", "{}", "---", "²", "٣", "é", "😀", "\u200b", "a" * 300, "../x"),
]
_ODD_MARKS = [*"\"'\t\n\r,;|:<>&/\\[]{}#*-%=\0\ufeff", "\n\n", "&#0;", "&#xD83D;", "\\ud83d"]

_TEXTS = (
    "Title\n\ndocument,source,reference,mt,marks\n"
    'a,"Yes, ""sir"".",Oui.,"Oui,\nnon",0-3 major\na,No.,Non.,Non.,"""Non"" minor"\n'
)
_TSV = 'en\tfr\tnote\n"""Hi,"" he said."\t« Salut »\t\n"a\tb"\t"c ""d"""\t3\n'
_TMX = """<?xml version="1.0"?><tmx version="1.4"><header srclang="en"/><body>
<tu tuid="1" creationid="MT!"><prop type="x-domain">news</prop><note>n</note>
<tuv xml:lang="en-US"><seg>A <bpt i="1">&lt;b&gt;</bpt>cat<ept i="1">&lt;/b&gt;</ept></seg></tuv>
<tuv xml:lang="fr"><seg>Un<ph>&lt;br/&gt;<sub>x</sub></ph>chat</seg></tuv></tu>
</body></tmx>"""
_XLIFF_1 = """<xliff version="1.2"><file source-language="en" target-language="fr"><body>
<trans-unit id="lockTU_1"><source>Acme</source></trans-unit>
<trans-unit id="1" translate="yes"><source>A cat. B</source>
<seg-source><mrk mtype="seg" mid="1">A <x id="2" xid="lockTU_1"/> cat.</mrk></seg-source>
<target state="new"><mrk mtype="seg" mid="1">Un <g id="1">chat</g>.</mrk></target>
<seg-defs><seg id="1" origin="mt"/></seg-defs><note>n</note>
<alt-trans mid="1" origin="MT"><source>A cat.</source><target>Chat.</target></alt-trans>
</trans-unit></body></file></xliff>"""
_XLIFF_2 = """<xliff version="2.0" srcLang="en" trgLang="fr"><file id="f"><unit id="u">
<matches><match ref="#s" type="mt"><source>A cat</source><target>Chat</target></match></matches>
<notes><note>n</note></notes>
<segment id="s" state="final"><source>A <cp hex="01"/>cat</source><target>Un chat</target></segment>
</unit></file></xliff>"""
_TBX = """<martif><text><body><termEntry><descrip type="definition">A seat</descrip>
<langSet xml:lang="en"><tig><term>saddle</term></tig></langSet>
<langSet xml:lang="fr"><tig><term>selle</term></tig>
<tig><term>siège</term><termNote type="status">deprecated</termNote></tig></langSet>
</termEntry></body></text></martif>"""
_GLOSSARY = "source;target;forbidden;status\nbrake;frein|freins;;preferred\nsaddle;selle;siège;\n"
_STUDY = {
    "protocol.yaml": """title: A test
source: en
target: no
seed: 3
groups: {x: {participants: 2}}
assignment: plan.csv
conditions:
  PE: {mt: mt, marks: marks, go_back: no}
  scratch:
documents:
  a: {source: texts.csv, part: a}
forms:
  f: form.yaml
steps:
  - consent: consent.md
  - break: {minutes: 2}
  - tasks: {after_task: [{form: f}]}
  - review: {kind: errors, outputs: outputs.csv, severities: {minor: 1}, categories: [A, B]}
analysis: {margin: 10%, baseline: PE, scales: {s: {items: [b], range: [1, 5]}}}
""",
    "form.yaml": """items:
  - {id: a, text: Used, type: single, options: [yes, no]}
  - {id: b, text: Easy, type: likert, points: 5, ends: [no, yes], show_if: {a: no}}
  - {id: c, text: Years, type: number, min: 0, step: 0.5}
""",
    "consent.md": "# Welcome\n\nMay we?\n",
    "texts.csv": _TEXTS,
    "plan.csv": "participant,group,position,document,condition,last_segment\nP1,x,1,a,PE,2\n",
    "outputs.csv": "segment,source,system,output\n1,Hi.,a,Salut.\n1,Hi.,b,Bonjour.\n",
}
_SETTINGS = """pause_ms: 300
exclude:
  - {column: participant, values: [P1], reason: late}
  - {column: tdur_ms, deviations: 3, per: [participant], above: 5000}
analysis: {baseline: pe, margin: 5%}
"""
_TIMES = (
    "participant;condition;document;segment;task;seconds;keys;ter;mt;target;excluded\n"
    "P1;pe;a;1;1;1,5;1.200;42%;a b;a c;no\nP2;ht;a;1;2;61;3;0,1;;d;\nP3;ht;a;2;1;7;NA;0;;e;yes\n"
)
_TPRDB = {
    "P01_T1.sg": "Session\tSTseg\tTTseg\tDur\tTokS\tTokT\nP01_T1\t1\t1+2\t900\t2\t2\n",
    "P01_T1.st": "STseg\tSToken\tTTid\n1\tA\t1\n1\tcat\t1+2\n",
    "P01_T1.tt": "TTseg\tTToken\n1\tUn\n2\tchat\n",
    "P01_T1.fd": "Time\tDur\tWin\tSeg\tSTid\tTTid\tX\tY\n5\t90\t1\t1\t1\t0\t3\t4\n",
    "P01_T1.ss": "Session\tDur\nP01_T1\t90000\n",
}


class Kind(NamedTuple):
    write: Callable
    """Puts sound files into a folder."""
    read: Callable
    """Reads that folder."""


def _files(texts):
    def write(folder):
        for name, text in texts.items():
            (folder / name).write_text(text, encoding="utf-8")

    return write


def _one(name, text, read):
    return Kind(_files({name: text}), lambda folder: read(folder / name))


def _write_workbook(folder):
    book = openpyxl.Workbook()
    for row in (["Title"], ["document", "source", "n"], ["a", "Yes_x000D_.", 0.5], [None, "No", 7]):
        book.active.append(row)
    book.active.merge_cells("A3:A4")
    book.save(folder / "a.xlsx")


def _write_log(name, folder):
    write, suffix = WRITERS[name]
    write(folder / f"P01_T1{suffix}", simulate(random.Random(1), ["A cat.", "It is.", "So."]))


def _write_tprdb(folder):
    _write_log("tprdb", folder)
    _files(_TPRDB)(folder)


def _write_described_log(folder):
    _write_log("pet", folder)
    _files({"who.csv": "file,participant,condition,task,age\nP01_T1.per,P7,PE,2,31\n"})(folder)


def _write_export(kind, folder, *, imported=False):
    origin = folder.with_name(f"{folder.name}-origin")
    if imported:
        origin.mkdir()
        _write_log("casmacat", origin)
    else:
        page = Page().begin(0).open(1).type("ab").confirm(900).open(2).type("c").confirm(900)
        Study(origin).add("P01", [task("scratch")], page)
    analysis.export(origin, to=kind, out=folder).files[0].unlink()


def _read_graphs(path):
    graphs = MosesGraphs(path)
    return [graphs.lattice(number) for number in graphs.spans]


def _load(folder, settings=None):
    return analysis.load(folder, settings=settings, emulate=False)


def _parse(folder):
    return list(analysis.read_logs(folder))


def _load_with_settings(folder):
    return _load(folder / "times.csv", analysis.read_settings(folder / "analysis.yaml"))


def _load_with_surveys(folder):
    surveys = [
        {"file": str(folder / name), "participant": "Your code", "labels": ["Disagree", "Agree"]}
        for name in ("qualtrics.csv", "google.csv")
    ]
    return _load(folder / "times.csv", analysis.Settings(analysis=Analysis(surveys=surveys)))


_segments = partial(read_segments, **LANGUAGES)
_glossary = partial(read_glossary, **LANGUAGES)

QUICK = {
    "csv": _one("a.csv", _TEXTS, _segments),
    "tsv": _one("a.txt", _TSV, _segments),
    "xlsx": Kind(_write_workbook, lambda folder: _segments(folder / "a.xlsx")),
    "tmx": _one("a.tmx", _TMX, _segments),
    "xliff-1": _one("a.xlf", _XLIFF_1, _segments),
    "xliff-2": _one("a.xlf", _XLIFF_2, _segments),
    "tbx": _one("a.tbx", _TBX, _glossary),
    "glossary": _one("a.csv", _GLOSSARY, _glossary),
    "dictionary": _one("a.csv", _GLOSSARY, partial(read_dictionary, **LANGUAGES)),
    "post-edits": _one("a.csv", _TEXTS, read_triples),
    "moses": _one("a.graph", "\n".join(GRAPHS), _read_graphs),
    "study": Kind(_files(_STUDY), read_protocol),
}
ANALYSED = {
    **{name: Kind(partial(_write_log, name), _load) for name in WRITERS},
    "tprdb-companions": Kind(_write_tprdb, _load),
    "side-table": Kind(_write_described_log, _load),
    "plain-table": _one("times.csv", _TIMES, _load),
    "settings": Kind(
        _files({"times.csv": _TIMES, "analysis.yaml": _SETTINGS}), _load_with_settings
    ),
    "surveys": Kind(
        _files({"times.csv": _TIMES, "qualtrics.csv": QUALTRICS, "google.csv": GOOGLE}),
        _load_with_surveys,
    ),
    "exported-events": Kind(partial(_write_export, "jsonl"), _load),
    "exported-sessions": Kind(partial(_write_export, "jsonl", imported=True), _load),
    "exported-translog": Kind(partial(_write_export, "translog"), _load),
}
KINDS = QUICK | ANALYSED


def damaged(data, chance):
    if data.startswith(b"PK") and chance.random() < 0.9:
        return _damaged_member(data, chance)
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        data = _damaged_once(data, chance)
    return data


def _damaged_once(data, chance):
    lines, tokens = data.split(b"\n"), list(_TOKEN.finditer(data))
    at, row = chance.randrange(len(data) + 1), chance.randrange(len(lines))
    # Most changes keep the syntax, so that they reach what lies behind it.
    match chance.randrange(10) if tokens else 0:
        case 0:
            return data[:at] + chance.choice(_ODD_MARKS).encode() + data[at:]
        case 1:
            return data[:at] + data[at + chance.choice([1, 5, len(data)]) :]
        case 2:
            lines.insert(chance.randrange(len(lines)), lines[row])
        case 3:
            lines.insert(chance.randrange(len(lines)), lines.pop(row))
        case 4:
            del lines[row]
        case 5:
            return data.replace(chance.choice(tokens)[0], chance.choice(tokens)[0])
        case _:
            numbers = [token for token in tokens if token[0].isdigit()]
            old = chance.choice(chance.choice([tokens, numbers or tokens]))
            new = chance.choice([chance.choice(_ODD_VALUES).encode(), chance.choice(tokens)[0]])
            return data[: old.start()] + new + data[old.end() :]
    return b"\n".join(lines)


def _damaged_member(data, chance):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(changed, "w") as new:
        victim = chance.choice(
            [name for name in old.namelist() if re.search("sheet|Strings", name)]
        )
        for name in old.namelist():
            new.writestr(
                name, damaged(old.read(name), chance) if name == victim else old.read(name)
            )
    return changed.getvalue()


def prepare(name, folder):
    """The sound files, which must be readable, with their contents."""
    folder.mkdir()
    KINDS[name].write(folder)
    KINDS[name].read(folder)
    return {path: path.read_bytes() for path in sorted(folder.iterdir())}


def read_damaged(name, sound, seed, *, measure=True):
    """Whether the files were read, with one of them damaged. It stays so until the next call."""
    chance = random.Random(f"{name} {seed}")
    victim = chance.choice(list(sound))
    for path, data in sound.items():
        path.write_bytes(damaged(data, chance) if path == victim else data)
    with suppress(InputError):
        read = KINDS[name].read
        (_parse if read is _load and not measure else read)(victim.parent)
        return True
    return False
