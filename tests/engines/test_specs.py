import subprocess
import sys

import pytest

from tprlab import engines


@pytest.mark.parametrize(
    ("source", "target", "name", "licence"),
    [
        ("en", "fr", "Helsinki-NLP/opus-mt-en-fr", "CC BY 4.0"),
        ("zh-CN", "EN", "Helsinki-NLP/opus-mt-zh-en", "CC BY 4.0"),
        ("de", "nb", "Helsinki-NLP/opus-mt-de-no", "CC BY 4.0"),
        ("en", "pt-BR", "Helsinki-NLP/opus-mt-tc-big-en-pt", "CC BY 4.0"),
        ("ko", "th", "facebook/m2m100_418M", "MIT"),
        ("en", "te", "facebook/nllb-200-distilled-600M", "no commercial use"),
    ],
)
def test_the_default_model_of_a_pair(source, target, name, licence):
    description = engines.describe("neural", source=source, target=target)
    assert description.name == name
    assert licence in description.licence


@pytest.mark.parametrize("call", [engines.describe, engines.load])
@pytest.mark.parametrize(
    ("spec", "target", "message"),
    [
        ("", "fr", "not a kind of engine"),
        ("google-t5/t5-small", "fr", "neural:OWNER/MODEL"),
        ("neural", "French", "not a language code"),
        ("neural", "qq", "No default model"),
        ("neural:google-t5/t5-small", "es", "en to de, fr, ro, not en to es"),
        ("neural:Helsinki-NLP/opus-mt-fr-en", "fr", "fr to en, not en to fr"),
        ("neural:./absent", "fr", "not a model's folder"),
        ("llm", "fr", "llm:http://localhost:8080/v1"),
        ("llm:localhost:8080", "fr", "llm:http://localhost:8080/v1"),
        ("llm:http://localhost:port", "fr", "llm:http://localhost:8080/v1"),
    ],
)
def test_a_bad_spec_is_refused_with_a_remedy(call, spec, target, message, tmp_path):
    with pytest.raises(engines.EngineError, match=message):
        call(spec, source="en", target=target, folder=tmp_path)


def test_describing_imports_nothing_heavy():
    program = """
import sys
from tprlab import engines
for spec in ("neural", "llm:http://localhost:8080"):
    engines.describe(spec, source="en", target="fr")
print({"numpy", "numba", "huggingface_hub", "httpx"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
