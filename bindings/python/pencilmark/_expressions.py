"""Operators that build expressions, and how those are written in the model language."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from numbers import Integral
from typing import NoReturn, SupportsIndex, TypeAlias

Operand: TypeAlias = "Expression | SupportsIndex"

# The language's own, from the loosest to the tightest.
_OR, _AND, _NOT, _COMPARISON, _RANGE, _SUM, _PRODUCT, _SIGN, _ATOM = range(9)
_LEVELS = {"or": _OR, "and": _AND, "+": _SUM, "-": _SUM, **dict.fromkeys("*/%", _PRODUCT)}
_BUILTINS = {"or": "any", "and": "all", "+": "sum"}
# A longer chain is written as a list, since the language limits the depth of an expression.
_MAX_CHAIN = 16


class Expression:
    """A number or a condition over variables. In arithmetic, a condition counts as 1 or 0.

    It takes `+ - * // %`, `abs` and comparisons, and for logic `&`, `|` and `~`.
    """

    __slots__ = ("_operands", "_operator")
    # NumPy then leaves `number * expression` to this class.
    __array_priority__ = 1.0

    def __init__(self, operator: str, *operands: object) -> None:
        self._operator, self._operands = operator, operands

    def __add__(self, other: Operand) -> Expression:
        return _binary("+", self, other)

    def __radd__(self, other: Operand) -> Expression:
        return self if type(other) is int and other == 0 else _binary("+", other, self)

    def __sub__(self, other: Operand) -> Expression:
        return _binary("-", self, other)

    def __rsub__(self, other: Operand) -> Expression:
        return _binary("-", other, self)

    def __mul__(self, other: Operand) -> Expression:
        return _binary("*", self, other)

    def __rmul__(self, other: Operand) -> Expression:
        return _binary("*", other, self)

    def __floordiv__(self, other: Operand) -> Expression:
        return _binary("/", self, other)

    def __rfloordiv__(self, other: Operand) -> Expression:
        return _binary("/", other, self)

    def __mod__(self, other: Operand) -> Expression:
        return _binary("%", self, other)

    def __rmod__(self, other: Operand) -> Expression:
        return _binary("%", other, self)

    def __and__(self, other: Operand) -> Expression:
        return _binary("and", self, other)

    def __rand__(self, other: Operand) -> Expression:
        return _binary("and", other, self)

    def __or__(self, other: Operand) -> Expression:
        return _binary("or", self, other)

    def __ror__(self, other: Operand) -> Expression:
        return _binary("or", other, self)

    def __eq__(self, other: Operand) -> Expression:  # type: ignore[override]
        return _binary("==", self, other)

    def __ne__(self, other: Operand) -> Expression:  # type: ignore[override]
        return _binary("!=", self, other)

    def __lt__(self, other: Operand) -> Expression:
        return _binary("<", self, other)

    def __le__(self, other: Operand) -> Expression:
        return _binary("<=", self, other)

    def __gt__(self, other: Operand) -> Expression:
        return _binary(">", self, other)

    def __ge__(self, other: Operand) -> Expression:
        return _binary(">=", self, other)

    def __neg__(self) -> Expression:
        return Expression("negate", self)

    def __invert__(self) -> Expression:
        return Expression("not", self)

    Not = __invert__

    def __abs__(self) -> Expression:
        return call("abs", self)

    def is_in(self, values: Iterable[Operand]) -> Expression:
        """The condition that it is one of these."""
        return Expression("in", self, _frozen(values))

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "an expression has no value before it is solved; write `(a < b) & (b < c)` for "
            "`a < b < c`, and `&`, `|` and `~` for `and`, `or` and `not`"
        )

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return write(self)


class Variable(Expression):
    """A variable of a `Model`. It indexes the solutions."""

    __slots__ = ("_owner", "name")

    def __init__(self, name: str, owner: str) -> None:
        super().__init__("variable")
        self.name, self._owner = name, owner


def call(name: str, /, *arguments: object, **named: object) -> Expression:
    """A builtin of the model language, such as `max`, or a rule, such as `thermo`."""
    if not all(word.isidentifier() for word in (name, *named)):
        raise ValueError(f"{name!r} and the names of its arguments must be single words")
    return Expression("call", name, _frozen(arguments), {k: _frozen(v) for k, v in named.items()})


def _binary(symbol: str, left: object, right: object) -> Expression:
    # On `NotImplemented`, Python would find `x != 0.5` true, and the constraint would be lost.
    for operand in left, right:
        if not isinstance(operand, Expression | Integral):
            raise _not_whole(operand)
    return Expression(symbol, left, right)


def _not_whole(value: object) -> TypeError:
    return TypeError(f"a model has only whole numbers, and {value!r} is none")


def _frozen(value: object) -> object:
    """An iterator can be read only once, and a list may change."""
    if isinstance(value, Iterable) and not isinstance(value, str | range):
        return [_frozen(item) for item in value]
    return value


def write(value: object, owner: str | None = None, level: int = _OR) -> str:
    """In brackets if it binds less tightly than `level`. Its variables must be the `owner`'s."""
    text, own = _written(value, owner)
    return text if own >= level else f"({text})"


def _written(value: object, owner: str | None) -> tuple[str, int]:
    match value:
        case Variable() if owner not in (None, value._owner):
            raise ValueError(f"`{value.name}` is a variable of another model")
        case Variable():
            return value.name, _ATOM
        case Expression():
            return _operation(value, owner)
        case None | bool():
            return str(value).lower(), _ATOM
        case str():
            escaped = "".join("\\" * (it in '\\"{}') + it for it in value)
            return '"' + escaped.replace("\n", "\\n") + '"', _ATOM
        case range(step=1):
            return f"{value.start}..{value.stop - 1}", _RANGE
        case Iterable():
            return f"[{', '.join(write(item, owner) for item in value)}]", _ATOM
        case SupportsIndex():
            number = operator.index(value)
            return str(number), _SIGN if number < 0 else _ATOM
    raise _not_whole(value)


def _operation(expression: Expression, owner: str | None) -> tuple[str, int]:
    match (expression._operator, *expression._operands):
        case ("call", name, list(arguments), dict(named)):
            words = [write(it, owner) for it in arguments]
            words += [f"{key} = {write(it, owner)}" for key, it in named.items()]
            return f"{name}({', '.join(words)})", _ATOM
        case ("index", items, index):
            return f"{write(items, owner, _ATOM)}[{write(index, owner)}]", _ATOM
        case ("negate", operand):
            return f"-{write(operand, owner, _ATOM)}", _SIGN
        case ("not", operand):
            return f"not {write(operand, owner, _ATOM)}", _NOT
        case ("+" | "-" | "and" | "or", _, _):
            return _chain(expression, owner)
    symbol, (left, right) = expression._operator, expression._operands
    level = _LEVELS.get(symbol, _COMPARISON)
    # Comparisons would chain.
    first = write(left, owner, max(level, _RANGE))
    return f"{first} {symbol} {write(right, owner, level + 1)}", level


def _chain(expression: Expression, owner: str | None) -> tuple[str, int]:
    joint = expression._operator.replace("-", "+")
    terms, level = list(_terms(expression, joint)), _LEVELS[joint]
    if len(terms) > _MAX_CHAIN:
        items = [Expression("negate", term) if is_minus else term for is_minus, term in terms]
        return f"{_BUILTINS[joint]}({write(items, owner)})", _ATOM
    words = [f"{'-' if minus else joint} {write(it, owner, level + 1)}" for minus, it in terms]
    return " ".join(words).removeprefix(f"{joint} "), level


def _terms(expression: Expression, joint: str) -> Iterator[tuple[bool, object]]:
    """Each with whether it is subtracted. `sum` nests them too deeply for recursion."""
    waiting: list[tuple[bool, object]] = [(False, expression)]
    while waiting:
        is_minus, term = waiting.pop()
        if isinstance(term, Expression) and term._operator.replace("-", "+") == joint:
            left, right = term._operands
            waiting += [(is_minus != (term._operator == "-"), right), (is_minus, left)]
        else:
            yield is_minus, term
