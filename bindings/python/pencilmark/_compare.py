"""Rule sets, orders and reasons side by side."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from ._errors import UsageError
from ._options import names, solver
from ._results import picked
from ._source import Source

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Score:
    """The counters of one way to search, over all the puzzles. Ratios are to the first score."""

    rules: str
    order: str
    reasons: str | None
    puzzles: int
    search_free: int
    unsolvable: int
    stuck: int
    timeouts: int
    candidates: int
    nodes: int
    failures: int
    propagations: int
    seconds: float
    median_seconds: float | None
    p95_seconds: float | None
    node_ratio: float | None
    time_ratio: float | None
    median_spread: float | None
    clause_length: float | None
    dominates: list[str]
    """The sets of rules that remove less before any guess."""


@dataclass(frozen=True)
class Comparison:
    """What each way to search prunes, and what it costs."""

    scores: list[Score]

    def to_frame(self) -> pandas.DataFrame:
        """A row for each score. It needs pandas."""
        import pandas

        return pandas.DataFrame([asdict(score) for score in self.scores])

    def _repr_html_(self) -> str | None:
        return self.to_frame().to_html() if find_spec("pandas") else None


def run(sources: Sequence[Source], options: Mapping[str, Any]) -> Comparison:
    sources = [_as_one_text(source) for source in sources]
    readings = {source.reading for source in sources}
    if len(readings) != 1:
        raise UsageError("a comparison takes one or more puzzles that were read in the same way")
    rest = dict(options)
    limit = rest.pop("limit", 1)
    study = {name: _listed(rest.pop(name, ())) for name in ("rules", "logic", "orders", "reasons")}
    for sets in study["rules"], study["logic"]:
        sets[:] = map(names, sets)
    choices = {**study, "isomorphs": rest.pop("isomorphs", None)}
    texts = [(source.data, source.path) for source in sources]
    report = solver(None, rest, limit).compare(readings.pop(), texts, choices)
    return Comparison([_score(json.loads(line)) for line in report.splitlines()])


def _listed(choices: Any) -> list[Any]:
    return [choices] if isinstance(choices, str) else list(choices)


def _as_one_text(source: Source) -> Source:
    is_one = source.alone.index is None and not source.cubes
    return source.alone if is_one else source.successor(source.model_file(), False)


def _score(row: Mapping[str, Any]) -> Score:
    weaker = [",".join(it["rules"]) for it in row["root"] if it["relation"] == "dominates"]
    return picked(Score, row, rules=",".join(row["rules"]), dominates=weaker)
