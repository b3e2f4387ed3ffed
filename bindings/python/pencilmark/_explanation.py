"""The steps that a person could follow."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, overload

from ._display import Html, frame
from ._options import solver
from ._results import Rating, picked
from ._source import Source

Mark = tuple[str, int]


@dataclass
class _Player:
    """Explains the puzzle again for its page, which is seldom wanted."""

    source: Source
    options: Mapping[str, Any]
    is_hint: bool

    @cached_property
    def page(self) -> str:
        return solver(self.source.native, self.options).explanation_page(self.is_hint)


@dataclass(frozen=True)
class Premise:
    """Something that a step rests on, such as a house or a clue."""

    kind: str
    name: str
    cells: list[str]
    marks: list[Mark]
    value: int | None
    line: int | None


@dataclass(frozen=True)
class Step:
    """One deduction. A mark is the name of a variable, and a value."""

    number: int
    """From 1."""
    technique: str
    rating: float
    text: str
    placed: list[Mark]
    removed: list[Mark]
    premises: list[Premise] = field(repr=False)
    _player: _Player = field(repr=False, compare=False)

    def __str__(self) -> str:
        return f"{self.number}. {self.technique}: {self.text}"

    def _repr_html_(self) -> str:
        return frame(self._player.page.replace("<body>", f'<body data-step="{self.number}">', 1))


class Explanation(Sequence[Step]):
    """The deductions that solve a puzzle, or that show it to have no solution."""

    def __init__(self, source: Source, options: Mapping[str, Any], is_hint: bool) -> None:
        found = json.loads(solver(source.native, options).explain(is_hint))
        self._player = _Player(source, options, is_hint)
        self._names = source.names + [helper["name"] for helper in found.get("helpers", [])]
        self.steps: list[Step] = [self._step(*it) for it in enumerate(found["steps"], 1)]
        self.solutions: int = found["count"]
        """Counted up to 2. With several, the steps go as far as those agree."""
        self.rating: Rating | None = Rating.of(found)
        """`None` unless there is one solution and, under fog, no need to guess."""

    def _step(self, number: int, step: Mapping[str, Any]) -> Step:
        placed, removed = (
            self._marks(step[key] + step.get(f"helpers_{key}", [])) for key in ("placed", "removed")
        )
        premises = [self._premise(premise) for premise in step["premises"]]
        known = {**step, "placed": placed, "removed": removed, "premises": premises}
        return picked(Step, known, number=number, _player=self._player)

    def _premise(self, premise: Mapping[str, Any]) -> Premise:
        cells = [self._names[at] for at in premise["cells"]]
        return picked(Premise, premise, cells=cells, marks=self._marks(premise["marks"]))

    def _marks(self, marks: Iterable[Sequence[int]]) -> list[Mark]:
        return [(self._names[at], value) for at, value in marks]

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        return self.steps[index]

    def __len__(self) -> int:
        return len(self.steps)

    def __str__(self) -> str:
        return "\n".join(map(str, self.steps))

    def __repr__(self) -> str:
        return f"Explanation({len(self)} steps, solutions={self.solutions}, rating={self.rating})"

    def page(self) -> Html:
        """A page that plays the steps on the puzzle's board."""
        return Html(self._player.page)

    def _repr_html_(self) -> str:
        return frame(self._player.page)
