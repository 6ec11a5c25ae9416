"""CSV files that a spreadsheet opens safely."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path

from ringkas.jobs.files import atomic

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    with atomic(path) as partial, partial.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(rows[0])
        writer.writerows([map(_cell, row.values()) for row in rows])


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.2f}"
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
