"""Times `solve_all` beside the program, on a file with one 9x9 grid on each line.

python batch.py PROGRAM FILE
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

import numpy as np

import pencilmark as pm

ROUNDS = 40


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """The seconds that pass, and those of the CPU, with any child's."""

    def clocks() -> tuple[float, float]:
        return time.perf_counter(), time.process_time() + sum(getrusage(RUSAGE_CHILDREN)[:2])

    before, _, after = clocks(), work(), clocks()
    return after[0] - before[0], after[1] - before[1]


def main(program: str, file: str) -> None:
    lines = [str(puzzle) for puzzle in pm.load_all(Path(file))]
    grids = np.array([[int(cell) for cell in line.replace(".", "0")] for line in lines])
    batches = {"uint8": grids.astype(np.uint8), "int64": grids, "strings": np.array(lines, object)}
    for threads in 1, os.cpu_count():
        command = [program, "solve", "--format", "line", "--threads", str(threads), file]
        printed = subprocess.check_output(command, text=True).split()
        assert printed == ["".join(map(str, grid)) for grid in pm.solve_all(grids)]
        runs: dict[str, Callable[[], object]] = {
            "program": partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True),
            **{name: partial(pm.solve_all, it, threads=threads) for name, it in batches.items()},
        }
        totals = np.sum([[timed(run) for run in runs.values()] for _ in range(ROUNDS)], axis=0)
        for name, (passed, cpu) in zip(runs, totals / totals[0], strict=True):
            print(f"{threads} threads, {name}: {passed:.2f} of the time, {cpu:.2f} of the CPU time")
        print(f"the program took {1000 * totals[0, 0] / ROUNDS:.1f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
