"""Caps on memory and CPU time, under which the tests of faults run."""

import re
import resource
import time
from contextlib import contextmanager
from pathlib import Path


def capped(gigabytes=2, seconds=120):
    """For a child process, as its `preexec_fn`."""
    resource.setrlimit(resource.RLIMIT_DATA, (gigabytes * 10**9,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


@contextmanager
def capped_here(gigabytes=1, seconds=120):
    """For this process, beyond what it has used; also a decorator."""
    used = 1024 * int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    caps = {
        resource.RLIMIT_DATA: used + gigabytes * 10**9,
        resource.RLIMIT_CPU: int(time.process_time()) + seconds,
    }
    before = {limit: resource.getrlimit(limit) for limit in caps}
    try:
        for limit, cap in caps.items():
            resource.setrlimit(limit, (cap, before[limit][1]))
        yield
    finally:
        for limit, pair in before.items():
            resource.setrlimit(limit, pair)
