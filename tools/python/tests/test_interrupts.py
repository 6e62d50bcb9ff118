"""A signal handler's exception ends a call that would otherwise not return."""

import signal
import threading

import backsolve
import pytest
from test_own_game import Nim
from test_remote import NAME, Handler, host, own  # noqa: F401

# The call is blocked until the test releases it, so this bounds only a failing test.
TIMEOUT = 5


class Gate:
    """Once armed, it interrupts the main thread and blocks each caller until the test ends."""

    def __init__(self):
        self.is_armed = False
        self.has_timed_out = False
        self.first_caller = threading.Lock()
        self.released = threading.Event()

    def block(self):
        if self.is_armed:
            if self.first_caller.acquire(blocking=False):
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            if not self.released.wait(TIMEOUT):
                self.has_timed_out = True
                self.released.set()

    def assert_interrupted(self, call):
        previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.is_armed = True
        try:
            with pytest.raises(KeyboardInterrupt):
                call()
            assert not self.has_timed_out
        finally:
            self.released.set()
            signal.signal(signal.SIGINT, previous_handler)


class GatedNim(Nim):
    rules_version = "1"

    def moves(self, position):
        self.gate.block()
        return super().moves(position)


@pytest.mark.parametrize(
    "call",
    [
        lambda table: table.stats(only_move=True),
        lambda table: table.sample(5, only_move=True),
        lambda table: next(table.chunks(only_move=True)),
        lambda table: table.verify(full=True),
    ],
)
def test_a_call_into_a_python_game_is_interrupted(tmp_path, call):
    game = GatedNim(5000)
    game.gate = Gate()
    table = backsolve.generate(game, tmp_path)
    game.gate.assert_interrupted(lambda: call(table))


@pytest.mark.parametrize(
    "call",
    [
        lambda table, url, directory: table.probe(),
        lambda table, url, directory: table.line(),
        lambda table, url, directory: table.probe_batch([table.start] * 10_000),
        lambda table, url, directory: table.sample(10),
        lambda table, url, directory: table.stats(),
        lambda table, url, directory: backsolve.open(NAME, url),
        lambda table, url, directory: backsolve.fetch(NAME, url, directory),
    ],
)
def test_a_call_to_a_stalled_host_is_interrupted(host, tmp_path, monkeypatch, call):  # noqa: F811
    table = backsolve.open(NAME, host.url)
    gate = Gate()
    monkeypatch.setattr(Handler, "log_request", lambda *_: gate.block())
    gate.assert_interrupted(lambda: call(table, host.url, tmp_path))
    assert backsolve.fetch(NAME, host.url, tmp_path).probe() == table.probe()
