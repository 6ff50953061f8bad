"""Every word of the participant's interface, which a protocol can replace."""

from functools import cache
from pathlib import Path

import regex

from ...texts.errors import InputError, quote_all
from ...texts.words import base_language
from ..protocol.model import Group, Protocol
from ..protocol.settings import Mistake, nearest
from ..protocol.yaml_file import Written

_FOLDER = Path(__file__).parent
_BLANK = regex.compile(r"\{\w+\}")
LANGUAGES = sorted(path.stem for path in _FOLDER.glob("*.yaml"))


def wording_file(language: str) -> Path:
    if base_language(language) not in LANGUAGES:
        raise InputError(f'The interface comes in {quote_all(LANGUAGES)}, not in "{language}".')
    return _FOLDER / f"{base_language(language)}.yaml"


@cache
def included(language: str) -> dict[str, str]:
    """The words that come with tprlab, or none."""
    return Written().read(wording_file(language)) if base_language(language) in LANGUAGES else {}


def wording(group: Group) -> dict[str, str]:
    return included("en") | included(group.language) | group.wording


def check_wording(protocol: Protocol, name: str, group: Group) -> None:
    english = included("en")
    place = ("wording",) if group.wording == protocol.wording else ("groups", name, "wording")
    for key, words in group.wording.items():
        if key not in english:
            raise Mistake(f'the interface has no "{key}". {nearest(key, english)}', *place, key)
        if unknown := set(_BLANK.findall(words)) - set(_BLANK.findall(english[key])):
            problem = (
                f'{quote_all(sorted(unknown))} cannot be filled in. In English: "{english[key]}"'
            )
            raise Mistake(problem, *place, key)
    if not included(group.language) and not group.wording:
        raise Mistake(
            f'the interface comes in {quote_all(LANGUAGES)}. For "{group.language}", translate the '
            'output of "tprlab wording" and name that file as "wording".',
            *(("language",) if group.language == protocol.language else ("groups", name)),
        )
