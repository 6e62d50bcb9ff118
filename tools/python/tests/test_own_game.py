"""Games that are written in Python, through the package's calls."""

import itertools
import pickle
import random
import threading
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import backsolve
import pytest


class Nim(backsolve.Game):
    name = "nim"

    def __init__(self, heap=7, last="loss"):
        self.heap, self.last = heap, last

    def start(self):
        return str(self.heap)

    def moves(self, position):
        return [(str(k), str(int(position) - k)) for k in (1, 2) if k <= int(position)]

    def ending(self, position):
        return self.last if position == "0" else None


class Graph(backsolve.Game):
    """Random moves and endings, between strings that share long beginnings."""

    name = "graph"

    def __init__(self, seed, size, has_cycles):
        luck, self.asked = random.Random(seed), Counter()
        self.texts = [f"{'é' * luck.randrange(9)}{number}" for number in range(size)]
        self.turns = {}
        for number, text in enumerate(self.texts):
            targets = self.texts if has_cycles else self.texts[number + 1 : number + 9]
            is_over = not targets or (number > 9 and luck.random() < 0.05)
            self.turns[text] = (
                luck.choice(["win", "loss", "draw"])
                if is_over
                else luck.choices(targets, k=luck.randint(2, 3))
            )

    def start(self):
        return self.texts[0]

    def moves(self, position):
        self.asked["moves", position] += 1
        return ([f"m{at}", child] for at, child in enumerate(self.turns[position]))

    def ending(self, position):
        self.asked["ending", position] += 1
        return self.turns[position] if isinstance(self.turns[position], str) else None

    def values(self):
        """By the definition, one depth at a time."""
        known = {at: (end, 0) for at, end in self.turns.items() if end in ("win", "loss")}
        for depth in itertools.count(1):
            found = {}
            for at, children in self.turns.items():
                if at not in known and children != "draw":
                    outcomes = {known.get(child, [None])[0] for child in children}
                    if "loss" in outcomes or outcomes == {"win"}:
                        found[at] = ("win" if "loss" in outcomes else "loss", depth)
            if not found:
                return {at: known.get(at, ("draw", None)) for at in self.turns}
            known |= found


def altered(**methods):
    return type("Altered", (Nim,), methods)()


def test_every_method_of_a_table(tmp_path):
    backsolve.generate(Nim(), tmp_path)
    table = pickle.loads(pickle.dumps(backsolve.open(Nim(), tmp_path)))
    report = table.probe()
    assert (table.name, table.start, table.rules) == ("nim", "7", "")
    assert (report.outcome, report.depth, report.best_move.position) == ("win", 5, "6")
    assert [(move.move, move.outcome) for move in report.moves] == [("1", "win"), ("2", "loss")]
    assert [move.position for move in table.line()] == ["6", "5", "3", "2", "0"]
    assert table.play("7", "2 2", "1") == "2"
    assert table.probe_batch(["0", "1", "3"]).outcomes.tolist() == [-1, 1, -1]
    assert sorted(table.sample(9, outcome="loss").positions) == ["0", "3", "6"]


@pytest.mark.parametrize("has_cycles", [False, True])
@pytest.mark.parametrize(("seed", "size"), [(1, 12), (2, 200), (3, 3000)])
def test_values_are_right_and_each_position_is_asked_about_once(tmp_path, seed, size, has_cycles):
    game = Graph(seed, size, has_cycles)
    table = backsolve.generate(game, tmp_path)
    assert set(game.asked.values()) == {1}
    positions, values = table.sample(size).positions, game.values()
    assert set(positions) == {position for _, position in game.asked}
    for position in positions:
        assert (table.probe(position).outcome, table.probe(position).depth) == values[position]


@pytest.mark.parametrize("loop", [[], [("stay", "nowhere")]])
def test_long_games_keep_their_depths(tmp_path, loop):
    def moves(self, position):
        if position == "nowhere":
            return loop
        return Nim.moves(self, position) + (loop if position == "3001" else [])

    table = backsolve.generate(altered(start=lambda _: "3001", moves=moves), tmp_path)
    depths = table.probe_batch(map(str, range(3002))).depths
    assert depths.tolist() == [heap // 3 * 2 + (heap % 3 > 0) for heap in range(3002)]


def test_opening_asks_about_few_positions(tmp_path):
    game = Graph(4, 50_000, has_cycles=True)
    backsolve.generate(game, tmp_path)
    game.asked.clear()
    backsolve.open(game, tmp_path).probe()
    assert game.asked.total() < 4000


@pytest.mark.parametrize("text", ["8", "07", " 7", "", "7\n", "7" * 2000])
def test_a_string_that_play_does_not_reach_is_refused(tmp_path, text):
    table = backsolve.generate(Nim(), tmp_path)
    for call in table.probe, table.line, lambda text: table.play(text, "1"):
        with pytest.raises(backsolve.PositionError, match="play cannot reach"):
            call(text)


@pytest.mark.parametrize("heap", [7, 30_000])
def test_changed_rules_are_refused_and_solved_again(tmp_path, heap):
    assert backsolve.generate(Nim(heap), tmp_path).probe("3").outcome == "loss"
    for other in Nim(heap, last="win"), Nim(heap + 1):
        with pytest.raises(backsolve.DamagedTableError, match="out of date"):
            backsolve.open(other, tmp_path)
    backsolve.generate(Nim(heap, last="win"), tmp_path)
    assert backsolve.open(Nim(heap, last="win"), tmp_path).probe("3").outcome == "win"


def test_a_flipped_bit_in_the_index_gives_no_wrong_value(tmp_path):
    backsolve.generate(Nim(), tmp_path)
    index = tmp_path / "nim" / "index.bst"
    sound = index.read_bytes()
    for at in range(len(sound)):
        index.write_bytes(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
        with pytest.raises(backsolve.DamagedTableError):
            backsolve.open(Nim(), tmp_path).probe()
    assert backsolve.generate(Nim(), tmp_path).probe().depth == 5


def test_the_advice_for_a_missing_table_works(tmp_path):
    game = altered(name="hex-5")
    with pytest.raises(backsolve.MissingTableError) as missing:
        backsolve.open(game, tmp_path)
    assert eval(str(missing.value).split("`")[1]).probe().depth == 5


def endless():
    return altered(moves=lambda _, position: [("on", str(int(position) + 1))])


def test_a_game_without_end_stops_with_the_count(tmp_path):
    with pytest.raises(backsolve.ResourceError, match=r"reached \d{5,} positions so far"):
        backsolve.generate(endless(), tmp_path, memory=40 << 20)
    assert not list(tmp_path.iterdir())


def test_progress_counts_positions_and_can_stop_the_work(tmp_path):
    calls = []
    backsolve.generate(Nim(), tmp_path, progress=lambda *call: calls.append(call))
    assert calls[-1] == (8, 8)
    with pytest.raises(ZeroDivisionError):
        backsolve.generate(endless(), tmp_path, progress=lambda done, total: done / total)


@pytest.mark.parametrize(
    ("method", "result", "message"),
    [
        ("ending", True, '`ending` of "7" gives True'),
        ("ending", "lose", "`ending` of \"7\" gives 'lose'"),
        ("moves", None, '`moves` of "7" gives None'),
        ("moves", [], '`moves` of "7" gives no move'),
        ("moves", ["10"], "`moves` of \"7\" gives '10'"),
        ("moves", [("1", 6)], "`moves` of \"7\" gives ('1', 6)"),
        ("moves", [("1", "6", "5")], '`moves` of "7" gives ('),
        ("moves", [("1", "\ud800")], '`moves` of "7" gives ('),
        ("moves", [("1", "6"), ("1", "5")], 'two moves called "1"'),
        ("moves", [("take 1", "6")], "without spaces or commas"),
        ("moves", [("1,2", "6")], "without spaces or commas"),
        ("moves", [("", "6")], "one word"),
        ("moves", [("1", "6\n")], "a position is one line"),
        ("moves", [("1", "6\t")], "without tabs"),
        ("moves", [("1", "6" * 1001)], "longer than 1000 bytes"),
        ("moves", ((str(name), "6") for name in itertools.count()), "more than 65535 moves"),
        ("start", 7, "`start` gives 7"),
        ("start", "7\n", "a position is one line"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_wrong_result_is_named(tmp_path, method, result, message):
    with pytest.raises(backsolve.InputError) as refused:
        backsolve.generate(altered(**{method: lambda *_: result}), tmp_path)
    assert message in str(refused.value)


def test_what_is_no_game_is_refused(tmp_path):
    with pytest.raises(TypeError, match=r"Nim\(\)"):
        backsolve.generate(Nim, tmp_path)
    with pytest.raises(backsolve.TableNameError, match="`name`"):
        backsolve.open(altered(name="../Nim"), tmp_path)


def test_an_exception_comes_back_with_its_traceback(tmp_path):
    def faulty_moves(self, position):
        if is_broken:
            raise KeyError(position)
        yield from Nim.moves(self, position)

    is_broken, game = False, altered(moves=faulty_moves)
    table = backsolve.generate(game, tmp_path)
    is_broken = True
    for call in (
        lambda: backsolve.generate(game, tmp_path),
        lambda: backsolve.open(game, tmp_path),
        lambda: table.probe().moves,
        table.line,
    ):
        with pytest.raises(KeyError, match="7") as raised:
            call()
        assert traceback.extract_tb(raised.tb)[-1].name == "faulty_moves"
    is_broken = False
    assert len(table.line()) == 5


def test_the_methods_run_on_the_thread_that_generates(tmp_path):
    threads = set()
    game = altered(ending=lambda _, position: threads.add(threading.get_ident()) or "draw")
    backsolve.generate(game, tmp_path)
    assert threads == {threading.get_ident()}


def test_threads_share_a_form_whose_probes_ask_the_game(tmp_path, cli_of):
    full = backsolve.generate(Nim(9000), tmp_path)
    cli_of("Nim(9000)")("pack nim --form compact --to packed")
    table, positions = backsolve.open(Nim(9000), tmp_path / "packed"), list(map(str, range(9000)))

    def work(seed):
        return table.probe_batch(positions, threads=2).depths.tolist(), table.sample(99, seed)[0]

    with ThreadPoolExecutor(3) as pool:
        for seed, (depths, sample) in enumerate(pool.map(work, range(3))):
            assert depths == full.probe_batch(positions).depths.tolist()
            assert sample == full.sample(99, seed).positions


def test_a_position_may_have_the_documented_number_of_moves(tmp_path):
    calls = Counter()

    class Wide(Nim):
        rules_version = "1"

        def moves(self, position):
            calls[position] += 1
            return [(f"m{number}", f"p{number}") for number in range(65_535)]

        def ending(self, position):
            return None if position == "7" else ["win", "loss"][position.endswith("0")]

    backsolve.generate(Wide(), tmp_path)
    calls.clear()
    table = backsolve.open(Wide(), tmp_path)
    assert calls == {"7": 1}
    moves = table.probe().moves
    assert [move.move for move in moves[:3]] == ["m0", "m10", "m20"]
    assert len({move.move for move in moves}) == 65_535
    assert all(move.move[1:] == move.position[1:] for move in moves)
