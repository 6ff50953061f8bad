import os
import re

import pytest
from typer.testing import CliRunner

from tests.dashboards.readers import reading
from tests.engines.phrases import toy
from tests.scripted import ScriptedEngine, install
from tests.studies import CATS, served, write_study
from tests.study.aids.chatting import chatting
from tprlab import analysis
from tprlab.cli.main import app
from tprlab.dashboards.report.writing import write_report
from tprlab.dashboards.serving import serving
from tprlab.engines.phrases.building import build, read_corpus
from tprlab.study.aids.checking import describe_aids
from tprlab.study.aids.views import consent_notices
from tprlab.study.checking import check_groups, warnings
from tprlab.study.protocol.reading import read_protocol
from tprlab.study.rehearsal.page import Page, RefusedError
from tprlab.study.rehearsal.run import rehearse
from tprlab.study.server import running
from tprlab.study.store import database, designs
from tprlab.study.wording import included
from tprlab.texts.errors import InputError
from tprlab.texts.terms.glossary import Term, read_glossary


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "terms.csv").write_text("source,target\ncat,matou\n")
    return tmp_path


@pytest.mark.parametrize(
    ("aid", "message"),
    [
        ({"terms": True}, 'Add "glossary: FILE"'),
        ({"terms": "terms.csv"}, '"glossary: terms.csv" for the whole study'),
        ({"concordance": True}, "say which"),
        ({"concordance": "lost.tmx"}, 'no file "lost.tmx"'),
        ({"other_wordings": True}, "needs an engine"),
        ({"assistant": "neural"}, 'address after "llm:"'),
        ({"assistant": "llm:https://me:secret@example.org"}, "may hold no password"),
        ({"assistant_instructions": "Be brief."}, "need an assistant"),
    ],
)
def test_a_mistake_is_named_with_its_line(folder, aid, message):
    with pytest.raises(InputError, match=rf"line \d+: .*{re.escape(message)}") as raised:
        read_protocol(write_study(folder, conditions={"PE": aid}))
    assert "secret" not in str(raised.value)


def test_check_warns_of_a_corpus_that_gives_the_answers_away(folder):
    aids = {"concordance": "cats.csv", "terms": True}
    design = read_protocol(write_study(folder, glossary="terms.csv", conditions={"PE": aids}))
    found = " ".join(warnings(design, check_groups(design)))
    assert "cats.csv has translations of 2 of the study's segments" in found
    assert "cannot be made to prefer terms" in found


def test_check_says_that_preferring_terms_changes_the_mt(folder):
    def said(**aided):
        conditions = {"PE": {}, "aided": {"preset": "PE", "terms": True, **aided}}
        settings = {"glossary": "terms.csv", "engines": {"e": "neural"}, "conditions": conditions}
        return " ".join(describe_aids(read_protocol(write_study(folder, **settings))))

    assert 'prefers the terms only in "aided"' in said()
    assert "prefers" not in said(prefer_terms=False)


def test_the_consent_names_a_server_elsewhere(folder):
    design = read_protocol(write_study(folder))
    design.assistant_models = {"llm:https://models.example/v1": "<big>"}
    notice = consent_notices(design, included("en"))
    assert "sent to models.example, which runs the language model &lt;big&gt;." in notice


def test_a_condition_gets_no_aid_that_it_lacks(folder):
    with served(write_study(folder, glossary="terms.csv")) as study:
        page = Page(study.links["P01"], realtime=False)
        page.ask("consent", {"version": 1})
        assert "matou" not in str(page.load())
        body = {"step": 1, "segment": 1, "added": [], "query": "cat", "translation": ""}
        for call in ("terms", "steer", "concordance", "options", "wordings", "assistant"):
            with pytest.raises(RefusedError, match="no_aid"):
                page.ask(call, body | {"text": "a", "start": 0, "end": 1})
        page.close()


def test_what_is_frozen_stays_until_the_glossary_changes(folder, monkeypatch):
    script = {CATS[0][0]: ["Le chat."], "The matou is sick.": ["Le matou."]}
    script["The minet is sick."] = ["Le minet."]
    install(monkeypatch, ScriptedEngine(script))
    conditions = {"PE": {"terms": True, "phrase_options": True}}
    write_study(
        folder,
        {"cats": CATS[:1]},
        glossary="terms.csv",
        engines={"a": "neural"},
        conditions=conditions,
    )

    def frozen():
        with served(folder) as study, database.reading(study.path) as db:
            all_designs = designs.all_designs(db).values()
        return [each.resources["fr"].steered["a"][CATS[0][0]].mt for each in all_designs]

    assert frozen() == ["Le matou."]
    script["The matou is sick."] = ["Un matou."]
    assert frozen() == ["Le matou."]
    (folder / "terms.csv").write_text("source,target\ncat,minet\n")
    assert frozen() == ["Le matou.", "Le minet."]


@pytest.mark.parametrize(
    ("spec", "identity", "damaged", "mt"),
    [
        ("neural", "scripted", False, "Rehearsed."),
        ("neural", "retrained", False, "New."),
        ("neural", "scripted", True, "New."),
        ("llm:http://localhost/v1", "scripted", False, "New."),
    ],
)
def test_a_rehearsals_work_is_kept_only_for_the_same_weights(
    folder, monkeypatch, spec, identity, damaged, mt
):
    engine = ScriptedEngine({CATS[0][0]: ["Rehearsed."]})
    install(monkeypatch, engine)
    write_study(folder, {"cats": CATS[:1]}, engines={"a": spec})
    with running.serving(read_protocol(folder), folder / "rehearsal.sqlite", simulated=True):
        pass
    if damaged:
        os.truncate(folder / "rehearsal.sqlite", 5_000)
    engine.script[CATS[0][0]], engine.identity = ["New."], identity
    with served(folder) as study, database.reading(study.path) as db:
        assert designs.read_design(db, 1).engines["fr"]["a"].mt == {CATS[0][0]: mt}


def test_a_rehearsal_with_a_phrase_based_engine_uses_every_aid(browser, tmp_path, monkeypatch):
    corpus = toy.write_corpus(tmp_path / "corpus.tsv", toy.pairs(300))
    pair = {"source": "en", "target": "es"}
    build(read_corpus([corpus], "en", "es"), tmp_path / "engine", tuned=False, **pair)
    (tmp_path / "terms.csv").write_text("source,target,forbidden\ncat,minino,gato\n")
    rows = [(*each, "") for each in toy.pairs(60, seed=1) if "cat" in each[0]][:8]
    rows = [(source, target.replace("gato", "minino"), mt) for source, target, mt in rows]
    with chatting(monkeypatch) as model:
        aids = dict.fromkeys(["terms", "phrase_options", "other_wordings"], True)
        aids |= {"concordance": "corpus.tsv", "assistant": model.spec}
        write_study(
            tmp_path,
            {"one": rows[:4], "two": rows[4:]},
            target="es",
            glossary="terms.csv",
            engines={"main": "phrases:engine"},
            conditions={"PE": {}, "ITP": aids},
        )
        monkeypatch.setattr("os.cpu_count", lambda: 1)
        report = rehearse(tmp_path, 4)
    assert (report.failed_look_ups, report.failed_suggestions) == (0, 0)

    results = analysis.load(tmp_path)
    segments, queries = results.segments, results.queries
    assert set(segments["flags"]) == {""}
    assert segments["esr"].notna().all()
    assert segments.groupby("condition")["mt_term_rate"].mean().to_dict() == {"PE": 0, "ITP": 1}
    assert len(queries) == report.look_ups
    assert set(queries["aid"]) == {"concordance", "options", "wordings", "assistant"}
    for offered in queries.loc[queries["aid"] == "options", "aid_answer"]:
        assert "minino" in offered.split(" | ")
    assert segments["terms_added"].sum() == len(results.added_terms) > 0

    write_report(results, tmp_path / "report.html")
    requests = (queries["aid"] == "assistant").sum()
    assert f"(toy-chat-1): {requests}." in (tmp_path / "report.html").read_text(encoding="utf-8")
    with serving([tmp_path]) as link, reading(browser, link) as reader:
        assert len(reader.open(page="aids", show="assistant").table("queries")) == requests
        shown = reader.open(page="aids", show="terms", condition=("PE",)).table("by_term")
    approved = segments.loc[segments["condition"] == "PE", "terms_approved"].sum()
    assert shown["terms_approved"].astype(float).tolist() == [approved]


def test_candidates_once_filled_in_are_a_glossary(tmp_path):
    rows = [
        ("Oil the drive chain.", "Huilez la chaîne motrice."),
        ("A drive chain wears.", "Une chaîne motrice s'use."),
        ("It rains.", "Il pleut."),
    ]
    texts, out = toy.write_corpus(tmp_path / "texts.tsv", rows), tmp_path / "terms.csv"
    command = ["terms", str(texts), "--source", "en", "--target", "fr", "--out", str(out)]
    assert CliRunner().invoke(app, command).exit_code == 0
    written = out.read_text(encoding="utf-8-sig")
    assert written.splitlines()[1:] == ["drive chain,,chaîne motrice,2,3.17,Oil the drive chain."]

    out.write_text(written.replace("chain,,", "chain,chaîne,"), encoding="utf-8")
    assert "exists" in str(CliRunner().invoke(app, command).exception)
    assert read_glossary(out, source="en", target="fr") == [Term("drive chain", ("chaîne",))]
