import json

import pandas as pd
import pytest
from sacrebleu.metrics import BLEU, CHRF, TER

from tests.scripted import ScriptedEngine, install
from tprlab import engines
from tprlab.analysis.emulation import rounds
from tprlab.analysis.emulation.corpus import emulate
from tprlab.texts.errors import InputError

LANGUAGES = {"source": "en", "target": "fr"}
SICK, ILL = "Le chat est très malade.", "Le chat va mal."
CORPUS = [(f"Cat {number}", ILL) for number in range(20)]


@pytest.fixture(autouse=True)
def journals(tmp_path, monkeypatch):
    monkeypatch.setattr("tprlab.analysis.emulation.journal.cache_root", lambda: tmp_path)
    return tmp_path / "emulations"


def engine(*translations, **options):
    return ScriptedEngine({source: translations for source, _ in CORPUS}, **options)


def worked_example(source, reference, *translations):
    scripted = ScriptedEngine({source: translations})
    return emulate([(source, reference)], scripted, source="en", target="es").segments.iloc[0]


def test_casacubertas_example_takes_two_word_strokes_and_four_to_post_edit():
    reference = "Haga clic en ACEPTAR para cerrar el cuadro de diálogo de impresión"
    row = worked_example(
        "Click OK to close the print dialog",
        reference,
        "Haga clic para cerrar el diálogo de impresión",
        "Haga clic en ACEPTAR para cerrar el diálogo de impresión",
        reference,
    )
    assert (row.word_strokes, row.wer_edits, row.words) == (2, 4, 12)
    assert (row.wsr, row.wer, row.wpa) == (2 / 12, 4 / 12, 10 / 12)


def test_tsoukalas_figure_takes_two_keys_two_moves_and_an_acceptance():
    reference = "Necesito imprimir los billetes de avión"
    row = worked_example(
        "I need to print my flight tickets",
        reference,
        "Necesito mi para imprimir billetes de avión",
        "Necesito imprimir billetes de mi vuelo",
        reference,
    )
    assert (row.character_strokes, row.mouse_actions) == (2, 2 + 1)
    assert (row.ksmr, row.lpa, row.wpa) == (5 / 39, 37 / 39, 4 / 6)


def test_torregrosas_typist_takes_whole_words_and_pays_for_each_selected():
    def keystrokes(reference, suggestion):
        scripted = ScriptedEngine({"s": [suggestion]})
        found = emulate([("s", reference)], scripted, **LANGUAGES, words="all", tab="selects")
        return found.segments["keystrokes"].item()

    assert keystrokes("thesaurus", "the") == len("thesaurus")
    assert keystrokes("one long text", "one long text") == 1
    assert keystrokes("one long page", "one long text") == 2 + 1 + len(" page")


def test_a_sweep_gives_each_display_its_ksr():
    found = emulate(
        CORPUS,
        engine(SICK, ILL),
        **LANGUAGES,
        displays=["ghost", "dropdown", "inline"],
        words=[1, 3],
        alternatives=2,
    )
    keystrokes = dict(zip(found.displays["display"], found.displays["ksr"] * len(ILL), strict=True))
    assert keystrokes == pytest.approx(
        {
            "ghost, 1 word": 6,  # "Le", " chat", a space, v, a, " mal."
            "ghost, 3 words": 5,  # "Le", " chat", a space, v, "a mal."
            "dropdown, 1 word, 2 alternatives": 4,
            "dropdown, 3 words, 2 alternatives": 3,  # "Le", " chat", and the second, " va mal."
            "inline": 1,
        }
    )
    assert (found.comparisons["difference"] * len(ILL)).tolist() == pytest.approx([-1, -2, -3, -5])
    assert found.displays["calls_timed"].tolist() == [60, 50, 40, 30, 20]


def test_engines_are_compared_on_the_same_resamples():
    corpus = [(source, "x" * number + " a b") for number, (source, _) in enumerate(CORPUS, 1)]
    script = {source: [target] for source, target in corpus}
    worse = {source: [target.replace("b", "c")] for source, target in corpus}
    found = emulate(corpus, [ScriptedEngine(worse), ScriptedEngine(script)], **LANGUAGES)
    row = found.comparisons.set_index("measure").loc["wsr"]
    assert (row["first"], row["second"]) == ("scripted (1)", "scripted (2)")
    assert [row["difference"], row["low"], row["high"]] == pytest.approx([-1 / 3] * 3)
    assert row["p"] < 0.01


def test_the_mt_is_scored_against_all_references():
    corpus = [("Cat 0", ILL, "Le chat est malade."), ("Cat 1", "", ""), ("Cat 2", "Un chat", SICK)]
    found = emulate(corpus, engine(SICK), **LANGUAGES)
    streams = [[ILL, "Un chat"], ["Le chat est malade.", SICK]]
    for name, scorer, scale in (("bleu", BLEU(), 1), ("chrf", CHRF(), 1), ("ter", TER(), 100)):
        expected = scorer.corpus_score([SICK] * 2, streams).score / scale
        assert found.headline[name] == pytest.approx(expected)
        assert found.settings["signatures"][name] == str(scorer.get_signature())
    assert found.segments["segment"].tolist() == [1, 3]
    assert "1 of 3 segments" in found.notes[0]


def test_learning_counts_from_the_next_segment():
    found = emulate(CORPUS, engine(SICK), **LANGUAGES, learn=True)
    strokes = found.segments.groupby("learning")["word_strokes"].agg(list)
    assert strokes.tolist() == [[2] * 20, [2] + [0] * 19]
    curve = found.learning_curve.query("measure == 'wsr'")
    columns = ["last_segment", "fixed", "learning"]
    assert curve[columns].to_numpy().tolist() == [[10, 0.5, 0.05], [20, 0.5, 0]]
    assert found.headline["wsr"] == 2 / 80


def test_active_learning_learns_from_just_the_checked_sentences(monkeypatch):
    monkeypatch.setattr(rounds, "_LEARNED_AT_ONCE", 2)
    # The engine is wrong but sure of the first, and doubts the other two.
    corpus = [("one", "Un chien dort ici."), ("two", ILL), ("three", ILL)]
    script = {"one": ["Un chat dort ici."], "two": [SICK], "three": [SICK]}
    scripted = ScriptedEngine(script, doubtful=["très"])
    found = emulate(corpus, scripted, **LANGUAGES, learn=True, thresholds=0.8)
    active = found.active.set_index(["mode", "threshold"])
    figures = active[["segments_checked", "wsr", "ter"]] * [3, 12, 12]
    assert figures.loc["sentences", 0.8].tolist() == pytest.approx([2, 4, 1])
    assert figures.loc["learning", 0.8].tolist() == pytest.approx([1, 2, 1])
    assert active.xs(0, level="threshold")["bleu"].tolist() == [found.summary["value"][10]] * 3
    assert active.xs(1, level="threshold")["ter"].tolist() == [0, 0, 0]


def test_an_interrupted_run_resumes_and_then_leaves_nothing(monkeypatch, journals):
    def interrupt(doing, done, total):
        if done == 15:
            raise KeyboardInterrupt

    install(monkeypatch, engine(SICK, ILL))
    whole = emulate(CORPUS, "scripted", **LANGUAGES)
    with pytest.raises(KeyboardInterrupt):
        emulate(CORPUS, "scripted", **LANGUAGES, progress=interrupt)
    (journal,) = journals.iterdir()
    journal.write_bytes(journal.read_bytes()[:-9])

    other = emulate(CORPUS, "scripted", **LANGUAGES, words=1)
    assert other.notes == []
    install(monkeypatch, ScriptedEngine({source: [SICK, ILL] for source, _ in CORPUS[14:]}))
    resumed = emulate(CORPUS, "scripted", **LANGUAGES)
    pd.testing.assert_frame_equal(resumed.segments, whole.segments)
    assert resumed.notes == ["Resumed an interrupted run at 70%."]
    assert list(journals.iterdir()) == []


def test_what_an_engine_lacks_is_empty_or_refused(monkeypatch):
    install(monkeypatch, engine(SICK))
    bare = engines.Description("Bare", frozenset())
    monkeypatch.setattr(engines, "describe", lambda *_, **__: bare)
    printed = json.loads(emulate(CORPUS, "bare", **LANGUAGES).to_json())
    assert (printed["wsr"], printed["wsr_rejecting"]) == (0.5, None)
    with pytest.raises(InputError, match="Bare does not support confidence or learning"):
        emulate(CORPUS, "bare", **LANGUAGES, learn=True, active=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"corpus": [("No reference",)]}, "no translations to emulate"),
        ({"corpus": [CORPUS[0], ("a" * 5_001, "b")]}, "segment 2: A segment of 5,001 characters"),
        ({"corpus": [("a", ["b", "c"])]}, "Row 1 of the corpus"),
        ({"engines": []}, "Name an engine"),
        ({"words": ["three"]}, '"three" is not a number of words'),
        ({"words": 0}, '"0" is not a number of words'),
        ({"alternatives": 10}, '"10" is not a number of alternatives'),
        ({"alternatives": 2, "displays": "ghost"}, 'Only the display "dropdown"'),
        ({"displays": "popup"}, '"popup" is not a display'),
        ({"tab": "jumps"}, '"jumps" is not what Tab does'),
        ({"thresholds": ["60%"]}, '"60%" is not a threshold'),
        ({"rejections": -1}, "number of rejections"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises(InputError, match=message):
        emulate(**{"corpus": CORPUS, "engines": engine(SICK), **LANGUAGES} | options)
