"""Many puzzles at once: in lanes, on threads, and on an executor."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, overload

from . import _compare, _native
from ._errors import Error, InputError, UsageError, warn
from ._job import Job, Result
from ._options import BatchOptions, CompareOptions, InputOptions, part, solver
from ._puzzle import Loadable, Puzzle, load_all
from ._results import Count, Rating
from ._source import Reading, Source

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[np.integer[Any]]"
Batch: TypeAlias = "Iterable[str | Puzzle] | Array"
_Task = Literal["solve_all", "solve_grids", "count_all", "rate_all"]

# Progress is told, and a checkpoint kept, at least this often. Ratings take far longer.
_MAX_PART: dict[_Task, int] = {
    "solve_all": 1 << 16,
    "solve_grids": 1 << 16,
    "count_all": 1 << 16,
    "rate_all": 1 << 10,
}


@overload
def solve_all(puzzles: Array, **options: Unpack[BatchOptions]) -> NDArray[np.uint8]: ...
@overload
def solve_all(
    puzzles: Iterable[str | Puzzle], **options: Unpack[BatchOptions]
) -> list[str | None]: ...
def solve_all(
    puzzles: Batch, **options: Unpack[BatchOptions]
) -> NDArray[np.uint8] | list[str | None]:
    """A solution of each puzzle, as a line, or `None` if it has none.

    An array of integers has the shape (n, cells) or (n, side, side), and 0 for an open cell. Its
    solutions come in the same shape, with all zeros for a grid that has none.
    """
    if not _is_array(puzzles):
        return _answers("solve_all", puzzles, options)
    import numpy as np

    first, *others = _run("solve_grids", puzzles, options) or [b""]
    joined = (
        first if isinstance(first, bytearray) and not others else bytearray().join([first, *others])
    )
    return np.frombuffer(joined, np.uint8).reshape(np.shape(puzzles))  # type: ignore[arg-type]


def count_all(
    puzzles: Batch, limit: int | None = None, **options: Unpack[BatchOptions]
) -> list[Count]:
    """What `Puzzle.count` gives for each. A limit of 2 tells which are unique."""
    answers = _answers("count_all", puzzles, {**options, "limit": limit})
    return [Count.of(answer, limit) for answer in answers]


def rate_all(puzzles: Batch, **options: Unpack[BatchOptions]) -> list[Rating | None]:
    """What `Puzzle.rate` gives for each."""
    return [Rating.of(answer) for answer in _answers("rate_all", puzzles, options)]


def compare(puzzles: Batch | Loadable, **options: Unpack[CompareOptions]) -> _compare.Comparison:
    """As `Puzzle.compare`, over a batch, or over all the puzzles of a text or a file."""
    given, rest = part(options, InputOptions)
    if isinstance(puzzles, str | bytes | os.PathLike):
        puzzles, given = load_all(puzzles, **given), {}
    sources = [source for run in _runs(puzzles, given) for source in run.sources()]
    return _compare.run(sources, rest)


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
class _Grids:
    """A byte for each cell."""

    blank: Source
    cells: int
    data: bytes

    def __len__(self) -> int:
        return len(self.data) // self.cells

    def cut(self, start: int, stop: int) -> _Grids:
        return _Grids(self.blank, self.cells, self.data[start * self.cells : stop * self.cells])

    def open(self) -> list[_native.Puzzle]:
        return self.blank.native.with_grids(self.data)

    def sources(self) -> list[Source]:
        return [self.blank.successor(grid.line() or "", True) for grid in self.open()]

    def identity(self) -> object:
        return [self.blank.identity(), self.data]


@dataclass(frozen=True)
class _Single:
    """A puzzle that a text alone does not give."""

    source: Source

    def __len__(self) -> int:
        return 1

    def cut(self, start: int, stop: int) -> _Single:
        return self

    def open(self) -> list[_native.Puzzle]:
        return [self.source.native]

    def sources(self) -> list[Source]:
        return [self.source]

    def identity(self) -> object:
        return self.source.identity()


_Run: TypeAlias = _Texts | _Grids | _Single


def _is_array(puzzles: object) -> bool:
    """An array of strings or of puzzles is only a list."""
    return getattr(getattr(puzzles, "dtype", None), "kind", "O") not in "OUT"


def _runs(puzzles: Any, given: Mapping[str, Any]) -> list[_Run]:
    """The batch as runs of puzzles that are read in one way."""
    reading = Reading.of(given)
    if isinstance(puzzles, str | bytes | os.PathLike):
        raise TypeError("a batch is a list or an array; `load_all` makes one from a text or a file")
    if _is_array(puzzles):
        return [_grids(puzzles, reading)]
    items = list(puzzles)
    if given and any(isinstance(item, Puzzle) for item in items):
        raise UsageError(f"a `Puzzle` has been read, so `{next(iter(given))}` cannot apply to it")
    if reading.model is not None:
        reading = reading.with_model_file()
    if all(type(item) is str for item in items):
        return [_Texts(reading, items)]
    runs: list[_Run] = []
    for how, run in groupby((_as_text(item, reading) for item in items), lambda it: it[0]):
        texts = [text for _, text in run]
        runs += [_Texts(how, texts)] if isinstance(how, Reading) else [_Single(how)] * len(texts)
    return runs


def _as_text(item: object, reading: Reading) -> tuple[Reading | Source, str]:
    if isinstance(item, str):
        return reading, str(item)
    if not isinstance(item, Puzzle):
        raise TypeError(f"a batch holds strings or puzzles, and not {type(item).__name__}")
    source = item._source.alone()
    is_text = source.path is None and source.index is None and not source.cubes
    return (
        (source.reading, source.data.decode())
        if is_text and source.data.isascii()
        else (source, "")
    )


def _grids(array: Any, reading: Reading) -> _Grids:
    import numpy as np

    array = np.asarray(array)
    side = math.isqrt(math.prod(array.shape[1:]))
    if array.dtype.kind not in "iu":
        raise InputError(f"an array of grids holds integers, and not {array.dtype}")
    if side < 1 or array.shape[1:] not in [(side * side,), (side, side)]:
        raise InputError(f"expected the shape (n, cells) or (n, side, side), not {array.shape}")
    if array.dtype != np.uint8 and array.size and not 0 <= np.bitwise_or.reduce(array, None) <= 255:
        at = tuple(np.argwhere((array < 0) | (array > 255))[0])
        raise InputError(f"the grid at index {at[0]} has {array[at]}, which no cell holds")
    rows = "\n".join([" ".join("." * side)] * side).encode()
    [blank] = Source.read(rows, None, reading, 1)
    return _Grids(blank, side * side, array.astype(np.uint8, copy=False).tobytes())


def _answers(task: _Task, puzzles: Batch, options: Mapping[str, Any]) -> list[Any]:
    answers: list[Any] = []
    for found, warnings in map(json.loads, _run(task, puzzles, options)):
        warn(f"the puzzle at index {len(answers) + at}: {text}" for at, text in warnings)
        answers += found
    return answers


def _run(task: _Task, puzzles: Batch, options: Mapping[str, Any]) -> list[Result]:
    """The result of each part, in order."""
    given, rest = part(options, InputOptions)
    runs, job = _runs(puzzles, given), Job(task, rest)
    # These refuse a bad option, or a bad grid by its index in the whole, before any file is made.
    solver(None, job.options)
    total, done = sum(map(len, runs)), 0
    size = job.part_size(total, _MAX_PART[task])
    if size < total and isinstance(runs[0], _Grids):
        runs[0].blank.native.check_grids(runs[0].data)
    # Only a count that was stopped is kept.
    choices = job.choices() if task == "count_all" else job.choices("timeout")
    with job.open(lambda: [[run.identity() for run in runs], choices]):
        parts = {f"{at}:{at + len(run)}": (run, at) for at, run in _cut(runs, size)}
        job.add({key: partial(_answer, task, *it, job.options) for key, it in parts.items()})
        results: dict[str, Result] = {}
        for key, result in job.results():
            results[key], done = result, done + len(parts[key][0])
            job.tell(done / total, f"{done:,} puzzles")
    return [results[key] for key in parts]


def _cut(runs: Iterable[_Run], size: int) -> Iterator[tuple[int, _Run]]:
    """Each part comes with the index of its first puzzle."""
    first = 0
    for run in runs:
        yield from ((first + at, run.cut(at, at + size)) for at in range(0, len(run), size))
        first += len(run)


def _answer(task: _Task, run: _Run, first: int, options: Mapping[str, Any]) -> Result:
    try:
        if task == "solve_grids":
            assert isinstance(run, _Grids)
            return solver(run.blank.native, options).solve_grids(run.data)
        answers: str = getattr(solver(None, options), task)(run.open())
        return answers.encode()
    except Error as error:
        error.index = None if error.index is None else first + error.index
        raise
