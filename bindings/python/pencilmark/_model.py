"""Builds the text of a model file from Python, in the words of CP-SAT."""

from __future__ import annotations

import operator
import re
import uuid
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Self, SupportsInt, Unpack

from . import _native
from ._errors import UnsuitableError
from ._expressions import Expression, Operand, Variable, call, write
from ._options import CountOptions, SearchOptions
from ._puzzle import Puzzle, load
from ._results import Count, Solution
from ._source import Reading, Source

# A word of the language has at most 255 bytes.
_MAX_NAME = 200
_BUILTINS = "abs|all|any|count|distinct|max|min|product|sum"


class Constraint:
    """A condition that has been added to a model."""

    def __init__(self, model: Model, condition: object) -> None:
        self._model, self._name = model, ""
        self._condition = write(_condition(condition), model._id)
        self._guards: list[str] = []

    def only_enforce_if(self, *conditions: Operand | Iterable[Operand]) -> Self:
        """It then binds only while all of these hold."""
        self._guards += [write(it, self._model._id) for it in _conditions(conditions)]
        self._model._built = None
        return self

    def with_name(self, name: str) -> Self:
        """What steps and messages call it."""
        self._name = f" as {write(str(name))}"
        self._model._built = None
        return self

    def __str__(self) -> str:
        statement = self._condition + self._name
        return f"if all({', '.join(self._guards)}) {{ {statement} }}" if self._guards else statement


class Model:
    """Builds a puzzle with operators.

    It may add to a `base`, which is a puzzle or its text. `str` gives it as a model file.
    """

    def __init__(self, base: str | Puzzle | None = None) -> None:
        self._id = uuid.uuid4().hex
        self._built: Puzzle | None = None
        self._statements: list[str | Constraint] = ["pencilmark 1"]
        self._origin = Source(b"", None, Reading())
        self._variables: dict[str, Variable] = {}
        self._taken: set[str] = set()
        self._objective: list[str] = []
        self.grid: list[list[Variable]] = []
        """The cells row by row, without any holes. Both indexes count from 0."""
        if base is not None:
            base = load(base) if isinstance(base, str) else base
            base._doubt()
            self._statements = [base.convert("puzzle").rstrip("\n")]
            self._origin, names = base._source, base.variables
            self._taken = _words_of(f"{self}", self._origin.reading)
            self._know([*names, *(name.partition("[")[0] for name in names)])
            rows = self._origin.rows
            self.grid = [[self[names[at]] for at in row if at is not None] for row in rows]

    def puzzle(self) -> Puzzle:
        """The model as it now stands, for every task. A mistake in it is found here."""
        if self._built is None:
            text = self._origin.successor(f"{self}\n", False)
            owners = (*text.owners, self._id)
            [source] = Source.read(text.data, text.path, text.reading, 1, owners=owners)
            self._built = Puzzle(source)
        return self._built

    def solve(self, **options: Unpack[SearchOptions]) -> Solution | None:
        return self.puzzle().solve(**options)

    def solutions(
        self, limit: int | None = None, **options: Unpack[SearchOptions]
    ) -> Iterator[Solution]:
        return self.puzzle().solutions(limit, **options)

    def count(
        self, limit: int | None = None, *, cubes: int | None = None, **options: Unpack[CountOptions]
    ) -> Count:
        return self.puzzle().count(limit, cubes=cubes, **options)

    def __str__(self) -> str:
        return "\n".join(map(str, self._statements + self._objective))

    def __repr__(self) -> str:
        return f"<Model with {len(self._statements) - 1} statements of its own>"

    def _repr_svg_(self) -> str | None:
        return self.puzzle()._repr_svg_() if self.grid else None

    def _state(self, statement: str | Constraint) -> None:
        self._statements.append(statement)
        self._built = None

    # Variables

    def __getitem__(self, name: str) -> Variable:
        """The variable of this name, such as `r1c2`."""
        return self._variables[name]

    def _know(self, names: Iterable[str]) -> None:
        self._variables.update((name, Variable(name, self._id)) for name in names)

    def new_int_var(
        self, low: int, high: int, name: str = "x", *, helper: bool = False
    ) -> Variable:
        """From `low` to `high`, with both. A helper is neither shown nor counted.

        The name is changed if the language cannot spell it, or if it is taken.
        """
        values, name = _span(low, high), self._fresh(name)
        self._state(f"{'helper' if helper else 'var'} {name} in {values}")
        self._know([name])
        return self[name]

    def new_bool_var(self, name: str = "b", *, helper: bool = False) -> Variable:
        """0 or 1, and so also a condition."""
        return self.new_int_var(0, 1, name, helper=helper)

    def new_grid(self, height: int, width: int, low: int, high: int) -> list[list[Variable]]:
        """The model's one `grid`, which is drawn and which rules can speak of."""
        rows, columns = range(1, height + 1), range(1, width + 1)
        self._state(f"grid {height} by {width} of {_span(low, high)}")
        self._know(f"r{row}c{column}" for row in rows for column in columns)
        self.grid = [[self[f"r{row}c{column}"] for column in columns] for row in rows]
        return self.grid

    def _fresh(self, wanted: str) -> str:
        stem = re.sub(r"[^A-Za-z0-9_]+", "_", wanted).strip("_")[:_MAX_NAME]
        stem = stem if stem[:1].isalpha() else f"x{stem}"
        stem += "_" * bool(stem in _reserved() or re.fullmatch(r"(?i)r\d+c\d+", stem))
        name, number = stem, len(self._variables)
        while name in self._variables or name in self._taken:
            name, number = f"{stem}_{number}", number + 1
        return name

    # Constraints

    def add(self, condition: Expression | bool) -> Constraint:
        """The condition must hold."""
        constraint = Constraint(self, condition)
        self._state(constraint)
        return constraint

    def add_all_different(self, *numbers: Operand | Iterable[Operand]) -> Constraint:
        return self.add(call("distinct", _flat(numbers)))

    def add_bool_or(self, *conditions: Operand | Iterable[Operand]) -> Constraint:
        return self.add(call("any", _conditions(conditions)))

    def add_bool_and(self, *conditions: Operand | Iterable[Operand]) -> Constraint:
        return self.add(call("all", _conditions(conditions)))

    def add_exactly_one(self, *conditions: Operand | Iterable[Operand]) -> Constraint:
        return self.add(call("count", _conditions(conditions)) == 1)

    def add_at_most_one(self, *conditions: Operand | Iterable[Operand]) -> Constraint:
        return self.add(call("count", _conditions(conditions)) <= 1)

    def add_implication(self, condition: Expression, consequence: Expression) -> Constraint:
        return self.add(consequence).only_enforce_if(condition)

    def add_min_equality(self, target: Operand, numbers: Iterable[Operand]) -> Constraint:
        return self.add(call("min", numbers) == target)

    def add_max_equality(self, target: Operand, numbers: Iterable[Operand]) -> Constraint:
        return self.add(call("max", numbers) == target)

    def add_abs_equality(self, target: Operand, number: Operand) -> Constraint:
        return self.add(call("abs", number) == target)

    def add_multiplication_equality(
        self, target: Operand, *numbers: Operand | Iterable[Operand]
    ) -> Constraint:
        return self.add(call("product", _flat(numbers)) == target)

    def add_linear_constraint(self, number: Operand, low: int, high: int) -> Constraint:
        return self.add(Expression("in", number, range(low, high + 1)))

    def add_element(self, index: Operand, items: Iterable[Operand], target: Operand) -> Constraint:
        """`items[index] == target`, where the index counts from 0."""
        return self.add(Expression("index", items, Expression("+", index, 1)) == target)

    def add_allowed_assignments(
        self, variables: Iterable[Operand], rows: Iterable[Iterable[int]]
    ) -> Constraint:
        return self.add(_table("in", variables, rows))

    def add_forbidden_assignments(
        self, variables: Iterable[Operand], rows: Iterable[Iterable[int]]
    ) -> Constraint:
        return self.add(_table("not in", variables, rows))

    def use(self, name: str, /, **parameters: object) -> None:
        """Brings in a shipped model or a layer, or with `variants` the rules that `call` names."""
        self._state(f"use {write(call(name, **parameters)).removesuffix('()')}")

    # The objective, in place of any earlier one

    def minimize(self, number: Operand) -> None:
        """The solutions are then those in which the number is least."""
        self._objective, self._built = [f"minimize {write(number, self._id)}"], None

    def maximize(self, number: Operand) -> None:
        """The solutions are then those in which the number is greatest."""
        self._objective, self._built = [f"maximize {write(number, self._id)}"], None


@cache
def _reserved() -> set[str]:
    """With the words that begin a statement without being keywords."""
    return {*_native.keywords(), "ends", "pencilmark", "minimize", "maximize", "clue", "file"}


def _span(low: int, high: int) -> str:
    return f"{operator.index(low)}..{operator.index(high)}"


def _flat(item: object) -> list[object]:
    if isinstance(item, Iterable) and not isinstance(item, str):
        return [leaf for inner in item for leaf in _flat(inner)]
    return [item]


def _condition(item: object) -> object:
    """As in CP-SAT, 0 and 1 are conditions."""
    return bool(item) if isinstance(item, SupportsInt) and item in (0, 1) else item


def _conditions(items: object) -> list[object]:
    return [_condition(item) for item in _flat(items)]


def _table(test: str, variables: Iterable[Operand], rows: Iterable[Iterable[int]]) -> Expression:
    scope, table = list(variables), [list(row) for row in rows]
    # The language would take such a row as one that does not match.
    if wrong := [row for row in table if len(row) != len(scope)]:
        raise ValueError(f"the row {wrong[0]} is not one value for each of {len(scope)} variables")
    return Expression(test, scope, table)


def _words_of(base: str, reading: Reading) -> set[str]:
    """Those that it may have declared. It must not hide a builtin that a model writes."""
    texts = [base, *reading.texts().values()]
    code = re.sub("#.*", "", "\n".join(texts))
    if own := re.search(rf"\b(?:define|rule)\s+({_BUILTINS})\s*\(", code):
        raise UnsuitableError(f"the base has its own `{own[1]}`, which a model needs; rename it")
    return set(re.findall(r"\w+", re.sub("#.*", "", base)))
