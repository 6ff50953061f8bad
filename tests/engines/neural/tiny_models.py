"""Small models of each family with seeded random weights, laid out as their makers do."""

import io
import json
from functools import cache

import numpy as np
import sentencepiece
from safetensors.numpy import save_file
from sentencepiece import sentencepiece_model_pb2

NAMES = ["t5", "t5-gated", "marian", "marian-separate", "m2m-100", "nllb"]
SOURCE = "The old cat, which is sick, sleeps in the garden of the house all day long"
TARGET = "Le vieux chat, qui est malade, dort toute la journée dans le jardin de la maison déserte"
NLLB_TAGS = ["deu_Latn", "eng_Latn", "fra_Latn", "zho_Hans"]
WIDTH, INNER, HEADS, LAYERS = 64, 96, 4, 2
LETTERS = "▁abcdefghijklmnopqrstuvwxyzéèTLM.,'!?猫病了很好。"
ENGLISH = "▁t he ▁the ▁c at ▁cat ▁s ▁i ▁is in ▁in ▁o ld ▁old ▁d ay ▁day"
FRENCH = "▁l ▁le ▁la ▁d ▁de ▁c ha ▁cha ▁chat ▁m ▁ma al ad es ▁e ▁est on in 病了 很好"


def build(name, folder):
    folder.mkdir(parents=True)
    random = np.random.default_rng(NAMES.index(name))
    family = _t5 if name.startswith("t5") else _marian if name.startswith("marian") else _m2m
    config, shapes = family(name, folder)
    weights = {key: _values(key, shape, random) for key, shape in shapes.items()}
    if name == "marian":
        weights["model.shared.weight"][config["pad_token_id"]] = 0
    save_file(weights, folder / "model.safetensors", metadata={"format": "pt"})
    _write(folder / "config.json", config)
    return folder


def _values(key, shape, random):
    values = random.standard_normal(shape).astype(np.float32)
    if key.endswith("bias"):
        return 0.2 * values
    if "norm" in key:
        return 1 + 0.2 * values
    if "relative" in key:
        return values
    # T5 does not scale its attention scores, so its queries are small.
    return values * (0.25 if key.endswith(".q.weight") else 1) / np.float32(np.sqrt(shape[1]))


def _write(file, content):
    file.write_text(json.dumps(content), encoding="utf-8")


@cache
def _trained():
    """Training is the only way to get the usual normaliser. The pieces are replaced."""
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["a b"]), model_writer=model, model_type="char", minloglevel=2
    )
    return model.getvalue()


def _splitter(file, specials, merges, kind):
    model = sentencepiece_model_pb2.ModelProto.FromString(_trained())
    model.trainer_spec.model_type = model.trainer_spec.ModelType.Value(kind)
    model.trainer_spec.unk_id = specials.index("<unk>")
    del model.pieces[:]
    for piece in specials:
        model.pieces.add(piece=piece, type="UNKNOWN" if piece == "<unk>" else "CONTROL")
    pieces = list(dict.fromkeys([*merges.split(), *LETTERS]))
    for rank, piece in enumerate(pieces):
        model.pieces.add(piece=piece, score=-3 - rank / 37)
    file.write_bytes(model.SerializeToString())
    return pieces


def _numbered(pieces):
    return {piece: token for token, piece in enumerate(dict.fromkeys(pieces))}


def _t5(name, folder):
    gated = name == "t5-gated"
    specials = ["<pad>", "</s>", "<unk>"]
    size = 8 + len(_splitter(folder / "spiece.model", specials, f"{ENGLISH} {FRENCH}", "UNIGRAM"))
    _write(folder / "tokenizer_config.json", {"extra_ids": 2})
    config = {
        "model_type": "t5",
        "vocab_size": size,
        "d_model": WIDTH,
        "d_ff": INNER,
        "d_kv": 8,
        "num_heads": HEADS,
        "num_layers": LAYERS,
        "decoder_start_token_id": 0,
        "feed_forward_proj": "gated-gelu" if gated else "relu",
        "tie_word_embeddings": not gated,
        "task_specific_params": {"translation_en_to_fr": {"prefix": "translate it "}},
    }
    shapes = {"shared.weight": (size, WIDTH)} | ({"lm_head.weight": (size, WIDTH)} if gated else {})
    blocks = {"encoder": ["SelfAttention"], "decoder": ["SelfAttention", "EncDecAttention"]}
    for side, attentions in blocks.items():
        shapes[f"{side}.final_layer_norm.weight"] = (WIDTH,)
        shapes[f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"] = (32, HEADS)
        for layer in range(LAYERS):
            for index, block in enumerate([*attentions, "DenseReluDense"]):
                stem = f"{side}.block.{layer}.layer.{index}"
                shapes[f"{stem}.layer_norm.weight"] = (WIDTH,)
                if block in attentions:
                    inner, inward, outward = 8 * HEADS, "qkv", "o"
                else:
                    inner, inward, outward = INNER, ["wi_0", "wi_1"] if gated else ["wi"], "wo"
                shapes |= {f"{stem}.{block}.{part}.weight": (inner, WIDTH) for part in inward}
                shapes[f"{stem}.{block}.{outward}.weight"] = (WIDTH, inner)
    return config, shapes


def _marian(name, folder):
    separate = name == "marian-separate"
    specials = ["<unk>", "<s>", "</s>"]
    english = _splitter(folder / "source.spm", specials, ENGLISH, "UNIGRAM")
    french = _splitter(folder / "target.spm", specials, FRENCH, "UNIGRAM")
    others = [] if separate else [">>spa<<", ">>fra<<", *french]
    source = _numbered(["</s>", "<unk>", *others, *english, "<pad>"])
    target = _numbered(["</s>", "<unk>", *french, "<pad>"]) if separate else source
    _write(folder / "vocab.json", source)
    _write(folder / "tokenizer_config.json", {"separate_vocabs": separate, "source_lang": "en"})
    config, shapes = _bart()
    config |= {
        "model_type": "marian",
        "activation_function": "gelu" if separate else "swish",
        "vocab_size": len(source),
        "decoder_vocab_size": len(target),
        "share_encoder_decoder_embeddings": not separate,
        "pad_token_id": min(source["<pad>"], target["<pad>"]),
        "decoder_start_token_id": target["<pad>"],
    }
    shapes["final_logits_bias"] = (1, len(target))
    if separate:
        _write(folder / "target_vocab.json", target)
        shapes["model.encoder.embed_tokens.weight"] = (len(source), WIDTH)
        shapes["model.decoder.embed_tokens.weight"] = (len(target), WIDTH)
    else:
        shapes["model.shared.weight"] = (len(source), WIDTH)
    return config, shapes


def _m2m(name, folder):
    file, specials = folder / "sentencepiece.bpe.model", ["<unk>", "<s>", "</s>"]
    pieces = _splitter(file, specials, f"{ENGLISH} {FRENCH}", "BPE")
    if name == "nllb":
        tags = NLLB_TAGS
        added = [*tags, "<mask>"]
        numbered = {4 + len(pieces) + index: {"content": tag} for index, tag in enumerate(added)}
        _write(folder / "tokenizer_config.json", {"added_tokens_decoder": numbered})
    else:
        codes = "af am ar ast az ba be bg bn br bs ca ceb cs cy da de el en es et fa ff fi fr"
        tags = [f"__{code}__" for code in codes.split()]
        _write(folder / "vocab.json", _numbered(["<s>", "<pad>", "</s>", "<unk>", *pieces[::-1]]))
    _write(folder / "special_tokens_map.json", {"additional_special_tokens": tags})
    size = 4 + len(pieces) + len(tags) + 3
    config, shapes = _bart()
    config |= {"model_type": "m2m_100", "activation_function": "relu", "vocab_size": size}
    shapes["model.shared.weight"] = (size, WIDTH)
    for side in ("encoder", "decoder"):
        shapes |= {f"model.{side}.layer_norm.{kind}": (WIDTH,) for kind in ("weight", "bias")}
    return config, shapes


def _bart():
    config = {"d_model": WIDTH, "scale_embedding": True}
    modules = {}
    blocks = {"encoder": ["self_attn"], "decoder": ["self_attn", "encoder_attn"]}
    for side, attentions in blocks.items():
        config |= {
            f"{side}_layers": LAYERS,
            f"{side}_attention_heads": HEADS,
            f"{side}_ffn_dim": INNER,
        }
        for layer in range(LAYERS):
            stem = f"model.{side}.layers.{layer}"
            modules[f"{stem}.fc1"] = (INNER, WIDTH)
            modules[f"{stem}.fc2"] = (WIDTH, INNER)
            modules[f"{stem}.final_layer_norm"] = (WIDTH,)
            for block in attentions:
                modules[f"{stem}.{block}_layer_norm"] = (WIDTH,)
                for part in ("q", "k", "v", "out"):
                    modules[f"{stem}.{block}.{part}_proj"] = (WIDTH, WIDTH)
    shapes = {f"{module}.weight": shape for module, shape in modules.items()}
    return config, shapes | {f"{module}.bias": shape[:1] for module, shape in modules.items()}
