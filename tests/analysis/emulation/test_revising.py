import pytest
import sacrebleu

from tprlab.analysis.emulation.revising import Outcome, SimulatedReviser, is_correct
from tprlab.analysis.replication import aleze
from tprlab.analysis.replication.trial import Trial
from tprlab.engines.revising.following import revised
from tprlab.engines.revising.interface import Phrase, Translation
from tprlab.engines.revising.picking import settled
from tprlab.texts.progress import silent
from tprlab.texts.words import word_spans

SOURCE, REFERENCE = "s0 s1 s2 s3 s4 s5", "la chatte dort sur un lit"
MT = "le chat dort sur un banc"
OPTIONS = {"chat": ["chien", "chatte"], "banc": ["dort", "lit"]}
LINKS = list(zip(word_spans(SOURCE), word_spans(REFERENCE), strict=True))


class Scripted:
    """Word for word. It mends the article once the cat is right, and doubts the bench."""

    identity = "scripted"

    def reviser(self, source):
        return self

    def translate(self):
        sides = zip(word_spans(SOURCE), word_spans(MT), [0, 0, 0, 0, 0, 1], strict=True)
        return Translation(MT, tuple(Phrase(*each) for each in sides))

    def options(self, translation, phrase, count):
        return OPTIONS.get(translation.wording(phrase), [])

    def translate_again(self, translation):
        return settled(
            revised(translation, 0, "la") if "chatte" in translation.text else translation
        )

    def links(self, text):
        return LINKS


@pytest.mark.parametrize(
    ("source", "wording", "expected"),
    [
        ((3, 5), "Chatte", True),
        ((0, 5), "la chatte", True),
        ((3, 5), "chat", False),
        ((3, 5), "la chatte", False),
        ((0, 5), "chatte", False),
        ((3, 5), "lit", False),
    ],
)
def test_a_correct_option_is_in_the_reference_where_the_links_say(source, wording, expected):
    assert is_correct(source, wording, REFERENCE, LINKS) == expected


def test_the_error_that_gains_most_is_revised_first():
    outcomes = SimulatedReviser(Scripted(), REFERENCE, "fr", 8).outcomes(3)
    del outcomes["PR*1, picked by chance"], outcomes["PE*1, its own best"]
    assert outcomes == {
        "MT": Outcome(MT),
        "PE*1": Outcome("le chatte dort sur un banc", clicks=1, keystrokes=6),
        "PR*1": Outcome("la chatte dort sur un banc", clicks=2),
        "PR*2": Outcome(REFERENCE, clicks=4),
        "PR*3": Outcome(REFERENCE, clicks=4),
        "PR*1, picked by the engine": Outcome("le chat dort sur un lit", clicks=1),
        "PR*1, revised by the engine": Outcome("le chien dort sur un banc", clicks=1),
    }


def test_the_table_has_sacrebleus_scores(monkeypatch, tmp_path):
    monkeypatch.setattr(Trial, "load", lambda trial: Scripted())
    trial = Trial("scripted", [], [(SOURCE, REFERENCE.title())] * 10, "en", "fr", tmp_path, silent)
    table = aleze.compare(trial).set_index("system")
    texts = {"MT": MT, "PR*1": "la chatte dort sur un banc", "PR*2": REFERENCE}
    scores = [
        sacrebleu.corpus_bleu([text] * 10, [[REFERENCE] * 10]).score for text in texts.values()
    ]
    assert table.loc[[*texts], "bleu"].tolist() == pytest.approx(scores)
    assert table.loc["PR*2", ["gain", "ter", "clicks"]].tolist() == pytest.approx(
        [100 - scores[0], 0, 4]
    )
