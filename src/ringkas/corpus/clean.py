"""The study's three levels of cleaning. Every article read is either kept, or rejected with a reason."""

import heapq
import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from ringkas.config.schema import Cleaning
from ringkas.corpus.article import Article, write_articles
from ringkas.corpus.tidy import tidy
from ringkas.errors import RingkasError
from ringkas.jobs.fingerprint import digest
from ringkas.text.words import word_line

log = logging.getLogger(__name__)

MAX_BODY_CHARACTERS = 200_000
MAX_FIELD_CHARACTERS = 10_000


@dataclass
class Cleaner:
    settings: Cleaning
    _bodies: set[str] = field(default_factory=set, init=False)

    def __call__(self, raw: Article) -> tuple[Article, str | None]:
        """The article, tidied if it got that far, and the reason to reject it."""
        article = replace(raw, id=digest([raw.title, raw.body, raw.summary]))
        if reason := self._basic(article):
            return article, reason
        article = tidy(article)
        return article, self._after_text(article)

    def _basic(self, article: Article) -> str | None:
        if article.failure:
            return f"not fetched: {article.failure}"
        if not article.body.strip():
            return "missing body"
        if not article.summary.strip():
            return "missing summary"
        short_fields = (article.title, article.summary, "".join(article.keyphrases))
        if len(article.body) > MAX_BODY_CHARACTERS or max(map(len, short_fields)) > MAX_FIELD_CHARACTERS:
            return "too long"
        return None

    def _after_text(self, article: Article) -> str | None:
        body, summary = word_line(article.body), word_line(article.summary)
        if body.isspace():
            return "empty body"
        if summary.isspace():
            return "empty summary"
        if not article.split:  # ready-made splits are kept as given
            if body.count(" ") - 1 < self.settings.min_body_words:
                return "short body"
            if summary.count(" ") - 1 < self.settings.min_summary_words:
                return "short summary"
            if self.settings.drop_extractive and summary in body:
                return "extractive summary"
        # Last, so that a faulty copy does not cost us the sound one, and on words, so that a dateline hides none.
        key = digest([article.split, article.id] if article.split else body)
        if key in self._bodies:
            return "duplicate"
        self._bodies.add(key)
        return None


def clean_corpus(
    articles: Iterable[Article],
    kept_path: Path,
    rejected_path: Path,
    settings: Cleaning,
    limit: int | None = None,
) -> Counter[str]:
    """Returns how many articles were kept, and how many rejected for each reason."""
    articles = iter(seeded_subset(articles, limit) if limit else articles)
    first = next(articles, None)
    if first is None:
        raise RingkasError("The corpus holds no article.")
    counts: Counter[str] = Counter()
    extra = ["split"] if first.split else []
    with (
        write_articles(kept_path, *extra) as kept,
        write_articles(rejected_path, *extra, "reason") as rejected,
    ):
        for article, reason in map(Cleaner(settings), chain([first], articles)):
            if bool(article.split) != bool(first.split):
                raise RingkasError("Some of corpus.paths come with their splits and some do not. Use corpus.splits.")
            counts[reason or "kept"] += 1
            if reason:
                rejected.add(article, reason=reason)
            else:
                kept.add(article)
        outcome = ", ".join(f"{count} {reason}" for reason, count in counts.most_common())
        if not kept.count:
            raise RingkasError(f"Cleaning kept no article: {outcome}. See corpus.columns and the `cleaning` settings.")
    log.info("%d read: %s", counts.total(), outcome)
    return counts


def seeded_subset(articles: Iterable[Article], limit: int) -> list[Article]:
    """`limit` articles, in their own order. They go by a hash of the body, so a larger limit keeps them."""
    chosen = heapq.nsmallest(limit, enumerate(articles), key=lambda pair: digest(pair[1].body))
    return [article for _, article in sorted(chosen, key=lambda pair: pair[0])]
