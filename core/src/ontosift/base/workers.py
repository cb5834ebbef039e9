"""Spreading work over processes, with results in order and a bounded amount in flight.

Python's own process pools can hang when a worker dies or is stopped in the middle of a message.
Here each worker has a pipe of its own, whose end tells of its death, and a thread that serves it.
"""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future
    from multiprocessing.connection import Connection
    from queue import SimpleQueue

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def map_in_order(
    work: Callable[[_Item], _Result], items: Iterable[_Item], workers: int
) -> Iterator[_Result]:
    """Like `map`. Processes, not threads: much of the work holds Python's lock."""
    items = iter(items)
    # The first item is done here, so that the workers inherit loaded kernels and warm caches.
    yield from map(work, islice(items, 1))
    waiting = list(islice(items, 2))
    if workers == 1 or len(waiting) < 2:
        yield from map(work, chain(waiting, items))
    else:
        yield from _map_in_processes(work, chain(waiting, items), workers)


def _map_in_processes(
    work: Callable[[_Item], _Result], items: Iterator[_Item], workers: int
) -> Iterator[_Result]:
    import multiprocessing
    from concurrent.futures import ThreadPoolExecutor
    from queue import SimpleQueue

    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    processes, threads = [], ThreadPoolExecutor(workers)
    idle: SimpleQueue[Connection] = SimpleQueue()
    pending: deque[Future[_Result]] = deque()
    try:
        for _ in range(workers):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(work, theirs), daemon=True)
            process.start()
            processes.append(process)
            theirs.close()
            idle.put(ours)
        for item in items:
            pending.append(threads.submit(_hand_over, item, idle))
            if len(pending) > 3 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for process in processes:
            process.kill()
            process.join()
        threads.shutdown(cancel_futures=True)


def _hand_over(item: object, idle: "SimpleQueue[Connection]") -> Any:
    connection = idle.get()
    try:
        connection.send(item)
        result, error = connection.recv()
    except (EOFError, OSError) as lost:
        raise MemoryError("a worker was killed, most likely for lack of memory") from lost
    finally:
        idle.put(connection)
    if error:
        raise error
    return result


def _serve(work: Callable[[Any], Any], connection: "Connection") -> None:
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):  # the parent's handlers are not for us
            signal.signal(number, signal.SIG_IGN if number == signal.SIGINT else signal.SIG_DFL)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    reply: tuple[Any, Exception | None]
    while True:
        item = connection.recv()
        try:
            reply = work(item), None
        except Exception as error:
            reply = None, error
        connection.send(reply)


def _end_with_the_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
