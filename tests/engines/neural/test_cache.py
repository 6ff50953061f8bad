import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import huggingface_hub
import pytest

from tests.engines.neural import tiny_models
from tprlab import engines
from tprlab.engines import EngineError

pytestmark = pytest.mark.usefixtures("empty_cache")


@pytest.fixture
def model(tmp_path):
    return tiny_models.build("marian", tmp_path / "modèle à moi")


def load(name, source="en", target="fr", **options):
    return engines.load(f"neural:{name}", source=source, target=target, **options)


def unreachable(*arguments, **options):
    raise ConnectionError("no network")


def test_a_relative_folder_is_found_in_the_study(model):
    assert load(model.name, folder=model.parent).identity == load(model).identity


def test_identity_follows_the_weights_and_the_pair_but_not_the_place(model, tmp_path):
    identity = load(model).identity
    assert load(shutil.copytree(model, tmp_path / "moved" / model.name)).identity == identity
    assert load(model, target="es").identity != identity
    weights = model / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + b"1111")
    assert load(model).identity != identity


def test_a_model_is_fetched_once_with_progress(model, monkeypatch):
    def download(repository, name, revision, tqdm_class):
        assert (repository, revision) == ("lab/model", "abc")
        with tqdm_class(total=10, initial=0, desc=name) as bar:
            bar.update(4)
            bar.update(6)
        return str(model / name)

    names = [file.name for file in model.iterdir()] + ["pytorch_model.bin", "tf_model.h5"]
    info = SimpleNamespace(sha="abc", siblings=[SimpleNamespace(rfilename=name) for name in names])
    monkeypatch.setattr(huggingface_hub, "model_info", lambda *arguments, **options: info)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    reports = []
    first = load("lab/model", progress=lambda *report: reports.append(report))
    assert ("Downloading lab/model: model.safetensors", 4, 10) in reports
    assert not [task for task, _, _ in reports if task.endswith((".bin", ".h5"))]

    shutil.rmtree(model)
    monkeypatch.setattr(huggingface_hub, "model_info", unreachable)
    assert load("lab/model").identity == first.identity


def test_a_failed_download_tells_how_to_use_a_folder(monkeypatch):
    monkeypatch.setattr(huggingface_hub, "model_info", unreachable)
    with pytest.raises(EngineError, match=r"could not be downloaded.*no network.*neural:\./FOLDER"):
        load("lab/model")


def test_two_processes_convert_at_once(model, empty_cache):
    program = (
        "import sys; from tprlab import engines;"
        "print(ascii(engines.load(sys.argv[1], source='en', target='fr').translate('The cat')))"
    )
    command = [sys.executable, "-c", program, f"neural:{model}"]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    outputs = [process.communicate()[0].strip() for process in processes]
    assert outputs == [ascii(load(model).translate("The cat"))] * 2
    assert len([entry for entry in (empty_cache / "models").iterdir() if entry.is_dir()]) == 1


def pointer_only(name):
    def damage(folder):
        (folder / "model.safetensors").unlink()
        (folder / name).write_text("version 1\noid sha256:00\nsize 298928661\n")

    return damage


def reconfigured(**changes):
    def damage(folder):
        config = json.loads((folder / "config.json").read_text())
        (folder / "config.json").write_text(json.dumps(config | changes))

    return damage


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "model.safetensors").unlink(), "neither model.safetensors"),
        (lambda folder: os.truncate(folder / "model.safetensors", 20_000), "damaged"),
        (pointer_only("model.safetensors"), "git-lfs"),
        (pointer_only("pytorch_model.bin"), "git-lfs"),
        (lambda folder: (folder / "config.json").write_text("{"), "damaged"),
        (lambda folder: (folder / "vocab.json").write_text("{"), "vocab.json is damaged"),
        (lambda folder: (folder / "target.spm").unlink(), "lacks the file target.spm"),
        (lambda folder: (folder / "source.spm").write_text("?"), "source.spm is damaged"),
        (reconfigured(model_type="bert"), 'of type "bert"'),
        (reconfigured(decoder_layers=3), "weights lack"),
    ],
)
def test_a_faulty_folder_is_explained(model, damage, message):
    damage(model)
    with pytest.raises(EngineError, match=message):
        load(model)


def test_m2m_without_its_vocabulary_is_not_taken_for_nllb(tmp_path):
    folder = tiny_models.build("m2m-100", tmp_path / "m2m")
    (folder / "vocab.json").unlink()
    with pytest.raises(EngineError, match=r"lacks the file vocab\.json"):
        load(folder)


@pytest.mark.parametrize(
    ("name", "source", "target", "message"),
    [
        ("marian", "en", "de", ">>fra<< >>spa<<, and not to de"),
        ("marian", "fr", "es", 'source language is "en"'),
        ("t5", "en", "de", "translation_en_to_de"),
        ("nllb", "en", "ja", 'does not know the language "ja"'),
    ],
)
def test_a_pair_that_the_model_lacks_is_refused(tiny, name, source, target, message):
    with pytest.raises(EngineError, match=message):
        tiny(name, source, target)
