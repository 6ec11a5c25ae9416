"""The crawler against a faulty server on loopback."""

import pytest

from portal import DAY, INDEX, page
from ringkas.config.schema import Sample, Selectors
from ringkas.corpus.article import read_articles
from ringkas.corpus.crawl import FAILURES_FILE, SHARD_FILE, Crawler
from ringkas.corpus.fetch import MAX_PAGE_BYTES, Fetcher
from ringkas.corpus.parse import parse_shard
from ringkas.corpus.sample import site as sample_site
from ringkas.corpus.sample.stories import stories
from ringkas.corpus.shard import read_shard
from ringkas.corpus.tidy import tidy
from ringkas.errors import RingkasError
from ringkas.jobs.files import read_json
from ringkas.jobs.work import Work


def test_every_next_and_every_regional_host_is_followed(portal):
    portal.routes = {
        INDEX: page(links=["/a", "/a#komentar", "http://lain.test/x", "http://[", "javascript:;"], next_="?p=2"),
        f"{INDEX}?p=2": page(links=["http://palsuberita.test/x", "http://www.berita.test:81/x"], next_="?p=3"),
        f"{INDEX}?p=3": page(links=["http://timur.berita.test/b"], next_="?p=2"),
        "www.berita.test/a": page("satu", next_="?p=2"),
        "www.berita.test/a?p=2": page("dua", next_="?p=3"),
        "www.berita.test/a?p=3": page("tiga", next_="#"),
        "timur.berita.test/b": page("empat"),
    }
    assert portal.crawl() == {"a": 3, "b": 1}
    assert sorted(portal.requests) == sorted(
        [*portal.routes, "www.berita.test/robots.txt", "timur.berita.test/robots.txt"]
    )
    assert portal.work.done and all(agent.startswith("Ringkas/") for agent in portal.agents)


def test_each_hosts_robots_file_is_obeyed_after_a_redirect_too(portal):
    portal.serve(a=page(), b=page(), c=(302, {"Location": "http://timur.berita.test/a"}, ""))
    portal.routes["www.berita.test/robots.txt"] = 200, {}, "\ufeffUser-agent: *\nDisallow: /b\nCrawl-delay: 7"
    portal.routes["timur.berita.test/robots.txt"] = 200, {}, "User-agent: ringkas\nDisallow: /"
    assert portal.crawl() == {"a": 1, "b": "forbidden by robots.txt", "c": "forbidden by robots.txt"}
    assert not {"www.berita.test/b", "timur.berita.test/a"} & set(portal.requests)
    assert [round(wait) for wait in portal.waits] == [7] * 3


def test_an_unreadable_robots_file_is_no_permission(portal):
    portal.serve(a=page())
    portal.routes["www.berita.test/robots.txt"] = 503, {}, ""
    with pytest.raises(RingkasError, match=r"robots\.txt: HTTP 503"):
        portal.crawl()
    assert set(portal.requests) == {"www.berita.test/robots.txt"}


def test_the_rate_is_kept(portal):
    portal.serve(a=page(), b=page())
    portal.crawl(rate=0.01)
    assert portal.waits == pytest.approx([100] * 4, abs=5)


def test_it_backs_off_and_honours_retry_after(portal):
    cut_short = 200, {"Content-Length": 999}, "<p>set"
    portal.serve(a=[(429, {"Retry-After": "90"}, ""), (500, {}, ""), "hang", cut_short, page()])
    assert portal.crawl() == {"a": 1}
    assert portal.waits == [90, 4, 8, 16]


def test_a_retry_after_of_years_stops_the_run(portal):
    portal.serve(a=(503, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, ""))
    with pytest.raises(RingkasError, match="stay away"):
        portal.crawl()


def test_caps_and_the_sites_border(portal):
    portal.serve(
        big=(200, {}, "x" * (MAX_PAGE_BYTES + 1)),
        loop=(302, {"Location": "/loop"}, ""),
        away=(301, {"Location": "http://lain.test/"}, ""),
        onward=page(next_="http://lain.test/2"),
        endless=page(next_="/p0"),
    )
    portal.routes |= {f"www.berita.test/p{n}": page(next_=f"/p{n + 1}") for n in range(99)}
    assert portal.crawl() == {
        "big": "larger than 5 MB",
        "loop": "more than 5 redirects",
        "away": "leads off the site",
        "onward": "leads off the site",
        "endless": "more than 30 pages",
    }
    assert all(request.startswith("www.berita.test/") for request in portal.requests)


def test_a_failed_page_is_recorded_and_alone_tried_again(portal):
    portal.serve(a=page(), b=page(next_="/b2"))
    portal.routes["www.berita.test/b2"] = 500, {}, ""
    with pytest.raises(RingkasError, match="1 of 2 articles failed"):
        portal.crawl()
    assert read_json(portal.work.folder / FAILURES_FILE) == {"http://www.berita.test/b": "HTTP 500"}
    assert portal.crawl(accept_missing=True) == {"a": 1, "b": "HTTP 500"}
    assert not portal.work.done
    portal.routes["www.berita.test/b2"] = page()
    assert portal.crawl() == {"a": 1, "b": 2}
    assert portal.requests == ["www.berita.test/robots.txt", "www.berita.test/b2"] and portal.work.done


def test_a_page_is_gone_once_two_runs_were_told_so(portal):
    portal.serve(a=(404, {}, ""))
    with pytest.raises(RingkasError, match="HTTP 404"):
        portal.crawl()
    assert portal.crawl() == {"a": "HTTP 404"} and portal.work.done


def test_a_notice_served_with_status_200_never_completes_a_day(portal):
    notice = 200, {}, "<p>Sedang pemeliharaan</p>"
    portal.serve(a=[notice, page("isi")], b=page("isi"))
    portal.routes |= {INDEX: page(links=["/a"], next_="?p=2"), f"{INDEX}?p=2": [notice, page(links=["/b"])]}
    for message in ("index .* nothing at 'h1 a'", "1 of 2 articles failed"):
        with pytest.raises(RingkasError, match=message):
            portal.crawl(article_selector=Selectors().body)
    assert portal.crawl(article_selector=Selectors().body) == {"a": 1, "b": 1}


def test_a_site_that_blocks_us_is_left_alone(portal):
    portal.serve(**{f"a{n}": (403, {}, "") for n in range(50)})
    with pytest.raises(RingkasError, match="10 pages in a row"):
        portal.crawl()
    assert len(portal.requests) == 12


def test_changed_markup_names_the_selector(portal, tmp_path):
    portal.serve()
    with pytest.raises(RingkasError, match=r"'h1 a'.*crawl\.site\.article_link"):
        portal.crawl()
    portal.serve(**{f"a{n}": page("isi") for n in range(6)})
    portal.crawl()
    with pytest.raises(RingkasError, match=r"'h1\.judul' finds no title in 6 of 6"):
        parse_shard(tmp_path / SHARD_FILE, tmp_path / "parsed.parquet", Selectors())


def test_the_sample_site_comes_through_whole(tmp_path):
    site, transport = sample_site.SITE, sample_site.transport(Sample(articles_per_day=60))
    Crawler(Fetcher(site.index_url, site.domain, float("inf"), transport), site, Work(tmp_path)).crawl_day(DAY)
    assert max(len(raw.pages) for raw in read_shard(tmp_path / SHARD_FILE)) == 3
    parse_shard(tmp_path / SHARD_FILE, tmp_path / "parsed.parquet", Selectors())
    found = [
        (a.title, a.keyphrases, a.body, a.summary, a.date)
        for a in map(tidy, read_articles(tmp_path / "parsed.parquet"))
    ]
    assert found == [(s.title, s.keyphrases, "\n".join(s.paragraphs), s.summary, DAY) for s in stories(1, DAY, 60)]
