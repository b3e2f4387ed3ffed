"""A batch as runs of puzzles that are read in one way, and that can be cut into parts."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeAlias

from . import _native
from ._errors import Error, InputError, UsageError, warn
from ._options import solver
from ._puzzle import Puzzle
from ._source import Reading, Source, unread_warnings

_CELLS_IN_CACHE = 1 << 15


@dataclass(frozen=True)
class _Texts:
    """Each holds one puzzle."""

    reading: Reading
    texts: Sequence[str]

    def __len__(self) -> int:
        return len(self.texts)

    def cut(self, start: int, stop: int) -> _Texts:
        return _Texts(self.reading, self.texts[start:stop])

    def open(self) -> list[_native.Puzzle]:
        return solver(None, {}).read_each(self.reading, self.texts)

    def sources(self) -> list[Source]:
        warn(warning for puzzle in self.open() for warning in puzzle.warnings())
        return [Source(text.encode(), None, self.reading) for text in self.texts]

    def identity(self) -> object:
        return [self.reading.identity(), self.texts]


@dataclass(frozen=True)
class Grids:
    """A byte for each cell."""

    blank: Source
    cells: int
    data: bytes

    def __len__(self) -> int:
        return len(self.data) // self.cells

    def cut(self, start: int, stop: int) -> Grids:
        return Grids(self.blank, self.cells, self.data[start * self.cells : stop * self.cells])

    def open(self) -> list[_native.Puzzle]:
        return self.blank.native.with_grids(self.data)

    def sources(self) -> list[Source]:
        return [self.blank.successor(grid.line() or "", True) for grid in self.open()]

    def identity(self) -> object:
        return [self.blank.identity(), self.data]


@dataclass(frozen=True)
class _Opened:
    """Puzzles that a text alone does not give."""

    puzzles: Sequence[Source]

    def __len__(self) -> int:
        return len(self.puzzles)

    def cut(self, start: int, stop: int) -> _Opened:
        return _Opened(self.puzzles[start:stop])

    def open(self) -> list[_native.Puzzle]:
        return [source.native for source in self.puzzles]

    def sources(self) -> list[Source]:
        return list(self.puzzles)

    def identity(self) -> object:
        return [source.identity() for source in self.puzzles]


Run: TypeAlias = _Texts | Grids | _Opened


def is_array(puzzles: Any) -> bool:
    """Or a data frame. An array of strings or of puzzles is only a list."""
    return hasattr(puzzles, "__array__") and puzzles.__array__().dtype.kind not in "OUT"


def runs_of(puzzles: Any, given: Mapping[str, Any]) -> list[Run]:
    reading = Reading.of(given)
    if isinstance(puzzles, str | bytes | os.PathLike):
        raise TypeError("a batch is a list or an array; `load_all` makes one from a text or a file")
    if is_array(puzzles):
        return [_grids(puzzles, reading)]
    # A data frame would list its columns' names.
    items = list(puzzles.__array__() if hasattr(puzzles, "__array__") else puzzles)
    if given and any(isinstance(item, Puzzle) for item in items):
        raise UsageError(f"a `Puzzle` has been read, so `{next(iter(given))}` cannot apply to it")
    if reading.model is not None:
        reading = reading.with_model_file()
    if all(type(item) is str for item in items):
        return [_Texts(reading, items)]
    runs: list[Run] = []
    for how, pairs in groupby((_as_read(item, reading) for item in items), lambda it: it[0]):
        run: list[Any] = [item for _, item in pairs]
        runs.append(_Opened(run) if how is None else _Texts(how, run))
    return runs


def _as_read(item: object, reading: Reading) -> tuple[Reading, str] | tuple[None, Source]:
    """Bare grids become texts again, so that they share one network."""
    if isinstance(item, str):
        return reading, str(item)
    if not isinstance(item, Puzzle):
        raise TypeError(f"a batch holds strings or puzzles, and not {type(item).__name__}")
    own = item._source.alone
    warn(unread_warnings(own.dropped))
    is_text = own.path is None and own.index is None and not own.cubes and own.data.isascii()
    return (own.reading, own.data.decode()) if is_text else (None, own)


def _grids(array: Any, reading: Reading) -> Grids:
    import numpy as np

    array = np.asarray(array)
    side = math.isqrt(math.prod(array.shape[1:]))
    if array.dtype.kind not in "iu":
        raise InputError(f"an array of grids holds integers, and not {array.dtype}")
    if side < 1 or array.shape[1:] not in [(side * side,), (side, side)]:
        raise InputError(f"expected the shape (n, cells) or (n, side, side), not {array.shape}")
    rows = "\n".join([" ".join("." * side)] * side).encode()
    try:
        [blank] = Source.read(rows, None, reading, 1)
    except Error as error:
        error.add_note(f"the shape {array.shape} was read as {len(array)} grids of {side}x{side}")
        raise
    return Grids(blank, side * side, b"".join(_as_bytes(array, side * side)))


def _as_bytes(array: Any, cells: int) -> Iterator[Any]:
    """A few grids at a time, so that the cast finds in the cache what the check has read."""
    import numpy as np

    step = _CELLS_IN_CACHE // cells + 1
    for start in range(0, len(array), step):
        grids = array[start : start + step]
        if not 0 <= np.bitwise_or.reduce(grids, None) <= 255:
            at = tuple(np.argwhere((grids < 0) | (grids > 255))[0])
            cause = f"the grid at index {start + at[0]} has {grids[at]}, which no cell holds"
            raise InputError(cause)
        yield np.ascontiguousarray(grids, np.uint8)
