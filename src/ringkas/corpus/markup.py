"""HTML pages as trees, searched with CSS selectors."""

from functools import cache
from typing import Any

import lxml.html
from lxml.cssselect import CSSSelector
from w3lib.encoding import html_to_unicode

Element = Any

_PARSER = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True)


def decode_html(content: bytes, content_type: str = "") -> str:
    return html_to_unicode(content_type, content)[1]


def parse_html(content: bytes, content_type: str = "") -> Element:
    tree = lxml.etree.fromstring(decode_html(content, content_type).encode(), _PARSER)
    return lxml.html.Element("html") if tree is None else tree


def select(tree: Element, selector: str | None) -> list[Element]:
    return list(_compiled(selector)(tree)) if selector else []


def text_of(element: Element) -> str:
    """Its text, with a line break for each `<br>` and none from the source's own layout."""
    for line_break in element.iter("br"):
        line_break.text = "\u2028"
    lines = (" ".join(line.split()) for line in element.text_content().split("\u2028"))
    return "\n".join(filter(None, lines))


@cache
def _compiled(selector: str) -> CSSSelector:
    return CSSSelector(selector, translator="html")
