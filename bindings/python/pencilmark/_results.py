"""What the tasks give. The fields are named after those of `--format json`."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import total_ordering
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeVar

from ._display import Svg
from ._errors import Stopped, UnsuitableError
from ._expressions import Variable
from ._options import solver
from ._source import Source

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Json = Mapping[str, Any]
_Result = TypeVar("_Result", bound="DataclassInstance")
_Value = TypeVar("_Value")


def picked(kind: type[_Result], json: Json, **others: object) -> _Result:
    """The JSON leaves out a field that is `None`."""
    known = {**json, **others}
    return kind(**{it.name: known.get(it.name) for it in fields(kind)})


class ByVariable(Mapping[str, _Value]):
    """Something for each variable, found by its name, such as `r1c2`, or by its `Variable`."""

    __slots__ = ("_items", "_source")

    def __init__(self, source: Source, items: Sequence[_Value]) -> None:
        self._source, self._items = source, items

    def __getitem__(self, variable: str | Variable) -> _Value:
        if isinstance(variable, Variable):
            if self._source.owners and variable._owner not in self._source.owners:
                raise KeyError(f"`{variable.name}` is a variable of another model")
            variable = variable.name
        return self._items[self._source.positions[variable]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._source.names)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self)})"

    @property
    def grid(self) -> list[list[_Value | None]]:
        """Row by row, with `None` for a hole. It is empty unless the puzzle has cells."""
        rows = self._source.rows
        return [[None if at is None else self._items[at] for at in row] for row in rows]


class Solution(ByVariable[int]):
    """A value for each variable. It prints as a board."""

    __slots__ = ("objective",)

    def __init__(self, source: Source, values: Sequence[int], objective: int | None) -> None:
        super().__init__(source, values)
        self.objective = objective

    def __str__(self) -> str:
        return solver(self._source.native, {}).show(self._items, False).rstrip("\n")

    def svg(self) -> Svg:
        """The picture of its puzzle, filled in."""
        return Svg(solver(self._source.native, {}).show(self._items, True))

    def _repr_svg_(self) -> str | None:
        try:
            return str(self.svg())
        except UnsuitableError:
            return None


class Candidates(ByVariable[list[int]]):
    """The values that each variable takes in some solution."""

    __slots__ = ("complete", "counts", "undecided")

    def __init__(self, source: Source, json: Json) -> None:
        super().__init__(source, json["candidates"])
        self.complete: bool = json["status"] != "unknown"
        """False if time ran out. Any of the `undecided` values may then be a candidate too."""
        undecided = json.get("undecided", [[] for _ in self._items])
        self.undecided: ByVariable[list[int]] = ByVariable(source, undecided)
        self.counts: ByVariable[dict[int, int | None]] | None = None
        """With a `cap`, the solutions that have each value."""
        if "counts" in json:
            pairs = zip(self._items, json["counts"], strict=True)
            self.counts = ByVariable(source, [dict(zip(*pair, strict=True)) for pair in pairs])


@dataclass(frozen=True)
class Stats:
    """What a search took. On an executor, those of its parts are added up."""

    engine: str
    seconds: float
    nodes: int
    failures: int
    propagations: int


@total_ordering
@dataclass(frozen=True, eq=False)
class Count:
    """A number of solutions. `int` gives it, and it compares and adds as that does."""

    count: int
    exact: bool
    """False on reaching the limit, or if it was stopped."""
    stopped: bool
    """Time ran out, so `count` is only a lower bound, and `int` raises `Stopped`."""
    objective: int | None
    """Only the optimal solutions are counted. If it was stopped, this is the best known, if any."""
    stats: Stats = field(repr=False)

    @staticmethod
    def of(json: Json, limit: int | None) -> Count:
        stopped = not json["exact"] and (limit is None or json["count"] < limit)
        return picked(Count, json, stopped=stopped, stats=picked(Stats, json["stats"]))

    def __index__(self) -> int:
        if self.stopped:
            raise Stopped(f"the count ran out of time; there are at least {self.count}")
        return self.count

    def __bool__(self) -> bool:
        return self.count > 0 or int(self) > 0

    def __eq__(self, other: object) -> bool:
        return not self.stopped and self.count == other

    def __lt__(self, other: SupportsIndex | float) -> bool:
        return int(self) < (other if isinstance(other, float) else operator.index(other))

    def __add__(self, other: SupportsIndex) -> int:
        return int(self) + operator.index(other)

    __radd__ = __add__

    def __format__(self, spec: str) -> str:
        return format(int(self), spec) if spec else str(self)

    def __hash__(self) -> int:
        return hash(self.count)

    def __str__(self) -> str:
        return f"{self.count}{'' if self.exact else '+'}"


@dataclass(frozen=True)
class Estimate:
    """An unbiased estimate of a count, with a 95% interval. Past 1e308 it has only logarithms."""

    estimate: float | None
    low: float | None
    high: float | None
    log10_estimate: float | None
    log10_low: float | None
    log10_high: float | None
    samples: int
    reliable: bool
    """False if so few samples carry it that even the interval is in doubt."""


@dataclass(frozen=True, order=True)
class Rating:
    """How hard a puzzle is, by the hardest technique that it needs."""

    rating: float
    difficulty: str
    technique: str

    @staticmethod
    def of(json: Json | None) -> Rating | None:
        return picked(Rating, json) if json and "rating" in json else None

    def __float__(self) -> float:
        return self.rating


@dataclass(frozen=True)
class Clue:
    """A statement or a given, as its author wrote it."""

    text: str
    line: int | None


@dataclass(frozen=True)
class Diagnosis:
    """Whether a puzzle has exactly one solution."""

    verdict: Literal["unique", "several", "unsolvable", "unknown"]
    solutions: list[Solution] = field(repr=False)
    """Up to two."""
    conflict: list[Clue] | None
    """If it is unsolvable, the clues that clash."""
    needs_guess: bool | None
    """Only for a puzzle with fog."""

    @staticmethod
    def of(source: Source, json: Json) -> Diagnosis:
        solutions = [Solution(source, it, json.get("objective")) for it in json["solutions"]]
        solved = "unique" if len(solutions) == 1 else "several"
        verdict = solved if json["status"] == "solved" else json["status"]
        conflict = [picked(Clue, it) for it in json["conflict"]] if "conflict" in json else None
        return picked(Diagnosis, json, verdict=verdict, solutions=solutions, conflict=conflict)


@dataclass(frozen=True)
class Suggestion:
    """A clue that could be added, and the solutions that it would leave."""

    text: str
    count: int
    exact: bool
    log10_estimate: float | None
    rating: Rating | None
    """If it makes the puzzle unique."""
