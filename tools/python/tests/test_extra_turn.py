"""A game in which only some moves change the side to move is refused."""

import backsolve
import pytest


class Sequence(backsolve.Game):
    """One forced line of play through the given positions."""

    name = "sequence"

    def __init__(self, *positions, symbols=""):
        self.positions, self.symbols = positions, symbols

    def start(self):
        return self.positions[0]

    def moves(self, position):
        index = self.positions.index(position) + 1
        return [(f"m{index}", self.positions[index])]

    def ending(self, position):
        return "loss" if position == self.positions[-1] else None


@pytest.mark.parametrize(
    "game",
    [
        Sequence(".. w", "x. w", "xx b", symbols="xo"),
        Sequence("...", "x.. w", "xx. w", "xxx b", symbols="xo"),
        Sequence("3,3 w", "0,4 w", "0,0 b"),
        Sequence("3|b", "2|b", "1|w", "game over"),
    ],
)
def test_an_extra_turn_is_refused_with_its_move(tmp_path, game):
    with pytest.raises(backsolve.InputError, match=r'move "m[12]" from .* keeps the side'):
        backsolve.generate(game, tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "game",
    [
        Sequence("3 w", "2 b", "1 w", "0 b"),
        Sequence("b,w,b,b", "b,w,b", "b,w", "w"),
        Sequence("3 w", "2 w", "1 w", "0 w"),
        # The last letter is a cell of the board, since one position ends in another symbol.
        Sequence(". w", "b w", "w .", "w b"),
    ],
)
def test_a_game_without_extra_turns_is_solved(tmp_path, game):
    table = backsolve.generate(game, tmp_path)
    assert table.probe().depth == 3
    assert table.verify(full=True).positions == 4
