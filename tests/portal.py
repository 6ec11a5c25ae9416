"""A faulty news site on loopback."""

import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from ringkas.config.schema import Site
from ringkas.corpus.crawl import SHARD_FILE, Crawler
from ringkas.corpus.fetch import Fetcher
from ringkas.corpus.shard import read_shard
from ringkas.jobs.work import Work

DAY = date(2023, 1, 2)
SITE = Site(domain="berita.test", index_url="http://www.berita.test/indeks/%d")
INDEX = "www.berita.test/indeks/02"


def page(text="", links=(), next_=None):
    anchors = "".join(f'<h1><a href="{link}">x</a></h1>' for link in links)
    pagination = f'<div class="pagination"><a href="/1">1</a><a href="{next_}"> Next </a></div>' if next_ else ""
    return 200, {}, f'{anchors}<div itemprop="articleBody"><p>{text}</p></div>{pagination}'


class ToLoopback(httpx.HTTPTransport):
    """Whatever the host, the connection goes to the test's server."""

    def __init__(self, port):
        super().__init__()
        self.port = port

    def handle_request(self, request):
        url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        return super().handle_request(
            httpx.Request("GET", url, headers=request.headers, extensions={"timeout": {"read": 1}})
        )


class Portal:
    """`routes` maps a host and path to an answer, or to a list of answers whose last repeats."""

    def __init__(self, folder):
        self.routes, self.requests, self.agents, self.waits = {}, [], set(), []
        self.work, self.released = Work(folder), threading.Event()
        portal = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                address = self.headers["Host"] + self.path
                portal.requests.append(address)
                portal.agents.add(self.headers["User-Agent"])
                answer = portal.routes.get(address, (404, {}, ""))
                if isinstance(answer, list):
                    answer = answer.pop(0) if len(answer) > 1 else answer[0]
                if answer == "hang":
                    portal.released.wait(5)
                    return
                status, headers, body = answer
                self.send_response(status)
                for name, value in ({"Content-Length": len(body.encode())} | headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode())

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)

    def serve(self, **articles):
        self.routes[INDEX] = page(links=[f"/{name}" for name in articles])
        self.routes |= {f"www.berita.test/{name}": answer for name, answer in articles.items()}

    def crawl(self, rate=float("inf"), **options):
        self.requests.clear()
        fetcher = Fetcher(SITE.index_url, SITE.domain, rate, ToLoopback(self.server.server_port), self.waits.append)
        Crawler(fetcher, SITE, self.work, **options).crawl_day(DAY)
        return {
            raw.url.rpartition("/")[2]: raw.failure or len(raw.pages)
            for raw in read_shard(self.work.folder / SHARD_FILE)
        }
