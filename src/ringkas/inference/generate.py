"""Token ids to summary ids, by CTranslate2."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import ctranslate2

from ringkas.config.schema import Generation

_BATCH_TOKENS = 8192


class Generator:
    def __init__(self, model: Path, settings: Generation, banned_ids: Sequence[int], threads: int) -> None:
        from ringkas.inference.convert import convert  # imports PyTorch

        self._settings = settings
        self._banned = [[str(id_)] for id_ in banned_ids]
        with TemporaryDirectory() as converted:
            convert(model, Path(converted))
            self._translator = ctranslate2.Translator(
                converted, device="cpu", compute_type=settings.precision, intra_threads=threads
            )

    def generate(self, sources: Sequence[Sequence[int]]) -> list[list[int]]:
        """In the order given, without the start and end tokens."""
        settings = self._settings
        results = self._translator.translate_batch(
            [list(map(str, source)) for source in sources],
            max_batch_size=_BATCH_TOKENS // settings.beams,
            batch_type="tokens",
            beam_size=settings.beams,
            min_decoding_length=settings.min_tokens,
            max_decoding_length=settings.max_tokens,
            no_repeat_ngram_size=settings.no_repeat_ngram,
            suppress_sequences=self._banned,
            max_input_length=0,
        )
        return [list(map(int, result.hypotheses[0])) for result in results]
