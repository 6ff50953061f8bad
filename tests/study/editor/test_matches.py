"""A translation memory's matches, as participants see them and as they are logged."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.scripted import install
from tests.studies import assert_whole, served, stored_events, write_study
from tests.study.editor.keyboards import measured
from tprlab import engines

MEMORY = """source,target
The <b> dog is sick.,Le <b> chien est malade.
It rains every day.,Il pleut tous les jours.
"""
ROWS = [("The <b> cat is sick.", "Le <b> chat est malade.", ""), ("Good night!", "Bonsoir !", "")]


@contextmanager
def begun(visitor, folder, monkeypatch, **condition):
    (folder / "memory.csv").write_text(MEMORY)
    install(monkeypatch, engines.load("memory:memory.csv", source="en", target="fr", folder=folder))
    write_study(
        folder, {"text": ROWS}, engines={"e": "memory:memory.csv"}, conditions={"c": condition}
    )
    with served(folder) as study:
        visitor.begin(study.links["P01"])
        yield study.path


def test_a_match_starts_the_box_and_shows_its_score_and_differences(visitor, tmp_path, monkeypatch):
    panel = visitor.page.locator(".match")
    with begun(visitor, tmp_path, monkeypatch, preset="PE") as path:
        visitor.holds("Le <b> chien est malade.")
        expect(panel.locator("p")).to_have_text(
            # One of eight tokens differs.
            [
                "87% match in the translation memory",
                "The <b> dog cat is sick.",
                "Le <b> chien est malade.",
            ]
        )
        expect(panel.locator("del")).to_have_text(["dog"])
        expect(panel.locator("ins")).to_have_text(["cat"])
        visitor.confirm()
        visitor.holds("")
        expect(panel).to_have_text(["No match in the translation memory"])
        visitor.type("Bonsoir")
        visitor.finish()

    assert_whole(stored_events(path))
    first, second = (event.detail["match"] for event in stored_events(path, kind="open"))
    assert first["score"] == 87
    assert first["differences"][1:3] == [["removed", " dog"], ["added", " cat"]]
    assert second is None
    assert measured(path)["hter"].fillna(-1).tolist() == [0, -1]


def test_a_hidden_match_is_predicted_from_but_not_sent(visitor, tmp_path, monkeypatch):
    with begun(visitor, tmp_path, monkeypatch, preset="ITP", show_match=False) as path:
        visitor.type("Le <b> chat est ")
        assert visitor.ghost() == "malade."
        expect(visitor.page.locator(".match")).to_have_count(0)
        visitor.confirm()
        visitor.type("Bonsoir")
        visitor.finish()
    assert [event.detail for event in stored_events(path, kind="open")] == [{}, {}]
    assert stored_events(path, kind="failure") == []
