"""Times a count on local Dask clusters, and estimates its time on large ones.

The estimate replays the measured tasks: each starts on the first worker that is free, once the task
that handed it back has ended, and once the client has had time to deal with all those before it.
"""

import argparse
import heapq
import json
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from distributed import Client

import pencilmark as pm

# The seconds that a cube took, and the cubes that it handed back.
Tasks = dict[str, tuple[float, list[str]]]


def on_cluster(puzzle: pm.Puzzle, workers: int, cubes: int, checkpoint: Path) -> tuple[int, float]:
    """The count, and the seconds that passed."""
    with Client(n_workers=workers, threads_per_worker=1, dashboard_address=None) as client:
        started, executor = time.perf_counter(), client.get_executor()
        count = puzzle.count(cubes=cubes, executor=executor, checkpoint=checkpoint, progress=False)
        return int(count), time.perf_counter() - started


def seconds_per_task(checkpoint: Path) -> float:
    """The CPU time that this process, with its scheduler, spends on each of many short tasks."""
    started = time.process_time()
    on_cluster(pm.load("use queens(size = 12)"), 2, 2000, checkpoint)
    return (time.process_time() - started) / len(read_tasks(checkpoint)[1])


def read_tasks(checkpoint: Path) -> tuple[list[str], Tasks]:
    with closing(sqlite3.connect(checkpoint)) as database:
        parts = {key: json.loads(it) for key, it in database.execute("SELECT * FROM part")}
    first = list(map(json.dumps, parts.pop("cubes")))
    tasks = {
        cube: (counted["stats"]["seconds"], list(map(json.dumps, rest)))
        for cube, (counted, rest) in parts.items()
    }
    return first, tasks


def replay(first: list[str], tasks: Tasks, workers: int, overhead: float) -> float:
    ready = [(0.0, order, cube) for order, cube in enumerate(first)]
    free, client = [0.0] * workers, 0.0
    while ready:
        known, _, cube = heapq.heappop(ready)
        client = max(client, known) + overhead
        seconds, rest = tasks[cube]
        end = max(client, free[0]) + seconds
        heapq.heapreplace(free, end)
        for order, part in enumerate(rest):
            heapq.heappush(ready, (end, order, part))
    return max(free)


def main(text: str, cubes: int, clusters: list[int]) -> None:
    puzzle, started = pm.load(text), time.perf_counter()
    puzzle.split(cubes)
    splitting = time.perf_counter() - started
    with tempfile.TemporaryDirectory() as folder:
        for workers in clusters:
            checkpoint = Path(folder, str(workers))
            count, seconds = on_cluster(puzzle, workers, cubes, checkpoint)
            print(f"{workers} workers: {count} solutions in {seconds:.1f} s")
        first, tasks = read_tasks(checkpoint)
        overhead = seconds_per_task(Path(folder, "short"))
    times = sorted(seconds for seconds, _ in tasks.values())
    print(f"{splitting:.2f} s to split, and {1000 * overhead:.1f} ms of the client for each task")
    print(f"{len(times)} tasks: median {times[len(times) // 2]:.3f} s, longest {times[-1]:.3f} s")
    estimates = {it: splitting + replay(first, tasks, it, overhead) for it in (1, 2, 100, 1000)}
    for workers, seconds in estimates.items():
        print(
            f"estimate for {workers}: {seconds:.1f} s, {estimates[1] / seconds:.1f} times as fast"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", metavar="PUZZLE")
    parser.add_argument("--cubes", type=int, default=128)
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2], dest="clusters")
    main(**vars(parser.parse_args()))
