"""Train, Canon and Xtreme splits, and Table 1's statistics."""

import logging
import math
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray

from ringkas.config.schema import Split
from ringkas.corpus.article import count_articles, read_articles, write_articles
from ringkas.corpus.near_duplicates import first_copies, signature
from ringkas.errors import RingkasError
from ringkas.jobs.progress import Progress
from ringkas.metrics.novelty import ORDERS, novelty
from ringkas.text.words import body_hash, word_line, words

log = logging.getLogger(__name__)

Mask = NDArray[np.bool_]

SPLITS = ("train", "validation_canon", "validation_xtreme", "test_canon", "test_xtreme")
_TOO_FEW_TO_TRUST = 30


@dataclass(frozen=True)
class _Survey:
    """What splitting needs to know of each article, so that the text need not stay in memory."""

    ids: list[str]
    given: NDArray[Any]
    days: NDArray[Any]
    novelties: NDArray[np.float64]
    originals: NDArray[Any]  # the row of the story's earliest copy
    draws: NDArray[np.float64]  # a seeded hash of that copy, from 0 to 1
    lacking: dict[str, int]


def split_corpus(clean: Path, destinations: Mapping[str, Path], settings: Split) -> dict[str, Any]:
    """Writes each of `SPLITS`, and returns the statistics for Table 1 and the metric files."""
    survey = _survey(clean, settings)
    is_xtreme = survey.novelties[:, -1] > settings.xtreme_threshold
    names = _as_given(survey, settings) if survey.given[0] else _assign(survey, settings)
    masks: dict[str, Mask] = {"train": names == "train"}
    for name in ("validation", "test"):
        given_xtreme = names == f"{name}_xtreme"
        masks[f"{name}_canon"] = names == name
        masks[f"{name}_xtreme"] = given_xtreme if given_xtreme.any() else (names == name) & is_xtreme

    with ExitStack() as stack:
        writers = {name: stack.enter_context(write_articles(destinations[name])) for name in SPLITS}
        for row, article in enumerate(read_articles(clean)):
            for name, writer in writers.items():
                if masks[name][row]:
                    writer.add(replace(article, split=None))
    sizes = {name: writer.count for name, writer in writers.items()}
    log.info("%s", ", ".join(f"{size} {name}" for name, size in sizes.items()))
    if few := [name for name, size in sizes.items() if 0 < size < _TOO_FEW_TO_TRUST]:
        log.warning("WARNING: under %d articles in %s: chance will rule the scores", _TOO_FEW_TO_TRUST, ", ".join(few))

    trained = survey.originals[masks["train"]]
    leaks = {name: int(np.isin(survey.originals[masks[name]], trained).sum()) for name in SPLITS[1:]}
    if leaks["test_canon"]:
        log.warning("WARNING: %d test articles have a near-duplicate in the training set", leaks["test_canon"])

    lacking = {field: count / len(names) for field, count in survey.lacking.items()}
    for field, share in lacking.items():
        if share:
            log.info("%.1f%% of articles have no %s; the informative scheme uses what there is", 100 * share, field)

    # Ready-made splits list an Xtreme article twice.
    distinct = np.zeros(len(names), bool)
    distinct[np.unique(survey.ids, return_index=True)[1]] = True
    groups = {"canon": distinct, "xtreme": distinct & is_xtreme}
    novelties = {name: _mean(survey.novelties[rows]) for name, rows in groups.items()}
    return {"format": 1, "sizes": sizes, "novelty": novelties, "lacking": lacking, "near_duplicates_in_train": leaks}


def require_articles(path: Path) -> None:
    if count_articles(path):
        return
    remedy = "Bring more articles or raise split.validation and split.test (try 0.15 and 0.25)"
    if "xtreme" in path.stem:
        remedy = (
            f"No summary there is novel enough. {remedy}; or lower split.xtreme_threshold; "
            "or list only the Canon scenarios under `scenarios`"
        )
    raise RingkasError(f"The {path.stem} split is empty. {remedy}.")


def _survey(clean: Path, settings: Split) -> _Survey:
    ids, given, days, novelties, signatures, headings, draws = [], [], [], [], [], [], []
    lacking = {"title": 0, "keyphrases": 0}
    progress = Progress("article", count_articles(clean))
    for article in read_articles(clean):
        body, summary = word_line(article.body), words(article.summary)
        ids.append(article.id)
        given.append(article.split or "")
        days.append((article.date or date.max).toordinal())
        novelties.append([novelty(summary, body, order) for order in ORDERS])
        signatures.append(signature(body))
        # Untitled articles can share a stock summary, so only their bodies compare.
        headings.append(body_hash(f"{article.title} {article.summary}" if article.title else article.id))
        draws.append(xxhash.xxh3_64_intdigest(body.encode(), settings.seed) / 2**64)
        for field in lacking:
            lacking[field] += not getattr(article, field)
        progress.update(len(ids))
    oldest_first, originals = np.argsort(days, kind="stable"), np.empty(len(ids), int)
    firsts = first_copies(np.array(signatures)[oldest_first], np.array(headings, np.uint64)[oldest_first])
    originals[oldest_first] = oldest_first[firsts]
    return _Survey(
        ids, np.array(given), np.array(days), np.array(novelties), originals, np.array(draws)[originals], lacking
    )


def _as_given(survey: _Survey, settings: Split) -> NDArray[Any]:
    """Where no validation set was given, one is taken from the training set."""
    if "validation" in survey.given:
        return survey.given
    return np.where((survey.given == "train") & (survey.draws < settings.validation), "validation", survey.given)


def _assign(survey: _Survey, settings: Split) -> NDArray[Any]:
    held_out = settings.validation + settings.test
    if settings.method == "shuffle":
        return shuffle_split(len(survey.ids), settings)
    draws = survey.draws
    if settings.method == "date":
        if undated := int((survey.days == date.max.toordinal()).sum()):
            raise RingkasError(f"split.method is date, but {undated} articles have no date.")
        # The share of articles that are newer, so that a day is never divided.
        draws = 1 - np.searchsorted(np.sort(survey.days), survey.days, side="right") / len(survey.days)
    return np.select([draws < settings.test - 1e-12, draws < held_out - 1e-12], ["test", "validation"], "train")


def shuffle_split(count: int, settings: Split) -> NDArray[Any]:
    """The study's way, with the draws of `datasets`' `train_test_split`: hold some out, then divide those."""
    share = settings.validation + settings.test
    held_out = np.random.default_rng(settings.seed).permutation(count)[: math.ceil(round(count * share, 6))]
    held_out = held_out[np.random.default_rng(settings.seed).permutation(len(held_out))]
    names = np.full(count, "train", "U10")
    names[held_out] = "validation"
    names[held_out[: math.ceil(round(len(held_out) * settings.test / share, 6))]] = "test"
    return names


def _mean(novelties: NDArray[np.float64]) -> list[float | None]:
    defined = (column[~np.isnan(column)] for column in novelties.T)
    return [100 * float(column.mean()) if len(column) else None for column in defined]
