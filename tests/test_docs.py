import re
from pathlib import Path

import pytest

from tests.studies import CATS, RAIN, write_study
from tprlab.cli.main import app
from tprlab.study.protocol import conditions, forms, model, steps
from tprlab.study.protocol.reading import read_protocol

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text(PAGES[0])] == []


def test_every_command_is_documented():
    manual = " ".join(map(text, PAGES))
    names = [command.callback.__name__ for command in app.registered_commands]
    assert [name for name in names if f"tprlab {name}" not in manual] == []


def test_every_setting_of_a_protocol_is_documented():
    parts = [model.Protocol, model.DocumentFiles, conditions.Condition, forms.Item, steps.Rotation]
    words = set(re.findall(r"\w+", text(ROOT / "docs" / "protocol.md")))
    assert {name for part in parts for name in part.model_fields} - words == set()


def test_the_first_example_of_a_protocol_is_whole(tmp_path):
    example = re.search(r"```yaml\n(.*?)```", text(ROOT / "docs" / "protocol.md"), re.DOTALL)[1]
    write_study(tmp_path / "texts", {"library": CATS, "ferry": RAIN})
    (tmp_path / "protocol.yaml").write_text(example.replace(".xlsx", ".csv"))
    assert list(read_protocol(tmp_path).protocol.conditions) == ["PE", "ITP"]
