"""A puzzle, with every task as a method."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from . import _compare, _count, _generate, _native
from ._display import Html, Svg
from ._errors import Error, Stopped, UnsuitableError, UsageError, warn
from ._explanation import Explanation
from ._job import Job
from ._options import (
    BlankOptions,
    Budget,
    CountOptions,
    GenerateOptions,
    InputOptions,
    ModelOptions,
    SearchOptions,
    StudyOptions,
    names,
    part,
    solver,
)
from ._results import (
    ByVariable,
    Candidates,
    Clue,
    Count,
    Diagnosis,
    Estimate,
    Rating,
    Solution,
    Suggestion,
    picked,
)
from ._source import Reading, Source, unread_warnings

Loadable = str | bytes | os.PathLike[str]


def load(
    source: Loadable, *, timeout: float | None = None, **options: Unpack[InputOptions]
) -> Puzzle:
    """The one puzzle in a text, a link or a `Path`, of any format. Nothing is fetched."""
    sources = _read(source, 2, timeout, options)
    if len(sources) > 1:
        raise UsageError("there are several puzzles; `load_all` gives each of them")
    return Puzzle(sources[0])


def load_all(
    source: Loadable, *, timeout: float | None = None, **options: Unpack[InputOptions]
) -> list[Puzzle]:
    """As `load`, for any number of puzzles."""
    return [Puzzle(it) for it in _read(source, sys.maxsize, timeout, options)]


def _read(
    source: Loadable, most: int, timeout: float | None, options: Mapping[str, Any]
) -> list[Source]:
    reading = Reading.of(options)
    if not isinstance(source, str | bytes):
        return Source.read(Path(source).read_bytes(), os.fspath(source), reading, most, timeout)
    try:
        data = source.encode() if isinstance(source, str) else source
        return Source.read(data, None, reading, most, timeout)
    except Error as error:
        if os.path.isfile(source):
            error.add_note(f"a string is the puzzle itself; for the file, pass Path({source!r})")
        raise


def generate(count: int = 1, **options: Unpack[BlankOptions]) -> list[Puzzle]:
    """So many different puzzles of a model, by default Sudoku. See `Puzzle.generate`."""
    reading, rest = part(options, ModelOptions)
    return Puzzle(_generate.blank(Reading.of(reading), rest)).generate(count, **rest)


class Puzzle:
    """What `load` gives. It does not change, and a pickle of it needs none of its files."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def __eq__(self, other: object) -> bool:
        """Whether the two were read in the same way from the same text."""
        return isinstance(other, Puzzle) and self._source.identity() == other._source.identity()

    def __hash__(self) -> int:
        return hash(self._source.alone.data)

    def _solver(self, options: Mapping[str, Any], limit: int | None = None) -> _native.Solver:
        return solver(self._source.native, options, limit)

    def _doubt(self, *, unless: bool = False) -> None:
        """The parts that were not read may be why a puzzle is not unique."""
        if not unless:
            warn(unread_warnings(self.unread))

    # What it is

    @property
    def variables(self) -> list[str]:
        """The names of those in a solution: the grid row by row, and then the others."""
        return list(self._source.names)

    @property
    def title(self) -> str | None:
        return self._source.native.title()

    @property
    def author(self) -> str | None:
        return self._source.native.author()

    @property
    def rules_text(self) -> str:
        """The rules to play it by, a paragraph on each line."""
        return self._solver({}).rules_text()

    @property
    def unread(self) -> list[str]:
        """The parts of a link that only a person can read, such as its written rules."""
        return self._source.unread

    def __str__(self) -> str:
        """A bare grid on one line, and any other puzzle as a model file if one can say it."""
        try:
            return (self._source.native.line() or self.convert("puzzle")).rstrip("\n")
        except (UnsuitableError, UsageError):
            return repr(self)

    def __repr__(self) -> str:
        line = self._source.native.line()
        name = line.strip() if line else self.title or self._source.path or "from text"
        return f"<Puzzle {name}, with {len(self._source.names)} variables>"

    # Solving

    def solve(self, **options: Unpack[SearchOptions]) -> Solution | None:
        """One solution, which is optimal if there is an objective. `None` if there is none."""
        found: list[Solution] = []
        try:
            # A second solution shows that the unread parts matter.
            for solution in self._solutions(options, 2 if self.unread else 1):
                found.append(solution)
        except Stopped as stopped:
            if not found or found[0].objective is not None:
                stopped.best = found[0] if found else None
                raise
        return found[0] if found else None

    def solutions(
        self, limit: int | None = None, **options: Unpack[SearchOptions]
    ) -> Iterator[Solution]:
        """Each solution, found only as it is wanted. If time runs out first, it raises `Stopped`.

        With an objective they are the optimal ones, or else the best so far and then `Stopped`.
        """
        return self._solutions(options, limit)

    def _solutions(self, options: Mapping[str, Any], limit: int | None) -> Iterator[Solution]:
        source, search = self._source, self._solver(options, limit).solutions()

        def each() -> Iterator[Solution]:
            number = 0
            while not isinstance(found := search.next(), str):
                number += 1
                self._doubt(unless=number != 2)
                yield Solution(source, *found)
            outcome = json.loads(found)
            self._doubt(unless=number > 1 or (number == 1 and outcome["exact"]))
            if Count.of(outcome, limit).stopped or outcome.get("optimal") is False:
                raise Stopped("the search ran out of time")

        return each()

    def count(
        self, limit: int | None = None, *, cubes: int | None = None, **options: Unpack[CountOptions]
    ) -> Count:
        """The number of solutions, or with an objective of the optimal ones.

        For an executor or a checkpoint it is first split into so many `cubes`, by default 128.
        """
        job = Job("count", options)
        if job.is_in_parts or cubes is not None or options.get("progress"):
            parts = _count.DEFAULT_CUBES if cubes is None else cubes
            count = _count.run(self._source, job, limit, parts)
        else:
            count = Count.of(json.loads(self._solver(job.options, limit).count()), limit)
        self._doubt(unless=count.exact and count.count == 1)
        return count

    def split(self, parts: int, **options: Unpack[SearchOptions]) -> list[Puzzle]:
        """About so many cubes: puzzles of similar weight, with each solution once between them."""
        source, cubes = self._source, json.loads(self._solver(options).split(parts))
        return [
            Puzzle(replace(source.alone, cubes=(*source.cubes, json.dumps(it)))) for it in cubes
        ]

    def estimate(self, samples: int = 10_000, **options: Unpack[SearchOptions]) -> Estimate:
        """The number of solutions, from random samples."""
        self._doubt()
        return picked(Estimate, json.loads(self._solver(options).estimate(samples)))

    def deduce(self, **options: Unpack[SearchOptions]) -> ByVariable[list[int]] | None:
        """The values that the rules leave with no guess. `None` if they refute the puzzle."""
        left = json.loads(self._solver(options).deduce())
        self._doubt(unless=left is not None and all(len(values) == 1 for values in left))
        return None if left is None else ByVariable(self._source, left)

    def compare(self, **options: Unpack[StudyOptions]) -> _compare.Comparison:
        """Sets of rules, orders and reasons side by side. By default, five sets of rules."""
        return _compare.run([self._source], options)

    # Explaining

    def explain(self, **options: Unpack[SearchOptions]) -> Explanation:
        """The deductions that solve it, easiest first."""
        return self._explain(options, is_hint=False)

    def hint(self, **options: Unpack[SearchOptions]) -> Explanation:
        """The next placement, and the steps that it needs."""
        return self._explain(options, is_hint=True)

    def _explain(self, options: Mapping[str, Any], *, is_hint: bool) -> Explanation:
        explanation = Explanation(self._source, options, is_hint)
        self._doubt(unless=explanation.solutions == 1)
        return explanation

    def rate(self, **options: Unpack[SearchOptions]) -> Rating | None:
        """How hard it is. `None` unless it has one solution and, under fog, needs no guess."""
        rating = Rating.of(json.loads(self._solver(options).rate()))
        self._doubt(unless=rating is not None)
        return rating

    def trace(self, limit: int = 1, **options: Unpack[SearchOptions]) -> Html:
        """A page that plays a depth-first search for so many solutions."""
        return Html(self._solver(options, limit).search_page())

    # Setting

    def candidates(self, cap: int | None = None, **options: Unpack[Budget]) -> Candidates:
        """The values that occur in solutions. With a `cap`, those of each are counted up to it."""
        found = Candidates(self._source, json.loads(self._solver(options).candidates(cap)))
        self._doubt(unless=all(len(values) == 1 for values in found.values()))
        return found

    def check(self, **options: Unpack[Budget]) -> Diagnosis:
        """Whether there is one solution, several or none; and for none, the clues that clash."""
        diagnosis = Diagnosis.of(self._source, json.loads(self._solver(options).check()))
        self._doubt(unless=diagnosis.verdict == "unique")
        return diagnosis

    def redundant(self, **options: Unpack[Budget]) -> list[Clue]:
        """Each clue whose removal alone leaves the solutions as they are."""
        return [picked(Clue, it) for it in json.loads(self._solver(options).redundant())]

    def suggest(
        self, kinds: Sequence[str] = (), number: int = 3, **options: Unpack[Budget]
    ) -> list[Suggestion]:
        """Up to `number` clues of each kind, `given` or a rule, that leave the fewest solutions."""
        self._doubt()
        offers = json.loads(self._solver(options).suggest(names(kinds), number))
        return [picked(Suggestion, it, rating=Rating.of(it)) for it in offers]

    def minimize(
        self, symmetry: str = "none", difficulty: str | None = None, **options: Unpack[Budget]
    ) -> Puzzle:
        """The puzzle with clues dropped until none can go, or it would be too hard without one."""
        written, is_minimal = self._solver(options).minimize(symmetry, difficulty)
        if not is_minimal and difficulty is None:
            warn(["the puzzle is unique, but it was not shown to be minimal"])
        return Puzzle(self._source.successor(*written))

    def generate(self, count: int = 1, **options: Unpack[GenerateOptions]) -> list[Puzzle]:
        """So many different puzzles that keep this one's clues.

        They depend on the seed, and never on the threads or the workers. If the attempts run out
        there are fewer, with a warning. The timeout is for each attempt.
        """
        self._doubt()
        return [Puzzle(it) for it in _generate.run(self._source, count, options)]

    # Writing and drawing

    def convert(self, form: str, **options: Unpack[Budget]) -> str:
        """As a `line`, a model file (`puzzle`), a `sudokupad` link or another form of `convert`."""
        if form == "png":
            raise UsageError("a PNG is not text; the method `png` makes one")
        text, warnings = self._solver(options).convert(form)
        warn(warnings)
        return text.rstrip("\n") if text.count("\n") == 1 else text

    def svg(self, view: str = "puzzle", **options: Unpack[Budget]) -> Svg:
        """A picture of the `puzzle`, its pencil `marks`, its true `candidates` or a `solution`."""
        return Svg(self._solver(options).svg(view))

    def png(self, view: str = "puzzle", **options: Unpack[Budget]) -> bytes:
        """The same picture as `svg`."""
        return self._solver(options).png(view)

    def _repr_svg_(self) -> str | None:
        try:
            return str(self.svg())
        except UnsuitableError:
            return None
