"""Where tests and benchmarks find things. It imports little, since some measure their memory."""

import sys
from pathlib import Path

TPRLAB = str(Path(sys.executable).with_name("tprlab"))
DATA = Path(__file__).parents[2] / "shared" / "data"
"""Public corpora and logs, which are not part of the repository."""
