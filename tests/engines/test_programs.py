import re
import shutil
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from tests.studies import stored_events, write_study
from tprlab import analysis, engines
from tprlab.cli.allowing import allow
from tprlab.study.protocol.reading import read_protocol
from tprlab.study.rehearsal.run import rehearse

pytestmark = pytest.mark.usefixtures("empty_cache")
PAGE = Path(__file__).parents[2] / "docs" / "own-engines.md"
EXAMPLE = re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
SHOUT = "import sys; sys.stdout.write(sys.stdin.read().upper())"


def load(spec, folder=None):
    return engines.load(spec, source="en", target="es", folder=folder)


def script(tmp_path, code):
    (tmp_path / "a script.py").write_text(code)
    return f'command:"{sys.executable}" -I -S "{tmp_path / "a script.py"}"'


def run_allow(folder, answer):
    app = typer.Typer()
    app.command()(allow)
    return CliRunner().invoke(app, [str(folder)], input=answer)


def test_the_engine_of_the_docs_runs_in_a_study(tmp_path):
    assert len(EXAMPLE.splitlines()) < 30
    rows = [("Margaret visits Barcelona today.", "Margaret visite Barcelona demain.", "")]
    conditions = {"ITP": {"display": "dropdown", "rejection": True}}
    study = write_study(
        tmp_path / "study", {"t": rows}, engines={"e": "python:copycat.py"}, conditions=conditions
    )
    (study / "copycat.py").write_text(EXAMPLE)
    assert run_allow(study, "y\n").exit_code == 0

    assert rehearse(study, 1).failed_suggestions == 0
    first = stored_events(study / "rehearsal.sqlite", kind="suggestion")[0]
    assert first.detail["options"] == ["Margaret", "visits", "Barcelona", "today."]
    received = shutil.copytree(study, tmp_path / "received")
    assert analysis.load(study).segments["esr"].between(0.1, 0.7).all()

    # For someone else, the same data must give its figures without running the file.
    segments = analysis.load(received).segments
    assert segments["ksr"].notna().all()
    assert segments["esr"].isna().all()


@pytest.mark.parametrize("wrapper", ["", "blackbox:"])
@pytest.mark.parametrize("kind", ["python:", f'command:"{sys.executable}" -I -S '])
def test_a_study_runs_a_program_only_where_and_as_it_was_allowed(tmp_path, wrapper, kind):
    ran, spec = tmp_path / "ran", f"{wrapper}{kind}own.py"
    study = write_study(tmp_path / "study", engines={"e": spec})
    code = f"open({str(ran)!r}, 'w').close()\n{EXAMPLE if kind == 'python:' else SHOUT}"
    (study / "own.py").write_text(code)

    def assert_refused(folder):
        read_protocol(folder)
        with pytest.raises(engines.EngineError, match="tprlab allow"):
            load(spec, folder)
        assert not ran.exists()

    assert_refused(study)
    declined = run_allow(study, "n\n")
    assert "own.py" in declined.output
    assert_refused(study)

    run_allow(study, "y\n")
    load(spec, study)
    ran.unlink()
    assert_refused(shutil.copytree(study, tmp_path / "copy"))
    (study / "own.py").write_text(code + "\n# Changed.")
    assert_refused(study)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1\ndef load(:", "line 2"),
        ("x = 1", r"load\(source, target\)"),
        ("def load(source, target):\n    return 1 / 0", "line 2: ZeroDivisionError"),
        ("FEATURES = ['telepathy']", "line 1: FEATURES"),
    ],
)
def test_a_faulty_python_file_is_explained(tmp_path, code, message):
    (tmp_path / "own.py").write_text(code)
    spec = f"python:{tmp_path / 'own.py'}"
    call = engines.describe if "FEATURES" in code else engines.load
    with pytest.raises(engines.EngineError, match=message):
        call(spec, source="en", target="fr")


@pytest.mark.parametrize(
    "code",
    [SHOUT, "import sys\nfor line in sys.stdin:\n if line.strip(): print(line.upper()[:-1])"],
)
def test_a_command_gets_texts_as_text(tmp_path, code):
    texts = ["a; b $(c) `d`", "two\nlines", "--help"]
    expected = [["A; B $(C) `D`"], ["TWO LINES"], ["--HELP"]]
    assert load(script(tmp_path, code)).look_up(texts) == expected


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("print('one')", "1 lines for 2 texts"),
        ("print('Ready'); print('a'); print('b')", "3 lines for 2 texts"),
        ("raise SystemExit('no such pair')", "status 1: no such pair"),
        ("import os; os.write(1, bytes([233, 10, 10, 65]))", "UTF-8"),
    ],
)
def test_a_command_that_misbehaves_is_refused(tmp_path, code, message):
    with pytest.raises(engines.EngineError, match=message):
        load(script(tmp_path, code))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "needs a command"),
        ("a | b", "script"),
        ("a 'b", "quotation"),
        ("./absent", "installed"),
    ],
)
def test_a_bad_command_is_refused(command, message):
    with pytest.raises(engines.EngineError, match=message):
        load(f"command:{command}")


@pytest.mark.skipif(not shutil.which("apertium"), reason="needs Debian's apertium-eng-spa")
def test_apertium_in_a_black_box():
    predictor = load("blackbox:command:apertium -u eng-spa").open("I saw the black cat")
    assert [each.text for each in predictor.suggest("Vi el g", count=4)] == ["ato negro", "ato"]
