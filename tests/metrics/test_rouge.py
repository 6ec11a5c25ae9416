import csv
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from ringkas.metrics.rouge import ROUGE_TYPES, rouge
from ringkas.metrics.saliency import saliency

LINES = st.lists(
    st.lists(st.sampled_from(["harga", "Naik", "2,5", "di", "anak-anak", "a_b", "“ya”"]), min_size=1).map(" ".join),
    min_size=2,
)


def one(prediction, reference):
    return dict(zip(ROUGE_TYPES, 100 * rouge([prediction], [reference])[0], strict=True))


@given(LINES.map("\n".join), LINES.map("\n".join))
def test_equals_rouge_score(prediction, reference):
    expected = RougeScorer(ROUGE_TYPES).score(reference, prediction)
    assert rouge([prediction], [reference])[0].tolist() == [expected[name].fmeasure for name in ROUGE_TYPES]


def test_the_scorer_splits_sentences_itself():
    scores = one("harga naik. warga protes.", "warga protes. harga naik.")
    assert (scores["rougeL"], scores["rougeLsum"]) == (50, 100)


def test_there_is_no_english_stemmer():
    assert one("kelas", "kela")["rouge1"] == 0


def test_pegasus_line_break_is_no_word():
    assert one("harga naik<n>warga protes", "warga protes. harga naik.") == pytest.approx(
        {"rouge1": 100, "rouge2": 200 / 3, "rougeL": 50, "rougeLsum": 100}
    )


def test_letters_outside_ascii_count():
    assert one("Özil dan Piqué", "özil dan piqué")["rouge1"] == 100
    assert one("Özil dan Piqué", "zil dan piqu")["rouge1"] == pytest.approx(100 / 3)


def test_equals_perl_rouge_on_indosum(shared):
    rows = map(json.loads, (shared / "data/indosum/dev.01.jsonl").read_text().splitlines())
    leads, summaries = zip(
        *(([s for p in row["paragraphs"] for s in p][:3], row["summary"]) for row in rows), strict=True
    )
    # Perl drops what is not ASCII. A line of punctuation keeps a one-sentence text from being split.
    texts = [
        ["\n".join(map(" ".join, [*text, "."])).encode("ascii", "replace").decode() for text in side]
        for side in (leads, summaries)
    ]
    with (shared / "reference/perl-rouge-lead3-dev01.csv").open() as file:
        expected = [[float(v) for k, v in row.items() if k.startswith("full")] for row in csv.DictReader(file)]
    np.testing.assert_allclose(rouge(*texts)[:, [0, 1, 3]], expected, atol=1e-4)


def test_saliency_scores_each_segment():
    scores = saliency("Harga naik", [], "Harga beras naik. Warga protes.", "harga beras naik")
    np.testing.assert_allclose(scores[:, 0], [0.8, np.nan, 1, 0.5])
