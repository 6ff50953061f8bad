import shutil
import sqlite3

import pytest

from tests.analysis.stores import MT, Page, Study, task
from tprlab import analysis, engines
from tprlab.analysis.emulation import run
from tprlab.analysis.readers.store import emulations
from tprlab.study.store import database
from tprlab.study.withdrawal import withdraw
from tprlab.texts.words import first_words


class Scripted(engines.Engine):
    """Goes on with its one translation of a source for as long as the prefix agrees with it."""

    def __init__(self, translations, identity="toy 1"):
        self.translations, self.identity, self.opened = dict(translations), identity, []

    def open(self, source):
        self.opened.append(source)
        return Following(self.translations[source])

    def fork(self):
        return Scripted(self.translations)

    def learn(self, source, target):
        self.translations[source] = target


class Following(engines.Predictor):
    def __init__(self, text):
        self.text = text

    def suggest(self, prefix, *, words=None, **_):
        rest = self.text.removeprefix(prefix) if self.text.startswith(prefix) else ""
        return [engines.Suggestion(first_words(rest, words or 99))] if rest else []


@pytest.fixture
def use(monkeypatch):
    def use(engine):
        monkeypatch.setattr(engines, "load", lambda *_, **__: engine or pytest.fail("loaded"))
        return engine

    return use


def outcomes(folder, **options):
    table = analysis.load(folder, **options).segments
    return table["esr_note"].where(table["esr"].isna(), table["ideal_keystrokes"]).tolist()


@pytest.fixture
def study(tmp_path):
    page = Page().open(1).suggest("Le chat est").type("Le ").suggest("chat est mal.")
    page.type("chat est malade.").suggest("").confirm()
    page.open(2).suggest("Il dort.").type("Il dort.").confirm()
    return Study(tmp_path).add("P01", [task("itp", 1, 2)], page)


# Enter takes "Le chat est"; " mal." is wrong, so " malade." is typed. Then one Enter for all.
WORKED = [1 + 8, 1]


def test_the_figures_outlive_the_engine_in_a_backup_and_in_an_export(study, use, tmp_path_factory):
    use(None)
    assert outcomes(study.folder, emulate=False) == [run.PENDING] * 2
    assert analysis.load(study.folder, emulate=False).pending_emulations == 2

    use(Scripted(MT))
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    _, exported = analysis.export(study.folder, to="jsonl", out=elsewhere).files
    use(None)
    database.backup(study.path, elsewhere / "copy.sqlite")
    for path in (study.folder, elsewhere / "copy.sqlite", exported):
        assert outcomes(path) == outcomes(path, emulate=False) == WORKED
    assert list(study.folder.iterdir()) == [study.path]


def test_an_export_says_which_figures_it_lacks(study, use, tmp_path_factory):
    use(Scripted(MT, identity="toy 2"))
    done = analysis.export(study.folder, to="jsonl", out=tmp_path_factory.mktemp("out"))
    assert done.notes == [f"The emulated KSR is missing for 2 segments: {run.ENGINE_CHANGED}."]


def test_a_text_that_is_confirmed_anew_is_emulated_anew(study, use):
    use(Scripted(MT))
    assert outcomes(study.folder) == WORKED
    study.record("P01", Page(2).open(2, "Il dort.").type(" Oui.").confirm())
    assert outcomes(study.folder, emulate=False) == [WORKED[0], run.PENDING]


def test_a_withdrawal_erases_the_figures_of_that_participant_alone(study, use):
    study.add("P02", [task("itp", 2, 2)], Page().open(2).type("Elle dort.").confirm())
    use(Scripted(MT))
    assert outcomes(study.folder) == [*WORKED, 10]
    withdraw(study.path, "P02")
    use(None)
    assert outcomes(study.folder) == WORKED
    # Only the reference "Elle dort bien." is left.
    assert b"Elle dort." not in study.path.read_bytes()


@pytest.mark.parametrize("meanwhile", ["withdrawn", "replaced"])
def test_nothing_is_kept_of_texts_that_went_while_the_engine_ran(study, use, meanwhile):
    def change(doing, done, total):
        if doing.startswith("Emulating") and done == total:
            if meanwhile == "withdrawn":
                study.withdraw("P01")
            else:
                shutil.rmtree(study.folder)
                Study(study.folder).enrol("P01", task("itp", 1, 2))

    use(Scripted(MT))
    analysis.load(study.folder, progress=change)
    with database.reading(study.path) as db:
        assert db.execute("SELECT * FROM ideal_keystrokes").fetchall() == []


def test_an_interrupted_run_resumes(study, use):
    def interrupt(doing, done, total):
        if doing.startswith("Emulating"):
            raise KeyboardInterrupt

    engine = use(Scripted(MT))
    with pytest.raises(KeyboardInterrupt):
        analysis.load(study.folder, progress=interrupt)
    assert outcomes(study.folder) == WORKED
    assert len(engine.opened) == 2


def test_a_store_that_cannot_be_written_gives_the_figures_and_says_so(study, use, monkeypatch):
    def refuse(_):
        raise sqlite3.OperationalError("attempt to write a readonly database")

    use(Scripted(MT))
    monkeypatch.setattr(database, "writing", refuse)
    results = analysis.load(study.folder)
    assert results.segments["ideal_keystrokes"].tolist() == WORKED
    assert "could not be kept in the store (attempt to write a readonly" in results.notes[0]


def test_an_engine_that_is_gone_leaves_all_else(study):
    results = analysis.load(study.folder)
    assert results.segments["esr_note"].tolist() == [run.ENGINE_GONE] * 2
    assert results.segments["ksr"].tolist() == [1, 1]
    assert any('"toy" is not a kind of engine' in note for note in results.notes)


def test_another_engine_is_not_taken_for_the_one_used(study, use):
    use(Scripted(MT, identity="toy 2"))
    assert outcomes(study.folder) == [run.ENGINE_CHANGED] * 2
    use(Scripted(MT | {"The cat is sick.": "Le chat est souffrant."}))
    assert outcomes(study.folder) == [run.OTHER_SUGGESTIONS, 1]


def test_a_suggestion_after_a_rejection_is_not_held_against_the_engine(tmp_path, use):
    use(Scripted(MT))
    page = Page().open(2).suggest("Il dort.").event("mouse", origin="reject")
    page.event("suggestion", offset=0, text="Elle dort.", ref=page.visit).type("Il dort.")
    assert outcomes(Study(tmp_path).add("P01", [task("itp")], page.confirm()).folder) == [1]


def test_text_that_stands_in_the_box_is_free(tmp_path, use):
    use(Scripted(MT))
    page = Page().open(2, "Il dort.").event("suggestion", offset=0, text="?", ref=1, origin="box")
    page.key("text").edit("type", "m", at=3)
    ref = page.seq
    page.edit("system", remove=5).event("suggestion", offset=4, text="", ref=ref).type("ange.")
    assert outcomes(Study(tmp_path).add("P01", [task("inline")], page.confirm()).folder) == [6]


def learner(*confirmations, shown):
    page = Page().open(2).event("learned", detail={"confirmations": list(confirmations)})
    return page.event("suggestion", offset=0, text=shown, ref=1).type("Elle dort.").confirm()


def test_a_learning_engine_is_put_back_as_it_stood_at_the_first_visit(tmp_path, use):
    use(Scripted(MT))
    first = learner(shown="Il dort.").open(2, "Elle dort.")
    first.event("learned", detail={"confirmations": [1]}).leave()
    study = Study(tmp_path).add("P01", [task("learns")], first)
    study.add("P02", [task("learns")], learner(1, shown="Elle dort."))
    study.add("P03", [task("learns")], learner(shown="Il dort."))
    study.add("P04", [task("learns")], Page().open(2).type("Elle dort.").confirm())
    database.backup(study.path, unanalysed := tmp_path / "copy.sqlite")
    assert outcomes(study.path) == [10, 1, 10, emulations.NOT_LOGGED]
    for store in (study.path, unanalysed):
        withdraw(store, "P01")
    assert outcomes(study.path) == [1, 10, emulations.NOT_LOGGED]
    assert outcomes(unanalysed) == [emulations.ERASED, 10, emulations.NOT_LOGGED]
