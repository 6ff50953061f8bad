from functools import cache

import pytest

from tests.engines.neural import tiny_models
from tprlab import engines


@pytest.fixture(scope="session")
def t5():
    return engines.load("neural:google-t5/t5-small", source="en", target="fr")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TPRLAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """Loads a tiny model by name, leaving the user's cache alone."""
    root = tmp_path_factory.mktemp("tiny")
    built = cache(lambda name: tiny_models.build(name, root / name))

    def load(name, source="en", target="fr"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TPRLAB_CACHE", str(root / "cache"))
            spec = f"neural:{built(name)}"
            return engines.load(spec, source=source, target=target)

    return load
