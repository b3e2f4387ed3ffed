import _thread
import itertools
import pickle
import subprocess
import sys
import threading

import pytest

import pencilmark as pm

SMALL = "12..3....14....1"
ENDLESS = "." * 81


def test_a_solution_is_a_mapping_that_prints_as_a_board():
    solution = pm.load(SMALL).solve()
    assert solution["r1c3"] == 3
    assert solution.grid == [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    assert list(solution.values())[:4] == [1, 2, 3, 4]
    assert str(pickle.loads(pickle.dumps(solution))).split()[:2] == ["1", "2"]
    assert pm.load("11" + "." * 14).solve() is None
    assert str(pm.load("var x in 0..9999\nx == 5000").solve()).endswith("5000")


def test_solutions_are_lazy():
    first = list(itertools.islice(pm.load(ENDLESS).solutions(), 200))
    assert len({tuple(it.values()) for it in first}) == 200
    queens = pm.load("use queens(size = 6)")
    assert (len(list(queens.solutions())), len(list(queens.solutions(3)))) == (4, 3)


def test_a_count_is_a_number():
    queens = pm.load("use queens(size = 6)")
    assert (int(queens.count()), queens.count().exact) == (4, True)
    assert (int(queens.count(2)), str(queens.count(2))) == (2, "2+")
    assert 3 < queens.count() <= 4.5
    assert (queens.count() > queens.count(4), queens.count() <= queens.count(4)) == (False, True)
    assert (sum([queens.count()] * 2), f"{queens.count():03}") == (8, "004")
    assert not pm.load("use queens(size = 3)").count()
    assert queens.count(engine="learn").stats.engine == "learn"


def test_running_out_of_time_is_never_taken_for_an_answer():
    count = pm.load(ENDLESS).count(timeout=0.05)
    assert count.stopped
    assert count != count.count
    with pytest.raises(pm.Stopped):
        int(count)
    with pytest.raises(pm.Stopped):
        list(pm.load(ENDLESS).solutions(timeout=0.01))
    with pytest.raises(pm.Stopped) as caught:
        pm.load("use golomb(marks = 14)").solve(timeout=1)
    assert caught.value.best is None or caught.value.best.objective >= 127


@pytest.mark.parametrize("options", [{}, {"cubes": 2}])
def test_ctrl_c_stops_a_call_that_has_released_the_gil(options):
    # The timer's thread could not run while the GIL was held.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        pm.load(ENDLESS).count(**options)


def test_ctrl_c_ends_a_search_that_its_traceback_still_holds():
    script = """if True:
        import _thread, threading, time, psutil, pencilmark
        puzzle, process = pencilmark.load("use golomb(marks = 16)"), psutil.Process()
        threading.Timer(0.3, _thread.interrupt_main).start()
        try:
            puzzle.solve()
        except KeyboardInterrupt:
            while process.num_threads() > 1:
                time.sleep(0.05)
    """
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


def test_wrong_options_are_refused():
    puzzle = pm.load(SMALL)
    with pytest.raises(pm.UsageError, match="did you mean `dfs`"):
        puzzle.solve(engine="dsf")
    with pytest.raises(TypeError, match="timout"):
        puzzle.count(timout=1)
    with pytest.raises(TypeError, match="timout"):
        puzzle.count(timout=None)
    with pytest.raises(TypeError, match="`seed`"):
        puzzle.solve(seed="one")
    with pytest.raises(TypeError, match="limit"):
        puzzle.solve(limit=3)
    for seconds in (-1, float("nan")):
        with pytest.raises(pm.UsageError, match="seconds"):
            puzzle.solve(timeout=seconds)
    with pytest.raises(pm.UsageError, match="at least 1"):
        puzzle.count(0, cubes=2)


def test_steps_lead_to_the_solution(grids):
    puzzle = pm.load(grids[0])
    explanation, solution = puzzle.explain(), puzzle.solve()
    placed = dict(mark for step in explanation for mark in step.placed)
    assert len(placed) == grids[0].count(".")
    assert placed.items() <= solution.items()
    assert explanation.rating == puzzle.rate()
    assert float(explanation.rating) == max(step.rating for step in explanation)
    assert str(explanation[0]).startswith(f"1. {explanation[0].technique}: ")
    assert explanation[0].premises[0].cells[0] in puzzle.variables
    assert puzzle.hint()[-1].placed
    assert pm.load("." * 16).rate() is None


def test_the_tools_of_a_setter():
    loose, unique = pm.load("12..3..........."), pm.load("1234341221434321")
    solutions = list(loose.solutions())
    candidates = loose.candidates(cap=100)
    for name in loose.variables:
        values = [it[name] for it in solutions]
        assert candidates[name] == sorted(set(values))
        assert candidates.counts[name] == {value: values.count(value) for value in values}
    assert loose.deduce(rules="domain,intersections")["r2c2"] == [4]
    assert loose.estimate(2000).estimate == pytest.approx(len(solutions), rel=0.2)
    offer = loose.suggest(["given"], 1)[0]
    assert pm.load(f"{loose.convert('puzzle')}\n{offer.text}").count() == offer.count
    assert (loose.check().verdict, unique.check().verdict) == ("several", "unique")
    clash = pm.load("use qwh(size = 3)\nr1c1 == 1\nr2c2 == 2\nr1c3 < 2").check()
    assert clash.conflict == [pm.Clue("r1c1 == 1", 2), pm.Clue("r1c3 < 2", 4)]
    assert len(unique.redundant()) == 16
    for whole in (unique, pm.load(unique.convert("puzzle"))):
        least = whole.minimize(seed=1)
        assert (least.solve(), least.count(), least.redundant()) == (unique.solve(), 1, [])
    with pytest.raises(pm.UnsuitableError, match="several"):
        loose.minimize()


def test_generated_puzzles_are_unique_and_differ():
    made = pm.generate(6, set={"size": 6}, symmetry="rotate180", seed=2)
    assert len(set(made)) == 6
    assert all(len(str(it)) == 36 and it.count() == 1 for it in made)
    assert made != pm.generate(6, set={"size": 6}, symmetry="rotate180", seed=3)
    assert all(str(it).startswith("12") for it in pm.load("12" + "." * 14).generate(3))
    [killer] = pm.generate(set={"size": 4}, cages=3)
    assert ("cage(" in str(killer), killer.count()) == (True, 1)
    [latin] = pm.generate(model="qwh", set={"size": 5})
    assert pickle.loads(pickle.dumps(latin)).count() == 1
    assert pm.generate(set={"size": 4}, holes=16)[0].count() == 576
    with pytest.warns(pm.PuzzleWarning, match="0 of 2"):
        assert pm.generate(2, set={"size": 4}, clues=2, attempts=5) == []


def test_cubes_cover_the_puzzle():
    queens = pm.load("use queens(size = 7)")
    cubes = pickle.loads(pickle.dumps(queens.split(10)))
    found = sorted(tuple(it.values()) for cube in cubes for it in cube.solutions())
    assert len(cubes) >= 10
    assert found == sorted(tuple(it.values()) for it in queens.solutions())
    assert sum(int(part.count()) for part in cubes[0].split(3)) == cubes[0].count()
    rulers = pm.load("use golomb(marks = 5)").split(2)
    assert {it.objective for cube in rulers for it in cube.solutions()} == {11}


def test_a_comparison_becomes_a_frame(grids):
    comparison = pm.compare(grids[:2], rules=["naked-singles", ["domain", "intersections"]])
    frame = comparison.to_frame()
    assert list(frame["rules"]) == ["naked-singles", "domain,intersections"]
    assert list(frame["puzzles"]) == [2, 2]
    assert comparison.scores[1].dominates == ["naked-singles"]
    assert "<table" in comparison._repr_html_()
    assert len(pm.load(SMALL).compare().scores) == 5
    with pytest.raises(pm.UnsuitableError, match="optimise"):
        pm.load("use golomb(marks = 4)").compare()


def test_results_draw_themselves_and_text_stays_text():
    title = "# Title: </iframe><script>alert(1)</script>"
    puzzle = pm.load(f'{title}\nuse sudoku(size = 4)\ngivens("{SMALL}")')
    assert puzzle._repr_svg_().startswith("<svg")
    assert puzzle.solve()._repr_svg_().count("<text") > puzzle._repr_svg_().count("<text")
    assert "<script" not in puzzle._repr_svg_()
    assert puzzle.png().startswith(b"\x89PNG")
    for drawn in (puzzle.explain(), puzzle.explain()[1], puzzle.hint(), puzzle.trace()):
        assert drawn._repr_html_().count("<") == 2
    assert "data-step=&quot;2&quot;" in puzzle.explain()[1]._repr_html_()
    assert pm.load("use queens")._repr_svg_() is None
