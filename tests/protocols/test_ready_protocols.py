"""The expected designs are those of the papers that docs/ready-protocols.md cites."""

from collections import Counter, defaultdict

import pytest

from tprlab import analysis
from tprlab.study.assignment.plan import plan_rows
from tprlab.study.assignment.schedule import schedule
from tprlab.study.checking import check_groups, describe_engines, warnings
from tprlab.study.copying import copy_protocol, ready_protocols
from tprlab.study.protocol.model import EVERYONE
from tprlab.study.protocol.reading import read_protocol
from tprlab.study.rehearsal.run import rehearse

SEGMENTS_BY_CONDITION = {
    "tsoukala": {"PE": 18, "ITP": 18},
    "sanchis-trilles": {"PE": 12, "ITP": 12, "AITP": 12},
    "torregrosa": {"unassisted": 5, "black-box": 5, "glass-box": 5},
}


@pytest.fixture
def copied(tmp_path):
    def copy(name):
        copy_protocol(name, tmp_path)
        return read_protocol(tmp_path)

    return copy


def tasks_by_participant(design):
    tasks = defaultdict(list)
    for row in plan_rows(design):
        tasks[row["participant"]].append((row["document"], row["condition"]))
    return list(tasks.values())


def meetings(design):
    return Counter((row["document"], row["condition"]) for row in plan_rows(design))


def sources(design, document):
    return [segment.source for segment in design.document(EVERYONE, document)]


@pytest.mark.parametrize("name", ready_protocols())
def test_a_copy_has_no_warnings_and_says_who_wrote_its_texts(name, copied, tmp_path):
    design = copied(name)
    assert warnings(design, check_groups(design)) == []
    assert "model-written" in design.protocol.about
    assert "model-written" in (tmp_path / "texts" / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", SEGMENTS_BY_CONDITION)
def test_the_comments_switch_a_copy_to_spanish_references_and_opus_mt(name, copied, tmp_path):
    french = copied(name)
    path = tmp_path / "protocol.yaml"
    text = path.read_text(encoding="utf-8").replace("\ntarget: fr", "\ntarget: es")
    path.write_text(text.replace("neural:google-t5/t5-small", "neural"), encoding="utf-8")
    spanish = read_protocol(tmp_path)

    assert warnings(spanish, check_groups(spanish)) == []
    engines = [engine.name for _, engine in describe_engines(spanish, tmp_path)]
    assert {name.removeprefix("a black box around ") for name in engines} == {
        "Helsinki-NLP/opus-mt-en-es"
    }
    for document in french.protocol.documents:
        pairs = zip(
            french.document(EVERYONE, document), spanish.document(EVERYONE, document), strict=True
        )
        for in_french, in_spanish in pairs:
            assert list(in_spanish.references) == [in_french.columns["es"]]


def test_tsoukala_crosses_two_documents_with_two_conditions(copied):
    design = copied("tsoukala")
    assert meetings(design) == {(d, c): 3 for d in ("sleep", "town") for c in ("PE", "ITP")}
    for (first, first_way), (second, second_way) in tasks_by_participant(design):
        assert first != second
        assert first_way != second_way
    assert len(sources(design, "sleep")) == len(sources(design, "town")) == 18

    pe, itp = design.protocol.conditions.values()
    assert (pe.start, pe.display) == ("mt", "none")
    assert (itp.start, itp.display, itp.words, itp.tab) == ("mt", "floating", 3, "accepts")
    assert pe.outside_resources
    assert itp.outside_resources


def test_tsoukala_asks_for_earlier_languages_only_if_english_was_not_first(copied):
    items = [item for form in copied("tsoukala").protocol.forms.values() for item in form.items]
    conditional = {item.id: item.show_if for item in items if item.show_if}
    assert conditional == {"earlier_languages": {"english_first": ["No"]}}


def test_sanchis_trilles_has_every_condition_in_each_of_three_sittings(copied):
    design = copied("sanchis-trilles")
    assert list(meetings(design).values()) == [4] * 27
    datasets = set()
    for tasks in tasks_by_participant(design):
        assert len(tasks) == 9
        for start in (0, 3, 6):
            documents, conditions = zip(*tasks[start : start + 3], strict=True)
            assert sorted(conditions) == ["AITP", "ITP", "PE"]
            datasets.add((start, frozenset(documents)))
    assert len(datasets) == 3

    stages = [
        stage
        for stage in schedule(design, EVERYONE, 0)
        if stage.kind == "sitting" or (stage.task and not stage.task.practice)
    ]
    dataset = ["briefing", "task", "form"] * 3
    assert [stage.kind for stage in stages] == [*dataset, "sitting", *dataset, "sitting", *dataset]
    assert all(stage.wait_s >= 12 * 3600 for stage in stages if stage.kind == "sitting")


@pytest.mark.parametrize(
    ("name", "display", "aided", "questions"),
    [("PE", "none", False, 3), ("ITP", "inline", False, 4), ("AITP", "inline", True, 4)],
)
def test_sanchis_trilles_conditions(copied, name, display, aided, questions):
    protocol = copied("sanchis-trilles").protocol
    condition = protocol.conditions[name]
    assert (condition.start, condition.display, condition.learning) == ("mt", display, "off")
    aids = [condition.confidence, condition.horizon, condition.alignment, condition.own_edits]
    assert aids == [aided] * 4
    assert len(protocol.forms["after-task"].asked_in({name})) == questions


def test_torregrosa_rotates_four_blocks_over_the_induction_and_three_conditions(copied):
    design = copied("torregrosa")
    assert list(meetings(design).values()) == [3] * 12
    inductions = Counter()
    for slot in range(12):
        tasks = [stage.task for stage in schedule(design, EVERYONE, slot) if stage.kind == "task"]
        assert [(task.condition, task.practice) for task in tasks[:2]] == [
            ("black-box", True),
            ("glass-box", True),
        ]
        assert sorted(t.condition for t in tasks[2:]) == ["black-box", "glass-box", "unassisted"]
        assert len({task.document for task in tasks}) == 4
        inductions[tasks[0].document] += 1
    assert inductions == dict.fromkeys(design.protocol.documents, 3)
    for block in design.protocol.documents:
        assert [15 <= len(source.split()) <= 25 for source in sources(design, block)] == [True] * 5


def test_torregrosa_sets_a_black_box_against_the_engine_that_it_wraps(copied):
    protocol = copied("torregrosa").protocol
    unassisted, black, glass = protocol.conditions.values()
    assert (unassisted.start, unassisted.engine) == ("empty", None)
    for condition in (black, glass):
        assert (condition.start, condition.display, condition.tab) == (
            "empty",
            "dropdown",
            "selects",
        )
    assert (black.alternatives, black.words) == (4, "all")
    assert (glass.alternatives, glass.words) == (1, "all")
    assert protocol.engines[black.engine] == f"blackbox:{protocol.engines[glass.engine]}"


@pytest.mark.parametrize("name", ["tsoukala", "torregrosa"])
def test_questions_name_the_ways_of_working_as_their_briefings_do(copied, name):
    protocol = copied(name).protocol
    headings = [c.instructions.splitlines()[0].lstrip("# ") for c in protocol.conditions.values()]
    assert protocol.forms["closing"].items[0].options == headings


@pytest.mark.parametrize(("name", "expected"), SEGMENTS_BY_CONDITION.items())
def test_a_rehearsal_with_the_real_engine_is_analysed_in_full(name, expected, tmp_path):
    copy_protocol(name, tmp_path)
    report = rehearse(tmp_path, 1)
    assert report.events_stored == report.events_sent
    assert report.suggestions > 0
    assert report.failed_suggestions == 0

    results = analysis.load(tmp_path)
    segments = results.segments
    assert Counter(segments["condition"]) == expected
    assert set(segments["flags"].fillna("")) == {""}
    assert segments[["ksr", "esr", "ter"]].notna().all(axis=None)
    assert set(results.answers["form"]) == set(read_protocol(tmp_path).protocol.forms)
