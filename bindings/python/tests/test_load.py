import json
import pickle
import shutil

import pytest

import pencilmark as pm

SMALL = "12..3....14....1"


def copy(value):
    return pickle.loads(pickle.dumps(value))


def test_every_example_opens_and_pickles(root):
    paths = [it for it in (root / "examples").iterdir() if it.is_file() and it.suffix != ".rs"]
    assert len(paths) > 20
    for path in paths:
        last = pm.load_all(path)[-1]
        assert copy(last).variables == last.variables != [], path
        assert str(copy(last)) == str(last), path


@pytest.mark.parametrize("form", ["line", "grid", "puzzle", "sudokupad", "fpuzzles", "iss"])
def test_a_puzzle_is_read_back_from_each_form(form):
    puzzle = pm.load(SMALL)
    assert pm.load(puzzle.convert(form)).solve().grid == puzzle.solve().grid


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "a b é.puzzle"
    path.write_text("var x in 1..3\nx > 1\n", encoding=encoding, newline="\r\n")
    assert pm.load(path).count() == pm.load(path.read_bytes()).count() == 2


def test_options_of_the_input():
    assert pm.load("." * 16, model="qwh").count() == 576
    assert pm.load("use queens", set={"size": 6}).count() == 4
    assert pm.load("." * 36, set={"box": "3x2"}).solve() != pm.load("." * 36).solve()
    assert str(pm.load("ab..c....ad....a", digits="abcd").solve()).startswith("a b")
    triangle = "p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n"
    assert pm.load(triangle).solve().objective == 3
    assert pm.load("var 1..3: x :: output_var;\nsolve satisfy;\n").count() == 3
    with pytest.raises(TypeError, match="modle"):
        pm.load(SMALL, modle="qwh")


def test_an_error_has_its_position(tmp_path):
    path = tmp_path / "wrong.puzzle"
    path.write_text("var x in 1..3\nx < y\n")
    with pytest.raises(pm.ModelError, match="x < y") as caught:
        pm.load(path)
    assert copy(caught.value).position == pm.Position(str(path), 2, 5)
    with pytest.raises(pm.InputError) as caught:
        pm.load_all(f"{SMALL}\n12..3....14....19\n")
    assert caught.value.position.line == 2


def test_what_is_not_one_puzzle_is_refused(root):
    with pytest.raises(pm.UsageError, match="load_all"):
        pm.load(root / "examples/sudoku.txt")
    with pytest.raises(pm.Error, match="pass Path"):
        pm.load(str(root / "examples/killer.puzzle"))
    with pytest.raises(FileNotFoundError):
        pm.load(root / "missing.txt")
    with pytest.raises(pm.InputError, match="no puzzle"):
        pm.load("")


def test_a_pickle_needs_none_of_the_files(tmp_path):
    folder = tmp_path / "rules"
    folder.mkdir()
    (folder / "corner.puzzle").write_text("use qwh(size = 4)\nr1c1 < r4c4\n")
    (folder / "own.puzzle").write_text('param top = 1\nuse "corner.puzzle"\nr1c1 == top\n')
    puzzles = [
        pm.load(folder / "own.puzzle", set={"top": 2}),
        pm.load("." * 16, model=folder / "own.puzzle"),
    ]
    saved = pickle.dumps(puzzles)
    shutil.rmtree(folder)
    assert [it.count() for it in pickle.loads(saved)] == [64, 96]
    assert all("<svg" in it.svg() for it in pickle.loads(saved))


def test_a_grid_does_not_pickle_its_whole_file(grids):
    last = pm.load_all("\n".join(grids * 100))[-1]
    assert len(pickle.dumps(last)) < 400
    assert copy(last) == last == pm.load(grids[-1]) != pm.load(grids[0])


def test_nor_does_a_link(grids):
    links = [pm.load(grid).convert("sudokupad") for grid in grids[:2]]
    few, many = (pm.load_all("\n".join(links * times)) for times in (1, 3))
    assert len(pickle.dumps(few[1])) == len(pickle.dumps(many[-1]))
    assert len(set(many)) == 2
    assert copy(many[-1]).solve() == many[-1].solve()
    assert copy(many[-1]).unread == many[-1].unread


def test_unread_rules_are_named_if_they_may_matter():
    def fpuzzles(line):
        cells = [{} if it == "." else {"value": int(it), "given": True} for it in line]
        grid = [cells[at : at + 4] for at in range(0, 16, 4)]
        return pm.load(json.dumps({"size": 4, "ruleset": "Knights differ.", "grid": grid}))

    unique, loose = fpuzzles(SMALL), fpuzzles("." * 16)
    assert unique.unread
    assert unique.solve() is not None
    assert unique.count() == 1
    for task in (loose.solve, loose.count, loose.check, loose.rate, loose.candidates):
        with pytest.warns(pm.PuzzleWarning, match="not read") as caught:
            task()
        assert caught[0].filename == __file__
