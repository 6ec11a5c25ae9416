"""Raw pages to articles: by a site's selectors, or for any other site by trafilatura."""

from collections.abc import Sequence
from pathlib import Path

from ringkas.config.schema import Selectors
from ringkas.corpus.article import Article, write_articles
from ringkas.corpus.dates import parse_date
from ringkas.corpus.markup import decode_html, parse_html, select, text_of
from ringkas.corpus.shard import RawArticle, read_shard
from ringkas.errors import RingkasError

# Below this many pages, a few photo or video posts could look like changed markup.
_PAGES_TO_JUDGE = 5
# A list item that is little but links: portals set their "latest" and "popular" lists inside the article.
_MENU_ITEMS = "//li[.//a][string-length(normalize-space()) - string-length(normalize-space((.//a)[last()])) < 60]"


def parse_shard(shard: Path, destination: Path, selectors: Selectors) -> None:
    articles = [parse_article(raw, selectors) for raw in read_shard(shard)]
    fetched = [article for article in articles if not article.failure]
    for name in ("body", "title", "summary", "keyphrases", "date"):
        empty = [article for article in fetched if not getattr(article, name)]
        selector = getattr(selectors, name)
        if selector and len(fetched) >= _PAGES_TO_JUDGE and len(empty) > len(fetched) / 2:
            raise RingkasError(
                f"'{selector}' finds no {name} in {len(empty)} of {len(fetched)} articles, such as {empty[0].url}. "
                f"Mend crawl.selectors.{name}; the pages will not be fetched again."
            )
    with write_articles(destination, "failure") as writer:
        for article in articles:
            writer.add(article)


def parse_article(raw: RawArticle, selectors: Selectors) -> Article:
    trees = [parse_html(page.content, page.content_type) for page in raw.pages]
    for tree in trees:
        for element in select(tree, selectors.ignore):
            element.drop_tree()

    def texts(selector: str | None, *, every_page: bool = False) -> list[str]:
        pages = [list(filter(None, map(text_of, select(tree, selector)))) for tree in trees]
        return [text for page in pages for text in page] if every_page else next(filter(None, pages), [])

    return Article(
        title=_first(texts(selectors.title)),
        keyphrases=texts(selectors.keyphrases),
        body="\n".join(texts(selectors.body, every_page=True)),
        summary=_first(texts(selectors.summary)),
        url=raw.url,
        date=parse_date(_first(texts(selectors.date))),
        failure=raw.failure,
    )


def parse_any(raw: RawArticle, selectors: Selectors) -> Article:
    """By the selectors if they fit the page. Otherwise the summary is the page's description."""
    article = parse_article(raw, selectors)
    if article.failure or (article.title and article.body):
        return article
    import trafilatura

    documents = [
        trafilatura.bare_extraction(
            decode_html(page.content, page.content_type),
            with_metadata=True,
            include_comments=False,
            include_tables=False,
            favor_precision=True,
            prune_xpath=_MENU_ITEMS,
        )
        for page in raw.pages
    ]
    found = [document for document in documents if isinstance(document, trafilatura.settings.Document)]
    if not found:
        return Article(url=raw.url)
    first = found[0]
    lines = (line.strip() for document in found for line in (document.text or "").splitlines())
    return Article(
        title=first.title or "",
        keyphrases=[tag for tags in first.tags or [] for tag in tags.split(",")],
        body="\n".join(line for line in lines if line and line != first.title),
        summary=first.description or "",
        url=raw.url or first.url or "",
        date=parse_date(first.date),
    )


def _first(texts: Sequence[str]) -> str:
    return texts[0] if texts else ""
