"""The programs that the neural engine is measured against, on the same model."""

import tempfile

import ctranslate2
import torch
import transformers

from benchmarks.news import MODEL, word_prefixes

PROMPT = "translate English to French: "
SPACE = "▁"

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
torch.set_num_threads(1)


class CTranslate2:
    """int8 on one thread. `return_alternatives` makes it read the prefix in one pass."""

    def __init__(self) -> None:
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
        with tempfile.TemporaryDirectory() as folder:
            converter = ctranslate2.converters.TransformersConverter(MODEL)
            converter.convert(folder, quantization="int8", force=True)
            self._translator = ctranslate2.Translator(folder, compute_type="int8", intra_threads=1)

    def tokens(self, text: str) -> list[str]:
        return self._tokenizer.tokenize(text)

    def suggest(self, source: str, prefix: str, length: int) -> list[str]:
        """The next `length` tokens."""
        forced = self.tokens(prefix.strip())
        (result,) = self._translator.translate_batch(
            [[*self.tokens(PROMPT + source), "</s>"]],
            target_prefix=[forced] if forced else None,
            return_alternatives=bool(forced),
            beam_size=1,
            max_decoding_length=len(forced) + length,
        )
        return result.hypotheses[0][len(forced) :]


class Float32:
    """transformers, unquantised and greedy."""

    def __init__(self) -> None:
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
        self._model = transformers.AutoModelForSeq2SeqLM.from_pretrained(MODEL).eval()
        pieces = self._tokenizer.convert_ids_to_tokens(range(len(self._tokenizer)))
        self._opens = torch.zeros(self._model.config.vocab_size, dtype=torch.bool)
        self._opens[: len(pieces)] = torch.tensor(
            [piece.startswith(SPACE) or piece == "</s>" for piece in pieces]
        )

    @torch.inference_mode()
    def words_predicted(self, source: str, target: str) -> list[bool]:
        """A word is predicted if greedy search writes its tokens and then leaves the word.

        Like the engine, it is told that a new word starts after a space.
        """
        encode = self._tokenizer.encode
        words = [encode(word, add_special_tokens=False) for _, word in word_prefixes(target)]
        logits = self._model(
            input_ids=torch.tensor([encode(PROMPT + source)]),
            decoder_input_ids=torch.tensor([[0, *(token for word in words for token in word)]]),
        ).logits[0]
        logits[:, self._tokenizer.unk_token_id] = -torch.inf
        best = logits.argmax(dim=1).tolist()
        opening = logits.masked_fill(~self._opens, -torch.inf).argmax(dim=1).tolist()
        predicted = []
        start = 0
        for word in words:
            end = start + len(word)
            written = [opening[start], *best[start + 1 : end]]
            predicted.append(written == word and bool(self._opens[best[end]]))
            start = end
        return predicted
