"""Hands the parts of a job to an executor, and keeps their results.

Which worker runs what, and what happens when one dies, is the executor's business.
"""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable, Iterator, Mapping
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, Self

from ._options import JobOptions, part

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from ._checkpoint import Checkpoint

Result = bytes | bytearray
Work = Callable[[], Result]

# A batch is cut into at least so many parts. Checkpoints know each by its range, so after a change
# here old ones would do their work again.
_PARTS = 256
# Enough for thousands of workers, and few enough for their scheduler.
_MAX_SUBMITTED = 8192
_SECONDS_BEFORE_BAR = 1.0
_SECONDS_TO_END = 0.5
_DEFAULTS = {"engine": "auto", "seed": 0, "derived": True}


class Job:
    def __init__(self, name: str, options: Mapping[str, Any]) -> None:
        own, self.options = part(options, JobOptions)
        self._name, self._path = name, own.get("checkpoint")
        self._executor: Executor | None = own.get("executor")
        self._progress = own.get("progress", True)
        if self._executor is not None:
            if not hasattr(self._executor, "submit") or hasattr(self._executor, "get_executor"):
                raise TypeError("`executor` is an Executor, such as a Dask client's get_executor()")
            self.options["threads"] = self.options.get("threads") or 1
        self.is_in_parts = self._executor is not None or self._path is not None
        self._checkpoint: Checkpoint | None = None
        self._waiting: list[tuple[str, Work]] = []
        self._submitted: dict[Future[Result], str] = {}
        self._finished: SimpleQueue[Future[Result]] = SimpleQueue()
        self._id = os.urandom(8)
        self._started = time.monotonic()
        self._bar: Any = None

    def open(self, identity: Callable[[], object]) -> Self:
        """`identity` gives all that the results depend on."""
        if self._path is not None:
            from ._checkpoint import Checkpoint

            self._checkpoint = Checkpoint(self._path, [self._name, identity()])
        return self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            # Dask logs an error for each task that is cancelled as it ends, so short ones may end.
            patience = time.monotonic() + _SECONDS_TO_END
            while not all(it.done() for it in self._submitted) and time.monotonic() < patience:
                time.sleep(_SECONDS_TO_END / 20)
        finally:
            for future in reversed(self._submitted):
                future.cancel()
        if self._checkpoint is not None:
            self._checkpoint.close()
        if self._bar is not None:
            self._bar.close()

    def choices(self, *others: str) -> dict[str, Any]:
        """The solver's options, without the defaults, and without those that change no result."""
        options = {k: v for k, v in self.options.items() if k not in ("threads", *others)}
        return {k: v for k, v in options.items() if v is not None and v != _DEFAULTS.get(k)}

    def part_size(self, total: int, most: int) -> int:
        """It does not depend on the workers, so a job can be resumed on others."""
        return max(1, min(most, math.ceil(total / _PARTS) if self.is_in_parts else total))

    def here(self, key: str, work: Work) -> Result:
        """A part that is run at once, by the caller."""
        kept = self._recall(key)
        return self._keep(key, work()) if kept is None else kept

    def add(self, parts: dict[str, Work]) -> None:
        """Work that pickles, by its key. It may be added while the results are read.

        It goes before all that waits, or else the cubes of a large count would only multiply.
        """
        self._waiting.extend(reversed(parts.items()))

    def results(self, timeout: float | None = None) -> Iterator[tuple[str, Result]]:
        """Each part's, as it finishes. They end early once the job is `timeout` seconds old."""
        deadline = self._started + (math.inf if timeout is None else timeout)
        while (self._waiting or self._submitted) and time.monotonic() < deadline:
            if self._waiting and len(self._submitted) < _MAX_SUBMITTED and self._finished.empty():
                yield from self._start(*self._waiting.pop())
                continue
            try:
                # On Windows, Ctrl-C would not end a wait with no timeout.
                future = self._finished.get(timeout=0.1)
            except Empty:
                continue
            key = self._submitted.pop(future)
            yield key, self._keep(key, future.result())

    def _start(self, key: str, work: Work) -> Iterator[tuple[str, Result]]:
        kept = self._recall(key)
        if kept is not None:
            yield key, kept
        elif self._executor is None:
            yield key, self._keep(key, work())
        else:
            future = self._executor.submit(_run, work, self._id)
            self._submitted[future] = key
            future.add_done_callback(self._finished.put)

    def _recall(self, key: str) -> Result | None:
        return None if self._checkpoint is None else self._checkpoint.get(key)

    def _keep(self, key: str, result: Result) -> Result:
        if self._checkpoint is not None:
            self._checkpoint.put(key, result)
        return result

    def tell(self, share: float, remark: str) -> None:
        share = min(max(share, 0.0), 1.0)
        if callable(self._progress):
            self._progress(share)
        elif self._bar is not None:
            self._bar.set_postfix_str(remark, refresh=False)
            self._bar.update(share - self._bar.n)
        elif (
            self._progress and share < 1 and time.monotonic() > self._started + _SECONDS_BEFORE_BAR
        ):
            from tqdm import tqdm

            layout = "{l_bar}{bar}| {elapsed}<{remaining}{postfix}"
            self._bar = tqdm(
                desc=self._name,
                total=1,
                initial=share,
                bar_format=layout,
                postfix=remark,
                miniters=0,
            )


def _run(work: Work, _job: bytes) -> Result:
    """Dask takes equal calls for one task, which an earlier job may still be cancelling."""
    return work()
