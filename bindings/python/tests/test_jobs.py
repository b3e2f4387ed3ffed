import os
import pickle
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import Executor, Future
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import pencilmark as pm

QUEENS, SOLUTIONS = "use queens(size = 9)", 352
SAVED = Path(__file__).parent / "saved"


class Inline(Executor):
    """Counts its tasks, and pickles them as a cluster would."""

    def __init__(self, most=None):
        self.tasks, self.most = 0, most

    def submit(self, *call):
        if self.tasks == self.most:
            raise KeyboardInterrupt
        self.tasks += 1
        future = Future()
        work, *arguments = pickle.loads(pickle.dumps(call))
        future.set_result(work(*arguments))
        return future


def jobs(grids):
    numbers = np.array([[int(it) for it in line.replace(".", "0")] for line in grids])
    return [
        lambda **options: pm.load(QUEENS).count(**options),
        lambda **options: pm.solve_all(grids, **options),
        lambda **options: pm.solve_all(numbers, **options).tolist(),
        lambda **options: pm.count_all(grids, 2, **options),
        lambda **options: pm.rate_all([grids[0]] * 4, **options),
        lambda **options: pm.generate(5, set={"size": 6}, clues=10, seed=7, **options),
    ]


def test_each_job_goes_on_where_it_stopped(grids, tmp_path):
    for number, job in enumerate(jobs(grids)):
        whole, rest, path = Inline(), Inline(), tmp_path / str(number)
        expected = job(executor=whole)
        with pytest.raises(KeyboardInterrupt):
            job(executor=Inline(most=2), checkpoint=path)
        assert job(executor=rest, checkpoint=path) == expected == job()
        assert rest.tasks == whole.tasks - 2
        assert job(executor=Inline(most=0), checkpoint=path) == expected


def test_a_cube_that_runs_long_is_split_again(monkeypatch):
    monkeypatch.setattr("pencilmark._count.SECONDS_PER_TASK", 0)
    executor, shares = Inline(), []
    queens = pm.load("use queens(size = 7)")
    count = queens.count(cubes=1, executor=executor, progress=shares.append)
    assert (count, count.exact) == (40, True)
    assert executor.tasks > 8
    assert np.diff(shares).min() > -1e-9
    assert shares[-1] == 1


def test_limits_timeouts_and_objectives():
    endless = pm.load("." * 81)
    assert str(endless.count(50, cubes=2, executor=Inline())) == "50+"
    assert endless.count(cubes=2, timeout=0.3, executor=Inline()).stopped
    # Its one shown variable is soon fixed, and its helpers have no solution.
    pigeons = "var x in 0..0\nhelper p[30] in 1..29\nfor a, b in pairs(p) { abs(a - b) > x }"
    assert pm.load(pigeons).count(cubes=2, timeout=0.5, derived=False, engine="dfs").stopped
    ruler = pm.load("use golomb(marks = 5)")
    shared = ruler.count(executor=Inline())
    assert (shared, shared.objective) == (ruler.count(), 11)
    assert pm.load("use queens(size = 3)").count(executor=Inline()) == 0


def test_a_long_job_shows_a_bar(monkeypatch, capsys):
    monkeypatch.setattr("pencilmark._job._SECONDS_BEFORE_BAR", -1)
    pm.load(QUEENS).count(executor=Inline(), progress=False)
    assert capsys.readouterr().err == ""
    pm.load(QUEENS).count(executor=Inline())
    assert "100%" in capsys.readouterr().err


def test_the_checkpoint_of_another_job_is_refused_and_kept(grids, tmp_path):
    rules, path = tmp_path / "rules.puzzle", tmp_path / "job"

    def count(text):
        rules.write_text(text)
        return pm.load(f'use "{rules.as_posix()}"').count(checkpoint=path)

    pairs = [
        (lambda: count("var x in 1..3"), lambda: count("var x in 1..4")),
        (lambda: count("var x in 1..3"), lambda: pm.solve_all(grids, checkpoint=path)),
        *(
            (lambda job=job: job(0), lambda job=job: job(1))
            for job in (
                lambda it: pm.solve_all(grids[it:], checkpoint=path),
                lambda it: pm.count_all(["." * 16], 5 + it, checkpoint=path),
                lambda it: pm.count_all(["." * 16], model=["qwh", "sudoku"][it], checkpoint=path),
                lambda it: pm.generate(set={"size": 4}, seed=it, checkpoint=path),
            )
        ),
    ]
    for first, second in pairs:
        path.unlink(missing_ok=True)
        first()
        before = path.read_bytes()
        with pytest.raises(pm.CheckpointError, match="another job"):
            second()
        assert path.read_bytes() == before


def test_a_default_that_is_spelled_out_is_the_same_job(tmp_path):
    options = {"set": {"size": 4}, "checkpoint": tmp_path / "job"}
    assert pm.generate(2, **options) == pm.generate(2, seed=0, threads=1, **options)


def test_other_files_are_left_alone(tmp_path):
    (tmp_path / "notes").write_text("Do not lose this.")
    (tmp_path / "byte").write_text("x")
    with closing(sqlite3.connect(tmp_path / "table")) as database:
        database.execute("CREATE TABLE mine (x)")
    for path in tmp_path.iterdir():
        before = path.read_bytes()
        with pytest.raises(pm.CheckpointError):
            pm.load(QUEENS).count(checkpoint=path)
        assert path.read_bytes() == before
    with pytest.raises(pm.CheckpointError):
        pm.load(QUEENS).count(checkpoint=tmp_path / "missing" / "job")


def test_saved_files_keep_opening(grids, tmp_path):
    # Each was stopped after two tasks.
    for number, job in enumerate(jobs(grids)[:5]):
        path, rest = shutil.copy(SAVED / f"1-{number}.checkpoint", tmp_path), Inline()
        assert job(executor=rest, checkpoint=path) == job()
        assert rest.tasks == [127, 2, 2, 2, 2][number]
    assert pickle.loads((SAVED / "1.pickle").read_bytes()).count() == 576


def test_dask_gives_the_same_results(client, grids):
    for job in jobs(grids):
        assert job(executor=client.get_executor()) == job()
    one = client.get_executor(workers=list(client.nthreads())[:1])
    assert jobs(grids)[-1](executor=one) == jobs(grids)[-1](threads=1)
    with pytest.raises(pm.InputError) as caught:
        pm.solve_all([grids[0], "12"], executor=client.get_executor())
    assert caught.value.index == 1
    with pytest.raises(TypeError, match="get_executor"):
        pm.load(QUEENS).count(executor=client)


def test_a_count_outlives_its_client(client, tmp_path):
    script = f"""if True:
        import os, signal, distributed, pencilmark
        client = distributed.Client({client.scheduler.address!r})
        die = lambda share: share > 0.3 and os.kill(os.getpid(), signal.SIGKILL)
        puzzle = pencilmark.load({QUEENS!r})
        puzzle.count(executor=client.get_executor(), checkpoint="job", progress=die)
    """
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -9
    with closing(sqlite3.connect(tmp_path / "job")) as database:
        assert database.execute("SELECT count(*) FROM part").fetchone()[0] > 10
    count = pm.load(QUEENS).count(executor=client.get_executor(), checkpoint=tmp_path / "job")
    assert (count, count.exact) == (SOLUTIONS, True)


def test_a_count_outlives_a_worker(client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill(_):
        while victims:
            os.kill(victims.pop(), signal.SIGKILL)

    count = pm.load(QUEENS).count(executor=client.get_executor(), progress=kill)
    assert (count, count.exact, victims) == (SOLUTIONS, True, [])
