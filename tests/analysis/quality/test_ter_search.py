import os
import shutil
import subprocess
import sys

from tprlab.analysis.quality import ter_search
from tprlab.texts import compiling

SCRIPT = """
import numpy as np
from copied.analysis.quality.ter_search import search
shifts, steps = search(np.int32([1, 2, 0]), np.int32([0, 1, 2]))
print(shifts.tolist(), "cached" if search.stats.cache_hits else "compiled")
"""


def run_unwritable_copy(folder, home):
    """A file in the place of `__pycache__` stops even root from writing beside the source."""
    for module in (compiling, ter_search):
        package = folder.joinpath("copied", *module.__name__.split(".")[1:-1])
        if not package.exists():
            package.mkdir(parents=True)
            shutil.copy(module.__file__, package)
            (package / "__pycache__").touch()
    environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    environment |= {"HOME": str(home), "XDG_CACHE_HOME": str(home)}
    command = [sys.executable, "-c", SCRIPT]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).strip()


def test_a_read_only_package_compiles_once(tmp_path):
    assert run_unwritable_copy(tmp_path, tmp_path / "home") == "[[2, 1, 0]] compiled"
    assert run_unwritable_copy(tmp_path, tmp_path / "home") == "[[2, 1, 0]] cached"


def test_it_runs_with_nowhere_to_keep_the_compiled_code(tmp_path):
    assert (
        run_unwritable_copy(tmp_path, tmp_path / "quality" / "__pycache__")
        == "[[2, 1, 0]] compiled"
    )
