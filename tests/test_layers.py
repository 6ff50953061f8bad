"""Imports run one way, so that each layer can be understood without those above it."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["cli", "dashboards", "analysis", "study", "engines", "texts"]


def imports(layer):
    """Each module of the layer, with each name of the project that it imports."""
    for path in (ROOT / layer).rglob("*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        package = f"tprlab.{module}".rpartition(".")[0]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = []
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), package)
                names = [f"{base}.{alias.name}" for alias in node.names]
            yield from ((module, n[len("tprlab.") :]) for n in names if n.startswith("tprlab."))


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_uses_only_those_to_its_right(layer):
    allowed = LAYERS[LAYERS.index(layer) :]
    found = list(imports(layer))
    assert found
    assert [pair for pair in found if pair[1].split(".")[0] not in allowed] == []


def test_only_the_commands_and_rehearsal_use_the_participant_server():
    users = {m for layer in LAYERS for m, name in imports(layer) if name.startswith("study.server")}
    assert {
        m for m in users if not m.startswith(("cli.", "study.server", "study.rehearsal"))
    } == set()


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("tprlab.study.server.running", {"numba", "pandas", "torch"}),
        ("tprlab.cli.main", {"numpy", "pydantic", "rich"}),
    ],
)
def test_what_must_stay_quick_loads_nothing_heavy(module, heavy):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert heavy & set(loaded.stdout.split()) == set()
