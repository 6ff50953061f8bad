import pytest
from hypothesis import given
from hypothesis import strategies as st

from tprlab.analysis.quality import edit_path
from tprlab.dashboards.marking import marked

SIGNS = {"": "{}", "added": "[+{}]", "removed": "[-{}]", "moved": "[~{}]"}


def runs(final, other, final_is_hypothesis):
    path = edit_path(final, other) if final_is_hypothesis else edit_path(other, final)
    return marked(path, final_is_hypothesis=final_is_hypothesis)


@pytest.mark.parametrize("final_is_hypothesis", [True, False])
@pytest.mark.parametrize(
    ("final", "other", "expected"),
    [
        ("Le chat dort", "le chat dort", "Le chat dort"),
        ("le chat dort", "le chien dort", "le [-chien][+chat] dort"),
        ("le petit chat", "le chat", "le [+petit] chat"),
        ("le chat", "le petit chat noir", "le[-petit] chat[-noir]"),
        ("hier il a bien dormi", "il a bien dormi hier", "[~hier] il a bien dormi"),
    ],
)
def test_edits_are_marked_in_the_final_text(final, other, expected, final_is_hypothesis):
    found = runs(final, other, final_is_hypothesis)
    assert "".join(SIGNS[mark].format(text) for text, mark in found) == expected


TEXTS = st.lists(st.sampled_from(["a", "B", "c,", "é", "猫", "😀"]), min_size=1, max_size=9).map(
    " ".join
)


@given(TEXTS, TEXTS, st.booleans())
def test_the_final_text_stays_whole(final, other, final_is_hypothesis):
    found = runs(final, other, final_is_hypothesis)
    assert "".join(text for text, mark in found if mark != "removed") == final
