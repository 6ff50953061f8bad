import pytest

from tprlab.texts.errors import InputError
from tprlab.texts.terms.glossary import Term, read_glossary

SADDLE = Term("saddle", ("selle", "siège de vélo"), ("siège",), "What the rider sits on.")

MARTIF = """<martif type="TBX" xml:lang="en"><text><body><termEntry>
<descrip type="definition">What the rider sits on.</descrip>
<langSet xml:lang="en-GB"><tig><term>saddle</term></tig></langSet>
<langSet xml:lang="FR">
<tig><term>siège</term>
<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
<ntig><termGrp><term>siège de
  vélo</term><termNote type="normativeAuthorization">admittedTerm</termNote></termGrp></ntig>
<tig><term><hi>selle</hi></term></tig></langSet></termEntry>
<termEntry><langSet xml:lang="en-GB"><tig><term>untranslated</term></tig></langSet></termEntry>
</body></text></martif>"""
VERSION_3 = """<tbx style="dct" xmlns="urn:iso:std:iso:30042:ed-2"
xmlns:m="urn:min" xmlns:b="urn:b">
<text><body><conceptEntry id="c1">
<langSec xml:lang="de"><b:definition>Ein Sitz.</b:definition></langSec>
<langSec xml:lang="en"><b:definition>What the rider sits on.</b:definition>
<termSec><term>saddle</term></termSec></langSec>
<langSec xml:lang="fr">
<termSec><term>siège de vélo</term></termSec>
<termSec><term>siège</term><m:usageStatus>deprecated</m:usageStatus></termSec>
<termSec><term>selle</term><m:administrativeStatus>preferredTerm-admn-sts</m:administrativeStatus>
</termSec></langSec></conceptEntry></body></text></tbx>"""


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_glossary(tmp_path / name, source="en", target="fr")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("2008.tbx", MARTIF),
        ("2019.xml", VERSION_3),
        (
            "rows.csv",
            "source,target,status,note\nsaddle,siège,Not recommended,\n"
            "Saddle,siège de vélo,admitted,What the rider sits on.\nsaddle,selle,,\nrim,,,\n",
        ),
        (
            "cells.tsv",
            "My terms\n\nEN\tFR\tForbidden\tDefinition\n"
            "saddle\tselle; siège de vélo\tsiège\tWhat the rider sits on.\n",
        ),
    ],
)
def test_every_form_gives_the_same_term(tmp_path, name, text):
    assert read(tmp_path, name, text) == [SADDLE]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "source,target,status\nsaddle,selle,maybe\n", 'line 2: "maybe" is no status'),
        ("a.csv", "source,target\nsaddle,\n", 'has a translation into "fr"'),
        ("a.csv", "source,target\n,selle\n", 'line 2: there is no source term for "selle"'),
        ("a.csv", "source,target\nsaddle,–-\nrim,-\n", "line 3: .* cannot be a term"),
        ("a.tbx", "<tmx/>", "it is not TBX"),
        ("a.tbx", MARTIF.replace('"FR"', '"es"'), 'no target text in "fr".*"en-gb", "es"'),
    ],
)
def test_a_mistake_is_named(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, text)


@pytest.mark.parametrize(
    ("name", "target", "count", "source", "approved"),
    [
        ("ibm_tbx", "fr", 6, "navigation trail", ("historique de navigation",)),
        ("maryland", "it", 2, "scribe", ("scriba", "amanuense", "copista", "trascrittore")),
        ("test01", "hu", 1, "alpha smoothing factor", ("Alfa simítási tényező",)),
        ("test02_win1254", "tr", 1, "term with: éá and İı", ("tr term with: éá and İı",)),
    ],
)
def test_real_termbases(shared_data, name, target, count, source, approved):
    path = shared_data / "exchange-formats" / f"{name}.tbx"
    terms = read_glossary(path, source="en", target=target)
    assert (len(terms), terms[0].source, terms[0].approved) == (count, source, approved)
