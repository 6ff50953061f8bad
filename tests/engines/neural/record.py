"""Records what transformers and torch make of the tiny models, so that the tests need neither.

With the `bench` extra: python -m tests.engines.neural.record
"""

import json
import tempfile
from pathlib import Path

import torch
import transformers

from tests.engines.neural import tiny_models
from tests.engines.neural.tiny_models import NLLB_TAGS, SOURCE, TARGET

RECORDED = Path(__file__).parent / "recorded"


def tokenize(name, folder):
    if name.startswith("t5"):
        tokenizer = transformers.T5Tokenizer.from_pretrained(folder)
        return tokenizer("translate it " + SOURCE, text_target=TARGET)
    if name.startswith("marian"):
        tag = ">>fra<< " if name == "marian" else ""
        return transformers.MarianTokenizer.from_pretrained(folder)(
            tag + SOURCE, text_target=TARGET
        )
    if name == "nllb":
        tokenizer = transformers.NllbTokenizer.from_pretrained(
            folder, src_lang="eng_Latn", tgt_lang="fra_Latn", extra_special_tokens=NLLB_TAGS
        )
    else:
        tokenizer = transformers.M2M100Tokenizer.from_pretrained(
            folder, src_lang="en", tgt_lang="fr"
        )
    return tokenizer(SOURCE, text_target=TARGET)


@torch.inference_mode()
def record_model(name, folder):
    model, report = transformers.AutoModelForSeq2SeqLM.from_pretrained(
        folder, output_loading_info=True
    )
    assert not report["missing_keys"], report
    assert not report["unexpected_keys"], report
    tokens = tokenize(name, folder)
    target = [model.config.decoder_start_token_id, *tokens["labels"][:-1]]
    logits = model.eval()(
        input_ids=torch.tensor([tokens["input_ids"]]), decoder_input_ids=torch.tensor([target])
    ).logits[0]
    best = logits.log_softmax(dim=1).topk(4)
    return {
        "source": tokens["input_ids"],
        "target": target,
        "likeliest": best.indices.tolist(),
        "scores": best.values.double().round(decimals=3).tolist(),
    }


def record_checkpoints():
    table = torch.arange(12.0).reshape(3, 4)
    tensors = {
        "model.table": table,
        "tied": table,
        "view": table.T[1:],
        "half": table.half() / 4,
        "brain": table.bfloat16() / 2,
        "parameter": torch.nn.Parameter(table + 1),
    }
    torch.save(tensors, RECORDED / "zipped.bin")
    torch.save(tensors, RECORDED / "legacy.bin", _use_new_zipfile_serialization=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as root:
        for name in tiny_models.NAMES:
            recorded = record_model(name, tiny_models.build(name, Path(root) / name))
            (RECORDED / f"{name}.json").write_text(json.dumps(recorded) + "\n")
    record_checkpoints()
