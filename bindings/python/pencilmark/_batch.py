"""Many puzzles at once: in lanes, on threads, and on an executor."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, overload

from . import _compare
from ._errors import Error, warn
from ._job import Job, Result
from ._options import BatchOptions, CompareOptions, InputOptions, part, solver
from ._puzzle import Loadable, Puzzle, load_all
from ._results import Count, Rating
from ._runs import Grids, Run, is_array, runs_of
from ._source import unread_warnings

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
    if not is_array(puzzles):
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
    answers = _answers("count_all", puzzles, options, limit)
    return [Count.of(answer, limit) for answer in answers]


def rate_all(puzzles: Batch, **options: Unpack[BatchOptions]) -> list[Rating | None]:
    """What `Puzzle.rate` gives for each."""
    return [Rating.of(answer) for answer in _answers("rate_all", puzzles, options)]


def compare(puzzles: Batch | Loadable, **options: Unpack[CompareOptions]) -> _compare.Comparison:
    """As `Puzzle.compare`, over a batch, or over all the puzzles of a text or a file."""
    given, rest = part(options, InputOptions)
    if isinstance(puzzles, str | bytes | os.PathLike):
        puzzles, given = load_all(puzzles, **given), {}
    sources = [source for run in runs_of(puzzles, given) for source in run.sources()]
    return _compare.run(sources, rest)


def _answers(
    task: _Task, puzzles: Batch, options: Mapping[str, Any], limit: int | None = None
) -> list[Any]:
    answers: list[Any] = []
    for found, remarks in map(json.loads, _run(task, puzzles, options, limit)):
        for at, warnings, unread in remarks:
            place = f"the puzzle at index {len(answers) + at}: "
            warn(place + warning for warning in warnings + unread_warnings(unread))
        answers += found
    return answers


def _run(
    task: _Task, puzzles: Batch, options: Mapping[str, Any], limit: int | None = None
) -> list[Result]:
    """The result of each part, in order."""
    given, rest = part(options, InputOptions)
    runs, job = runs_of(puzzles, given), Job(task, rest)
    # These refuse a bad option, or a bad grid by its index in the whole, before any file is made.
    solver(None, job.options)
    total, done = sum(map(len, runs)), 0
    size = job.part_size(total, _MAX_PART[task])
    if size < total and isinstance(runs[0], Grids):
        runs[0].blank.native.check_grids(runs[0].data)
    # A count that runs out of time is still a result. Any other is an error, and is not kept.
    choices = job.choices() if task == "count_all" else job.choices("timeout")
    with job.open(lambda: [[run.identity() for run in runs], limit, choices]):
        parts = {f"{at}:{at + len(run)}": (run, at) for at, run in _cut(runs, size)}
        job.add({key: partial(_answer, task, *it, job.options, limit) for key, it in parts.items()})
        results: dict[str, Result] = {}
        for key, result in job.results():
            results[key], done = result, done + len(parts[key][0])
            job.tell(done / total, f"{done:,} puzzles")
    return [results[key] for key in parts]


def _cut(runs: Iterable[Run], size: int) -> Iterator[tuple[int, Run]]:
    """Each part comes with the index of its first puzzle."""
    first = 0
    for run in runs:
        yield from ((first + at, run.cut(at, at + size)) for at in range(0, len(run), size))
        first += len(run)


def _answer(
    task: _Task, run: Run, first: int, options: Mapping[str, Any], limit: int | None
) -> Result:
    try:
        if task == "solve_grids":
            assert isinstance(run, Grids)
            return solver(run.blank.native, options).solve_grids(run.data)
        answers: str = getattr(solver(None, options, limit), task)(run.open())
        return answers.encode()
    except Error as error:
        error.index = None if error.index is None else first + error.index
        raise
