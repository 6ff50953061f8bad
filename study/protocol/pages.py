"""The Markdown of a protocol: read from its files, and turned into safe HTML."""

import base64
from pathlib import Path
from urllib.parse import unquote

import regex
from markdown_it import MarkdownIt

from ...texts.files import MEGABYTE, read_bytes, read_text
from ...texts.segments import clean_text
from . import steps
from .model import Protocol, for_target
from .settings import Mistake, Place, named_file

MAX_PICTURES = 20

_MARKDOWN = MarkdownIt("js-default")  # Raw HTML stays text, and script links are refused.
_FILE_NAME = regex.compile(r"[^\n]+\.(md|txt)", regex.IGNORECASE)
_IMAGE = regex.compile(r"(?<=!\[[^\]]*\]\()[^)\s]+")
_IMAGE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
_TEXT_OF_STEP = {
    steps.Consent: "consent",
    steps.Debriefing: "debriefing",
    steps.Page: "page",
    steps.Typing: "typing",
}


def include_pages(protocol: Protocol, folder: Path) -> dict[str, dict[str, str]]:
    """Replace the name of a file by its text, so that the store holds what participants saw.

    A name with `{target}` stays, and its texts are returned by target language and name.
    """
    holders: list[tuple[object, Place]] = [
        (step, (*place, _TEXT_OF_STEP[type(step)]))
        for place, step in protocol.all_steps()
        if type(step) in _TEXT_OF_STEP
    ]
    holders += [
        (condition, ("conditions", name, setting))
        for name, condition in protocol.conditions.items()
        for setting in ("instructions", "assistant_instructions")
    ]
    holders += [(form, ("forms", name, "text")) for name, form in protocol.forms.items()]
    holders += [
        (step.review, (*place, "review", "instructions"))
        for place, step in protocol.all_steps()
        if isinstance(step, steps.Review)
    ]
    pages: dict[str, dict[str, str]] = {}
    for holder, place in holders:
        setting = str(place[-1])
        written = getattr(holder, setting)
        if not (_FILE_NAME.fullmatch(written) and "{target}" in written):
            setattr(holder, setting, _page(written, folder, place))
            continue
        groups = holder.groups if isinstance(holder, steps.Step) else []
        for target in [protocol.groups[name].target for name in groups] or protocol.targets:
            text = _page(for_target(written, target), folder, place)
            pages.setdefault(target, {})[written] = text
    return pages


def render(markdown: str) -> str:
    # A link opens beside the study, which would otherwise lose its page.
    return _MARKDOWN.render(markdown).replace("<a ", '<a target="_blank" rel="noreferrer" ')


def _page(text: str, folder: Path, place: Place) -> str:
    if _FILE_NAME.fullmatch(text):
        path = named_file(folder, text, *place)
        text, folder = read_text(path, limit=MEGABYTE), path.parent
    if len(_IMAGE.findall(text)) > MAX_PICTURES:
        raise Mistake(f"a page may have {MAX_PICTURES} pictures. Split it.", *place)
    text = clean_text(_IMAGE.sub(lambda name: _embedded(name[0], folder, place), text))
    if place[-1] == "typing" and not 0 < len(text) <= steps.MAX_TYPING:
        raise Mistake(f"give 1 to {steps.MAX_TYPING:,} characters to copy.", *place)
    return text


def _embedded(name: str, folder: Path, place: Place) -> str:
    path = folder / unquote(name)
    kind = _IMAGE_TYPES.get(path.suffix.lower())
    if not kind or not path.is_file():
        raise Mistake(
            f'the picture "{name[:80]}" must be a PNG, JPEG, GIF or WebP file in {folder}, '
            "since the participant's page loads nothing from elsewhere.",
            *place,
        )
    content = base64.b64encode(read_bytes(path, limit=2 * MEGABYTE)).decode()
    return f"data:image/{kind};base64,{content}"
