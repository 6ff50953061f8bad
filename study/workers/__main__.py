"""A worker: runs jobs from its standard input until that closes, as it does if the parent dies."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress

from ...texts.errors import InputError
from .jobs import Bench


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which closes the pipe.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What an engine prints is no reply.

    def reply(kind: str, content: object) -> None:
        pickle.dump((kind, content), replies)
        replies.flush()

    bench = Bench(progress=lambda *news: reply("progress", news))
    with suppress(EOFError, BrokenPipeError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            try:
                result = job.run(bench)
            except InputError as error:
                reply("error", str(error))
            except Exception as error:
                traceback.print_exc()
                reply("error", f"The engine failed with {type(error).__name__}.")
            else:
                reply("result", result)


if __name__ == "__main__":
    main()
