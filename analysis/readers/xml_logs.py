"""XML as logging tools write it, which is often not well-formed, and the numbers in it."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from ...texts.errors import InputError, located
from ...texts.safe_xml import Element, parse_xml
from .cells import LARGEST
from .changes import UNTOLD

_BEFORE_XML = re.compile(rb"[^<\0]{1,200}(?=<)")
_SURROGATE_PAIR = re.compile(rb"&#x([Dd][89ABab][0-9A-Fa-f]{2});&#x([Dd][C-Fc-f][0-9A-Fa-f]{2});")
_SURROGATE = re.compile(rb"&#x[Dd][89A-Fa-f][0-9A-Fa-f]{2};")
_CONTROL = re.compile(rb"&#(?:x0*(?:[0-8BCEFbcef]|1[0-9A-Fa-f])|0*(?:[0-8]|1[124-9]|2\d|3[01]));")
_RAW_CONTROL = re.compile(rb"[\x01-\x08\x0b\x0c\x0e-\x1f]")
_BARE_AMPERSAND = re.compile(rb"&(?!#?\w+;)")
_BARE_MARK = re.compile(rb'(?<=\w=")([<"])(?="[\s/>])')
_STAND_IN = UNTOLD.encode()


def parse_log(path: Path, data: bytes) -> Element:
    """The root element. A character that XML forbids keeps its place, as U+FFFD."""
    if not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        stray = _BEFORE_XML.match(data)
        data = _CONTROL.sub(_STAND_IN, data[stray.end() :] if stray else data)
    try:
        return parse_xml(path, data)
    except InputError:
        mended = _mended(data)
        if mended == data:
            raise
    return parse_xml(path, mended)


def _mended(data: bytes) -> bytes:
    """The faults of scripts that write XML by hand. They are sought only after a failure."""
    data = _SURROGATE_PAIR.sub(_joined_pair, data)
    data = _RAW_CONTROL.sub(_STAND_IN, _SURROGATE.sub(_STAND_IN, data))
    data = _BARE_AMPERSAND.sub(b"&amp;", data.replace(b"&nbsp;", b"&#160;"))
    return _BARE_MARK.sub(lambda mark: b"&#%d;" % mark[1][0], data)


def _joined_pair(pair: re.Match[bytes]) -> bytes:
    return b"&#%d;" % ord(bytes.fromhex((pair[1] + pair[2]).decode()).decode("utf-16-be"))


def numbers(path: Path, values: Sequence[str | None], name: str) -> np.ndarray:
    """An attribute of many events, each of which must have it."""
    try:
        found = pa.array(values, pa.string()).cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        found = np.array([_number(value) for value in values])
    if not (sound := np.abs(found) < LARGEST).all():
        value = values[int(np.argmin(sound))]
        fault = f"no {name}" if value is None else f'the {name} "{value[:30]}", which is no number'
        raise located(path, None, f"an event has {fault}. Mend it, or export the log again.")
    return found


def whole_numbers(path: Path, values: Sequence[str | None], name: str) -> np.ndarray:
    return numbers(path, values, name).astype(np.int64)


def _number(value: str | None) -> float:
    try:
        # Logs hold no thousands separators, but some follow the computer's decimal comma.
        return float((value or "").replace(",", "."))
    except ValueError:
        return np.nan
