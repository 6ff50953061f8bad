"""Which model a spec means, and what is known of it before it is fetched."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..interface import Description, EngineError
from .languages import FLORES, model_language
from .opus_mt import opus_mt

_REPOSITORY = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*(@[\w./-]+)?")
_LANGUAGE = re.compile(r"[A-Za-z]{2,3}([-_]\w+)*")
_T5 = re.compile(r"(google-t5/|google/flan-)?t5-(small|base|large)")
_OPUS_PAIR = re.compile(r"Helsinki-NLP/opus-mt-(?:tc-\w+-)?([a-z]{2})-([a-z]{2})")
_LICENCES = {
    "Helsinki-NLP/opus-mt": "CC BY 4.0 or Apache-2.0, as its model card says",
    "facebook/m2m100": "MIT",
    "facebook/nllb": "CC BY-NC 4.0 (no commercial use)",
    "google-t5/": "Apache-2.0",
    "google/flan-t5": "Apache-2.0",
}
_M2M_100 = (
    "af am ar ast az ba be bg bn br bs ca ceb cs cy da de el en es et fa ff fi fr fy ga gd gl gu ha"
    " he hi hr ht hu hy id ig ilo is it ja jv ka kk km kn ko lb lg ln lo lt lv mg mk ml mn mr ms my"
    " ne nl no ns oc or pa pl ps pt ro ru sd si sk sl so sq sr ss su sv sw ta th tl tn tr uk ur uz"
    " vi wo xh yi yo zh zu"
)


@dataclass(frozen=True, slots=True)
class Choice:
    name: str
    """A Hugging Face repository, perhaps with `@revision`, or the name of `folder`."""
    source: str
    target: str
    folder: Path | None = None


def choose(model: str, source: str, target: str, study: Path | None) -> Choice:
    """The model that `neural:MODEL` means. A folder of that name wins over a repository."""
    for language in (source, target):
        if not _LANGUAGE.fullmatch(language):
            raise EngineError(f'"{language}" is not a language code. Write one like en or pt-BR.')
    pair = model_language(source), model_language(target)
    if not model:
        return Choice(_default(*pair), source, target)

    folder = ((study or Path()) / Path(model).expanduser()).resolve()
    if (folder / "config.json").is_file():
        return Choice(folder.name, source, target, folder)
    if folder.exists() or not _REPOSITORY.fullmatch(model):
        raise EngineError(
            f"{folder} is not a model's folder, which has a config.json. Name such a folder, or a "
            'model on Hugging Face as in "neural:Helsinki-NLP/opus-mt-en-fr".'
        )
    _check_pair(model.partition("@")[0], *pair)
    return Choice(model, source, target)


def describe(choice: Choice) -> Description:
    licence = next((text for key, text in _LICENCES.items() if choice.name.startswith(key)), None)
    features = frozenset(
        ("alternatives", "rejection", "confidence", "alignment", "learning", "revising")
    )
    return Description(choice.name, features, licence)


def _default(source: str, target: str) -> str:
    if repository := opus_mt(source, target):
        return repository
    if {source, target} <= set(_M2M_100.split()):
        return "facebook/m2m100_418M"
    # NLLB has more languages, but comes last because of its licence.
    if all(language in FLORES or len(language) == 3 for language in (source, target)):
        return "facebook/nllb-200-distilled-600M"
    raise EngineError(
        f"No default model translates {source} to {target}. Check the language codes, or name a "
        'model as in "neural:OWNER/MODEL".'
    )


def _check_pair(repository: str, source: str, target: str) -> None:
    if _T5.fullmatch(repository):
        sources, targets = ["en"], ["de", "fr", "ro"]
    elif opus := _OPUS_PAIR.fullmatch(repository):
        sources, targets = [opus[1]], [opus[2]]
    else:
        return
    if source not in sources or target not in targets:
        raise EngineError(
            f"{repository} translates {sources[0]} to {', '.join(targets)}, not {source} to "
            f'{target}. Write just "neural" for the default model of your language pair.'
        )
