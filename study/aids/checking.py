"""What `check` says of a study's aids."""

from collections.abc import Iterator

from ...engines.assistant import assistant_address
from ...engines.llm_server import KEY_VARIABLE, read_address
from ...engines.specs import parts
from ...texts.errors import quote_all
from ..design import Design


def describe_aids(design: Design) -> Iterator[str]:
    for target, resources in design.resources.items():
        into = f" into {target}" if len(design.resources) > 1 else ""
        if resources.glossary_size:
            found = [each.term for terms in resources.terms.values() for each in terms]
            yield (
                f"Glossary{into}: {resources.glossary_size:,} terms, of which the texts have "
                f"{len(set(found)):,}, in {len(found):,} places"
            )
        for corpus in resources.corpora.values():
            yield f"Concordance {corpus.file}: {corpus.pairs:,} pairs"
    assisted = {name: each for name, each in design.protocol.conditions.items() if each.engine}
    steered = [name for name, each in assisted.items() if each.prefer_terms]
    if design.protocol.glossary and 0 < len(steered) < len(assisted):
        yield (
            f"The engine prefers the terms only in {quote_all(steered)}, so its translations "
            'differ by condition. For the same in all, set "prefer_terms: false".'
        )
    for spec in design.protocol.assistants:
        yield f"Assistant: what participants ask goes to {assistant_address(spec).base}"


def aid_warnings(design: Design) -> Iterator[str]:
    protocol = design.protocol
    for resources in design.resources.values():
        if protocol.glossary and not resources.terms:
            yield "No term of the glossary is in the texts. Check that its source terms come first."
        for corpus in resources.corpora.values():
            if corpus.own_segments:
                yield (
                    f"{corpus.file} has translations of {corpus.own_segments} of the study's "
                    "segments, which participants can look up and copy."
                )
    for name, condition in protocol.conditions.items():
        if condition.prefer_terms and condition.mt:
            yield (
                f'"{name}" takes its MT from the column "{condition.mt}", which cannot be made to '
                'prefer terms. To keep it so, set "prefer_terms: false".'
            )
    specs = [*protocol.assistants, *(protocol.engines[name] for name in protocol.used_engines)]
    hosts = {read_address(rest).host for kind, rest in map(parts, specs) if kind == "llm"}
    if len(hosts) > 1:
        yield f"A key in {KEY_VARIABLE} would be sent to each of {', '.join(sorted(hosts))}."
