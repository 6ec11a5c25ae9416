"""Another system's summaries, joined to the test articles."""

from collections.abc import Sequence
from pathlib import Path

from ringkas.corpus.article import Article
from ringkas.corpus.columns import cell_text, plain_name
from ringkas.corpus.tables import read_rows
from ringkas.errors import RingkasError
from ringkas.metrics.predictions import Prediction

_KEYS = ("id", "url")
# Not "summary": in an export of the test set that is the reference, which would score 100.
_TEXT = "prediction"


def join_predictions(path: Path, articles: Sequence[Article]) -> list[Prediction]:
    """Every test article needs a row, with `id` or `url`, and `prediction`."""
    given: dict[str, str] = {}
    for place, row in read_rows(path, lambda header: len({*map(plain_name, header)} & {*_KEYS, _TEXT})):
        cells = {plain_name(name): cell_text(cell) for name, cell in row.items()}
        text = cells.get(_TEXT)
        keys = [cells[name].strip() for name in _KEYS if cells.get(name)]
        if text is None or not keys:
            raise RingkasError(f"{place} needs the columns id or url, and prediction. It has: {', '.join(row)}.")
        for key in keys:
            if given.setdefault(key, text) != text:
                raise RingkasError(f"{place} gives {key} a second, different prediction.")
    if missing := [article.id for article in articles if article.id not in given and article.url not in given]:
        raise RingkasError(
            f"{path} lacks {len(missing)} of the {len(articles)} test articles, such as id {missing[0]}. "
            "They are in results/splits/."
        )
    return [Prediction(a.id, given[a.id if a.id in given else a.url], a.summary) for a in articles]
