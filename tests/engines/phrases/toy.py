"""A made-up corpus whose grammar is known: Spanish articles agree, and adjectives follow."""

import random

NOUNS = {
    "cat": "gato",
    "dog": "perro",
    "book": "libro",
    "horse": "caballo",
    "house": "casa",
    "table": "mesa",
    "cow": "vaca",
    "door": "puerta",
}
ADJECTIVES = {"red": "roj", "old": "viej", "small": "pequeñ", "white": "blanc", "new": "nuev"}
VERBS = {"sees": "ve", "wants": "quiere", "finds": "encuentra", "buys": "compra"}


def noun_phrase(chance):
    noun, adjective = chance.choice(list(NOUNS)), chance.choice(list(ADJECTIVES))
    ending = NOUNS[noun][-1]
    spanish = f"{'la' if ending == 'a' else 'el'} {NOUNS[noun]}"
    if chance.random() < 0.5:
        return f"the {noun}", spanish
    return f"the {adjective} {noun}", f"{spanish} {ADJECTIVES[adjective]}{ending}"


def pairs(count, seed=0):
    chance, made = random.Random(seed), []
    for _ in range(count):
        verb = chance.choice(list(VERBS))
        parts = zip(noun_phrase(chance), (verb, VERBS[verb]), noun_phrase(chance), strict=True)
        made.append(tuple(" ".join(side).capitalize() + "." for side in parts))
    return made


def write_corpus(path, rows):
    lines = ["source\ttarget", *("\t".join(row) for row in rows)]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path
