import pytest

from tests.scripted import ScriptedPredictor
from tprlab.study.offers import Mark, show
from tprlab.study.protocol.conditions import Condition
from tprlab.study.typist import ideal_keystrokes

SICK, ILL, DOG = "Le chat est très malade.", "Le chat va mal.", "Le chien dort."
PREDICTOR = ScriptedPredictor([SICK, ILL, DOG], "The cat is very sick.", doubtful=["est"])


def condition(preset="itp", **settings):
    return Condition.model_validate({"preset": preset, **settings})


def offers(shown):
    return {" ".join(offer.keys): offer.text for offer in shown.offers}


def test_tab_takes_a_word_and_enter_all_that_is_shown():
    assert offers(show(PREDICTOR, condition(), "Le ch")) == {"Tab": "at", "Enter": "at est très"}
    assert offers(show(PREDICTOR, condition(words=1), "Le")) == {"Tab": " chat", "Enter": " chat"}
    assert offers(show(PREDICTOR, condition(), SICK)) == {}


def test_torregrosas_keys_select_words_and_choose_among_alternatives():
    dropdown = condition(display="dropdown", tab="selects", words=2)
    assert offers(show(PREDICTOR, dropdown, "Le ")) == {
        "Enter": "chat est",
        "Alt+1": "chat est",
        "Tab Enter": "chat",
        "Tab Tab Enter": "chat est",
        "ArrowDown Enter": "chien dort.",
        "Alt+2": "chien dort.",
        "ArrowDown Tab Enter": "chien",
        "ArrowDown Tab Tab Enter": "chien dort.",
    }


@pytest.mark.parametrize(
    ("prefix", "rest", "options"),
    [
        ("Le ch", "at va mal.", []),
        ("Le ", "chat va mal.", []),
        ("Le ", "très bien", ["chat est "]),
        ("Le", " très bien", [" chat est"]),
        ("Le ", "dort", ["chat est très "]),
        ("Le chat", ".", [" est très malade."]),
    ],
)
def test_in_the_middle_a_suggestion_fits_what_follows(prefix, rest, options):
    assert show(PREDICTOR, condition(), prefix, rest).options == options


def test_the_horizon_stops_with_the_first_doubtful_word():
    shown = show(PREDICTOR, condition("aitp"), "Le")
    assert shown.options == [" chat est"]
    assert shown.marks == [
        Mark(6, 9, "doubt"),
        Mark(1, 5, "aligned", (4, 7)),
        Mark(6, 9, "aligned", (8, 10)),
    ]


def test_in_the_box_all_is_written_and_what_lies_beyond_the_horizon_is_marked():
    shown = show(PREDICTOR, condition("aitp", start="mt"), "Le", " loup")
    assert shown.written == " chat est très malade."
    assert Mark(9, 22, "beyond") in shown.marks


def test_a_caret_move_in_the_box_only_points_at_what_stands_there():
    shown = show(PREDICTOR, condition(start="mt"), "Le", " loup a très faim.", rewrite=False)
    assert shown.written is None
    assert offers(shown) == {"Tab": " loup ", "Enter": " loup a très "}


def test_a_rejected_word_gives_way_to_the_next_best():
    rejecting = condition(rejection=True)
    first = show(PREDICTOR, rejecting, "Le chat")
    assert show(PREDICTOR, rejecting, "Le chat", rejected=[first.first_word]).options == [
        " va mal."
    ]


@pytest.mark.parametrize(
    ("final", "settings", "keys"),
    [
        ("", {}, 0),
        (SICK, {}, 2),  # Enter, Enter
        (SICK, {"words": "all"}, 1),
        (ILL, {}, 5),  # Tab, Tab, space, v, Enter
        (DOG, {}, 6),  # Tab, space, c, h, i, Enter
        (DOG, {"display": "dropdown"}, 2),  # Tab, Alt+2
        ("Le chaton", {}, 8),  # Tab, and " chaton" typed: " chat" is not a whole word of it
        ("Le chat, oui", {}, 7),  # Tab, Tab, and ", oui" typed
        (ILL, {"tab": "selects"}, 6),  # Tab Tab Enter, space, v, Enter
        (SICK, {"start": "mt"}, 0),
        (ILL, {"start": "mt"}, 1),  # v
        ("Le chien", {"start": "mt"}, 2),  # i, and a cut
        ("Le loup", {"start": "mt"}, 4),  # l, o, u, p
        (SICK, {"display": "inline"}, 1),  # L
        (ILL, {"preset": "scratch"}, 15),
        ("Le chat est malade !", {"preset": "pe"}, 8),  # "très " and "." out, " !" in
    ],
)
def test_the_ideal_typists_keys(final, settings, keys):
    assert ideal_keystrokes(final, condition(**settings), SICK, PREDICTOR) == keys


def test_a_suggestion_that_cannot_be_seen_is_not_offered():
    predictor = ScriptedPredictor(["Le \u200b"], "The")
    assert offers(show(predictor, condition(words="all"), "Le ")) == {}
