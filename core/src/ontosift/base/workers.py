"""Spreading work over processes, with results in order and a bounded amount in flight."""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import Any, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_work: Callable[[Any], Any]


def map_in_order(
    work: Callable[[_Item], _Result], items: Iterable[_Item], workers: int
) -> Iterator[_Result]:
    """Like `map`. Processes, not threads: formatting rows holds Python's lock."""
    items = iter(items)
    # The first item is done here, so that the workers inherit loaded kernels and warm caches.
    yield from map(work, islice(items, 1))
    waiting = list(islice(items, 2))
    if workers == 1 or len(waiting) < 2:
        yield from map(work, chain(waiting, items))
        return
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (work,))
    pending: deque[Future[_Result]] = deque()
    try:
        for item in chain(waiting, items):
            pending.append(pool.submit(_do_work, item))
            if len(pending) > 3 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool as error:
        raise MemoryError("a worker was killed, most likely for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _do_work(item: Any) -> Any:
    return _work(item)
