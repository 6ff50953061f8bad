"""Quality: its measures, effort against the MT's quality, and the versions side by side."""

from ...analysis import ENTRIES
from ..blocks import Blocks, cards, definitions, graph, sheet
from ..figures.clouds import SEGMENT, Axis, against
from ..selection import Selection
from . import versions
from .measures import Topic, draw_choice

MAIN = ("ter", "hter", "bleu", "chrf")
MORE = ("mt_ter", "wer", "cer", "raw_hter", "ape_changed")
EFFORTS = ("fdur_per_source_word_ms", "ksr")


def draw(selection: Selection) -> Blocks:
    topics = {
        "effort": Topic("Effort against MT quality", _against_quality, (_of_mt(selection),)),
        "versions": Topic("Versions side by side", versions.draw, ("characters",)),
    }
    if not any(map(selection.has, EFFORTS)):
        del topics["effort"]
    return draw_choice(selection, [*MAIN, *topics], topics, MORE)


def _of_mt(selection: Selection) -> str:
    """Without references, only how much was changed can tell how good the MT was."""
    return "mt_ter" if selection.has("mt_ter") else "hter"


def _against_quality(selection: Selection) -> Blocks:
    quality = _of_mt(selection)
    efforts, look, sheets = list(filter(selection.has, EFFORTS)), selection.look(quality), []
    for effort in efforts:
        rows = selection.counted[[*SEGMENT, "participant", "condition", quality, effort]].dropna()
        figure = against(rows, Axis.of(quality), Axis.of(effort), SEGMENT, look)
        drawn = graph(figure, f"{effort}-against-{quality}", rows, look.simulated)
        sheets.append(sheet(ENTRIES[effort].label, drawn))
    return [cards(*sheets), definitions([quality, *efforts], selection.settings)]
