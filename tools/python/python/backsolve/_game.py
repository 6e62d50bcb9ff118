"""A game of your own."""

import os
import re
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Literal

from ._errors import TableNameError


class Game(ABC):
    """A game for two players who move in turn, with nothing hidden and no chance.

    A position is one line of text, which holds all that decides the rest of the game. Endless play
    is a draw. The methods must give the same answer whenever they are asked.
    """

    name: str
    """The table's name, of a-z, 0-9 and hyphens. Each size and variant needs its own."""

    rules: str = ""
    """The rules in a few sentences, for a player."""

    symbols: str = ""
    """The one or two letters of the pieces, if positions are boards such as "x../.o./...".

    The game is then drawn, and takes arrays, in which the letters are 1 and -1. A position may end
    in " w" or " b" for the side to move, and a move may be named after its cells, as "a1-b2" is.
    """

    rules_version: str | None = None
    """Pins a version of the rules, such as "1". Change it whenever the rules change.

    A table records the version, and any game that pins the same one opens it at once. By default a
    table records a hash of the game's code and attributes, and other code verifies it first.
    """

    @abstractmethod
    def start(self) -> str:
        """The position that play begins from."""

    @abstractmethod
    def moves(self, position: str) -> Iterable[tuple[str, str]]:
        """The name of each move, and the position after it. Not asked once the game is over."""

    @abstractmethod
    def ending(self, position: str) -> Literal["win", "loss", "draw"] | None:
        """The result for the side to move if the game is over, as it must be if there's no move."""

    def after_pass(self, position: str) -> str | None:
        """The position if the mover could pass. Only the zugzwang filter asks for it."""
        return None


def describe(game: object) -> tuple[str, str, str]:
    """A game's name, rules and symbols, once they are checked."""
    if isinstance(game, type) and issubclass(game, Game):
        raise TypeError(f"give {game.__name__}(), not the class itself")
    if not isinstance(game, Game):
        raise TypeError(f"give a table's name or a backsolve.Game, not {type(game).__name__}")
    name = getattr(game, "name", None)
    if not isinstance(name, str) or not re.fullmatch("[a-z0-9][a-z0-9-]{0,99}", name):
        raise TableNameError(
            f"a game's `name` is 1 to 100 of a-z, 0-9 and -, as in 'nim-7', not {name!r:.120}"
        )
    if not isinstance(game.rules, str):
        raise TypeError(f"a game's `rules` are a string for players, not {game.rules!r:.120}")
    if not isinstance(game.symbols, str) or not re.fullmatch("[a-z]{0,2}", game.symbols):
        raise TypeError(f"a game's `symbols` are one or two of a-z, not {game.symbols!r:.120}")
    return name, " ".join(game.rules.split()), game.symbols


def identify_rules(game: Game) -> str:
    """Return the text that a table's code hash is computed from."""
    if isinstance(game.rules_version, str):
        return game.rules_version
    if game.rules_version is not None:
        raise TypeError(f"`rules_version` must be a string, not {game.rules_version!r:.120}")
    # Imported here, since tables of the built-in games do not need its dependencies.
    from ._code_hash import UnhashableGameError, compute_code_hash

    try:
        return compute_code_hash(game)
    except UnhashableGameError as error:
        warnings.warn(
            f"the code of {game.name} cannot be hashed because {error}, so its table is verified"
            " each time it is opened; set `rules_version` to avoid that",
            stacklevel=2,
        )
        # No table records this value.
        return os.urandom(16).hex()
