import socket
from contextlib import ExitStack
from threading import Thread

import pytest
import requests
import uvicorn

from statwire.generator.newsroom.desk.app import create_app
from statwire.generator.newsroom.desk.desk import Desk
from statwire.generator.newsroom.desk.guard import Access
from support.browser import browser, page  # noqa: F401
from support.eurostat_server import server, waits  # noqa: F401
from support.newsroom import Jobless
from support.treebank import CORPUS


class Client:
    def __init__(self, port):
        self.port, self.url = port, f"http://127.0.0.1:{port}"

    def get(self, path, headers=None, **query):
        return requests.get(self.url + path, query, headers=headers, timeout=60)

    def post(self, path, **options):
        return requests.post(self.url + path, timeout=60, **options)

    def report(self, dataset="unemployment", **query):
        return self.get("/api/reports", **{"dataset": dataset, "variation": "off", **query})

    def upload(self, content, name="une_rt_m.tsv"):
        return self.post("/api/uploads", files={"file": (name, content)})


@pytest.fixture
def jobless(tmp_path):
    return Jobless(tmp_path)


@pytest.fixture
def scorer(tmp_path):
    """Variation without a neural model."""
    path = tmp_path / "corpus.conllu"
    path.write_text(CORPUS, encoding="utf-8")
    return str(path)


@pytest.fixture
def start(home, scorer, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ExitStack() as stack:

        def started(access=None, **options):
            app = create_app(Desk(**options or {"scorer": scorer}), access or Access())
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            running = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
            thread = Thread(target=running.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, running, "should_exit", True)
            return Client(listener.getsockname()[1])

        yield started


@pytest.fixture
def desk(start):
    return start()
