"""A translation with TER's edits marked in it."""

from ..analysis.quality import EditPath

Run = tuple[str, str]
"""Some text and its mark: `added`, `removed`, `moved` or none."""


def marked(path: EditPath, *, final_is_hypothesis: bool) -> list[Run]:
    """The final text, whole and in its order, with the other text's lost words put in.

    The final text is the hypothesis in TER, and the reference in HTER.
    """
    final, other = path.reference, path.hypothesis
    pairs = [(step.reference, step.hypothesis) for step in path.steps]
    if final_is_hypothesis:
        final, other, pairs = other, final, [(theirs, ours) for ours, theirs in pairs]

    pieces: list[tuple[int, int, str, str]] = []
    place = 0
    for step, (ours, theirs) in zip(path.steps, pairs, strict=True):
        if theirs and step.kind != "match":
            at = ours[0] if ours else place
            pieces.append((at, at, other[slice(*theirs)], "removed"))
        if ours:
            mark = "added" if step.kind != "match" else "moved" * step.shifted
            pieces.append((*ours, final[slice(*ours)], mark))
            place = ours[1]

    runs: list[Run] = []
    done = 0
    for start, end, text, mark in sorted(pieces, key=lambda piece: piece[:2]):
        if mark and start >= done:
            runs += [(final[done:start], ""), (text, mark)]
            done = end
    return [run for run in (*runs, (final[done:], "")) if run[0]]
