import random
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import datasets
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ringkas.config.schema import Cleaning, Selectors, Split
from ringkas.corpus.article import Article, read_articles, write_articles
from ringkas.corpus.clean import clean_corpus
from ringkas.corpus.columns import Columns
from ringkas.corpus.sources import read_path
from ringkas.corpus.split import SPLITS, require_articles, shuffle_split, split_corpus
from ringkas.errors import RingkasError
from ringkas.metrics.novelty import novelty

WIDE = Split(validation=0.25, test=0.25)


def corpus(count, seed=0):
    draw = random.Random(seed)
    bodies = (" ".join(f"k{draw.randrange(5000)}" for _ in range(120)) for _ in range(count))
    return [
        Article(
            str(n),
            body=body,
            summary="a b c d e" if n % 2 else f"{body[:60]} x",
            date=date(2023, 1, 1) + timedelta(n // 10),
        )
        for n, body in enumerate(bodies)
    ]


def split(folder, articles, config):
    with write_articles(folder / "clean.parquet", "split") as writer:
        for article in articles:
            writer.add(article)
    statistics = split_corpus(folder / "clean.parquet", {name: folder / f"{name}.parquet" for name in SPLITS}, config)
    return {name: {a.id for a in read_articles(folder / f"{name}.parquet")} for name in SPLITS}, statistics


def test_novelty_counts_distinct_ngrams_of_whole_words():
    assert [novelty(["a", "b", "a", "c"], " a b cc ", order) for order in (1, 2, 4)] == [1 / 3, 2 / 3, 1]


@pytest.mark.parametrize("method", ["hash", "shuffle", "date"])
def test_each_article_is_in_one_split_and_xtreme_is_canons_novel_part(tmp_path, method):
    ids, statistics = split(tmp_path, corpus(400), WIDE.model_copy(update={"method": method}))
    assert sorted(map(int, [*ids["train"], *ids["validation_canon"], *ids["test_canon"]])) == list(range(400))
    assert 75 <= len(ids["test_canon"]) <= 125
    for part in ("validation", "test"):
        assert ids[f"{part}_xtreme"] == {id_ for id_ in ids[f"{part}_canon"] if int(id_) % 2}
    assert statistics["novelty"]["xtreme"] == [100] * 4
    if method == "date":
        assert ids["test_canon"] == set(map(str, range(300, 400)))


@settings(max_examples=8)
@given(st.integers(0, 999))
def test_copies_stay_together_and_growth_moves_no_article(tmp_path_factory, seed):
    folder, old = tmp_path_factory.mktemp("split"), corpus(60, seed)
    later = date(2024, 1, 1)
    copies = [replace(a, id=f"{a.id}c", body=f"kabar dari timur {a.body[40:]} sekian", date=later) for a in old]
    before, after = split(folder, old, WIDE)[0], split(folder, copies + old, WIDE)[0]
    for name in ("train", "validation_canon", "test_canon"):
        assert after[name] == before[name] | {f"{id_}c" for id_ in before[name]}


def test_the_studys_shuffle_gives_its_sizes_and_the_rows_of_datasets():
    assert Counter(shuffle_split(286_277, Split())) == {"train": 257_649, "validation": 14_314, "test": 14_314}
    held_out = datasets.Dataset.from_dict({"n": range(1001)}).train_test_split(test_size=0.1, seed=42)["test"]
    expected = held_out.train_test_split(test_size=0.5, seed=42)["test"]["n"]
    assert np.flatnonzero(shuffle_split(1001, Split()) == "test").tolist() == sorted(expected)


def test_ready_made_xtreme_need_not_be_a_subset(tmp_path):
    names = ["train", "validation", "test", "test_xtreme"]
    ids, _ = split(tmp_path, [replace(a, split=name) for a, name in zip(corpus(4), names, strict=True)], WIDE)
    assert list(ids.values()) == [{"0"}, {"1"}, {"1"}, {"2"}, {"3"}]


def test_an_empty_xtreme_set_has_a_message_and_no_nan(tmp_path):
    _, statistics = split(tmp_path, corpus(40)[::2], WIDE)
    assert statistics["novelty"]["xtreme"] == [None] * 4
    with pytest.raises(RingkasError, match="test_xtreme split is empty"):
        require_articles(tmp_path / "test_xtreme.parquet")


def test_table1_on_real_news(shared, tmp_path):
    articles = read_path(shared / "data/jpnn/articles.json", Columns({}), Selectors())
    clean_corpus(articles, tmp_path / "kept.parquet", tmp_path / "rejected.parquet", Cleaning())
    found = split(tmp_path, list(read_articles(tmp_path / "kept.parquet")), WIDE)[1]["novelty"]
    # Measured on the same articles before any cleaning, by an independent script.
    assert found["canon"] == pytest.approx([17.4, 45.6, 62.1, 71.6], abs=2)
    assert found["xtreme"] == pytest.approx([27.3, 67.1, 87.9, 97.6], abs=2)


def test_a_first_page_stays_with_its_whole_story_and_other_methods_count_the_leak(tmp_path):
    whole = [replace(article, title=f"judul {article.id}") for article in corpus(60)]
    articles = whole + [replace(article, id=f"{article.id}c", body=article.body[:100]) for article in whole]
    for method in ("hash", "shuffle"):
        ids, statistics = split(tmp_path, articles, WIDE.model_copy(update={"method": method}))
        leaked = [id_ for id_ in ids["test_canon"] if {id_.rstrip("c"), f"{id_}c"} & ids["train"]]
        assert statistics["near_duplicates_in_train"]["test_canon"] == len(leaked)
        assert bool(leaked) == (method == "shuffle")


def test_without_a_given_validation_set_one_comes_from_train(tmp_path):
    articles = [replace(a, split="test" if int(a.id) < 10 else "train") for a in corpus(60)]
    ids, _ = split(tmp_path, articles, WIDE)
    assert ids["test_canon"] == set(map(str, range(10)))
    assert ids["validation_canon"] and len(ids["train"] | ids["validation_canon"]) == 50
