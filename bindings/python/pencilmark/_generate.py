"""New puzzles, from numbered attempts that any worker can make.

They are read in the order of their numbers, so the workers make no difference to the puzzles.
"""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from ._errors import UsageError, warn
from ._job import Job
from ._options import DesignOptions, part, solver
from ._source import Reading, Source

_MAX_ATTEMPTS_AT_ONCE = 4096


@dataclass(frozen=True)
class Design:
    symmetry: str = "none"
    clues: int | None = None
    difficulty: str | None = None
    attempts: int = 10_000
    cages: int | None = None
    jigsaw: bool = False
    holes: int | None = None
    balanced: bool = False


def blank(reading: Reading, options: Mapping[str, Any]) -> Source:
    """The model with no clues."""
    design = Design(**part(options, DesignOptions)[0])
    written, files = solver(None, {}).blank(reading, design)
    return Source(b"", None, replace(reading, files=files)).successor(*written)


def run(source: Source, count: int, options: Mapping[str, Any]) -> list[Source]:
    choices, rest = part(options, DesignOptions)
    design, job = Design(**choices), Job("generate", rest)
    if count < 0 or design.attempts < 1:
        raise UsageError("the count cannot be negative, and there must be at least one attempt")
    # It refuses a bad option before any file is made.
    _attempt(source, job.options, design, range(0))
    made: dict[tuple[str, bool], None] = {}
    tried = misses = 0
    with job.open(lambda: [source.identity(), count, asdict(design), job.choices("timeout")]):
        while len(made) < count and misses < design.attempts:
            missing = count - len(made)
            likely = missing * math.ceil((tried + 1) / (len(made) + 1))
            numbers = range(tried, tried + min(likely, max(missing, design.attempts)))
            for written in _round(source, job, design, numbers, len(made), count):
                if len(made) == count or misses == design.attempts:
                    break
                tried, misses = tried + 1, misses + 1
                if written is not None and written not in made:
                    made[written], misses = None, 0
    if len(made) < count:
        warn([f"gave up with {len(made)} of {count} puzzles, after {misses} attempts at the next"])
    return [source.successor(*written) for written in made]


def _round(
    source: Source, job: Job, design: Design, numbers: range, made: int, count: int
) -> list[tuple[str, bool] | None]:
    """What each attempt came to."""
    size = job.part_size(len(numbers), _MAX_ATTEMPTS_AT_ONCE)
    cuts = (numbers[start : start + size] for start in range(0, len(numbers), size))
    parts = {f"{it.start}:{it.stop}": it for it in cuts}
    job.add({key: partial(_attempt, source, job.options, design, it) for key, it in parts.items()})
    found: dict[str, list[Any]] = {}
    for key, result in job.results():
        found[key] = json.loads(result)
        made = min(count, made + sum(map(bool, found[key])))
        job.tell(made / count, f"{made:,} puzzles")
    return [it and (it[0], it[1]) for key in parts for it in found[key]]


def _attempt(source: Source, options: Mapping[str, Any], design: Design, numbers: range) -> bytes:
    return solver(source.native, options).attempt(design, numbers.start, numbers.stop).encode()
