import bert_score
import pytest

from ringkas.errors import RingkasError
from ringkas.metrics.bertscore import BertScore
from ringkas.metrics.predictions import Prediction
from ringkas.metrics.score import METRICS, score_systems

PREDICTIONS = ["harga beras naik", "Banjir di kota.", "tim menang"]
REFERENCES = ["Harga beras turun.", "Kota dilanda banjir.", "Harga beras turun."]


@pytest.fixture(scope="module")
def bertscore(encoder):
    return BertScore(encoder, 2)


def summary(bertscore, *rows, form="cased"):
    return score_systems({"a": [Prediction("id", *row) for row in rows]}, form, bertscore)["a"].summary


@pytest.mark.e2e
def test_the_default_is_bert_scores_for_indonesian(hub):
    folder = hub("google-bert/bert-base-multilingual-cased")
    ours = BertScore("google-bert/bert-base-multilingual-cased")
    assert bert_score.utils.lang2model["id"] == "bert-base-multilingual-cased"
    assert "layer:9|idf:no|rescale:no" in ours.signature
    expected = bert_score.score(PREDICTIONS, REFERENCES, model_type=folder, num_layers=9)[2]
    assert ours.f1(PREDICTIONS, REFERENCES) == pytest.approx(expected.numpy(), abs=1e-4)
    assert ours.count_cut(["kata " * 600, "kata"]) == 1


def test_scoring_twice_gives_the_same_plain_mean(bertscore):
    rows = list(zip(PREDICTIONS, REFERENCES, strict=True))
    together = summary(bertscore, *rows)
    assert together == summary(bertscore, *rows)
    for name in METRICS:
        assert together[name] == pytest.approx(sum(summary(bertscore, row)[name] for row in rows) / 3, abs=1e-3)


@pytest.mark.parametrize("empty", ["", " \n", "<n>"])
def test_an_empty_prediction_scores_zero_stays_in_and_is_counted(bertscore, empty):
    scores = summary(bertscore, (empty, "harga naik"), ("harga naik", "harga naik"))
    assert [scores[name] for name in METRICS] == pytest.approx([50] * 5, abs=1e-3)
    assert (scores["n"], scores["empty_predictions"]) == (2, 1)


def test_a_long_text_is_cut_for_bertscore_only_and_counted(bertscore):
    scores = summary(bertscore, ("a " * 62, "a " * 600))
    assert (scores["texts_cut_for_bertscore"], scores["bertscore_f1"]) == (1, pytest.approx(100, abs=1e-3))
    assert scores["rouge1"] == pytest.approx(100 * 2 * 62 / 662)


def test_a_model_with_no_default_layer_is_asked_for_one(encoder):
    with pytest.raises(RingkasError, match="bertscore_layer"):
        BertScore(encoder)
    with pytest.raises(RingkasError, match="layer 7"):
        BertScore(encoder, 7)


def test_one_named_normalization_covers_the_reference_and_every_system(bertscore):
    reference = "Özil: gaji naik 7%!"
    systems = {
        name: [Prediction("id", text, reference)]
        for name, text in (("uncased", "ozil, gaji naik 7 persen."), ("cased", reference))
    }
    for scores in score_systems(systems, "uncased-ascii", bertscore).values():
        assert [scores.summary[name] for name in METRICS] == pytest.approx([100] * 5, abs=1e-3)
        assert scores.summary["signature"].startswith("norm:uncased-ascii|")


def test_articles_that_the_model_trained_on_are_counted_and_left_out(bertscore):
    scores = summary(bertscore, ("harga naik", "harga naik", True), ("a", "b"))
    assert (scores["rouge1"], scores["n"], scores["left_out_as_trained_on"]) == (0, 1, 1)
    with pytest.raises(RingkasError, match="every test article"):
        summary(bertscore, ("a", "a", True))
