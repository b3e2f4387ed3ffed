"""The keyword arguments that several calls share. Each is named after an option of the program."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, TypedDict

from . import _native

if TYPE_CHECKING:
    from concurrent.futures import Executor


class ModelOptions(TypedDict, total=False):
    model: str | PathLike[str] | None
    """The shipped model, or the model file, that bare grids and graphs are put into."""
    set: Mapping[str, object]
    """Parameters of the model: numbers, lists, or strings in the model language."""
    digits: str | None
    """The symbols of the values, in order."""


class InputOptions(ModelOptions, total=False):
    format: str | None
    """A format such as `fpuzzles`, in place of detection."""
    skip_unknown: bool
    """Goes on, with a warning, without the parts of a puzzle that would be refused."""


class Budget(TypedDict, total=False):
    timeout: float | None
    """In seconds, for each puzzle."""
    threads: int | None
    """By default every core, or one for each task of an executor."""
    seed: int
    derived: bool
    """Whether to add the constraints that follow from the others, as it does by default."""


class SearchOptions(Budget, total=False):
    engine: str | None
    rules: Sequence[str] | None
    order: str | None
    reasons: str | None


class JobOptions(TypedDict, total=False):
    executor: Executor | None
    """Runs the parts of the job, such as a Dask client's `get_executor()`."""
    checkpoint: str | PathLike[str] | None
    """A file that keeps each finished part, so that the same call goes on where it stopped."""
    progress: bool | Callable[[float], object]
    """Whether a long job shows a bar, as it does by default; or what hears the share done."""


class CountOptions(SearchOptions, JobOptions, total=False):
    pass


class BatchOptions(InputOptions, SearchOptions, JobOptions, total=False):
    pass


class StudyOptions(Budget, total=False):
    rules: Sequence[str | Sequence[str]]
    """The sets to compare. Each is a list of names, or a string with commas between them."""
    logic: Sequence[str | Sequence[str]]
    """More sets, which never guess."""
    orders: Sequence[str]
    reasons: Sequence[str]
    limit: int
    """The solutions that each search looks for. 2 proves one unique."""
    isomorphs: int | None


class CompareOptions(InputOptions, StudyOptions, total=False):
    pass


class DesignOptions(TypedDict, total=False):
    symmetry: str
    clues: int | None
    """The most givens that may be added."""
    difficulty: str | None
    """A word such as `hard`, ratings such as `3.0-4.4`, or a technique such as `x-wing`."""
    attempts: int
    """It gives up after so many at one puzzle. The default is 10,000."""
    cages: int | None
    """Killer cages of up to so many cells, in place of givens."""
    jigsaw: bool
    holes: int | None
    """Empties so many cells of a Latin square, which then need not be unique."""
    balanced: bool


class GenerateOptions(DesignOptions, Budget, JobOptions, total=False):
    pass


class BlankOptions(ModelOptions, GenerateOptions, total=False):
    pass


def part(options: Mapping[str, Any], kind: type) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options of one kind, and the rest. What is left in the end is the solver's to refuse."""
    own = {name: value for name, value in options.items() if name in kind.__annotations__}
    return own, {name: value for name, value in options.items() if name not in own}


def names(given: str | Iterable[str]) -> list[str]:
    return given.split(",") if isinstance(given, str) else list(given)


def solver(
    puzzle: _native.Puzzle | None, options: Mapping[str, Any], limit: int | None = None
) -> _native.Solver:
    rules, threads = options.get("rules"), options.get("threads") or 0
    rules = None if rules is None else names(rules)
    return _native.Solver(puzzle, {**options, "rules": rules, "threads": threads}, limit)
