"""Slow work, readers who stall or go, and workers that die, on the real server."""

import socket
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest

from config.lanes.routing import PAGES
from tests.factories import GroupFactory
from tests.services import Nginx

MANY = 4
"""As many as play has threads."""


class Site:
    """Runs `tests/config/endless`."""

    def __init__(self, start_server, folder, **variables):
        self.notes = folder / "notes"
        self.notes.touch()
        settings = "tests.config.endless.settings"
        self.server = start_server(DJANGO_SETTINGS_MODULE=settings, NOTES=self.notes, **variables)
        self.client = self.server.client()
        self.connect = lambda: socket.create_connection(("127.0.0.1", self.server.port), timeout=30)

    def ask(self, path):
        reader = self.connect()
        reader.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        return reader

    def count(self, word):
        return self.notes.read_text().split().count(word)

    @property
    def in_hand(self):
        words = self.notes.read_text().split()
        return words.count("begun") - words.count("ended")


def until(condition):
    deadline = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.02)


def have_ended(processes):
    for each in processes:
        with suppress(psutil.NoSuchProcess):
            if each.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


@pytest.fixture
def site(start_server, tmp_path):
    return Site(start_server, tmp_path)


def stall_downloads(site):
    with ExitStack() as readers:
        for _ in range(MANY):
            readers.enter_context(site.ask("/export/"))
        until(lambda: site.count("begun") >= 2)
        time.sleep(2)  # For the buffers to fill.
        for path in ("/healthz", "/play/", "/join/", "/privacy/"):
            assert site.client.get(path).status_code == 200
        assert site.client.get("/export/?short", timeout=60).text == "whole"
        assert site.count("ended") >= MANY


def cancel(site, path):
    begun = site.count("begun")
    with site.ask(path):
        until(lambda: site.count("begun") > begun)
    until(lambda: site.in_hand == 0)


def test_stalled_downloads_hold_up_no_page_and_give_way_to_the_next(site):
    stall_downloads(site)


def test_a_cancelled_download_or_page_is_stopped_and_its_thread_serves_the_next(site):
    for path in ("/export/", "/page/"):
        for _ in range(MANY):
            cancel(site, path)
    GroupFactory()
    assert site.client.get("/export/?short").text == site.client.get("/page/").text == "whole"
    assert "ERROR" not in site.server.log


@pytest.mark.needs("nginx")
def test_downloads_are_stopped_through_nginx_too(start_server, tmp_path):
    proxy = Nginx(tmp_path)
    site = Site(start_server, tmp_path, SUMDECK_SITE_URL=proxy.url)
    proxy.start(site.server, site.server)
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    site.client = proxy.client()
    site.connect = lambda: trust.wrap_socket(
        socket.create_connection(("127.0.0.1", proxy.port), timeout=30), server_hostname="127.0.0.1"
    )
    try:
        cancel(site, "/export/")
        stall_downloads(site)
    finally:
        proxy.stop()


def test_a_request_whose_reader_left_the_queue_is_never_begun(site):
    with ExitStack() as readers:
        for _ in range(PAGES.threads):
            readers.enter_context(site.ask("/page/"))
        until(lambda: site.in_hand == PAGES.threads)
        with site.ask("/page/"):
            assert site.client.get("/healthz").status_code == 200
        assert site.client.get("/join/").status_code == 200
        GroupFactory()
        assert site.client.get("/page/").text == "whole"
    assert site.count("begun") == PAGES.threads + 1


def test_play_outlives_the_workers_which_start_again_and_go_with_the_server(site):
    with ThreadPoolExecutor(1) as teacher, site.client.stream("GET", "/export/") as download:
        page = teacher.submit(site.server.client().get, "/page/")
        until(lambda: site.in_hand == 2)
        for worker in site.server.workers:
            worker.kill()
        assert (page.result().status_code, "Try again" in page.result().text) == (503, True)
        with pytest.raises(httpx.RemoteProtocolError):  # Half a file must not pass for a whole.
            download.read()
    assert site.client.get("/play/").status_code == 200
    until(lambda: site.client.get("/privacy/").status_code == site.client.get("/join/").status_code == 200)

    others = site.server.processes[1:]
    with site.ask("/export/"):
        until(lambda: site.count("begun") == 3)
        site.server.kill()
        until(lambda: have_ended(others))
    assert site.count("ended") == 1


def test_a_worker_that_starts_again_beside_a_thousand_connections_works(site):
    """Its sockets then have numbers that `select` cannot take."""
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    with ExitStack() as held:
        for _ in range(1100):
            held.enter_context(site.connect())
        assert site.client.get("/privacy/").status_code == 200
        for worker in site.server.workers:
            worker.kill()
        # The dead workers' numbers are taken too.
        until(lambda: site.server.log.count("started again") == 2)
        for _ in range(40):
            held.enter_context(site.connect())
        assert site.client.get("/export/?short").text == "whole"


def test_a_signal_to_every_process_lets_the_request_in_hand_finish(site):
    with ThreadPoolExecutor(1) as teacher:
        page = teacher.submit(site.client.get, "/page/")
        until(lambda: site.in_hand == 1)
        everyone = [site.server.processes[0], *site.server.workers]
        for each in everyone:
            each.terminate()
        GroupFactory()
        assert page.result().text == "whole"
    until(lambda: have_ended(everyone))
    assert "Traceback" not in site.server.log
