import os
import pickle
import zipfile
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file

from tprlab.engines import EngineError
from tprlab.engines.neural.checkpoint import Checkpoint

TABLE = np.arange(12.0).reshape(3, 4)


@pytest.mark.parametrize("file", ["zipped.bin", "legacy.bin"])
def test_reads_what_torch_saved(file):
    weights = Checkpoint([Path(__file__).parent / "recorded" / file])
    expected = {
        "table": TABLE,
        "tied": TABLE,
        "view": TABLE.T[1:],
        "half": TABLE / 4,
        "brain": TABLE / 2,
        "parameter": TABLE + 1,
    }
    for name, values in expected.items():
        assert np.array_equal(weights.read(name), values), name


def test_reads_shards_in_half_precision(tmp_path):
    files = [tmp_path / "model-1.safetensors", tmp_path / "model-2.safetensors"]
    save_file({"first": TABLE.astype(ml_dtypes.bfloat16)}, files[0])
    save_file({"second": TABLE.astype(np.float16)}, files[1])
    weights = Checkpoint(files)
    assert np.array_equal(weights.read("first"), TABLE)
    assert np.array_equal(weights.read("absent", "second"), TABLE)


@pytest.mark.parametrize("zipped", [False, True])
def test_pickled_code_is_not_run(tmp_path, zipped):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    file = tmp_path / "pytorch_model.bin"
    if zipped:
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("archive/data.pkl", pickle.dumps(MakesFolder()))
    else:
        file.write_bytes(pickle.dumps(MakesFolder()))
    with pytest.raises(EngineError, match="holds code"):
        Checkpoint([file])
    assert not (tmp_path / "made").exists()
