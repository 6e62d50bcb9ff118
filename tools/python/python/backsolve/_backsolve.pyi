from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Any, Generic, Literal, TypeAlias, TypedDict, TypeVar, final, overload

from numpy.typing import ArrayLike
from typing_extensions import Self, Unpack

from ._game import Game
from ._results import BoardSample, Coverage, MoveValues, Sample, Values, Verified

__all__ = [
    "Chunks",
    "Move",
    "Report",
    "Table",
    "__version__",
    "fetch",
    "generate",
    "open",
    "run_command",
]
__version__: str

_Outcome: TypeAlias = Literal["win", "loss", "draw"]
_Places: TypeAlias = str | PathLike[str] | Sequence[str | PathLike[str]]
_Rows = TypeVar("_Rows", Sample, BoardSample)

class _Filters(TypedDict, total=False):
    outcome: _Outcome | Iterable[_Outcome] | None
    min_depth: int | None
    max_depth: int | None
    reachable: bool
    group: str | None
    only_move: bool
    zugzwang: bool

def open(
    name: str | Game,
    tables: _Places | None = None,
    cache_bytes: int | None = None,
    *,
    progress: Callable[[int, int], object] | None = None,
) -> Table: ...
def fetch(
    name: str | Game,
    url: str,
    tables: _Places | None = None,
    *,
    max_counters: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Table: ...
def generate(
    name: str | Game,
    tables: _Places | None = None,
    *,
    max_counters: int | None = None,
    threads: int | None = None,
    memory: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Table: ...
def run_command(game: Game | None, script: list[str], arguments: list[str]) -> int: ...

@final
class Table:
    @property
    def name(self) -> str: ...
    @property
    def start(self) -> str: ...
    @property
    def rules(self) -> str: ...
    @property
    def actions(self) -> list[str]: ...
    @property
    def coverage(self) -> Coverage: ...
    def probe(self, position: str | None = None) -> Report: ...
    def line(self, position: str | None = None) -> list[Move] | None: ...
    def play(self, position: str, *moves: str | Move) -> str: ...
    def probe_batch(self, positions: Iterable[str], *, threads: int | None = None) -> Values: ...
    @overload
    def probe_boards(
        self,
        boards: ArrayLike,
        white_to_move: ArrayLike | None = None,
        moves: Literal[False] = False,
        *,
        threads: int | None = None,
    ) -> Values: ...
    @overload
    def probe_boards(
        self,
        boards: ArrayLike,
        white_to_move: ArrayLike | None,
        moves: Literal[True],
        *,
        threads: int | None = None,
    ) -> MoveValues: ...
    @overload
    def probe_boards(
        self, boards: ArrayLike, *, moves: Literal[True], threads: int | None = None
    ) -> MoveValues: ...
    @overload
    def sample(
        self,
        count: int,
        seed: int = 0,
        *,
        boards: Literal[False] = False,
        **filters: Unpack[_Filters],
    ) -> Sample: ...
    @overload
    def sample(
        self, count: int, seed: int = 0, *, boards: Literal[True], **filters: Unpack[_Filters]
    ) -> BoardSample: ...
    @overload
    def chunks(
        self, size: int = 65536, *, boards: Literal[False] = False, **filters: Unpack[_Filters]
    ) -> Chunks[Sample]: ...
    @overload
    def chunks(
        self, size: int = 65536, *, boards: Literal[True], **filters: Unpack[_Filters]
    ) -> Chunks[BoardSample]: ...
    def stats(self, **filters: Unpack[_Filters]) -> dict[str, Any]: ...
    def verify(
        self,
        *,
        full: bool = False,
        sample: int | None = None,
        seed: int = 0,
        progress: Callable[[int, int], object] | None = None,
    ) -> Verified: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, _memo: object, /) -> Self: ...
    def _reduce_with_credentials(self) -> tuple[Callable[..., Table], tuple[Any, ...]]: ...

@final
class Chunks(Generic[_Rows]):
    def __iter__(self) -> Self: ...
    def __next__(self) -> _Rows: ...

@final
class Report:
    @property
    def position(self) -> str: ...
    @property
    def outcome(self) -> _Outcome: ...
    @property
    def depth(self) -> int | None: ...
    @property
    def moves(self) -> list[Move]: ...
    @property
    def best_move(self) -> Move | None: ...
    def svg(self, *, values: bool = True) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Move:
    @property
    def move(self) -> str: ...
    @property
    def position(self) -> str: ...
    @property
    def outcome(self) -> _Outcome: ...
    @property
    def depth(self) -> int | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
