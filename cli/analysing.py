"""Commands that show what a study found."""

import textwrap
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
lazy from pydantic import ValidationError

from ..texts.errors import InputError
from .options import LOOPBACK, Host, Paths, Port
from .terminal import note, progress_bars, wait_for_interrupt
lazy from .. import analysis
lazy from ..analysis import Results, Settings
lazy from ..analysis.settings_file import read_settings
lazy from ..dashboards.serving import give_way, serving
lazy from ..study.protocol.analysis import Analysis


def _threshold(meaning: str) -> Any:
    return typer.Option(metavar="MS", help=meaning)


def _column(flag: str, meaning: str) -> Any:
    return typer.Option(flag, metavar="NAME", help=meaning)


SettingsFile = Annotated[
    Path | None,
    typer.Option("--settings", metavar="FILE", help="Thresholds, exclusion rules and analysis."),
]
PauseMs = Annotated[float | None, _threshold("A longer gap is a pause.")]
KdurMs = Annotated[float | None, _threshold("The longest gap that Kdur counts.")]
FdurMs = Annotated[float | None, _threshold("The shortest gap that Fdur drops.")]
Primary = Annotated[str | None, _column("--primary", "The primary outcome, if not Fdur.")]
Baseline = Annotated[str | None, _column("--baseline", "The condition to compare others with.")]
Outcomes = Annotated[list[str] | None, _column("--outcome", "Compare this column too.")]
Covariates = Annotated[list[str] | None, _column("--covariate", "Allow for this in the models.")]
Moderators = Annotated[list[str] | None, _column("--moderator", "Ask if effects depend on this.")]
Margin = Annotated[
    str | None, typer.Option(metavar="PERCENT", help="Test equivalence within this, such as 10%.")
]
Surveys = Annotated[
    list[Path] | None,
    typer.Option("--survey", metavar="FILE", help="An export of Qualtrics or Google Forms."),
]
SurveyId = Annotated[str, _column("--survey-id", "The survey's column that names the participant.")]
SurveyPoints = Annotated[
    int | None,
    typer.Option(metavar="N", min=2, max=21, help="The survey's ratings run from 1 to this."),
]
Emulate = Annotated[bool, typer.Option(help="Run the engine for the emulated KSR.")]


def analyze(
    paths: Paths,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the tables.")],
    settings_file: SettingsFile = None,
    pause_ms: PauseMs = None,
    kdur_ms: KdurMs = None,
    fdur_ms: FdurMs = None,
    primary: Primary = None,
    margin: Margin = None,
    baseline: Baseline = None,
    outcomes: Outcomes = None,
    covariates: Covariates = None,
    moderators: Moderators = None,
    surveys: Surveys = None,
    survey_id: SurveyId = "participant",
    survey_points: SurveyPoints = None,
    emulate: Emulate = True,
    statistics: Annotated[bool, typer.Option(help="Fit the models and run the tests.")] = True,
    recruitment_ids: Annotated[
        bool, typer.Option("--recruitment-ids", help="Include ids such as Prolific's.")
    ] = False,
) -> None:
    """Say how the conditions differ, and write the measures, effects and answers as CSV tables."""
    settings = settings_from(locals())
    with progress_bars() as progress:
        results = analysis.load(*paths, settings=settings, emulate=False, progress=progress)
        written = results.write(out, statistics=statistics)
        # Everything that needs no engine is on the disk before the slow part starts.
        if emulate and results.pending_emulations:
            results = analysis.load(*paths, settings=settings, progress=progress)
            written = results.write(out, statistics=statistics)
    for text in results.notes:
        note(text)
    if statistics:
        _print_findings(results)
    people = results.segments["participant"].nunique()
    amounts = [
        f"{len(results.segments)} segments by {people} "
        f"{'simulated ' * results.simulated}participant{'s' * (people != 1)}"
    ] * bool(people or not results.reviews)
    if results.reviews:
        judged = sum(each.progress["judged"].sum() for each in results.reviews.values())
        amounts.append(f"{judged:.0f} judgements by {'simulated ' * results.simulated}reviewers")
    print(
        f"Wrote {len(written)} files to {out}, for {' and '.join(amounts)}. "
        "codebook.csv explains every column."
    )


def settings_from(options: dict[str, Any]) -> Settings:
    """The settings file's, overridden by whichever of the options above a command was given."""

    def given(*names: str) -> dict[str, Any]:
        return {name: options[name] for name in names if options.get(name) not in (None, False)}

    settings = read_settings(file) if (file := options["settings_file"]) else Settings()
    asked = given("primary", "margin", "baseline", "outcomes", "covariates", "moderators")
    asked["surveys"] = [
        {
            "file": str(path.resolve()),
            "participant": options["survey_id"],
            "points": options["survey_points"],
        }
        for path in options.get("surveys") or ()
    ]
    try:
        analysis = settings.analysis.overridden_by(Analysis.model_validate(asked))
    except ValidationError as error:
        mistake = error.errors()[0]
        problem = mistake["msg"].removeprefix("Value error, ")
        raise InputError(f"--{str(mistake['loc'][0]).removesuffix('s')}: {problem}") from None
    thresholds = {
        n: v for n in ("pause_ms", "kdur_ms", "fdur_ms") if (v := options.get(n)) is not None
    }
    return replace(settings, analysis=analysis, **thresholds, **given("recruitment_ids"))


def _print_findings(results: Results) -> None:
    for name, study in results.findings.items():
        if len(results.findings) > 1:
            print(f"{name}\n{'=' * len(name)}")
        primary = study.comparisons[0]
        of_whom = " (simulated participants)" * results.simulated
        if not study.plan.only_reviews:
            _print_paragraphs(f"Primary outcome{of_whom}", primary.effects["sentence"].tolist())
            _print_paragraphs("Moderators (exploratory)", primary.moderation["sentence"].tolist())
            _print_paragraphs("Exploratory", study.exploratory_sentences)
            _print_paragraphs("Notes", study.notes)
        if review := results.reviews.get(name):
            _print_paragraphs(f"Review{of_whom}", review.summary)


def _print_paragraphs(title: str, paragraphs: Sequence[str]) -> None:
    if paragraphs:
        wrapper = textwrap.TextWrapper(100, initial_indent="- ", subsequent_indent="  ")
        print(title, *map(wrapper.fill, paragraphs), "", sep="\n")


def dashboard(
    paths: Paths, settings_file: SettingsFile = None, host: Host = LOOPBACK, port: Port = 0
) -> None:
    """Show the results in a browser, behind a secret link."""
    settings = settings_from(locals())
    with ExitStack() as stack:
        with progress_bars():
            give_way()
            link = stack.enter_context(serving(paths, host=host, port=port, settings=settings))
        print(f"Dashboard: {link}", flush=True)
        wait_for_interrupt()
