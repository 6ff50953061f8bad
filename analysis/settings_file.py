"""Settings as a file that the analyst writes, or saves from the dashboard."""

import json
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BeforeValidator, Field, ValidationError, create_model

from ..study.protocol.analysis import Analysis
from ..study.protocol.messages import explain
from ..study.protocol.settings import Settings as Section
from ..study.protocol.yaml_file import Written
from ..texts.errors import InputError, located
from ..texts.files import MEGABYTE, read_text
from .rules import Rule
from .settings import Settings

USUAL_NAME = "analysis.yaml"

_Rules = Annotated[
    list[Rule], BeforeValidator(lambda given: [given] if isinstance(given, dict) else given)
]
_THRESHOLDS: dict[str, Any] = {
    name: (float, Field(default, gt=0)) for name, default in Settings().thresholds.items()
}
_File = create_model(
    "_File",
    __base__=Section,
    recruitment_ids=(bool, False),
    exclude=(_Rules, ()),
    analysis=(Analysis, Field(default_factory=Analysis)),
    **_THRESHOLDS,
)


def read_settings(path: str | Path) -> Settings:
    """From a YAML file, or from the settings.json that stands beside earlier results."""
    path, written = Path(path).expanduser(), Written()
    if path.suffix.lower() == ".json":
        given, written.lines[()] = _recorded(path), (path, 0)
    else:
        given = written.read(path)
    if not isinstance(given, dict):
        raise located(path, None, 'write each setting on a line of its own, as "pause_ms: 300".')
    try:
        values = dict(_File.model_validate(given))
    except ValidationError as error:
        raise explain(error, written) from None
    for survey in values["analysis"].surveys:
        survey.file = str((path.parent / Path(survey.file).expanduser()).resolve())
    try:
        return Settings(**values)
    except InputError as error:
        raise located(path, None, str(error)) from None


def settings_text(settings: Settings) -> str:
    """The content of a file from which `read_settings` gives these settings."""
    values = {
        name: int(value) if isinstance(value, float) and value.is_integer() else value
        for name, value in settings.as_written().items()
    }
    return yaml.safe_dump(values, allow_unicode=True, sort_keys=False)


def _recorded(path: Path) -> Any:
    try:
        record = json.loads(read_text(path, limit=MEGABYTE))
    except (ValueError, RecursionError) as error:
        raise located(path, None, f"this cannot be read as JSON ({error}).") from None
    return record.get("settings", record) if isinstance(record, dict) else record
