"""Language codes: which way each is written, and which of a file's a study asks for."""

from collections.abc import Iterable
from pathlib import Path

from .errors import located, quote_all
from .words import base_language

_CHINESE_SCRIPTS = {"cn": "hans", "sg": "hans", "hk": "hant", "mo": "hant", "tw": "hant"}
_RIGHT_TO_LEFT = frozenset(
    {"ar", "dv", "fa", "he", "iw", "ks", "ps", "sd", "ug", "ur", "yi"}
    | {"ara", "div", "fas", "heb", "kas", "pus", "snd", "uig", "urd", "yid"}
    | {"apc", "arb", "ary", "arz", "azb", "ckb", "pbt", "pes", "prs", "syr", "ydd"}
)


def standard_code(code: str) -> str:
    """`pt-br` for `PT_br`: neither case nor the kind of dash tells languages apart."""
    return code.strip().replace("_", "-").lower()


def is_right_to_left(code: str) -> bool:
    if scripts := {tag for tag in _subtags(code) if len(tag) == 4}:
        return bool(scripts & {"arab", "hebr", "syrc", "thaa"})
    return base_language(code) in _RIGHT_TO_LEFT


def matching_languages(wanted: str, available: Iterable[str]) -> list[str]:
    """The same code if it is there; else those that only add or omit a region or script."""
    codes = list(dict.fromkeys(available))
    exact = [code for code in codes if standard_code(code) == standard_code(wanted)]
    return exact or [code for code in codes if _compatible(wanted, code)]


def choose_language(path: Path, wanted: str, available: Iterable[str], *, role: str) -> str:
    """The one code of the file that stands for `wanted`, the study's source or target language."""
    codes = sorted(set(available))
    matches = matching_languages(wanted, codes)
    if len(matches) == 1:
        return matches[0]
    if matches:
        problem = f'the {role} language "{wanted}" could be any of {quote_all(matches)}. Name one.'
    else:
        problem = (
            f'there is no {role} text in "{wanted}". The file has {quote_all(codes)}. '
            "Check the language codes that you gave."
        )
    raise located(path, None, problem)


def choose_languages(path: Path, source: str, target: str, available: set[str]) -> tuple[str, str]:
    """Both, in a file that has its languages side by side."""
    source = choose_language(path, source, available, role="source")
    target = choose_language(path, target, available, role="target")
    if source == target:
        problem = f'the source and target languages both match "{source}". Name two languages.'
        raise located(path, None, problem)
    return source, target


def _compatible(first: str, second: str) -> bool:
    if base_language(first) != base_language(second):
        return False
    ours, theirs = _subtags(first), _subtags(second)
    return ours <= theirs or theirs <= ours


def _subtags(code: str) -> set[str]:
    language, *subtags = standard_code(code).split("-")
    if language == "zh":
        subtags += [_CHINESE_SCRIPTS[tag] for tag in subtags if tag in _CHINESE_SCRIPTS]
    return set(subtags)
