import pytest

from tprlab.engines.neural import memory

CAT = "The cat is sick."


@pytest.mark.parametrize("target", ["La chatte est malade.", "Minou se porte mal !"])
def test_a_sentence_that_comes_again_gets_its_latest_translation(t5, target):
    mine = t5.fork()
    mine.learn(CAT, "Le matou est souffrant.")
    mine.learn(CAT, target)
    assert mine.translate(CAT) == target


def test_a_term_carries_over_to_another_sentence(t5):
    source, prefix = "You can delete the file now.", "Vous pouvez supprimer le "
    mine = t5.fork()
    mine.learn("Open the file.", "Ouvrez le document.")
    mine.learn("The file is too large.", "Le document est trop gros.")
    mine.learn("Send the file to Anna.", "Envoyez le document à Anna.")
    assert t5.open(source).suggest(prefix, words=1)[0].text == "fichier"
    assert mine.open(source).suggest(prefix, words=1)[0].text == "document"


def test_learning_reaches_neither_other_forks_nor_open_predictors(t5):
    mine = t5.fork()
    earlier, sibling = mine.open(CAT), mine.fork()
    mine.learn(CAT, "La chatte est malade.")
    assert earlier.suggest("")[0].text == "Le chat est malade."
    assert sibling.translate(CAT) == t5.translate(CAT) == "Le chat est malade."
    assert mine.fork().translate(CAT) == "La chatte est malade."


def test_the_same_lessons_give_the_same_suggestions(t5):
    lessons = [(CAT, "La chatte est malade."), ("A dog. Two cats.", "Un chien. Deux chattes.")]
    replayed, used = t5.fork(), t5.fork()
    for source, target in lessons:
        used.open(source).suggest(target[:5], count=3)
        used.learn(source, target)
        replayed.learn(source, target)
    first, second = (
        engine.open("The cats are hungry.").suggest("Les ", count=3, details=True)
        for engine in (replayed, used)
    )
    assert first == second


@pytest.mark.parametrize(("source", "target"), [("", "Rien."), (CAT, ""), (CAT, " \n")])
def test_an_empty_text_teaches_nothing(t5, source, target):
    mine = t5.fork()
    mine.learn(source, target)
    assert mine.open(CAT).suggest("", details=True) == t5.open(CAT).suggest("", details=True)


def test_the_oldest_is_forgotten_when_memory_is_full(t5, monkeypatch):
    monkeypatch.setattr(memory, "CAPACITY", 30)
    monkeypatch.setattr(memory, "_SAMPLE", 10)
    mine = t5.fork()
    mine.learn(CAT, "Minou se porte mal !")
    for number in range(6):
        mine.learn(f"We have {number} books.", f"On possède {number} bouquins.")
    assert mine.translate(CAT) == "Le chat est malade."
    assert mine.translate("We have 5 books.") == "On possède 5 bouquins."
