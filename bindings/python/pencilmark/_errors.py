"""The exceptions and warnings of the package."""

from __future__ import annotations

import json
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from types import FrameType

    from ._results import Solution


@dataclass(frozen=True)
class Position:
    """A place in a file or a text. Lines and columns count from 1."""

    source: str
    line: int
    column: int | None


class Error(Exception):
    """Why a puzzle could not be opened, or a task could not be run."""

    position: Position | None = None
    """Where the input is at fault, if the fault has a place."""
    index: int | None = None
    """In a batch, the index of the puzzle."""

    def __str__(self) -> str:
        place = "" if self.index is None else f"the puzzle at index {self.index}: "
        return place + super().__str__()


class InputError(Error, ValueError):
    """A grid, a link or a document is not a puzzle that can be read in full."""


class ModelError(Error, ValueError):
    """A model has a mistake in it."""


class UsageError(Error, ValueError):
    """A name, an argument or a combination of options is wrong."""


class CheckpointError(UsageError):
    """A file is not the checkpoint of this job, or cannot be written."""


class UnsuitableError(Error, ValueError):
    """The task does not apply to this puzzle, as minimizing does not to one with two solutions."""


class LimitError(Error, ValueError):
    """The puzzle is past one of the stated limits."""


class FileError(Error):
    """A file that a puzzle needs could not be read."""


class Stopped(Error):
    """Time ran out before there was an answer."""

    best: Solution | None = None
    """From `solve`: the best solution so far, if the puzzle has an objective."""


class InternalError(Error):
    """An answer failed its check, so there is a bug in the engine."""


class PuzzleWarning(UserWarning):
    """Something was odd about a puzzle, or was not read."""


_BY_KIND: dict[str, type[Error]] = {
    "input": InputError,
    "model": ModelError,
    "usage": UsageError,
    "unsuitable": UnsuitableError,
    "limit": LimitError,
    "io": FileError,
    "stopped": Stopped,
    "internal": InternalError,
}


def from_json(text: str, index: int | None) -> Error:
    """The extension calls this for each error of the library."""
    fields = json.loads(text)
    error = _BY_KIND.get(fields["kind"], Error)(fields["message"])
    error.position = Position(**fields["position"]) if "position" in fields else None
    error.index = index
    return error


def warn(messages: Iterable[str]) -> None:
    """Each is charged to the first caller outside the package."""
    for message in messages:
        frame: FrameType | None = sys._getframe()
        level = 1
        while frame and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(message, PuzzleWarning, stacklevel=level)
