"""Reading the glossary and the corpora that a protocol names."""

from pathlib import Path

from ...engines.digests import digest_of
from ...engines.pairs import read_pairs
from ...texts.segments import Segment
from ...texts.terms.glossary import read_glossary
from ...texts.terms.matching import TermFinder
from ...texts.words import count_words
from ..protocol.model import Protocol, for_target
from ..protocol.settings import Mistake, named_file
from .resources import Corpus, Resources


def read_resources(
    protocol: Protocol, folder: Path, target: str, documents: dict[str, list[Segment]]
) -> Resources:
    sources = dict.fromkeys(each.source for segments in documents.values() for each in segments)
    resources = Resources()
    if protocol.glossary:
        path = named_file(folder, for_target(protocol.glossary, target), "glossary")
        glossary = read_glossary(path, source=protocol.source, target=target)
        finder = TermFinder(glossary, protocol.source)
        resources.glossary_size = len(glossary)
        resources.terms = {source: terms for source in sources if (terms := finder.find(source))}
    for name, condition in protocol.conditions.items():
        lacks_terms = condition.terms or (condition.prefer_terms and not condition.add_terms)
        if lacks_terms and not protocol.glossary:
            problem = 'there are no terms. Add "glossary: FILE" for the whole study.'
            raise Mistake(
                problem, "conditions", name, "terms" if condition.terms else "prefer_terms"
            )
        if (file := condition.concordance) and file not in resources.corpora:
            path = named_file(folder, for_target(file, target), "conditions", name, "concordance")
            pairs = read_pairs(path, protocol.source, target)
            own = sources.keys() & {source for source, _ in pairs}
            resources.corpora[file] = Corpus(
                file=for_target(file, target),
                digest=digest_of(pairs),
                pairs=len(pairs),
                own_segments=sum(count_words(source) > 3 for source in own),
            )
    return resources
