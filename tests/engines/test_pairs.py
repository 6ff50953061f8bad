from tprlab.engines.pairs import read_pairs, read_parallel_pairs


def test_a_corpus_passes_over_segments_that_lack_a_side(tmp_path):
    (tmp_path / "a.csv").write_text("source,target\nYes,Oui\n,Non\nSo,\n")
    (tmp_path / "a.en").write_text("\nSo\nYes\n")
    (tmp_path / "a.fr").write_text("Non\n\nOui\n")
    assert read_pairs(tmp_path / "a.csv", "en", "fr") == [("Yes", "Oui")]
    assert read_parallel_pairs(tmp_path / "a.en", tmp_path / "a.fr") == [("Yes", "Oui")]
