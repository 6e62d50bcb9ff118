"""What the calls about many positions give."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, NamedTuple, NoReturn

if TYPE_CHECKING:  # NumPy is slow to import, and single probes do not need it.
    import numpy as np
    from numpy.typing import NDArray


class Values(NamedTuple):
    """What Table.probe_batch gives, in the order of its positions."""

    outcomes: NDArray[np.int8]
    """1 for a win, 0 for a draw and -1 for a loss, for the side to move."""
    depths: NDArray[np.int32]
    """The plies to the end, or -1 where there is no depth."""


class MoveValues(NamedTuple):
    """What Table.probe_boards gives with moves=True. Moves are numbered as in Table.actions."""

    outcomes: NDArray[np.int8]
    depths: NDArray[np.int32]
    best: NDArray[np.int32]
    """The number of a best move, or -1 where Report.best_move is None."""
    legal: NDArray[np.bool_]
    """For each board, which moves can be made."""
    keeps: NDArray[np.bool_]
    """For each board, which moves keep the outcome. In a lost position, all legal ones do."""


class Sample(NamedTuple):
    """What Table.sample gives: positions, and their values as in Values."""

    positions: list[str]
    outcomes: NDArray[np.int8]
    depths: NDArray[np.int32]


class BoardSample(NamedTuple):
    """A Sample, with its positions also as Table.probe_boards takes them."""

    positions: list[str]
    outcomes: NDArray[np.int8]
    depths: NDArray[np.int32]
    boards: NDArray[np.int8]
    white_to_move: NDArray[np.bool_]


class Coverage(NamedTuple):
    """How much of a table is at hand."""

    complete: bool
    positions: int
    """The indices at hand."""
    of_positions: int
    """Those of the whole table."""
    max_counters: int | None
    """Every position with at most so many counters a side is at hand."""
    has_gaps: bool
    """Whether parts are lacking among those at hand."""
    forms: list[str]
    """The forms that answer, the richest first."""


class Verified(NamedTuple):
    """What Table.verify checked and found right."""

    files: int
    bytes: int
    positions: int
    """The positions that were checked against their moves."""
    has_manifest: bool


def refuse_data_frame(result: tuple[object, ...], name: str) -> NoReturn:
    """pandas.DataFrame would take each column for a row. It first looks `ndim` up, which raises."""
    type_name = type(result).__name__
    if name == "ndim" and sys._getframe(1).f_globals.get("__name__") == "pandas.core.frame":
        raise TypeError(
            f"{type_name} is a tuple of columns; give pandas.DataFrame a dict of the"
            " one-dimensional ones, from `_asdict()`"
        )
    raise AttributeError(f"{type_name!r} object has no attribute {name!r}")


for result_type in Values, MoveValues, Sample, BoardSample:
    result_type.__getattr__ = refuse_data_frame  # type: ignore[union-attr]
