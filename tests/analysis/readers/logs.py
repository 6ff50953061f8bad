"""Logs written as each tool writes them, from one description of what a simulated typist did."""

import string
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

import pytest

from tests.places import DATA

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the real logs are not in ../shared/data")


class Edit(NamedTuple):
    time: int
    segment: int
    offset: int
    """In the segment, whose text ends in a space."""
    removed: str
    inserted: str


class Work(NamedTuple):
    sources: list[str]
    finals: list[str]
    edits: list[Edit]


def sentence(rng, words):
    letters = string.ascii_lowercase
    parts = ["".join(rng.choices(letters, k=rng.randint(4, 7))) for _ in range(words)]
    return " ".join(parts).capitalize() + "."


def simulate(rng, sources):
    """Translate from scratch with slips, then go back to a few sentences."""
    texts, edits, time = [""] * len(sources), [], 0

    def edit(row, offset, removed, inserted):
        nonlocal time
        time += 1 + int(rng.lognormvariate(5.2, 1.1))
        texts[row] = texts[row][:offset] + inserted + texts[row][offset + len(removed) :]
        edits.append(Edit(time, row + 1, offset, removed, inserted))

    for row, source in enumerate(sources):
        for offset, character in enumerate(sentence(rng, len(source.split())) + " "):
            if offset and rng.random() < 0.06:
                edit(row, offset, "", "x")
                edit(row, offset, "x", "")
            edit(row, offset, "", character)
    for row in rng.sample(range(len(sources)), len(sources) // 3):
        edit(row, 2, texts[row][2], "")
        edit(row, 2, "", "é")
    return Work(sources, [text.strip() for text in texts], edits)


def in_whole_text(work):
    lengths = [0] * len(work.sources)
    for edit in work.edits:
        yield edit, sum(lengths[: edit.segment - 1]) + edit.offset
        lengths[edit.segment - 1] += len(edit.inserted) - len(edit.removed)


def element(tag, **attributes):
    pairs = " ".join(f"{name}={quoteattr(str(value))}" for name, value in attributes.items())
    return f"<{tag} {pairs} />"


def key(time, cursor, kind, value, **more):
    return element("Key", Time=time, Cursor=cursor, **more, Type=kind, Value=value)


def typed(text, cursor=0, time=1000, gap=100):
    return [key(time + gap * n, cursor + n, "insert", each) for n, each in enumerate(text)]


def translog(path, events, *, source="", initial="", final="", subject="S1", day=1, tail=""):
    lines = "\r\n    ".join(events)
    content = f"""\ufeff<?xml version="1.0" encoding="utf-8"?>
<LogFile>
  <Subject>{subject}</Subject>
  <startTime>2020-01-{day:02}T12:05:23.9152455+01:00</startTime>
  <Project><FileName>C:\\Work\\News.project</FileName><Interface><Standard><Settings>
    <SourceTextUTF8>{escape(source)}</SourceTextUTF8>
    <TargetTextUTF8>{escape(initial)}</TargetTextUTF8>
  </Settings></Standard></Interface></Project>
  <Events>
    <System Time="0" Value="START" />
    {lines}
    <System Time="9000000" Value="STOP" />
  </Events>
  <FinalTextUTF8>{escape(final)}</FinalTextUTF8>{tail}
</LogFile>"""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode())
    return path


def write_translog(path, work):
    events = [
        key(edit.time, cursor, "insert", edit.inserted)
        if edit.inserted
        else key(edit.time, cursor, "delete", "[Back]", Text=edit.removed, Block=1)
        for edit, cursor in in_whole_text(work)
    ]
    source, final = " ".join(work.sources), " ".join(work.finals) + " "
    tail = ""
    for tag, text in (("SourceTextChar", source), ("FinalTextChar", final)):
        places = (
            f'\r\n    <CharPos Cursor="{n}" Value="{each}" X="3" Y="27" Width="25" Height="30" />'
            for n, each in enumerate(text)
        )
        tail += f"<{tag}>{''.join(places)}</{tag}>"
    return translog(path, events, source=source, final=final, tail=tail)


def write_kd(path, work):
    header = "Id Study Session SL TL Task Text Part Time Pause Border Type Cursor Char TTseg STid "
    header += "TTid Strokes Dur EdStr LsDist Draft DistCur DistTTid"
    part, text = path.stem.split("_T")
    rows = [header.split()]
    for number, (edit, cursor) in enumerate(in_whole_text(work)):
        about = [number, "study", path.stem, "en", "nl", "T", text, part, edit.time, 200, 1]
        character = f'"{edit.inserted or edit.removed}"'.replace(" ", "_")
        change = ["Mins" if edit.inserted else "Mdel", cursor, character, edit.segment]
        rows.append([*about, *change, cursor // 7 + 1, cursor // 7 + 1, 1, 0, 0, 0, 0, 1, 0])
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path


def idfx_key(time, position, name, value="", *, replay=True, length=1):
    return f"""
    <event type="keyboard">
        <part type="wordlog">
            <position>{position}</position>
            <documentLength>{length}</documentLength>
            <replay>{replay}</replay>
        </part>
        <part type="winlog">
            <startTime>{5000 + time}</startTime>
            <endTime>{5005 + time}</endTime>
            <key>VK_{name}</key>
            <value>{value}</value>
            <keyboardstate></keyboardstate>
        </part>
    </event>"""


def idfx(path, events):
    meta = "<entry><key>__LogRelativeCreationDate</key><value>5000</value></entry>"
    content = f'VK_END<?xml version="1.0"?>\n<log><meta>{meta}</meta>{"".join(events)}</log>'
    path.write_text(content, encoding="utf-8")
    return path


def write_idfx(path, work):
    events = [
        idfx_key(edit.time, cursor, "A", edit.inserted)
        if edit.inserted
        else idfx_key(edit.time, cursor + 1, "BACK", "&#x8;")
        for edit, cursor in in_whole_text(work)
    ]
    return idfx(path, events)


def visits(work):
    """Each segment, when it was opened, its edits, and its text before and after."""
    texts, start, run = [""] * len(work.sources), 0, []
    for edit, following in zip(work.edits, [*work.edits[1:], None], strict=True):
        run.append(edit)
        if following is None or following.segment != edit.segment:
            text = before = texts[edit.segment - 1]
            for each in run:
                text = text[: each.offset] + each.inserted + text[each.offset + len(each.removed) :]
            texts[edit.segment - 1] = text
            yield edit.segment, start, run, before, text
            start, run = edit.time, []


def change(time, offset, tag, text):
    return f"""
          <change offset="{offset}" t="{time}">
            <{tag}>{escape(text)}</{tag}>
          </change>"""


def annotation(text, editing, events=None, *, tag="HT", producer="T1", **counts):
    indicators = "".join(
        f'<indicator id="{name}-keys" type="count">{count}</indicator>'
        for name, count in counts.items()
    )
    flow = '<flow t="0">EDITING_START</flow>'
    return (
        f'<annotation><{tag} producer="{producer}">{escape(text)}</{tag}>'
        f'<indicator id="editing" type="time">{editing}</indicator>{indicators}'
        f"{'' if events is None else f'<events>{flow}{events}</events>'}</annotation>"
    )


def unit(number, source, annotations, mt=None):
    kind, draft = ("ht", "") if mt is None else ("pe", f'<MT producer="moses">{mt}</MT>')
    return (
        f'<unit id="{number}" status="{"FINISHED" if annotations else "NEVER_STARTED"}" '
        f'type="{kind}"><S producer="story">{source}</S>{draft}'
        f"<annotations>{''.join(annotations)}</annotations></unit>"
    )


def pet(path, units):
    path.write_text(f'<?xml version="1.0"?>\n<job id="j">{"".join(units)}</job>', encoding="utf-8")
    return path


def write_pet(path, work):
    annotations = [[] for _ in work.sources]
    for segment, start, edits, before, after in visits(work):
        events = [change(0, 0, "in", before.strip())] if before else []
        for edit in edits:
            time, at = edit.time - start, edit.offset
            tag, name = ("keystroke", edit.inserted) if edit.inserted else ("command", "BACKSPACE")
            events += [
                f'\n          <{tag} offset="{at}" t="{time}">{name}</{tag}>',
                change(time, at, "in" if edit.inserted else "out", edit.inserted or edit.removed),
                f'\n          <cursor dot="{at}" mark="{at}" t="{time}"/>',
            ]
        seconds, ms = divmod(edits[-1].time - start, 1000)
        erased = sum(bool(edit.removed) for edit in edits)
        counts = {"letter": len(edits) - erased, "erase": erased}
        annotations[segment - 1].append(
            annotation(
                after.strip(), f"{seconds}s,{ms}", "".join(events), producer=path.stem[:4], **counts
            )
        )
    pairs = enumerate(zip(work.sources, annotations, strict=True), start=1)
    return pet(path, [unit(number, source, each) for number, (source, each) in pairs])


def casmacat_event(tag, time, segment, part="-editarea", **more):
    place = {"elementId": f"segment-{segment}{part}", "xPath": "", "time": 1_400_000_000_000 + time}
    return element(tag, id=time, **place, **more)


def casmacat(path, events, sources, drafts=(), finals=(), gui="PE"):
    texts = {"sourceText": sources, "initialTargetText": drafts, "finalTargetText": finals}
    parts = [
        f"<{tag}>"
        + "".join(f'<segment id="{n}">{escape(text)}</segment>' for n, text in enumerate(each, 1))
        + f"</{tag}>"
        for tag, each in texts.items()
    ]
    lines = "\n  ".join([casmacat_event("startSession", 0, 0), *events])
    content = f"""<?xml version="1.0" encoding="UTF-8"?>
<logfile><version>CASMACAT2</version><username>test</username><documentName>news.xlf</documentName>
<Languages source="en" target="es" task="post-editing" gui="{gui}"/>
{"".join(parts)}<events>{lines}</events></logfile>"""
    path.write_text(content, encoding="utf-8")
    return path


def write_casmacat(path, work):
    events = []
    for segment, start, edits, text, _ in visits(work):
        events.append(casmacat_event("segmentOpened", start, segment, ""))
        for edit in edits:
            at, previous = edit.offset, text
            text = text[:at] + edit.inserted + text[at + len(edit.removed) :]
            press = {"cursorPosition": at, "which": 65 if edit.inserted else 8, "mappedKey": "A"}
            press |= {"shift": 0, "ctrl": 0, "alt": 0}
            told = {"cursorPosition": at, "deleted": edit.removed, "inserted": edit.inserted}
            told |= {"previous": previous, "text": text, "edition": "manual"}
            events += [
                casmacat_event("keyDown", edit.time, segment, **press),
                casmacat_event("text", edit.time, segment, **told),
                casmacat_event("keyUp", edit.time, segment, **press),
            ]
        events.append(casmacat_event("segmentClosed", edits[-1].time, segment, ""))
    return casmacat(path, events, work.sources, finals=work.finals)


WRITERS = {
    "translog": (write_translog, ".xml"),
    "tprdb": (write_kd, ".kd"),
    "pet": (write_pet, ".per"),
    "inputlog": (write_idfx, ".idfx"),
    "casmacat": (write_casmacat, ".xml"),
}
