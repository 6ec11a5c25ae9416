"""Sentence splitters against IndoSum's boundaries, and on three hard cases.

pip install blingfire pysbd sentencex syntok
python benchmarks/sentences.py dev.01.jsonl
"""

import json
import sys
import time
from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import accumulate
from pathlib import Path

from ringkas.corpus.columns import cell_text
from ringkas.text.sentences import split_sentences

CASES = [
    ["PT. Maju Jaya di Jl. Melati No. 5 menjual beras Rp. 9.000 per kg kepada dr. Sari, M.Kes. dan stafnya."],
    ["Ia bekerja di BUMN.", "Gajinya naik."],
    ['"Kami siap," katanya.', '"Besok mulai."'],
]


def splitters() -> dict[str, Callable[[str], Iterable[str]]]:
    blingfire, pysbd, sentencex, syntok = map(import_module, ("blingfire", "pysbd", "sentencex", "syntok.segmenter"))
    return {
        "ringkas": split_sentences,
        "blingfire": lambda text: blingfire.text_to_sentences(text).split("\n"),
        "pysbd": pysbd.Segmenter().segment,
        "sentencex": lambda text: sentencex.segment("id", text),
        "syntok": lambda text: ["".join(map(str, tokens)) for part in syntok.analyze(text) for tokens in part],
    }


def boundaries(sentences: Iterable[str]) -> set[int]:
    """Counted in letters and digits, so that spacing and the side a mark falls on play no part."""
    ends = list(accumulate(sum(map(str.isalnum, sentence)) for sentence in sentences))
    return set(ends) - {0, ends[-1]}


def main() -> None:
    rows = map(json.loads, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines())
    articles = [[cell_text(tokens) for paragraph in row["paragraphs"] for tokens in paragraph] for row in rows]
    for name, split in splitters().items():
        began = time.perf_counter()
        found = [list(split(" ".join(sentences))) for sentences in articles]
        speed = len(articles) / (time.perf_counter() - began)
        pairs = [(boundaries(ours), boundaries(gold)) for ours, gold in zip(found, articles, strict=True)]
        f1 = 200 * sum(len(ours & gold) for ours, gold in pairs) / sum(len(ours) + len(gold) for ours, gold in pairs)
        passed = sum([sentence.strip() for sentence in split(" ".join(case))] == case for case in CASES)
        print(f"{name:10} F1 {f1:.1f}  cases {passed}/{len(CASES)}  {speed:.0f} articles/s")


if __name__ == "__main__":
    main()
