"""A fast, generic constraint-propagation engine, with Sudoku as one model.

>>> import pencilmark
>>> int(pencilmark.load("use queens(size = 8)").count())
92

`load` opens a puzzle, and a `Model` builds one. Every task is then a method of `Puzzle`.
`solve_all`, `count_all`, `rate_all`, `compare` and `generate` work on many.
"""

from ._batch import compare, count_all, rate_all, solve_all
from ._compare import Comparison, Score
from ._display import Html, Svg
from ._errors import (
    CheckpointError,
    Error,
    FileError,
    InputError,
    InternalError,
    LimitError,
    ModelError,
    Position,
    PuzzleWarning,
    Stopped,
    UnsuitableError,
    UsageError,
)
from ._explanation import Explanation, Premise, Step
from ._expressions import Expression, Variable, call
from ._model import Constraint, Model
from ._native import VERSION
from ._puzzle import Puzzle, generate, load, load_all
from ._results import (
    ByVariable,
    Candidates,
    Clue,
    Count,
    Diagnosis,
    Estimate,
    Rating,
    Solution,
    Stats,
    Suggestion,
)

__version__ = VERSION

__all__ = [
    "ByVariable",
    "Candidates",
    "CheckpointError",
    "Clue",
    "Comparison",
    "Constraint",
    "Count",
    "Diagnosis",
    "Error",
    "Estimate",
    "Explanation",
    "Expression",
    "FileError",
    "Html",
    "InputError",
    "InternalError",
    "LimitError",
    "Model",
    "ModelError",
    "Position",
    "Premise",
    "Puzzle",
    "PuzzleWarning",
    "Rating",
    "Score",
    "Solution",
    "Stats",
    "Step",
    "Stopped",
    "Suggestion",
    "Svg",
    "UnsuitableError",
    "UsageError",
    "Variable",
    "call",
    "compare",
    "count_all",
    "generate",
    "load",
    "load_all",
    "rate_all",
    "solve_all",
]
