import json

import pytest

from tprlab.analysis import Rule, Settings, read_settings, settings_text
from tprlab.study.protocol.analysis import Analysis
from tprlab.texts.errors import InputError

WRITTEN = """
pause_ms: 300
exclude:
  - column: document
    values: [01, no, "a: b"]
    reason: Übung
  - {column: fdur_ms, deviations: 2.5, per: participant}
analysis:
  baseline: PE
"""
MEANT = Settings(
    pause_ms=300,
    exclude=(
        Rule(column="document", values=("01", "no", "a: b"), reason="Übung"),
        Rule(column="fdur_ms", deviations=2.5, per=("participant",)),
    ),
    analysis=Analysis(baseline="PE"),
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("typed.yaml", WRITTEN),
        ("saved.yaml", settings_text(MEANT)),
        ("settings.json", json.dumps({"tprlab": "1", "settings": MEANT.as_written()})),
    ],
)
def test_settings_are_read_as_they_were_meant(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    settings = read_settings(tmp_path / name)
    assert (settings, hash(settings)) == (MEANT, hash(MEANT))


def test_a_survey_is_sought_beside_the_file(tmp_path):
    (tmp_path / "a.yaml").write_text("analysis: {surveys: forms.csv}")
    assert read_settings(tmp_path / "a.yaml").analysis.surveys[0].file == str(
        tmp_path / "forms.csv"
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("pause_ms=300", "a line of its own"),
        ("kdur_ms: 1\npause: 300", 'line 2: there is no setting "pause".*"pause_ms"'),
        ("pause_ms: 0", "line 1: .*above 0"),
        ("fdur_ms: 200,000", "two ways. Write 200000 or 200"),
        ("waiting_share: 50", "is a share"),
        ("exclude:\n- column: ter", "line 2: say what to leave out"),
        ("exclude:\n- {column: ter, above: 1, below: 2}", "leave out everything"),
    ],
)
def test_mistakes_are_named(tmp_path, content, message):
    (tmp_path / "a.yaml").write_text(content)
    with pytest.raises(InputError, match=message):
        read_settings(tmp_path / "a.yaml")
