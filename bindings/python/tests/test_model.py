import itertools
import operator
import pickle
import random

import numpy as np
import pytest

import pencilmark as pm


def values(model, variables):
    return sorted(tuple(it[var] for var in variables) for it in model.solutions())


def test_send_more_money():
    model = pm.Model()
    s, e, n, d, m, o, r, y = letters = [model.new_int_var(0, 9, name) for name in "sendmory"]
    model.add_all_different(letters)
    model.add((s > 0) & (m > 0))

    def word(*digits):
        return sum(10**place * digit for place, digit in enumerate(reversed(digits)))

    model.add(word(s, e, n, d) + word(m, o, r, e) == word(m, o, n, e, y))
    assert values(model, letters) == [(9, 5, 6, 7, 1, 0, 8, 2)]


def number(rng, depth):
    """A function of three numbers, or of three variables."""
    if depth == 0:
        at, constant = rng.randrange(4), rng.randint(-3, 3)
        return lambda xs: xs[at] if at < 3 else constant
    a, b, divisor = number(rng, depth - 1), number(rng, depth - 1), rng.choice([-3, -2, 2, 3])
    test = condition(rng, depth - 1)
    return rng.choice([
        lambda xs: a(xs) + b(xs), lambda xs: a(xs) - b(xs), lambda xs: a(xs) * b(xs),
        lambda xs: a(xs) // divisor, lambda xs: a(xs) % divisor, lambda xs: -a(xs),
        lambda xs: abs(a(xs)), lambda xs: test(xs) + a(xs), a,
    ])  # fmt: skip


def condition(rng, depth):
    if depth == 0 or rng.random() < 0.5:
        a, b = number(rng, depth), number(rng, depth)
        compare = getattr(operator, rng.choice(["eq", "ne", "lt", "le", "gt", "ge"]))
        return lambda xs: compare(a(xs), b(xs))
    p, q = condition(rng, depth - 1), condition(rng, depth - 1)

    def negation(xs):
        return not p(xs) if isinstance(p(xs), bool) else ~p(xs)

    return rng.choice([
        lambda xs: p(xs) & q(xs), lambda xs: p(xs) | q(xs), lambda xs: p(xs) == q(xs), negation,
    ])  # fmt: skip


def test_operators_mean_what_they_do_in_python():
    for seed in range(200):
        holds, model = condition(random.Random(seed), 3), pm.Model()
        xs = [model.new_int_var(-2, 2) for _ in range(3)]
        model.add(holds(xs))
        expected = list(filter(holds, itertools.product(range(-2, 3), repeat=3)))
        assert values(model, xs) == expected, str(model)


@pytest.mark.parametrize(
    ("post", "holds"),
    [
        (lambda m, x, a, b: m.add(x > 1).only_enforce_if(a, ~b), lambda x, a, b: x > 1 or b >= a),
        (lambda m, x, a, b: m.add(a.Not()).only_enforce_if(1), lambda x, a, b: a == 0),
        (lambda m, x, a, b: m.add_bool_or(0, np.False_, b), lambda x, a, b: b),
        (lambda m, x, a, b: m.add_all_different([]), lambda x, a, b: True),
        (lambda m, x, a, b: m.add_abs_equality(x, a - b), lambda x, a, b: x == abs(a - b)),
        (lambda m, x, a, b: m.add_multiplication_equality(x, a, b), lambda x, a, b: x == a * b),
        (lambda m, x, a, b: m.add_linear_constraint(x - a, -1, 1), lambda x, a, b: abs(x - a) < 2),
        (lambda m, x, a, b: m.add_implication(a, b), lambda x, a, b: a <= b),
        (lambda m, x, a, b: m.add_bool_or([a, x == 0]), lambda x, a, b: a or x == 0),
        (lambda m, x, a, b: m.add_bool_and(a, ~b), lambda x, a, b: a > b),
        (lambda m, x, a, b: m.add_exactly_one(a, b, x > 1), lambda x, a, b: a + b + (x > 1) == 1),
        (lambda m, x, a, b: m.add_at_most_one(it for it in (a, b)), lambda x, a, b: a + b < 2),
        (lambda m, x, a, b: m.add_max_equality(x, [a, b]), lambda x, a, b: x == max(a, b)),
        (lambda m, x, a, b: m.add_min_equality(x, [a, b]), lambda x, a, b: x == min(a, b)),
        (lambda m, x, a, b: m.add_element(x, [b, 0], a), lambda x, a, b: x < 2 and [b, 0][x] == a),
        (lambda m, x, a, b: m.add_element(1, [b, x], a), lambda x, a, b: x == a),
        (lambda m, x, a, b: m.add(x.is_in(range(1, 3))), lambda x, a, b: x in (1, 2)),
        (lambda m, x, a, b: m.add(np.int64(2) * a < x), lambda x, a, b: 2 * a < x),
        (lambda m, x, a, b: m.add(np.dot([2, 1], [a, b]) == x), lambda x, a, b: 2 * a + b == x),
        (
            lambda m, x, a, b: m.add_allowed_assignments([x, a], np.array([[3, 0], [1, 1]])),
            lambda x, a, b: (x, a) in [(3, 0), (1, 1)],
        ),
        (
            lambda m, x, a, b: m.add_forbidden_assignments([x, a], [(3, 0)]),
            lambda x, a, b: (x, a) != (3, 0),
        ),
    ],
)
def test_each_constraint(post, holds):
    model = pm.Model()
    variables = [model.new_int_var(0, 3), model.new_bool_var(), model.new_bool_var()]
    post(model, *variables)
    every = itertools.product(range(4), range(2), range(2))
    assert values(model, variables) == [it for it in every if holds(*it)]


def test_objectives_and_helpers():
    model = pm.Model()
    x, root = model.new_int_var(1, 30), model.new_int_var(-5, 5, helper=True)
    model.add(x == root * root)
    assert model.count() == 5
    model.maximize(x)
    model.minimize(-(x % 7))
    assert (model.solve().objective, values(model, [x])) == (-4, [(4,), (25,)])


def test_any_name_stays_a_name():
    names = ["x[0]", "x[0]", "", "é", "2nd", "r1c1", "a\nfalse", "x" * 300, "_", "sum", "cells"]
    names += ["if", "true", "none", "ends", "clue", "file", "minimize", "edges", "links"]
    names += ["borders", "of", "by", "on", "pencilmark"]
    model = pm.Model()
    model.new_grid(1, 1, 1, 1)
    variables = [model.new_int_var(0, 9, name) for name in names]
    for variable in variables:
        model.add(variable - 1 == 2).with_name('"{x}"\\\n')
    assert values(model, variables) == [(3,) * len(names)]


def test_long_chains_have_no_depth():
    model = pm.Model()
    bits = [model.new_bool_var() for _ in range(3000)]
    model.add(1 - sum(bits) == -2999)
    assert set(pickle.loads(pickle.dumps(model)).solve().values()) == {1}


def test_a_model_adds_to_a_puzzle():
    model = pm.Model("use sudoku(size = 4)")
    model.use("variants")
    model.add(pm.call("thermo", model.grid[0]))
    model.add(model["r2c1"] == 3).with_name("the three")
    model.add(pm.call("whisper", model["r3c1"], model["r3c2"], gap=1))
    assert model.solve().grid[0] == [1, 2, 3, 4]
    assert model.count() == pm.load(str(model)).count() == 6
    assert "thermo" in model.puzzle().rules_text.lower()


def test_mistakes_are_refused():
    model = pm.Model()
    x = model.new_int_var(0, 9)
    with pytest.raises(TypeError, match="a < b < c"):
        model.add(1 < x < 3)
    with pytest.raises(TypeError):
        model.add(x * 0.5 == 1)
    for other in (0.5, "3", None, [x]):
        with pytest.raises(TypeError):
            model.add(x != other)
    with pytest.raises(ValueError, match="another model"):
        pm.Model().add(x > 1)
    with pytest.raises(KeyError, match="another model"):
        model.solve()[pm.Model().new_int_var(0, 9)]
    with pytest.raises(ValueError, match="row"):
        model.add_forbidden_assignments([x], [(1, 2)])
    with pytest.raises(pm.UnsuitableError, match="own `count`"):
        pm.Model("define count(a) = 1\nvar z in 1..1")
    assert pm.Model("helper x in 1..2\nvar z in 1..2").new_int_var(0, 3).name != "x"
    model.add(pm.call("nothing", x))
    with pytest.raises(pm.ModelError, match="nothing") as caught:
        model.solve()
    assert caught.value.position.line == 3
