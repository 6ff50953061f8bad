"""From paths to the files of one format."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...texts.errors import InputError
from ...texts.progress import Progress, silent
from ..folders import Folder, replacing
from ..loading import keep_emulated, load, read_logs
from ..results import Results
from ..settings import Settings
from ..sources import Store, choose_stores
from ..tprdb.alignment import Aligner
from ..tprdb.files import write_tprdb
from .final_texts import write_texts, write_tmx
from .lines import write_events, write_sessions
from .translog import write_translog
lazy from .workbook import write_workbook

TABLE_FORMATS = ("csv", "parquet", "xlsx")
FORMATS = (*TABLE_FORMATS, "jsonl", "translog", "tprdb", "text", "tmx")
_OTHER_NAMES = {"txt": "text", "translogii": "translog", "excel": "xlsx"}
_NEEDS = {
    "translog": "keystrokes",
    "tprdb": "keystrokes",
    "text": "final texts",
    "tmx": "final texts",
}


@dataclass(frozen=True)
class Export:
    files: list[Path]
    """The first is the record of the version, the settings and the other files."""
    notes: list[str]


def export(
    *paths: str | Path,
    to: str,
    out: str | Path,
    settings: Settings | None = None,
    emulate: bool = True,
    statistics: bool = True,
    engine: str | None = None,
    progress: Progress = silent,
) -> Export:
    """Write one of `FORMATS` to a folder, in place of an earlier export of that format.

    `statistics` is for the tables of measures, and `emulate` for those and the raw events. `engine`
    aligns the words of TPR-DB tables where the log does not.
    """
    name = to.lower().replace("-", "").lstrip(".")
    name, out = _OTHER_NAMES.get(name, name), Path(out).expanduser()
    if name not in FORMATS:
        raise InputError(f'"{to}" is not a format. Choose from: {", ".join(FORMATS)}.')
    if engine and name != "tprdb":
        raise InputError("An engine is only for aligning the words of the format tprdb.")
    settings = settings or Settings()
    if name in TABLE_FORMATS:
        results = load(*paths, settings=settings, emulate=emulate, progress=progress)
        return Export(_write_tables(results, name, out, statistics, progress), results.notes)

    stores, notes = choose_stores(*paths)
    found: list[str] = []
    logs = read_logs(*paths, settings=settings, progress=progress, notes=found)
    with replacing(out, f"settings-{name}.json") as folder:
        match name:
            case "jsonl":
                # Whoever is given the events may not have the engine.
                for store in (each for each in stores.values() if emulate and each.is_database):
                    found += keep_emulated(store, progress)
                _write_lines(stores, folder, settings, progress, found)
            case "translog":
                write_translog(logs, folder, settings)
            case "tprdb":
                write_tprdb(logs, folder, Aligner(engine, progress) if engine else None)
            case "text":
                write_texts(logs, folder)
            case _:
                write_tmx(logs, folder)
        if len(folder.files) == 1:
            raise InputError(
                f"There are no {_NEEDS[name]} in {', '.join(map(str, paths))}, so there is "
                f"nothing to export as {name}."
            )
        notes = list(dict.fromkeys([*notes, *found]))
        folder.record = {
            "simulated": any(each.simulated for each in stores.values()),
            "notes": notes,
        }
    return Export(folder.files, notes)


def _write_lines(
    stores: Mapping[str, Store],
    folder: Folder,
    settings: Settings,
    progress: Progress,
    notes: list[str],
) -> None:
    for study, store in stores.items():
        path = folder.file(f"{folder.stem(study)}.jsonl")
        if store.imported:
            logs = read_logs(store, settings=settings, progress=progress, notes=notes)
            write_sessions(logs, study, store.simulated, path)
        else:
            ids = settings.recruitment_ids
            write_events(store.path, study, path, recruitment_ids=ids, progress=progress)


def _write_tables(
    results: Results, name: str, out: Path, statistics: bool, progress: Progress
) -> list[Path]:
    if name == "csv":
        return results.write(out, statistics=statistics)
    tables = results.tables(statistics=statistics, empty=False)
    with replacing(out, f"settings-{name}.json") as folder:
        folder.record = results.record(statistics=statistics)
        if name == "xlsx":
            write_workbook(tables, folder.file("results.xlsx"), progress)
        else:
            for stem, table in tables.items():
                table.to_parquet(folder.file(f"{stem}.parquet"), index=False)
    return folder.files
