"""Damage each kind of file that users give, and list whatever its reader does but read or refuse.

    python -m benchmarks.fuzzing
    python -m benchmarks.fuzzing --kinds pet study --seconds 60 --first-seed 10000

A fault is any exception but the one whose message is meant for the user, any warning, or a
reading that takes over ten CPU seconds.
Memory is capped at 2 GB. A seed always does the same damage.
"""

import argparse
import itertools
import shutil
import signal
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

from benchmarks.limits import cap_memory
from tests.fuzzing import KINDS, prepare, read_damaged

LONGEST_S = 10


def too_slow(*_: object) -> None:
    raise TimeoutError(f"over {LONGEST_S} s")


def place_of(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    last = [frame for frame in frames if "site-packages" not in frame.filename][-1]
    return f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"


def trial(name: str, scratch: Path, options: argparse.Namespace) -> int:
    sound = prepare(name, scratch / name)
    end = time.process_time() + options.seconds
    outcomes, faults = [], set()
    for seed in itertools.count(options.first_seed):
        if time.process_time() > end:
            break
        signal.setitimer(signal.ITIMER_PROF, LONGEST_S)
        try:
            with warnings.catch_warnings(action="error"):
                outcomes.append(read_damaged(name, sound, seed, measure=not options.parse_only))
        except Exception as error:
            if (place := place_of(error)) not in faults:
                faults.add(place)
                print(f"  {name}, seed {seed}: {place}: {str(error)[:100]!r}")
                if options.keep:
                    shutil.copytree(
                        scratch / name, options.keep / f"{name}-{seed}", dirs_exist_ok=True
                    )
        signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"| {name} | {len(outcomes):,} | {sum(outcomes):,} | {len(faults)} |", flush=True)
    return len(faults)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--seconds", type=float, default=30, help="of CPU time for each kind")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the files that show a fault")
    parser.add_argument(
        "--parse-only", action="store_true", help="take no measures of logs, to try more"
    )
    options = parser.parse_args()
    signal.signal(signal.SIGPROF, too_slow)
    cap_memory()
    print("| Kind | Damaged files | Still read | Faults |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        faults = sum(trial(name, Path(scratch), options) for name in options.kinds)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
