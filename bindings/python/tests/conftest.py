from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def grids(root):
    """Some unique 9x9 puzzles, each on one line."""
    import pencilmark

    return [str(puzzle) for puzzle in pencilmark.load_all(root / "examples/sudoku.txt")]


@pytest.fixture(scope="module")
def client():
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client
