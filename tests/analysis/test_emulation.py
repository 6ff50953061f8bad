import json

import pytest

from tests.analysis.stores import MT, Page, Study, task
from tprlab import analysis, engines
from tprlab.analysis.emulation import run
from tprlab.analysis.readers.store import emulations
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


def test_the_cache_holds_no_text_and_makes_the_engine_needless(study, use):
    use(None)
    assert outcomes(study.folder, emulate=False) == [run.PENDING] * 2
    assert analysis.load(study.folder, emulate=False).pending_emulations == 2
    before = analysis.find_stores(study.folder)

    use(Scripted(MT))
    analysis.fill_cache(study.folder)
    use(None)
    assert outcomes(study.folder) == outcomes(study.folder, emulate=False) == WORKED
    assert analysis.find_stores(study.folder) != before
    (file,) = (study.folder / "cache").iterdir()
    cached = json.loads(file.read_text())
    assert sorted(cached.values()) == sorted(WORKED)
    assert set("".join(cached)) <= set("0123456789abcdef")


def test_an_interrupted_run_resumes(study, use):
    def interrupt(doing, done, total):
        if doing.startswith("Emulating"):
            raise KeyboardInterrupt

    engine = use(Scripted(MT))
    with pytest.raises(KeyboardInterrupt):
        analysis.load(study.folder, progress=interrupt)
    assert outcomes(study.folder) == WORKED
    assert len(engine.opened) == 2


@pytest.mark.parametrize("content", ["{broken", "[1]", None])
def test_a_cache_that_cannot_be_used_costs_only_time(study, use, content):
    use(Scripted(MT))
    cache = study.folder / "cache"
    if content is None:
        cache.write_text("a file in the folder's place, so that even root cannot write there")
    else:
        cache.mkdir()
        (cache / "esr.json").write_text(content)
    assert outcomes(study.folder) == WORKED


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
    assert outcomes(tmp_path) == [10, 1, 10, emulations.NOT_LOGGED]
    study.withdraw("P01")
    assert outcomes(tmp_path) == [emulations.ERASED, 10, emulations.NOT_LOGGED]
