"""Where sentences end, by rules that need no knowledge of the language."""

import regex

_ABBREVIATIONS = regex.compile(
    r"""(?<![\w.])(?:
        \p{Lu} | (?:\p{L}\.)+\p{L}
        | Mr|Mrs|Ms|Dr|Prof|Sr|Sra|Srta|Jr|St|Ste|Mt|Ft|Mme|Mlle|MM|Hr|Fr|Dra|Dhr|Mevr
        | Gen|Gov|Sen|Rep|Rev|Hon|Pres|Lt|Col|Capt|Sgt|Maj|Det|Insp|Supt
        | vs|cf|ca|approx|bzw|vgl|ggf|inkl|ej|ex|\p{Ll}
    )$""",
    regex.VERBOSE,
)
_BEFORE_NUMBERS = regex.compile(
    r"(?i)\b(?:no|nos|nr|art|fig|vol|pp|ch|sec|tel|al|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$"
)
_ORDINAL = regex.compile(r"(?i)(?:^|\b(?:am|im|vom|zum|zur|der|die|das|dem|den|des) )\d{1,3}$")
_END = regex.compile(
    r"""(?P<stop>[\p{Sentence_Terminal}…]++)(?:["'\p{Pe}\p{Pf}“«]|\p{Zs}»(?=\s))*+
        (?=\s++(?:[\p{Pi}\p{Ps}"'„»¿¡\p{Pd}]\s?)*+(?P<next>[\p{Lu}\p{Lt}\p{Lo}\p{N}]))
    | [。！？]++[\p{Pe}\p{Pf}]*+
    | \n(?!\h*+\p{Ll})""",
    regex.VERBOSE,
)
_LONGEST_ABBREVIATION = 12


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends, without the white space around it.

    A line break ends a sentence too, unless the next line starts in lower case.
    """
    spans = []
    start = 0
    for match in _END.finditer(text):
        before = text[start : match.start()].lstrip()[-_LONGEST_ABBREVIATION:]
        if match["stop"] == "." and _is_abbreviation(before, match["next"]):
            continue
        spans.append(_trimmed(text, start, match.end()))
        start = match.end()
    spans.append(_trimmed(text, start, len(text)))
    return [(start, end) for start, end in spans if start < end]


def _is_abbreviation(before: str, following: str) -> bool:
    if following.isdigit() and _BEFORE_NUMBERS.search(before):
        return True
    return bool(_ABBREVIATIONS.search(before) or _ORDINAL.search(before))


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    part = text[start:end]
    return end - len(part.lstrip()), start + len(part.rstrip())
