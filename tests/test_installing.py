"""What users install is whole: each way in, into an empty environment, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[1]
UV = [sys.executable, "-m", "uv"]


def run(*command, cwd):
    done = subprocess.run(
        [*map(str, command)], cwd=cwd, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it stands, committed to a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", "-z", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    run("git", *identity, "-c", "commit.gpgsign=false", "commit", "-m", "Test", cwd=folder)
    return folder


@pytest.mark.parametrize("way", ["wheel", "git URL"])
def test_an_installed_tprlab_runs_a_study(repository, tmp_path, visitor, way):
    if way == "wheel":
        run(*UV, "build", "--wheel", "--out-dir", tmp_path, repository, cwd=tmp_path)
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{repository.as_uri()}"
    run(*UV, "venv", "--python", sys.executable, "environment", cwd=tmp_path)
    scripts = tmp_path / "environment" / ("Scripts" if os.name == "nt" else "bin")
    pinned = ["--constraints", ROOT / "constraints.txt"]
    run(*UV, "pip", "install", "--python", scripts / "python", *pinned, package, cwd=tmp_path)
    (tmp_path / "analysis.py").write_text("raise SystemExit('A user's own file was imported.')")

    (installed,) = tmp_path.glob("environment/**/site-packages/tprlab")
    for folder in ("study", "dashboards", "protocols", "sample_logs"):
        shipped = run("git", "ls-files", folder, cwd=repository).splitlines()
        assert [name for name in shipped if not (installed / name).is_file()] == []
    assert not (installed.parent / "torch").exists()

    tprlab = scripts / "tprlab"
    run(tprlab, "new", "study", cwd=tmp_path)
    report = json.loads(
        run(tprlab, "rehearse", "study", "--participants", 2, "--json", cwd=tmp_path)
    )
    assert report["events_sent"] == report["events_stored"] > 0
    assert "12 segments" in run(tprlab, "analyze", "study", "--out", "out", cwd=tmp_path)
    command = [tprlab, "dashboard", "study"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as dashboard:
        try:
            visitor.page.goto(dashboard.stdout.readline().split()[-1])
            visitor.page.get_by_role("link", name="Segments").click()
            rows = visitor.page.locator("[data-table=segments] tbody tr")
            expect(rows).to_have_count(12, timeout=60_000)
            visitor.page.goto("about:blank")
        finally:
            dashboard.terminate()
