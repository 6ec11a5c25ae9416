import html
import re
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.config.schema import Selectors
from ringkas.corpus.dates import parse_date
from ringkas.corpus.fetch import Page
from ringkas.corpus.parse import parse_any, parse_article
from ringkas.corpus.shard import RawArticle
from ringkas.corpus.tidy import tidy

TEXT = (
    st.text(st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from(" <>&"), min_size=1)
    .map(lambda t: " ".join(t.split()))
    .filter(bool)
)
MARKUP = st.lists(
    st.sampled_from(
        [b"<p>", b"</p>", b"<div itemprop=articleBody>", b"</div>", b"<script>", b"<!--", b"<br>", b"<?xml ?>"]
    )
    | st.binary(max_size=4)
)


def raw(content, content_type=""):
    return RawArticle("u", [Page("u", content_type, content)])


@given(TEXT, st.lists(TEXT, min_size=1, max_size=4))
def test_whatever_a_page_says_comes_back(title, paragraphs):
    noise = '<div class="baca-juga"><p>Baca Juga</p></div><!-- x -->'
    body = noise.join(f"<p>\n {html.escape(text)}<script>iklan()</script></p>" for text in paragraphs)
    page = f'<h1 class="judul">{html.escape(title)}</h1><div itemprop="articleBody">{body}</div>'
    article = parse_article(raw(page.encode()), Selectors())
    assert (article.title, article.body) == (title, "\n".join(paragraphs))


@given(MARKUP.map(b"".join))
def test_any_bytes_parse_to_storable_text(content):
    article = parse_article(raw(content), Selectors())
    assert article.body.encode().decode() == article.body.strip()


def test_the_declared_encoding_is_used():
    page = '<h1 class="judul">“Piqué”</h1>'.encode("cp1252")
    assert parse_article(raw(page, "text/html; charset=windows-1252"), Selectors()).title == "“Piqué”"
    assert parse_article(raw(b'<meta charset="windows-1252">' + page), Selectors()).title == "“Piqué”"


def test_any_other_site_goes_through_trafilatura():
    sentence = "Banjir merendam puluhan rumah warga di tepi sungai setelah hujan deras turun sepanjang malam ke-{}."
    body = "\n".join(map(sentence.format, range(6)))
    page = f"""<html><head><meta name="description" content="Rumah terendam."></head><body>
    <nav><a href="/">Beranda</a></nav>
    <article><h1>Banjir Besar</h1><p>{body.replace(chr(10), "</p><p>")}</p></article>"""
    article = parse_any(raw(page.encode()), Selectors())
    assert (article.title, article.body, article.summary) == ("Banjir Besar", body, "Rumah terendam.")


def test_a_real_jpnn_page(shared):
    import bs4

    content = (shared / "data/jpnn/article.html").read_bytes()
    article, soup = parse_any(raw(content), Selectors()), bs4.BeautifulSoup(content, "lxml")
    for line_break in soup("br"):
        line_break.replace_with(" ")
    # What the study's scraper would read.
    assert article.title == soup.select_one("h1.judul").text.strip()
    assert article.body.split() == " ".join(p.text for p in soup.select("div[itemprop=articleBody] p")).split()
    assert article.keyphrases == [a.text.strip() for a in soup.select("div.tags > a:not(.text-tags)")] != []
    assert article.summary == soup.select_one("div.text-center.relative").h4.text.strip()
    assert article.date == date(2021, 7, 18)


@pytest.mark.parametrize("portal", ["antara", "detik", "kompas", "liputan6", "republika"])
def test_other_portals_real_pages(shared, portal):
    article = tidy(parse_any(raw((shared / f"data/portals/{portal}.html").read_bytes()), Selectors()))
    assert 3 <= len(article.title.split()) <= 20 and len(article.body.split()) > 80
    # Sentences, with at most one subheading; no list of links, no dateline.
    assert sum(not line.endswith((".", '"', "”", ")")) for line in article.body.splitlines()) <= 1
    assert not re.search(r"^- |WIB$|^\S*\.(com|co\.id)", article.body, re.MULTILINE | re.IGNORECASE)
    assert not {"Home", "Beranda", "Login", "Indeks", "Terpopuler", "Facebook"} & set(article.body.split())


@pytest.mark.parametrize(
    "value",
    [
        "2023-08-02",
        "2023/8/2 10:00",
        "2023-08-02T23:59:00+07:00",
        "02/08/2023",
        "2-8-23",
        "02.08.2023 18.52",
        "20230802",
        "Rabu, 02 Agustus 2023 – 18:52 WIB",
        "2 Agt 2023",
        "02 August 2023",
        "2-Aug-23",
        "Aug 2, 2023",
        "45140",
        1690934400000,
        datetime(2023, 8, 2, 5),
    ],
)
def test_dates(value):
    assert parse_date(value) == date(2023, 8, 2)


@pytest.mark.parametrize("value", ["kemarin", "12/25/2023", "31 Februari 2023", "2023", ""])
def test_not_dates(value):
    assert parse_date(value) is None
