import numpy as np
import pandas as pd
import pytest

import pencilmark as pm

CLASH = "11" + "." * 79


def array(lines):
    return np.array([[int(it) for it in line.replace(".", "0")] for line in lines])


def line(solution):
    return solution and "".join(map(str, solution.values()))


def test_lists_and_arrays_agree_with_single_puzzles(grids):
    lines = [*grids, CLASH] * 3
    expected = [line(pm.load(it).solve()) for it in lines]
    assert pm.solve_all(lines) == pm.solve_all(np.array(lines)) == expected
    assert pm.solve_all(map(pm.load, lines)) == expected
    solved = array(it or "." * 81 for it in expected)
    assert (pm.solve_all(array(lines)) == solved).all()
    assert (pm.solve_all(pd.DataFrame(array(lines))) == solved).all()
    assert pm.solve_all(pd.Series(lines)) == expected
    columns = np.asfortranarray(array(lines).astype(">i2").reshape(-1, 9, 9))
    assert (pm.solve_all(columns) == solved.reshape(-1, 9, 9)).all()


def test_a_batch_runs_on_lanes(grids):
    for batch in (grids, array(grids), [pm.load(it) for it in grids]):
        counts = pm.count_all(batch, 2)
        assert counts == [1] * len(grids)
        assert {it.stats.engine for it in counts} == {"lanes"}


def test_ratings(grids):
    expected = [pm.load(grids[0]).rate(), None]
    assert pm.rate_all([grids[0], CLASH]) == pm.rate_all(array([grids[0], CLASH])) == expected


def test_a_list_may_mix_every_kind(root):
    queens, killer = pm.load("use queens(size = 6)"), pm.load(root / "examples/killer.puzzle")
    batch = ["." * 16, pm.load("." * 16, model="qwh"), killer, killer, *queens.split(1)]
    assert pm.count_all([*batch, killer.convert("sudokupad")]) == [288, 576, 1, 1, 4, 1]


def test_another_model_and_other_sizes():
    assert pm.count_all(np.zeros((1, 4, 4), int), model="qwh") == [576]
    for side in (1, 4, 6, 12):
        [grid] = pm.solve_all(np.zeros((1, side, side), int))
        assert (np.sort(grid) == np.arange(1, side + 1)).all()
    assert (pm.solve_all([]), pm.solve_all(np.zeros((0, 81), int)).shape) == ([], (0, 81))


@pytest.mark.parametrize("in_parts", [False, True])
def test_an_error_names_its_puzzle(grids, tmp_path, in_parts):
    options = {"checkpoint": tmp_path / "job"} if in_parts else {}
    with pytest.raises(pm.InputError, match="index 2") as caught:
        pm.solve_all([*grids[:2], grids[0][1:], grids[0]], **options)
    assert caught.value.index == 2
    for value in (10, -1, 257):
        wrong = array(grids)
        wrong[3, 5] = value
        with pytest.raises(pm.InputError, match=f"index 3 has {value}"):
            pm.solve_all(wrong, **options)


def test_what_is_no_batch_is_refused(grids):
    for wrong in (np.zeros(81, int), np.zeros((2, 80), int), np.zeros((2, 81))):
        with pytest.raises(pm.InputError):
            pm.solve_all(wrong)
    for wrong in (grids[0], [7]):
        with pytest.raises(TypeError):
            pm.solve_all(wrong)
    with pytest.raises(pm.UsageError, match="model"):
        pm.solve_all([pm.load(grids[0])], model="qwh")
    with pytest.raises(pm.Stopped, match="index 0"):
        pm.solve_all(np.zeros((2, 81), int), timeout=0)
