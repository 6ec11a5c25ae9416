"""The corpus rules, for real, on a site on loopback."""

import pyarrow.parquet as pq
import pytest

pytestmark = pytest.mark.e2e

CLEAN = "results/corpus/clean.parquet"


@pytest.fixture
def host(portal, fresh):
    host = f"127.0.0.1:{portal.server.server_port}"
    for day in (1, 2):
        portal.routes[f"{host}/hari/0{day}"] = 200, {}, f'<a class="berita" href="/{day}">x</a>'
        portal.routes[f"{host}/{day}"] = 200, {}, f"<h2>Judul {day}</h2><main>{f'isi {day} ' * 20}</main><b>a b c d</b>"
    selectors = {"title": "h2", "body": "main", "summary": "b", "keyphrases": None, "date": None}
    site = {"domain": "127.0.0.1", "index_url": f"http://{host}/hari/%d", "article_link": "a.berita"}
    fresh.configure(crawl={"site": site, "selectors": selectors}, runtime={"requests_per_second": 100})
    return host


def titles(project):
    return pq.read_table(project.root / CLEAN)["title"].to_pylist()


def test_another_portal_needs_only_config_and_a_new_day_only_its_pages(fresh, portal, host):
    fresh.configure(corpus={"source": "jpnn"}, crawl={"start": "2023-01-01", "end": "2023-01-01"})
    fresh.run(target=CLEAN)
    portal.requests.clear()
    fresh.configure(crawl={"end": "2023-01-02"})
    fresh.edit("src/ringkas/corpus/fetch.py", "ATTEMPTS = 5", "ATTEMPTS = 4")
    fresh.run(target=CLEAN)
    assert portal.requests == [f"{host}/robots.txt", f"{host}/hari/02", f"{host}/2"]
    assert titles(fresh) == ["Judul 1", "Judul 2"]


def test_a_list_of_urls_is_fetched_once(fresh, portal, host):
    fresh.configure(corpus={"source": "files", "paths": "urls.txt"})
    for days in ([1], [1, 2, 2]):
        (fresh.root / "urls.txt").write_text("".join(f"http://{host}/{day}\r\n" for day in days))
        fresh.run(target=CLEAN)
    assert [request for request in portal.requests if "robots" not in request] == [f"{host}/1", f"{host}/2"]
    assert titles(fresh) == ["Judul 1", "Judul 2"]
