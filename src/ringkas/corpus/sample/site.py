"""Serves the stories in JPNN's markup, in-process, to the real crawler."""

from datetime import date
from functools import cache
from html import escape

import httpx

from ringkas.config.schema import Sample, Site
from ringkas.corpus.dates import MONTHS
from ringkas.corpus.sample.stories import WEEKDAYS, Story, stories

SITE = Site(domain="jpnn.example", index_url="https://www.jpnn.example/indeks?d=%d&m=%m&y=%Y")

_LINKS_PER_PAGE = 20
_PARAGRAPHS_PER_PAGE = 3
_HOSTS = ("www", "www", "timur", "barat")
_TEASERS = ("", "", "Yuk, Simak Juga Video ini!", "Jangan Lewatkan Video Terbaru:")


def transport(settings: Sample) -> httpx.MockTransport:
    @cache
    def stories_of(day: date) -> list[Story]:
        return stories(settings.seed, day, settings.articles_per_day)

    def respond(request: httpx.Request) -> httpx.Response:
        url, query = request.url, request.url.params
        page = int(query.get("page", 1))
        if url.path == "/robots.txt":
            return httpx.Response(200, text="User-agent: *\nDisallow: /search/\n")
        if url.path == "/indeks":
            day = date(int(query["y"]), int(query["m"]), int(query["d"]))
            return httpx.Response(200, html=_index_page(url, day, stories_of(day), page))
        _, _, iso_day, number = url.path.split("/")
        day = date.fromisoformat(iso_day)
        return httpx.Response(200, html=_article_page(url, day, stories_of(day)[int(number)], int(number), page))

    return httpx.MockTransport(respond)


def _index_page(url: httpx.URL, day: date, told: list[Story], page: int) -> str:
    shown = range(len(told))[(page - 1) * _LINKS_PER_PAGE : page * _LINKS_PER_PAGE]
    links = "".join(
        f'<h1><a href="https://{_HOSTS[number % len(_HOSTS)]}.{SITE.domain}/news/{day}/{number}">'
        f"{escape(told[number].title)}</a></h1>"
        for number in shown
    )
    return f"<html><body>{links}{_pagination(url, page, page * _LINKS_PER_PAGE < len(told))}</body></html>"


def _article_page(url: httpx.URL, day: date, story: Story, number: int, page: int) -> str:
    paragraphs = [escape(paragraph) for paragraph in story.paragraphs] or [""]
    paragraphs[0] = f'<span class="jpnncom">jpnn.com</span>, <a>{story.town.upper()}</a> - {paragraphs[0]}'
    paragraphs[-1] += f"&nbsp;<strong>(red{number % 9}/jpnn)</strong><br/><br/>{_TEASERS[number % len(_TEASERS)]}"
    per_page = _PARAGRAPHS_PER_PAGE if number % 3 == 0 else len(paragraphs)
    related = '<div class="baca-juga"><div>Baca Juga:</div><p><a href="/">Berita Lain Hari Ini</a></p></div>'
    body = related.join(f"<p>{paragraph}</p>" for paragraph in paragraphs[(page - 1) * per_page : page * per_page])
    tags = "".join(f'<a href="/tag">{escape(keyphrase)}</a>' for keyphrase in story.keyphrases)
    published = f"{WEEKDAYS[day.weekday()]}, {day.day:02} {MONTHS[day.month - 1]} {day.year} &ndash; 08:00 WIB"
    return f"""<html><body>
<div class="breadcrumb"><a href="/">Beranda</a> &raquo; <a href="/">{story.topic}</a></div>
<h1 class="judul">{escape(story.title)} </h1><span class="date-publish">{published}</span>
<div itemprop="articleBody">{body}<div><script>showAdvertisement();</script></div></div>
<div class="relative text-center"><h4>{escape(story.summary)} </h4></div>
{_pagination(url, page, page * per_page < len(paragraphs))}
<div class="tags"><a class="text-tags">TAGS</a>{tags}</div>
</body></html>"""


def _pagination(url: httpx.URL, page: int, has_next: bool) -> str:
    link = f'<a href="{escape(str(url.copy_set_param("page", page + 1)))}">Next</a>' if has_next else ""
    return f'<div class="relative text-center"><div class="pagination"><ul>{link}</ul></div></div>'
