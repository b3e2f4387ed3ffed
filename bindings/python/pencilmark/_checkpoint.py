"""A file that keeps the result of each finished part of one job.

It is an SQLite database, so a result is there whole or not at all, however the program ends. Each
result is true by itself, and none depends on which others were kept.
"""

from __future__ import annotations

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import SupportsIndex

from ._errors import CheckpointError

_APPLICATION_ID = int.from_bytes(b"pncl")
_VERSION = 1


class Checkpoint:
    def __init__(self, path: str | os.PathLike[str], job: object) -> None:
        """`job` is all that the results depend on, as data that JSON can hold."""
        self._path = os.fspath(path)
        text = json.dumps(job, sort_keys=True, default=_plain)
        with self._reporting():
            # SQLite reads some relative names as no file at all.
            self._database = sqlite3.connect(os.path.abspath(path), isolation_level=None)
            try:
                self._claim(hashlib.sha256(text.encode()).hexdigest())
            except BaseException:
                self.close()
                raise

    def _claim(self, job: str) -> None:
        run = self._database.execute
        run("BEGIN IMMEDIATE")
        if os.path.getsize(self._path) == 0:
            run(f"PRAGMA application_id = {_APPLICATION_ID}")
            run(f"PRAGMA user_version = {_VERSION}")
            run("CREATE TABLE job (digest TEXT NOT NULL)")
            run("CREATE TABLE part (key TEXT PRIMARY KEY, result BLOB NOT NULL)")
            run("INSERT INTO job VALUES (?)", [job])
        if run("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
            raise CheckpointError(f"{self._path} is not a checkpoint")
        if run("PRAGMA user_version").fetchone()[0] > _VERSION:
            raise CheckpointError(f"{self._path} is a checkpoint of a later release")
        if run("SELECT digest FROM job").fetchone() != (job,):
            raise CheckpointError(
                f"{self._path} is the checkpoint of another job; name another file, or delete it"
            )
        run("COMMIT")

    def get(self, key: str) -> bytes | None:
        with self._reporting():
            row = self._database.execute("SELECT result FROM part WHERE key = ?", [key]).fetchone()
        return None if row is None else bytes(row[0])

    def put(self, key: str, result: bytes | bytearray) -> None:
        with self._reporting():
            self._database.execute("INSERT OR IGNORE INTO part VALUES (?, ?)", [key, result])

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise CheckpointError(f"cannot use {self._path} as a checkpoint: {error}") from error


def _plain(value: bytes | SupportsIndex) -> object:
    """For the bytes of a batch, and NumPy's integers."""
    return hashlib.sha256(value).hexdigest() if isinstance(value, bytes) else int(value)
