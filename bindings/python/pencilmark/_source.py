"""A puzzle as plain data, from which any machine can open it again."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from . import _native
from ._errors import UnsuitableError, UsageError, warn
from ._expressions import write
from ._options import InputOptions, part, solver


@dataclass(frozen=True)
class Reading:
    """How texts are read."""

    model: str | None = None
    set: tuple[tuple[str, str], ...] = ()
    digits: str | None = None
    format: str | None = None
    skip_unknown: bool = False
    files: str = "{}"
    """The JSON of the files that models have used."""

    @staticmethod
    def of(options: Mapping[str, Any]) -> Reading:
        if unknown := part(options, InputOptions)[1]:
            raise TypeError(f"unexpected keyword argument '{next(iter(unknown))}'")
        model, given = options.get("model"), (options.get("set") or {}).items()
        values = tuple((name, it if isinstance(it, str) else write(it)) for name, it in given)
        return Reading(**{**options, "model": model and os.fspath(model), "set": values})

    def with_model_file(self) -> Reading:
        """With the files of its `model`, which a worker may not have."""
        return replace(self, files=solver(None, {}).read(self, None, 0, 0)[2])

    def texts(self) -> dict[str, str]:
        """Those of the files, by path."""
        return {path: file["text"] for path, file in json.loads(self.files).items()}

    def identity(self) -> list[object]:
        """What the solutions depend on. Where the files were found is no part of it."""
        files = sorted([Path(path).name, text] for path, text in self.texts().items())
        model = self.model and Path(self.model).name
        return [model, sorted(self.set), self.digits, self.format, self.skip_unknown, files]


@dataclass(frozen=True, eq=False)
class Source:
    data: bytes
    path: str | None
    reading: Reading
    index: int | None = None
    """Which puzzle, if the data may have several."""
    cubes: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    """The unread parts of the link that the data was written from."""
    owners: tuple[str, ...] = ()
    """The models whose variables it has."""

    @staticmethod
    def read(
        data: bytes,
        path: str | None,
        reading: Reading,
        most: int,
        timeout: float | None = None,
        owners: tuple[str, ...] = (),
    ) -> list[Source]:
        """The first puzzles of a text."""
        reader = solver(None, {"timeout": timeout})
        puzzles, last_warnings, files = reader.read(reading, (data, path), 0, most)
        warn([warning for puzzle in puzzles for warning in puzzle.warnings()] + last_warnings)
        reading, sources = replace(reading, files=files), []
        for index, puzzle in enumerate(puzzles):
            which = index if len(puzzles) > 1 else None
            sources.append(Source(data, path, reading, which, owners=owners))
            sources[-1].__dict__["native"] = puzzle
        return sources

    @cached_property
    def native(self) -> _native.Puzzle:
        if self.cubes:
            return replace(self, cubes=self.cubes[:-1]).native.within(self.cubes[-1])
        return _open(self.data, self.path, self.reading, self.index or 0)

    @cached_property
    def names(self) -> list[str]:
        return self.native.names()

    @cached_property
    def rows(self) -> list[list[int | None]]:
        return self.native.rows()

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    @property
    def unread(self) -> list[str]:
        return [*self.dropped, *self.native.unread()]

    def model_file(self) -> str:
        return solver(self.native, {}).convert("puzzle")[0]

    @property
    def alone(self) -> Source:
        """The same puzzle without the others of its file, if it can be written by itself."""
        return self if self.index is None else self._extracted

    @cached_property
    def _extracted(self) -> Source:
        if self.cubes:
            return self
        if line := self.native.line():
            return self.successor(line, True)
        try:
            return replace(self.successor(self.model_file(), False), dropped=tuple(self.unread))
        except (UnsuitableError, UsageError):
            return self

    def successor(self, text: str, is_grid: bool) -> Source:
        """A puzzle that was made from this one."""
        if is_grid:
            return Source(text.rstrip().encode(), None, replace(self.reading, format=None))
        # The files that it uses are found from the same place.
        path = self.path and str(Path(self.path).with_suffix(".puzzle"))
        reading = Reading(digits=self.reading.digits, format="puzzle", files=self.reading.files)
        return Source(text.encode(), path, reading, owners=self.owners)

    def identity(self) -> list[object]:
        own = self.alone
        return [own.data, Path(own.path or "").suffix, own.reading.identity(), own.index, own.cubes]

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, astuple(self.alone)


def _restore(data: bytes, path: str | None, reading: tuple[Any, ...], *others: Any) -> Source:
    """Saved pickles name it, and give the fields in their order."""
    return Source(data, path, Reading(*reading), *others)


@lru_cache(maxsize=4)
def _open(data: bytes, path: str | None, reading: Reading, index: int) -> _native.Puzzle:
    """A worker gets the same puzzle with each task, and compiles it once."""
    return solver(None, {}).read(reading, (data, path), index, 1)[0][0]


def unread_warnings(parts: Sequence[str]) -> list[str]:
    warning = f"these parts were not read, and may state more rules: {', '.join(parts)}"
    return [warning] if parts else []
