"""Filters, chunks, statistics and checks, and reports as values."""

import json
import multiprocessing
import pickle
import shutil
from xml.etree import ElementTree

import backsolve
import pytest
from test_own_game import Nim


@pytest.mark.parametrize(
    ("filters", "options"),
    [
        ({}, ""),
        ({"reachable": True, "group": "2v3"}, "--reachable --group 2v3"),
        ({"only_move": True, "outcome": "draw"}, "--only-move --outcome draw"),
        ({"zugzwang": True, "min_depth": 4}, "--zugzwang --min-depth 4"),
    ],
)
def test_filters_choose_what_export_does(cli, filters, options):
    def exported(more):
        rows = cli("export", "dodgem-4", "--format", "csv", *f"{options} {more}".split())
        return [row.split(",")[0] for row in rows.splitlines()[1:]]

    table, rows = backsolve.open("dodgem-4"), exported("")
    assert table.sample(50, 7, **filters).positions == exported("--sample 50 --seed 7")
    chunks = list(table.chunks(333, **filters))
    assert [position for chunk in chunks for position in chunk.positions] == rows
    assert {len(chunk.depths) for chunk in chunks[:-1]} == {333}
    assert table.stats(**filters)["positions"] == len(rows)


def test_a_mistyped_filter_is_refused():
    with pytest.raises(TypeError, match="zugswang"):
        backsolve.open("dodgem-3").sample(1, zugswang=True)


def test_stats_coverage_and_verify(cli, tmp_path):
    table = backsolve.generate("dodgem-5", tmp_path, max_counters=2)
    assert table.stats() == json.loads(cli("stats", "dodgem-5", "--json", "--tables", tmp_path))
    assert table.coverage == (False, 90_300, 119_999_650, 2, False, ["full"])
    checks = [table.verify(), table.verify(sample=1), table.verify(full=True)]
    assert [it.positions for it in checks] == [0, 2, 90_300]
    part = next(tmp_path.glob("*/full-0-*"))
    part.write_bytes(part.read_bytes()[:-1])
    with pytest.raises(backsolve.DamagedTableError):
        table.verify()


def test_a_report_prints_and_draws_as_the_program_does(table, folders, cli):
    probe, report = ("probe", table.name, "--tables", folders["full"]), table.probe()
    for it in report, pickle.loads(pickle.dumps(report)):
        assert str(it) + "\n" == cli(*probe)
        assert it._repr_svg_() == it.svg() == cli(*probe, "--svg", "-")
        assert it.svg(values=False) == cli(*probe, "--svg", "-", "--no-values")
        assert ElementTree.fromstring(it.svg()).tag.endswith("svg")
    best = report.best_move
    assert (
        table.play(table.start, best)
        == table.play(table.start, f"1. {best.move}!,")
        == best.position
    )


def fields(report):
    return report.position, report.outcome, report.depth, report.moves, report.best_move


def test_reports_come_back_from_a_pool(folders, form):
    table = backsolve.open("dodgem-4", folders[form])
    positions = table.sample(200).positions
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        reports = pool.map(table.probe, positions)
    assert len({*reports, *map(table.probe, positions)}) == len(positions)
    assert list(map(fields, reports)) == [fields(table.probe(it)) for it in positions]
    assert pickle.loads(pickle.dumps(reports[0].moves)) == reports[0].moves


def test_a_game_in_python_answers_what_applies(tmp_path):
    table = backsolve.generate(Nim(), tmp_path / "tables")
    assert table.stats(reachable=True)["positions"] == 8
    assert next(table.chunks(only_move=True)).positions == ["1", "2", "4", "5", "7"]
    for call in lambda: table.actions, lambda: table.sample(1, zugzwang=True), table.probe().svg:
        with pytest.raises(backsolve.InputError, match=r"no boards|does not apply|no picture"):
            call()
    expected, saved = fields(table.probe()), pickle.dumps(table.probe())
    shutil.rmtree(tmp_path / "tables")
    report = pickle.loads(saved)
    assert (fields(report), report._repr_svg_()) == (expected, None)
    assert "wins in 5 plies" in str(report)


class Passing(Nim):
    def after_pass(self, position):
        return position


def test_a_game_in_python_may_say_what_a_pass_is(tmp_path):
    table = backsolve.generate(Passing(), tmp_path)
    assert next(table.chunks(zugzwang=True)).positions == ["3", "6"]


class Noughts(backsolve.Game):
    name, symbols = "noughts", "xo"

    def start(self):
        return ".../.../..."

    def moves(self, position):
        mark = "xo"[position.count("x") - position.count("o")]
        for at in (at for at, cell in enumerate(position) if cell == "."):
            yield f"{'abc'[at % 4]}{3 - at // 4}", position[:at] + mark + position[at + 1 :]

    def ending(self, position):
        lines = [(0, 1), (4, 1), (8, 1), (0, 4), (1, 4), (2, 4), (0, 5), (2, 3)]
        if any(position[first::step][:3] in ("xxx", "ooo") for first, step in lines):
            return "loss"
        return None if "." in position else "draw"


def test_a_game_in_python_may_have_boards(tmp_path):
    table = backsolve.generate(Noughts(), tmp_path)
    assert table.stats(reachable=True)["positions"] == 5478
    assert table.actions == [column + row for row in "321" for column in "abc"]
    found = table.probe_boards([[[1, 0, 0], [0, 0, 0], [0, 0, 0]]], moves=True)
    assert (found.legal.sum(), found.keeps.nonzero()[1].tolist()) == (8, [4])
    report = table.probe("x../.../...")
    assert " X  ·  · " in str(report)
    assert "<title>b2: draw</title>" in report.svg()


def test_an_empty_list_of_outcomes_is_refused():
    with pytest.raises(backsolve.InputError, match="`outcome` is empty"):
        backsolve.open("dodgem-3").sample(5, outcome=[])
