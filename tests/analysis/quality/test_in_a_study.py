"""The quality measures as they reach the files that `analyze` writes."""

import pandas as pd
import pytest
from sacrebleu.metrics import BLEU, CHRF, TER

from tests.analysis.quality.test_scripts import CASES
from tests.analysis.stores import Page, Study, task
from tprlab import analysis
from tprlab.texts.segments import Segment


def written(folder, target, rows):
    """One participant post-edits rows of an MT, a final text and references."""
    segments = [Segment(f"Source {n}", tuple(row[2:])) for n, row in enumerate(rows)]
    mt = {segment.source: row[0] for segment, row in zip(segments, rows, strict=True)}
    page = Page()
    for number, (start, final, *_) in enumerate(rows, 1):
        page.open(number, start).edit("delete", at=0, remove=len(start)).type(final).confirm()
    study = Study(folder / "study", target=target, segments=segments, mt=mt)
    study.add("P01", [task("pe", 1, len(rows))], page)
    files = analysis.load(study.folder).write(folder / "out")
    return {file.stem: pd.read_csv(file) for file in files if file.suffix == ".csv"}


def test_segments_and_summaries_have_every_measure_and_its_signature(tmp_path):
    finals = ["Hoy el gato negro duerme", "El perro ladra mucho en la calle", "Nada"]
    streams = [["El gato duerme hoy", "Un can aúlla"], [None, "El perro ladró en la calle ."]]
    rows = [
        ("Hoy el gato", finals[0], streams[0][0]),
        (finals[1], finals[1], streams[0][1], streams[1][1]),
        ("Algo", finals[2]),
    ]
    tables = written(tmp_path, "es", rows)
    segments = tables["segments"]
    kinds = ["insertions", "deletions", "substitutions", "shifts"]
    assert segments.loc[0, [f"ter_{kind}" for kind in kinds]].tolist() == [0, 1, 0, 1]
    assert segments.loc[0, [f"hter_{kind}" for kind in kinds]].tolist() == [2, 0, 0, 0]
    assert segments.loc[1, "reference"] == streams[1][1]
    assert segments.loc[1, ["wer_edits", "wer_length", "cer_edits"]].tolist() == [3, 5, 9]
    assert segments.loc[2, ["ter", "wer", "cer", "bleu", "chrf"]].isna().all()

    pooled = tables["by_condition"].set_index("measure")["pooled"]
    signatures = tables["signatures"].set_index("measure")["signature"]
    assert set(signatures.index) == {"ter", "hter", "wer", "cer", "bleu", "chrf"}
    for name, scorer, scale in (("bleu", BLEU(), 1), ("chrf", CHRF(), 1), ("ter", TER(), 100)):
        expected = scorer.corpus_score(finals[:2], streams).score / scale
        assert [pooled[name], tables["sessions"][name].item()] == pytest.approx([expected] * 2)
        assert signatures[name] == str(scorer.get_signature())


@pytest.mark.parametrize("language", ["zh", "ja", "th", "ar"])
def test_one_change_is_one_edit_in_any_script(tmp_path, language):
    final, reference, length = CASES[language]
    row = written(tmp_path, language, [(final, final, reference)])["segments"].iloc[0]
    assert (row.ter_edits, row.ter_length, row.wer_edits, row.hter) == (1, length, 1, 0)
    assert 20 < row.bleu < 100
    assert 20 < row.chrf < 100
