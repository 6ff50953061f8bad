"""sacrebleu's TER, and pairs to try against it. The benchmark's long trial uses them too."""

from unicodedata import normalize

from sacrebleu.metrics import TER


def lines(path):
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def sacrebleu_ter(language):
    asian = language in ("zh", "ja")
    return TER(normalized=asian, asian_support=asian)


def sacrebleu_edits(hypotheses, references, language="en"):
    scorer = sacrebleu_ter(language)
    return [
        scorer.sentence_score(normalize("NFC", ours), [normalize("NFC", theirs)]).num_edits
        for ours, theirs in zip(hypotheses, references, strict=True)
    ]


def random_pair(rng, longest):
    """Few words make ties and use up the candidates; long moves and cuts leave the beam."""
    vocabulary = [f"w{number}" for number in range(rng.choice([2, 3, 6, 20, 200, 5000]))]
    original = rng.choices(vocabulary, k=rng.randint(0, longest))
    changed = list(original)
    if rng.random() < 0.2:
        changed = rng.choices(vocabulary, k=rng.randint(0, rng.choice([3, longest])))
    for _ in range(rng.randint(0, 8)):
        start = rng.randint(0, len(changed))
        end = start + rng.randint(1, rng.choice([2, 4, 13, max(1, longest // 3)]))
        phrase = changed[start:end]
        del changed[start:end]
        place = max(0, start + rng.randint(-1, 1) * rng.randint(0, rng.choice([5, 60])))
        new = rng.choices(vocabulary, k=end - start)
        changed[place:place] = rng.choice([phrase, phrase, phrase, new, []])
    pair = [" ".join(original), " ".join(changed)]
    rng.shuffle(pair)
    return tuple(pair)
