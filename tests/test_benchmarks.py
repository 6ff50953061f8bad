import inspect

from typer.main import get_command

from benchmarks import commands, functions
from tprlab import analysis, dashboards, engines
from tprlab.analysis.exports.formats import FORMATS
from tprlab.cli.main import app
from tprlab.cli.replicating import Paper


def test_every_command_is_timed():
    wanted = [f"replicate {paper}" for paper in Paper]
    wanted += [f"export study --to {name}" for name in FORMATS]
    for name, command in get_command(app).commands.items():
        wanted += [f"{name} {part}" for part in getattr(command, "commands", ())] or [name]
    timed = [f"{line} " for _, named in commands.CASES for line in named.values()]
    assert [each for each in wanted if not any(t.startswith(f"{each} ") for t in timed)] == []


def test_every_public_function_is_timed():
    public = {
        f"{module.__name__.removeprefix('tprlab.')}.{name}"
        for module in (analysis, dashboards, engines)
        for name in module.__all__
        if inspect.isfunction(getattr(module, name))
    }
    assert public - {case.name.partition(",")[0] for case in functions.CASES} == set()
