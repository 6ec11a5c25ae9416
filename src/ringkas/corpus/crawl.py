"""Crawls a day: the index's pages, then every page of every article, each saved as it comes."""

import gzip
import logging
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from urllib.parse import urldefrag, urljoin

from ringkas.config.schema import Site
from ringkas.corpus.fetch import Fetcher, FetchError, GoneError, Page, RefusedError
from ringkas.corpus.markup import Element, parse_html, select, text_of
from ringkas.corpus.shard import RawArticle, write_shard
from ringkas.errors import RingkasError
from ringkas.jobs.files import atomic, read_json, write_json
from ringkas.jobs.fingerprint import digest
from ringkas.jobs.progress import Progress
from ringkas.jobs.work import Work

log = logging.getLogger(__name__)

SHARD_FILE = "pages.parquet"
FAILURES_FILE = "failures.json"
MAX_ARTICLE_PAGES = 30
MAX_INDEX_PAGES = 500
_FAILURES_IN_A_ROW = 10


@dataclass
class Crawler:
    fetcher: Fetcher
    site: Site
    work: Work
    accept_missing: bool = False
    article_selector: str | None = None  # matches in every real article page
    _missing: list[str] = field(default_factory=list, init=False)

    def crawl_day(self, day: date) -> None:
        """Writes `SHARD_FILE`, and finishes the work only if no page is missing."""
        index_url = day.strftime(self.site.index_url)
        urls: dict[str, None] = {}
        try:
            for page, tree in self._pages(index_url, MAX_INDEX_PAGES, self.site.article_link):
                urls |= dict.fromkeys(
                    filter(self.fetcher.is_on_site, _links(page, select(tree, self.site.article_link)))
                )
        except FetchError as error:
            self._missing.append(f"{index_url}: {error}")
            if not self.accept_missing:
                raise RingkasError(
                    f"The index {index_url} could not be read: {error}. Run again to retry. If the markup changed, "
                    "mend crawl.site.article_link; if the day had no more news, set crawl.accept_missing."
                ) from None
            log.warning("WARNING: the index is incomplete (%s), so articles may be missing", error)
        if not urls and not self._missing:
            raise RingkasError(f"No link of {index_url} leads to crawl.site.domain, {self.site.domain}.")
        write_shard(self.work.folder / SHARD_FILE, self.articles(list(urls)))
        if not self._missing:
            self.work.finish()
            shutil.rmtree(self.work.folder / "pages", ignore_errors=True)

    def articles(self, urls: Sequence[str]) -> Iterator[RawArticle]:
        """Fetches the pages that the work folder lacks. After the last, raises if any is still missing."""
        record = self.work.folder / FAILURES_FILE
        earlier: dict[str, str] = read_json(record) if record.exists() else {}
        failures: dict[str, str] = {}
        progress, in_a_row = Progress("article", len(urls)), 0
        for number, url in enumerate(urls, 1):
            try:
                article = RawArticle(
                    url, [page for page, _ in self._pages(url, MAX_ARTICLE_PAGES, self.article_selector)]
                )
                in_a_row = 0
            except FetchError as error:
                article = RawArticle(url, failure=str(error))
                failures[url] = str(error)
                # A page counts as deleted once two runs were told so.
                is_gone = isinstance(error, GoneError)
                if not (isinstance(error, RefusedError) or (is_gone and earlier.get(url) == str(error))):
                    self._missing.append(f"{url}: {error}")
                    in_a_row += not is_gone
            if in_a_row == _FAILURES_IN_A_ROW:
                raise RingkasError(
                    f"{in_a_row} pages in a row failed, the last {self._missing[-1]}. "
                    "Run again later, or mend the selector if it names one."
                )
            progress.update(number)
            yield article
        write_json(record, failures)
        if self._missing and not self.accept_missing:
            raise RingkasError(
                f"{len(self._missing)} of {len(urls)} articles failed, such as {self._missing[0]}; {record} lists "
                "them. Run again to retry just those, or set crawl.accept_missing to go on without them."
            )

    def _pages(self, first_url: str, limit: int, expected: str | None) -> Iterator[tuple[Page, Element]]:
        url: str | None = first_url
        visited: set[str] = set()
        while url and url not in visited:
            if len(visited) == limit:
                raise RefusedError(f"more than {limit} pages")
            visited.add(url)
            page, tree = self._page(url, expected)
            yield page, tree
            wanted = self.site.next_text.casefold()
            anchors = [a for a in select(tree, self.site.next_link) if text_of(a).strip(" »›>").casefold() == wanted]
            url = next(_links(page, anchors), None)

    def _page(self, url: str, expected: str | None) -> tuple[Page, Element]:
        saved = self.work.folder / "pages" / f"{digest(url)}.gz"
        if saved.exists():
            final_url, content_type, content = gzip.decompress(saved.read_bytes()).split(b"\n", 2)
            return Page(final_url.decode(), content_type.decode(), content), parse_html(content, content_type.decode())
        page = self.fetcher.get(url)
        tree = parse_html(page.content, page.content_type)
        # Maintenance notices and bot checks come with status 200.
        if expected and not select(tree, expected):
            raise FetchError(f"a page with nothing at '{expected}'")
        with atomic(saved) as partial:
            partial.write_bytes(gzip.compress(f"{page.url}\n{page.content_type}\n".encode() + page.content, 1))
        return page, tree


def _links(page: Page, anchors: Sequence[Element]) -> Iterator[str]:
    for anchor in anchors:
        try:
            url = urldefrag(urljoin(page.url, anchor.get("href", "").strip())).url
        except ValueError:  # a browser could not follow it either
            continue
        if url.startswith(("http://", "https://")) and url != page.url:
            yield url
