"""An exact count by cube and conquer, on an executor."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from ._errors import Stopped
from ._job import Job
from ._options import solver
from ._results import Count
from ._source import Source

DEFAULT_CUBES = 128
# A worker hands back what it has not counted after this long. So it also bounds what a crash loses.
SECONDS_PER_TASK = 5.0
_COUNTERS = ("seconds", "nodes", "failures", "propagations")


def run(source: Source, job: Job, limit: int | None, parts: int) -> Count:
    # It refuses a bad option before any file is made.
    splitter, timeout = solver(source.native, job.options, limit), job.options.get("timeout")
    seconds = SECONDS_PER_TASK if timeout is None else min(SECONDS_PER_TASK, timeout / 8)
    task = partial(_count_for, source, job.options, limit, seconds)
    total: dict[str, Any] = {"count": 0, "stats": {"engine": "dfs", **dict.fromkeys(_COUNTERS, 0)}}
    open_shares: dict[str, float] = {}

    def add(cubes: list[dict[str, Any]]) -> float:
        shares: dict[str, float] = {json.dumps(cube): cube["share"] for cube in cubes}
        open_shares.update(shares)
        job.add({cube: partial(task, cube) for cube in shares})
        return sum(shares.values())

    with job.open(lambda: [source.identity(), limit]), suppress(Stopped):
        left = add(json.loads(job.here("cubes", lambda: splitter.split(parts).encode())))
        for cube, result in job.results(timeout):
            counted, rest = json.loads(result)
            left += add(rest) - open_shares.pop(cube)
            _add_up(total, counted)
            job.tell(1 - left if open_shares else 1, f"{total['count']:,} so far")
            if limit is not None and total["count"] >= limit:
                total["count"] = limit
                break
        else:
            total["exact"] = not open_shares
    return Count.of({"exact": False, **total}, limit)


def _count_for(
    source: Source, options: Mapping[str, Any], limit: int | None, seconds: float, cube: str
) -> bytes:
    return solver(source.native, options, limit).count_for(cube, seconds).encode()


def _add_up(total: dict[str, Any], counted: Mapping[str, Any]) -> None:
    total["count"] += counted["count"]
    total["objective"] = counted.get("objective")
    total["stats"]["engine"] = counted["stats"]["engine"]
    for name in _COUNTERS:
        total["stats"][name] += counted["stats"][name]
