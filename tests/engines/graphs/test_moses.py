import pytest

from tprlab import engines
from tprlab.texts.errors import InputError


def line(hyp, stack, back, score, out, more="", graph=0):
    return (
        f"{graph} hyp={hyp} stack={stack} back={back} score=-9 transition={score}{more} "
        f"forward=-1 fscore=0 covered=0-0 out={out}"
    )


# Moses lists a recombined hypothesis under its own number, and not in the order of the stacks.
CATS = [
    "0 hyp=0 stack=0 forward=1 fscore=-3",
    line(9, 4, 7, -1, "enfermo ."),
    line(1, 2, 0, -1, "el gato"),
    line(2, 2, 0, -2, "la gata"),
    line(3, 2, 0, "-3.5", "el minino", " recombined=1"),
    line(7, 3, 1, -1, "está"),
    line(8, 3, 2, "-1e-05", "está"),
    line(10, 4, 8, -2.5, "enferma ."),
    line(11, 3, 1, -5, ""),
    line(12, 4, 11, -1, "sufre ."),
    "1 hyp=0 stack=0",
    line(1, 1, 0, 0, "l&apos; anti @-@ virus &quot; A &amp; B &quot; ( 3.5 ) , oui", graph=1),
]


@pytest.fixture
def load(tmp_path):
    def load(lines=CATS, options="", sources="the cat is sick .\nit &apos;s so\n"):
        (tmp_path / "news.graph").write_text("\n".join(lines) + "\n", encoding="utf-8")
        if sources:
            (tmp_path / "news.en").write_text(sources)
        return engines.load(f"graph:news.graph{options}", source="en", target="es", folder=tmp_path)

    return load


@pytest.mark.parametrize("decorate", ["{}", "{} , pC=-0.4, c=-0.98", "{}\r"])
def test_a_graph_predicts_for_its_sentence_as_the_study_writes_it(load, decorate):
    engine = load([decorate.format(each) if "out=" in each else each for each in CATS])
    predictor = engine.open("The cat is sick.")
    for prefix, rest in [
        ("", "El gato está enfermo."),
        ("La ", "gata está enferma."),
        ("El m", "inino está enfermo."),
        ("El gato s", "ufre."),
        ("Un felino está ", "enfermo."),
    ]:
        assert predictor.suggest(prefix)[0].text == rest
    assert engine.translate("It's so") == 'L\'anti-virus "A & B" (3.5), oui'


def test_the_ranking_is_learned_from_post_edits(load, tmp_path):
    assert load().open("The cat is sick.").suggest("El ", words=1)[0].text == "gato"
    (tmp_path / "edits.csv").write_text(
        "source,target\n" + "The cat is sick.,El minino sufre.\n" * 20
    )
    taught = load(options="?ranking=on&post_edits=edits.csv")
    assert taught.open("The cat is sick.").suggest("El ", words=1)[0].text == "minino"
    assert taught.identity != load().identity


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"lines": [*CATS[:3], "el gato"]}, "line 4: this is no line of a search graph"),
        ({"lines": [*CATS, *CATS]}, "its own number"),
        ({"lines": []}, "its own number"),
        ({"lines": CATS[:2]}, "hyp=9 refers to a hypothesis that is missing"),
        ({"sources": ""}, "beside it as news.en"),
        ({"sources": "the cat is sick"}, "a graph for line 2, but this file ends at line 1"),
        ({"sources": "a\nb"}, 'no search graph for "The cat is sick."'),
        ({"options": "?ranking=on"}, "post_edits=FILE"),
    ],
)
def test_a_fault_is_named(load, given, message):
    with pytest.raises(InputError, match=message):
        load(**given).open("The cat is sick.")


def test_sentences_that_differ_only_in_punctuation_or_case_keep_their_own_graphs(load):
    lines = [
        each
        for graph, out in enumerate(["ya .", "¿ ya ?", "YA ."])
        for each in (f"{graph} hyp=0 stack=0", line(1, 1, 0, 0, out, graph=graph))
    ]
    engine = load(lines, sources="done .\ndone ?\nDONE .\n")
    translated = [engine.translate(source) for source in ("Done.", "Done?", "DONE.", "“Done”")]
    assert translated[:3] == ["Ya.", "¿Ya?", "YA."]
    assert translated[3].lower() == "ya."
