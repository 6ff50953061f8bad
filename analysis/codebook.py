"""What every column means, and the texts that are made from that."""

from collections.abc import Iterable, Mapping

import pandas as pd

from . import aids, exclusions
from .flags import FLAGS
from .measures import copy_typing, pareto, phases, rhythm, wording
from .measures.entry import Entry, fill_in
from .measures.table import MEASURES
from .settings import Settings

TEXT, YES_NO, NUMBER = "text", "yes/no", "number"

INFERRED_VISITS = (
    "Where a log records no opening or leaving of segments, a visit runs from the last edit "
    "elsewhere to the last edit in the segment, and a segment that was only read has no time."
)

_COLUMNS = [
    ("study", TEXT, "The name of the study's folder or file."),
    ("simulated", YES_NO, "Whether the participant is simulated, in a rehearsal."),
    ("session", TEXT, "One participant's task."),
    ("participant", TEXT, "The participant, after the study's name if there are several studies."),
    ("group", TEXT, "The participant's group."),
    ("task", NUMBER, "The task's place among the participant's tasks, from 1, without practice."),
    ("condition", TEXT, "The condition. Empty for a question that is about several."),
    ("document", TEXT, "The document."),
    ("segment", NUMBER, "The segment's number in its document, from 1."),
    ("item", TEXT, "The source segment across participants: a digest of its text."),
    ("position", NUMBER, "The order of first opening in the session, from 1."),
    ("source_language", TEXT, "The language translated from."),
    ("target_language", TEXT, "The language translated into."),
    ("word_unit", TEXT, "What a word is: a character, where the target language has no spaces."),
    ("hter_label", TEXT, "What to call the figure in `hter`: HTER, or distance from MT."),
    ("esr_note", TEXT, "Why the emulated KSR is empty."),
    ("source", TEXT, "The source text."),
    ("mt", TEXT, "The MT in the box or, with suggestions, the engine's own translation."),
    ("raw_mt", TEXT, "The MT before automatic post-editing, in a condition that has it."),
    ("final_text", TEXT, "The text as it was last confirmed, or as an imported log ends."),
    ("flags", TEXT, "What is doubtful, as names parted by spaces. Each has a row in the codebook."),
    (
        "excluded",
        YES_NO,
        "Whether a flag or a rule keeps the segment out of sessions and summaries.",
    ),
    ("finished", YES_NO, "Whether the task came to its end."),
    ("inferred_visits", YES_NO, f"Whether the visits follow from the edits. {INFERRED_VISITS}"),
    ("task_ms", "ms", "From the task's first display to its end, reloads and forms included."),
    ("visits_ms", "ms", "The length of all the task's visits, those of excluded segments too."),
    ("segments", "segments", "The segments that the figures rest on."),
    ("excluded_segments", "segments", "The segments that were left out for their flags."),
    ("missing_events", "events", "The events that were recorded but never reached the store."),
    ("stray_events", "events", "The events that name a step or segment not in the schedule."),
    (
        "status",
        TEXT,
        "invited, started, finished, dropped, withdrawn, or imported from another tool.",
    ),
    ("slot", NUMBER, "The participant's row of the design, from 1."),
    ("protocol_version", NUMBER, "The version of the protocol that they started with, from 1."),
    ("recruitment_id", TEXT, "The id that they came with, such as Prolific's."),
    ("participants", "participants", "The participants counted, or whom the figures rest on."),
    ("measure", TEXT, "A column of the segments."),
    ("unit", TEXT, "The measure's unit."),
    ("pooled", NUMBER, "Over all segments or responses: a ratio of the sums, or else the mean."),
    ("mean_of_participants", NUMBER, "The mean of each participant's own pooled figure."),
    ("sd_of_participants", NUMBER, "The sample standard deviation of those figures."),
    ("total", NUMBER, "The sum over all segments. Empty for a ratio."),
    ("signature", TEXT, "sacrebleu's record of every setting of the measure."),
    ("step", NUMBER, "The form's place in the participant's schedule, from 0."),
    ("form", TEXT, "The questionnaire."),
    ("question", TEXT, "The id of the questionnaire's item."),
    ("question_text", TEXT, "The item's wording."),
    ("type", TEXT, "likert, single, multiple, ranking, slider, number or text."),
    ("answer", TEXT, "The option, the label of the Likert point, or the free text."),
    ("value", NUMBER, "The Likert point, the number, or the option's rank (1 is best)."),
    ("answer_status", TEXT, "answered; skipped; or invalid, if the item allows no such answer."),
    ("count", "responses", "The responses that chose this answer."),
    ("responses", "responses", "The sent forms in which the question was answered."),
    ("percent", "percent", "The count as a percentage of the responses."),
    ("median", NUMBER, "The median of the responses."),
    ("lower_quartile", NUMBER, "The first quartile of the responses, interpolated."),
    ("upper_quartile", NUMBER, "The third quartile of the responses, interpolated."),
    ("ranked_first", "responses", "The responses that ranked this option first."),
    ("scale", TEXT, "tlx (raw NASA-TLX), sus (System Usability Scale) or paas (Paas's effort)."),
    (
        "score",
        NUMBER,
        "Raw NASA-TLX: the mean of its six items, 0 to 100. SUS: 0 to 100. Paas: 1 to 9. Empty "
        "unless every item is answered.",
    ),
]
_MEASURED = [
    *MEASURES,
    *wording.DETAILS,
    *phases.ENTRIES,
    *copy_typing.ENTRIES,
    *rhythm.OF_PARTICIPANT,
    *pareto.ENTRIES,
]
_LABELS = {"task_ms": "Task time", "visits_ms": "Time in visits", "mt": "MT", "raw_mt": "Raw MT"}

ENTRIES: dict[str, Entry] = {
    name: Entry(name, _LABELS.get(name, name.replace("_", " ").capitalize()), unit, template)
    for name, unit, template in (*_COLUMNS, *exclusions.COLUMNS, *aids.COLUMNS)
} | {entry.name: entry for entry in _MEASURED}

_HEADLINE = ("tdur_ms", "fdur_ms", "kdur_ms", "pauses_with_ends", "keystrokes", "ksr", "esr")


def describe(name: str, settings: Settings | None = None) -> str:
    """The definition of a column or a flag, with the thresholds in use."""
    template = FLAGS[name].template if name in FLAGS else ENTRIES[name].template
    return fill_in(template, settings or Settings())


def methods(
    settings: Settings | None = None, measures: Iterable[str] = (*_HEADLINE, "ter", "hter")
) -> str:
    """A paragraph for a paper that says how the measures were taken."""
    definitions = [f"{ENTRIES[name].label}: {describe(name, settings)}" for name in measures]
    rules = (
        "Within a session, a ratio is the ratio of the sums. Segments that were never confirmed, "
        "or whose logs are incomplete or corrupt, were left out."
    )
    return " ".join([*definitions, rules, exclusions.stated(settings or Settings())]).strip()


def codebook(tables: Mapping[str, pd.DataFrame], settings: Settings) -> pd.DataFrame:
    """A row for each column of the tables, and for each flag."""
    rows = []
    for name in dict.fromkeys(column for table in tables.values() for column in table.columns):
        entry = ENTRIES.get(name) or Entry(name, name, TEXT, "A column of the study's own texts.")
        rows.append(
            {
                "name": name,
                "kind": "column",
                "tables": " ".join(key for key, table in tables.items() if name in table),
                "label": entry.label,
                "unit": entry.unit,
                "definition": entry.definition(settings),
                "formula": entry.formula,
                "settings": " ".join(entry.settings),
            }
        )
    for name, flag in FLAGS.items():
        consequence = " The segment is excluded." if flag.excludes else ""
        definition = describe(name, settings) + consequence
        rows.append({"name": name, "kind": "flag", "tables": "segments", "definition": definition})
    return pd.DataFrame(rows)
