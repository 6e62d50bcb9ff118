"""A table answers only if it matches the game's current code."""

import functools
import shutil
import subprocess
import sys
import textwrap
import threading
from pathlib import Path

import backsolve
import pytest
from backsolve._code_hash import UnhashableGameError, compute_code_hash
from test_extra_turn import Sequence
from test_own_game import Nim

FIXTURES = Path(__file__).parents[3] / "tests" / "fixtures" / "version-2" / "full"

LINES = [
    *[[4 * row + column for column in range(4)] for row in range(4)],
    *[[4 * row + column for row in range(4)] for column in range(4)],
    [0, 5, 10, 15],
    [3, 6, 9, 12],
]


class ConnectFour(backsolve.Game):
    """The board is 4 by 4, with the bottom row first."""

    name = "four"

    def __init__(self, lines):
        self.lines = lines

    def start(self):
        return "." * 16

    def moves(self, position):
        disc = "xo"[position.count(".") % 2]
        for column in range(4):
            if (row := position[column::4].find(".")) >= 0:
                cell = 4 * row + column
                yield str(column), position[:cell] + disc + position[cell + 1 :]

    def ending(self, position):
        for a, b, c, d in self.lines:
            if position[a] == position[b] == position[c] == position[d] != ".":
                return "loss"
        return None if "." in position else "draw"


def opens_with_verification(game, tables):
    calls = []
    backsolve.open(game, tables, progress=lambda *call: calls.append(call))
    return bool(calls)


@pytest.mark.parametrize("omitted", range(len(LINES)))
def test_a_table_with_a_forgotten_line_is_refused(tmp_path, omitted):
    backsolve.generate(ConnectFour(LINES[:omitted] + LINES[omitted + 1 :]), tmp_path)
    with pytest.raises(backsolve.DamagedTableError, match="out of date"):
        backsolve.open(ConnectFour(LINES), tmp_path)


def test_a_harmless_change_is_verified_once(tmp_path):
    backsolve.generate(Nim(), tmp_path)
    changed = Nim()
    changed.unused = 1
    results = [opens_with_verification(game, tmp_path) for game in (Nim(), changed, changed)]
    assert results == [False, True, False]


def test_a_pinned_version_replaces_the_code_hash(tmp_path):
    game = Nim()
    game.rules_version = "1"
    backsolve.generate(game, tmp_path)
    game.unused = 1
    assert not opens_with_verification(game, tmp_path)
    game.rules_version = "2"
    assert opens_with_verification(game, tmp_path)


def test_tables_of_format_version_2_are_verified(tmp_path):
    for name in "nim", "extra-turn":
        shutil.copytree(FIXTURES / name, tmp_path / name)
    assert opens_with_verification(Nim(), tmp_path)
    assert backsolve.open(Nim(), tmp_path).probe().depth == 5
    game = Sequence(".. w", "x. w", "xx b")
    game.name = "extra-turn"
    with pytest.raises(backsolve.InputError, match="keeps the side"):
        backsolve.open(game, tmp_path)


def hash_source(source):
    namespace = {"__name__": "notebook", "Nim": Nim, "functools": functools}
    exec(textwrap.dedent(source), namespace)
    return compute_code_hash(namespace["Game"]())


@pytest.mark.parametrize(
    "source",
    [
        "class Game(Nim):\n def f(self): return VALUE",
        "class Game(Nim):\n limit = {frozenset([VALUE]): None}",
        "class Game(Nim):\n f = property(lambda self: [VALUE for _ in ()])",
        "class Game(Nim):\n f = staticmethod(lambda limit=VALUE: limit)",
        "LIMIT = VALUE\ndef g(): return LIMIT\nclass Game(Nim):\n def f(self): return g()",
        "g = functools.cache(lambda: VALUE)\nclass Game(Nim):\n def f(self): return g()",
        "g = functools.partial(max, VALUE)\nclass Game(Nim):\n def f(self): return g()",
        "def make(limit):\n return lambda self: limit\nclass Game(Nim):\n f = make(VALUE)",
        "class Rule:\n def f(self): return VALUE\nclass Game(Nim):\n rule = Rule()",
        "import numpy\nclass Game(Nim):\n lines = numpy.array([VALUE])",
        "import enum\nclass Kind(enum.Enum):\n A = VALUE\nclass Game(Nim):\n kind = Kind",
        "class Game(Nim):\n lines = {'a': VALUE}.values()",
        "import dataclasses\n@dataclasses.dataclass\nclass Game(Nim):\n limit: int = VALUE",
        "import struct\nclass Game(Nim):\n layout = struct.Struct('VALUEB')",
        "from random import choice\nclass Game(Nim):\n def f(self): return choice([VALUE])",
        "import re\nclass Game(Nim):\n pattern = re.compile('VALUE')",
    ],
)
def test_the_hash_covers_all_that_a_game_can_reach(source):
    original, edited = source.replace("VALUE", "1"), source.replace("VALUE", "2")
    assert hash_source(original) == hash_source("# A comment.\n" + original)
    assert hash_source(original) != hash_source(edited)


def test_the_hash_is_stable_across_processes_and_covers_imported_modules(tmp_path):
    script = """
        import backsolve._code_hash, eager
        class Game:
            names = {"a", "b", "c", "d"}
            def f(self):
                from lazy import LIMIT
                return eager.LIMIT + LIMIT in {"x", "y", "z"}
        print(backsolve._code_hash.compute_code_hash(Game()))
    """

    def run_script(seed, eager, lazy):
        (tmp_path / "eager.py").write_text(f"LIMIT = {eager}")
        (tmp_path / "lazy.py").write_text("from package import leaf\nraise SystemExit(1)")
        (tmp_path / "package").mkdir(exist_ok=True)
        (tmp_path / "package" / "__init__.py").write_text("raise SystemExit(1)")
        (tmp_path / "package" / "leaf.py").write_text(f"LIMIT = {lazy}")
        command = [sys.executable, "-B", "-c", textwrap.dedent(script)]
        return subprocess.check_output(command, cwd=tmp_path, env={"PYTHONHASHSEED": seed})

    original = run_script("1", 1, 1)
    assert run_script("2", 1, 1) == original
    assert original not in (run_script("1", 2, 1), run_script("1", 1, 2))


@pytest.mark.parametrize(
    "expression",
    ["open('lines.json')", "importlib.import_module('rules')", "eval('LIMIT')", "sys.argv[1]"],
)
def test_a_method_with_dynamic_input_has_no_hash(expression):
    with pytest.raises(UnhashableGameError, match=r"Game\.f uses"):
        hash_source(f"class Game(Nim):\n def f(self): return {expression}")
    assert hash_source(
        f"class Game(Nim):\n def __init__(self): self.unused and {expression}\n unused = 0"
    )


def test_the_hash_covers_environment_variables(monkeypatch):
    source = "import os\nclass Game(Nim):\n def f(self): return os.environ['LIMIT']"
    original = hash_source(source)
    monkeypatch.setenv("UNRELATED", "1")
    assert hash_source(source) == original
    monkeypatch.setenv("LIMIT", "1")
    assert hash_source(source) != original


def test_a_stale_cache_does_not_pass_verification(tmp_path):
    lines = LINES[1:]

    class Cached(ConnectFour):
        ending = staticmethod(functools.cache(lambda position: ConnectFour(lines).ending(position)))

    backsolve.generate(Cached(None), tmp_path)
    lines.append(LINES[0])
    with pytest.raises(backsolve.DamagedTableError, match="out of date"):
        backsolve.open(Cached(None), tmp_path)


def test_a_game_with_unreadable_state_is_always_verified(tmp_path):
    class Engine:
        def __reduce__(self):
            raise TypeError

    game = Nim()
    game.lock = threading.Lock()
    backsolve.generate(game, tmp_path)
    assert not opens_with_verification(game, tmp_path)
    game.engine = Engine()
    for _ in range(2):
        with pytest.warns(UserWarning, match="Engine.*rules_version"):
            assert opens_with_verification(game, tmp_path)
