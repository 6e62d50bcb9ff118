"""Pickling of open tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._backsolve import Table, open

if TYPE_CHECKING:
    from ._game import Game

MAX_RESTORED_TABLES = 8

# The most recently restored tables, the oldest first, by their token and the class of their game.
restored_tables: dict[tuple[str, type], Table] = {}


def restore_table(token: str, game: str | Game, locations: list[str], cache_bytes: int) -> Table:
    """Open a pickled table, once in each process for each original table, which `token` identifies.

    A pool sends a table again with each task, and reopening it would discard its cache.
    """
    key = token, type(game)
    table = restored_tables.get(key) or open(game, locations, cache_bytes)
    restored_tables[key] = table
    for oldest_key in list(restored_tables)[:-MAX_RESTORED_TABLES]:
        restored_tables.pop(oldest_key, None)
    return table


def allow_credentials_in_workers() -> None:
    """Let multiprocessing send a table whose URL has credentials, which plain pickle refuses."""
    from multiprocessing.reduction import ForkingPickler

    ForkingPickler.register(Table, Table._reduce_with_credentials)
