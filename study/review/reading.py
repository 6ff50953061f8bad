"""Checking a protocol's reviews against the rest of it, and reading their tables."""

from pathlib import Path

from ..protocol import steps
from ..protocol.model import MAX_CONDITIONS, Protocol, for_target
from ..protocol.settings import Mistake, Place, named_file, require_defined
from .outputs import read_outputs
from .settings import ReviewSettings
from .texts import Text, chosen


def check_reviewers(protocol: Protocol) -> None:
    if protocol.reviewers is None:
        return
    if taken := set(protocol.reviewer_groups) & set(protocol.groups):
        raise Mistake(f'"{min(taken)}" is the group of the reviewers. Rename yours.', "groups")
    own = [step for place, step in protocol.all_steps() if place[0] == "steps"]
    asked = {step.form for step in own if isinstance(step, steps.Questions)}
    for number, step in enumerate(protocol.reviewers.steps):
        place = ("reviewers", "steps", number)
        if isinstance(step, steps.Tasks | steps.Practice):
            raise Mistake('reviewers do not translate. Move this to the study\'s "steps".', *place)
        if isinstance(step, steps.Questions) and step.form in asked:
            problem = f'participants fill in "{step.form}" too, and the answers would be pooled.'
            raise Mistake(f"{problem} Define it again under another name.", *place, "form")
        if step.groups:
            raise Mistake('all reviewers take the same steps. Remove "groups".', *place, "groups")
    if not any(isinstance(step, steps.Review) for step in protocol.reviewers.steps):
        problem = 'the reviewers have nothing to review. Add a step such as "- review: rating".'
        raise Mistake(problem, "reviewers", "steps")


def read_reviews(protocol: Protocol, folder: Path) -> dict[str, dict[str, list[Text]]]:
    """The outputs that reviews take from tables, by target language and the review's name."""
    outputs: dict[str, dict[str, list[Text]]] = {}
    names: set[str] = set()
    for place, step in protocol.all_steps():
        if not isinstance(step, steps.Review):
            continue
        review, place = step.review, (*place, "review")
        if review.name in names:
            problem = f'two reviews are called "{review.name}". Give each its own "name".'
            raise Mistake(problem, *place)
        names.add(review.name)
        if review.outputs is None:
            _check_own(protocol, review, place)
        for target in protocol.targets if review.outputs else ():
            path = named_file(folder, for_target(review.outputs or "", target), *place, "outputs")
            texts = _outputs(review, path, place)
            outputs.setdefault(target, {})[review.name] = texts
    if (baseline := protocol.analysis.baseline) and not protocol.conditions:
        tables = (texts for named in outputs.values() for texts in named.values())
        systems = dict.fromkeys(text.condition for texts in tables for text in texts)
        require_defined(baseline, systems, "this uses the system", "analysis", "baseline")
    for group in protocol.groups:
        _check_order(protocol, group)
    return outputs


def _check_own(protocol: Protocol, review: ReviewSettings, place: Place) -> None:
    if not any(isinstance(step, steps.Tasks) for step in protocol.steps):
        problem = 'nobody translates in this study. Name a table to review as "outputs".'
        raise Mistake(problem, *place)
    _check_names(review, list(protocol.conditions), list(protocol.documents), place)


def _outputs(review: ReviewSettings, path: Path, place: Place) -> list[Text]:
    texts = read_outputs(path, review.systems)
    systems = list(dict.fromkeys(text.condition for text in texts))
    _check_names(review, systems, list(dict.fromkeys(text.document for text in texts)), place)
    if len(review.conditions or systems) > MAX_CONDITIONS:
        problem = f"{path.name} has {len(systems)} systems; the limit is {MAX_CONDITIONS}."
        raise Mistake(f'{problem} Choose some with "conditions".', *place, "outputs")
    if review.reference and not any(text.reference for text in texts):
        raise Mistake(f'{path.name} has no column "reference" to show.', *place, "reference")
    kept = chosen(dict(enumerate(texts)), review, 0).values()
    versions = {(text.place, text.condition) for text in kept}
    if review.kind == "preference" and len(versions) == len({text.place for text in kept}):
        problem = f"no source in {path.name} has the outputs of two systems to compare."
        raise Mistake(problem, *place, "outputs")
    return texts


def _check_names(
    review: ReviewSettings, conditions: list[str], documents: list[str], place: Place
) -> None:
    for setting, defined in (("conditions", conditions), ("documents", documents)):
        for position, name in enumerate(getattr(review, setting)):
            use = f"this review takes the {setting[:-1]}"
            require_defined(name, defined, use, *place, setting, position)
    if review.kind == "preference" and len(review.conditions or conditions) < 2:
        raise Mistake("a preference needs two conditions or systems to choose between.", *place)


def _check_order(protocol: Protocol, group: str) -> None:
    """Whoever had read others' translations would no longer be translating on their own."""
    reviewed = False
    for place, step in protocol.path_of(group):
        reviewed |= isinstance(step, steps.Review) and not step.review.outputs
        if reviewed and isinstance(step, steps.Tasks | steps.Practice):
            problem = "the study's own texts can be reviewed only after the last tasks."
            raise Mistake(f"{problem} Move this step up.", *place)
