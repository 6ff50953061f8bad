"""Each page's commands and Python run in order, among the files that the manual speaks of."""

import ast
import re
import shlex
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from tests.engines.phrases import toy
from tests.studies import T5
from tprlab.cli import analysing, running
from tprlab.cli.main import app
from tprlab.study.copying import copy_protocol, copy_sample_logs

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[1]
BRIEFLY = {
    "rehearse": "--participants 1",
    "serve": "--host 127.0.0.1 --port 0",
    "power": "--runs 10",
    "replicate": "--limit 10",
    "rank": "--limit 3",
    "emulate": "--limit 2",
    "allow": "--yes",
}
DEFAULT_MODEL = re.compile(r"\bneural(?![:\w])")
"""The default is not the one that the tests download."""


def examples(page):
    """Each block that can be tried, after the file that it is to be saved as, if any."""
    name = None
    for token in MarkdownIt().parse(page.read_text()):
        if token.type == "inline":
            name = re.search(r"\bas\s+`([^`]+)`:$", token.content)
        elif token.type == "fence" and (name or token.info in ("", "sh", "python")):
            text = token.content.replace("--engine neural:./mine", "")
            yield name and name[1], token.info, DEFAULT_MODEL.sub(T5, text)


def commands(block):
    lines = block.replace("\\\n", "").splitlines()
    split = (shlex.split(line, comments=True) for line in lines if line.startswith("tprlab "))
    return [words[1:] for words in split if "PATH..." not in words]


PAGES = [
    page
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    if any(kind == "python" or commands(block) for _, kind, block in examples(page))
    and page.name != "notebook.md"  # It needs the public data, and has a test of its own.
]


def write_store(folder):
    """The sample's simulated participants stand in for a finished study's."""
    copy_sample_logs("demo", folder)
    with closing(
        sqlite3.connect((folder / "rehearsal.sqlite").rename(folder / "study.sqlite"))
    ) as db:
        db.executescript("UPDATE study SET simulated = 0")


def write_files(has_study):
    if has_study:
        copy_protocol("demo", Path("my-study"))
        write_store(Path("my-study"))
    for name in ("my-logs", "old-logs", "first-study", "sample_logs/demo"):
        write_store(Path(name))
    news = pd.read_table(ROOT / "protocols/demo/texts/ferry.tsv")
    news.to_csv("news.tsv", sep="\t", index=False)
    news.to_excel("manual.xlsx", index=False)
    for language, column in (("en", "source"), ("fr", "reference")):
        Path(f"news.{language}").write_text("\n".join(news[column]))
    unit = '<tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="fr"><seg>{}</seg></tuv>'
    units = "".join(f"<tu>{unit.format(*row)}</tu>" for row in news.to_numpy())
    Path("memory.tmx").write_text(f'<tmx version="1.4"><body>{units}</body></tmx>')
    for seed, name in enumerate(("corpus.tsv", "train.tsv", "dev.tsv")):
        toy.write_corpus(Path(name), [*news.to_numpy(), *toy.pairs(30, seed)])
    news.assign(mt=news["reference"]).to_csv("new.csv", index=False)
    Path("cats.jsonl").write_text('{"format": 1}\n{"kind": "load"}\n')
    Path("analysis.yaml").write_text("pause_ms: 300\n")
    Path("exit-survey.csv").write_text("Your code,Ease\nP01,2\nP02,4\n")


def run_command(words):
    words, _, redirected = shlex.join(words).partition(" '>' ")
    brief = BRIEFLY.get(words.split()[0], "")
    result = CliRunner().invoke(app, f"{words} {brief}", catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert result.output
    if redirected:
        Path(redirected).write_text(result.stdout)


def run_python(block, names):
    """An expression must equal its comment, where that begins with a value."""
    for statement in ast.parse(block).body:
        code, stated = ast.unparse(statement), []
        comment = block.splitlines()[statement.end_lineno - 1].partition("  # ")[2]
        with suppress(SyntaxError, ValueError):
            stated = [ast.literal_eval(re.sub(r'(?<="): .*', "", comment))]
        if isinstance(statement, ast.Expr) and stated and "..." not in comment:
            assert eval(code, names) == stated[0]
        else:
            exec(code, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for module in (analysing, running):
        monkeypatch.setattr(module, "wait_for_interrupt", lambda: None)
    monkeypatch.setattr(analysing, "give_way", lambda: None)
    write_files(has_study="```sh\ntprlab new my-study" not in page.read_text())
    names = {}
    for file, kind, block in examples(page):
        if file:
            Path("my-study", file).write_text(block)
        elif kind == "python":
            run_python(block, names)
        else:
            for words in commands(block):
                run_command(words)
