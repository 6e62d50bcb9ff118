"""Tables on a web host. It runs in this process, so it answers only while the GIL is released."""

import copy
import functools
import multiprocessing
import os
import pickle
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import backsolve
import pytest
from test_own_game import Nim
from test_provenance import opens_with_verification

NAME = "dodgem-4-misere"


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_request(self, *_):
        self.server.clients.append(self.client_address)


@pytest.fixture(scope="module")
def own(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    table = backsolve.generate(NAME, folder)
    cli("pack", NAME, "--tables", folder, "--to", folder)
    return table, folder


@pytest.fixture
def host(own):
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=own[1])) as it:
        it.url, it.clients = f"http://127.0.0.1:{it.server_port}", []
        threading.Thread(target=it.serve_forever).start()
        yield it
        it.shutdown()


def test_a_url_answers_as_a_folder_does(own, host):
    # The moves of this position take a counter off, and so lead into another part.
    position = "w..b/.b../w..w/.b.. w"
    for ask in (
        lambda table: table.probe(position).moves,
        lambda table: table.probe().best_move,
        lambda table: table.line(),
        lambda table: pickle.loads(pickle.dumps(table)).probe(position).depth,
    ):
        assert ask(backsolve.open(NAME, host.url)) == ask(own[0])


def test_endgames_are_fetched_and_stand_before_the_host(own, host, tmp_path):
    shares = []
    places = [tmp_path, host.url]
    endgames = backsolve.fetch(
        NAME, host.url, places, max_counters=2, progress=lambda done, of: shares.append(done / of)
    )
    assert shares[-1] == 1
    with pytest.raises(backsolve.MissingTableError):
        endgames.probe()
    assert backsolve.open(NAME, places).probe().moves == own[0].probe().moves
    assert backsolve.fetch(NAME, host.url, tmp_path).probe().moves == own[0].probe().moves


def test_each_failure_has_its_class(host, tmp_path):
    with pytest.raises(backsolve.MissingTableError, match="has no manifest"):
        backsolve.fetch("hex-3", host.url, tmp_path)
    with pytest.raises(backsolve.InputError, match="is a URL"):
        backsolve.generate("hex-2", host.url)
    with pytest.raises(backsolve.InputError, match="bad URL"):
        backsolve.open(NAME, host.url.replace("//", "/"))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only a fork inherits connections")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_makes_its_own_connections(host):
    table = backsolve.open(NAME, host.url)
    worker = multiprocessing.get_context("fork").Process(target=table.probe)
    worker.start()
    worker.join()
    assert worker.exitcode == 0
    assert len(set(host.clients)) == len(host.clients) == 2


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("pattern", ["http://ada:secret@{}", "http://{}?token=secret"])
def test_credentials_reach_a_worker_but_no_pickle(host, pattern):
    table = backsolve.open(NAME, pattern.format(host.url.removeprefix("http://")))
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(table)
    assert copy.deepcopy(table).probe() == table.probe()
    for method in "spawn", "fork":
        with multiprocessing.get_context(method).Pool(1) as pool:
            assert pool.map(table.probe, [table.start]) == [table.probe()]


def test_a_worker_opens_a_table_once(host):
    table = backsolve.open(NAME, host.url)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        first = pool.apply(table.probe)
        request_count = len(host.clients)
        assert list(pool.imap(table.probe, [table.start] * 20)) == [first] * 20
    assert len(host.clients) == request_count


def test_a_pass_for_a_remote_table_is_recorded_in_the_cache(
    host, own, cli_of, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    run = cli_of("Nim()")
    run("generate nim")
    run(f"pack nim --to '{own[1]}'")
    game = Nim()
    game.unused = 1
    assert [opens_with_verification(game, host.url) for _ in range(2)] == [True, False]
    assert (tmp_path / "cache" / "backsolve" / "verified").is_dir()
