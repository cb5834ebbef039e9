"""Progress bars, shown only in a terminal and only for work that takes a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(
    title: str, unit: str, total: int | None = None
) -> Iterator[Callable[[int], object]]:
    """Yields a function that takes the number of units just done."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its monitor thread must not be alive when workers fork
    with tqdm(desc=title, unit=f" {unit}", total=total, delay=1, leave=False) as bar:
        yield bar.update
