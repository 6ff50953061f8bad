"""Each family's tokenizer files, and how it is told the language pair."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sentencepiece import SentencePieceProcessor

from ..interface import EngineError
from .languages import language_tag, model_language, t5_task
from .vocabulary import SPACE, Tokens, Vocabulary

_LANGUAGE_TAG = re.compile(r"__\w+__|[a-z]{3}_[A-Z][a-z]{3}")


@dataclass(frozen=True, slots=True)
class Tokenizer:
    source: Vocabulary
    target: Vocabulary
    before_source: Tokens
    before_target: Tokens


def read_tokenizer(folder: Path, config: dict[str, Any], source: str, target: str) -> Tokenizer:
    match config["model_type"]:
        case "t5":
            return _t5(folder, config, source, target)
        case "marian":
            return _marian(folder, config, source, target)
    return _multilingual(folder, config, source, target)


def _t5(folder: Path, config: dict[str, Any], source: str, target: str) -> Tokenizer:
    tasks = config.get("task_specific_params") or {}
    task = t5_task(source, target)
    if task not in tasks:
        raise EngineError(f'its config.json has no "{task}" under "task_specific_params"')
    splitter = _splitter(folder / "spiece.model")
    vocabulary = Vocabulary(splitter, _own_ids(splitter), config["vocab_size"])
    prompt = vocabulary.encode(SPACE + tasks[task]["prefix"])
    return Tokenizer(vocabulary, vocabulary, prompt, (config.get("decoder_start_token_id", 0),))


def _marian(folder: Path, config: dict[str, Any], source: str, target: str) -> Tokenizer:
    settings = _optional(folder / "tokenizer_config.json")
    for side, language in (("source", source), ("target", target)):
        # Longer names are groups of languages, or codes of another standard.
        known = settings.get(f"{side}_lang") or ""
        if len(known) == 2 and known != model_language(language):
            raise EngineError(f'its {side} language is "{known}"')
    ids = _json(folder / "vocab.json")
    size = config["vocab_size"]
    tags = [piece for piece in ids if piece.startswith(">>") and piece.endswith("<<")]
    tag = language_tag(target, tags)
    if len(tags) > 1 and tag is None:
        raise EngineError(f"it translates to {' '.join(sorted(tags))}, and not to {target}")
    return Tokenizer(
        Vocabulary(_splitter(folder / "source.spm"), ids, size),
        Vocabulary(
            _splitter(folder / "target.spm"),
            _optional(folder / "target_vocab.json") or ids,
            config.get("decoder_vocab_size") or size,
        ),
        before_source=(ids[tag],) if tag else (),
        before_target=(config["decoder_start_token_id"],),
    )


def _multilingual(folder: Path, config: dict[str, Any], source: str, target: str) -> Tokenizer:
    splitter = _splitter(folder / "sentencepiece.bpe.model")
    ids = _optional(folder / "vocab.json")
    if not ids:
        # NLLB keeps fairseq's numbering: four special tokens, then sentencepiece's ids plus one.
        ids = {piece: token + 1 for piece, token in _own_ids(splitter).items()}
        ids |= {"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3}
    tags = _language_ids(folder, first=len(ids))
    if any(tag.startswith("__") for tag in tags) and not (folder / "vocab.json").is_file():
        raise EngineError("it lacks the file vocab.json")
    chosen = []
    for language in (source, target):
        tag = language_tag(language, tags)
        if tag is None:
            raise EngineError(f'it does not know the language "{language}"')
        chosen.append(tags[tag])
    pieces = {piece: token for piece, token in ids.items() if not piece.startswith("madeupword")}
    vocabulary = Vocabulary(splitter, pieces, config["vocab_size"])
    return Tokenizer(vocabulary, vocabulary, (chosen[0],), (vocabulary.end, chosen[1]))


def _language_ids(folder: Path, first: int) -> dict[str, int]:
    """Language tags are numbered where the files say so, or else follow the pieces in order."""
    settings = _optional(folder / "special_tokens_map.json")
    settings |= _optional(folder / "tokenizer_config.json")
    listed = settings.get("additional_special_tokens") or settings.get("extra_special_tokens") or []
    names = [entry["content"] if isinstance(entry, dict) else entry for entry in listed]
    ids = {name: token for token, name in enumerate(names, first)}
    for token, entry in settings.get("added_tokens_decoder", {}).items():
        ids[entry["content"]] = int(token)
    ids |= _optional(folder / "added_tokens.json")
    return {name: token for name, token in ids.items() if _LANGUAGE_TAG.fullmatch(name)}


def _own_ids(splitter: SentencePieceProcessor) -> dict[str, int]:
    pieces = splitter.id_to_piece(list(range(splitter.get_piece_size())))
    return {piece: token for token, piece in enumerate(pieces)}


def _splitter(file: Path) -> SentencePieceProcessor:
    try:
        return SentencePieceProcessor(model_proto=file.read_bytes())
    except RuntimeError as error:
        raise EngineError(f"its {file.name} is damaged") from error


def _json(file: Path) -> dict[str, Any]:
    try:
        return json.loads(file.read_bytes())
    except ValueError as error:
        raise EngineError(f"its {file.name} is damaged") from error


def _optional(file: Path) -> dict[str, Any]:
    return _json(file) if file.is_file() else {}
