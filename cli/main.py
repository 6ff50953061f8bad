"""The `tprlab` command. Its modules import lazily, so that help comes at once."""

import gc
import signal
import sys
from typing import Annotated
lazy from importlib import metadata

import typer

from ..texts.errors import InputError
from . import (
    allowing,
    analysing,
    correcting,
    demo,
    emulating,
    exporting,
    managing,
    preparing,
    ranking,
    replicating,
    reporting,
    reviewing,
    running,
    terms,
    training,
)

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for command in (
    demo.demo,
    preparing.new,
    preparing.check,
    preparing.plan,
    preparing.wording,
    terms.terms,
    running.rehearse,
    running.serve,
    reviewing.review,
    managing.participants,
    managing.drop,
    managing.withdraw,
    managing.backup,
    analysing.analyze,
    analysing.dashboard,
    reporting.report,
    exporting.export,
    emulating.emulate,
    training.train,
    replicating.replicate,
    ranking.rank,
    allowing.allow,
    reporting.power,
):
    app.command()(command)
app.add_typer(correcting.app, name="ape")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"tprlab {metadata.version('tprlab')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_print_version)
    ] = False,
) -> None:
    """Run and analyse studies of how people translate with machines."""


def main() -> None:
    # By default, a third of the time to import the libraries goes to looking for garbage.
    gc.set_threshold(100_000)
    # A service manager's request to stop closes the store as cleanly as Ctrl+C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app()
    except InputError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    finally:
        # Or Python looks through all the libraries for garbage before it exits.
        gc.freeze()
