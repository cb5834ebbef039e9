"""Timing whole processes, pinned to cores, and calls."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

BIN = Path(sys.executable).parent


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(program, *args, cores=1, repeats=1):
    """The median wall time and the peak memory of a program in this environment."""
    allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    seconds, peak = [], 0
    for _ in range(repeats):
        # GNU time, since the peak that wait4 reports for a child includes this large process.
        with tempfile.NamedTemporaryFile("r") as usage:
            wrappers = ["time", "-f", "%M", "-o", usage.name, "taskset", "-c", allowed]
            start = time.perf_counter()
            done = subprocess.run([*wrappers, BIN / program, *map(str, args)], capture_output=True)
            seconds.append(time.perf_counter() - start)
            if done.returncode:
                sys.exit(f"{program} failed: {done.stderr.decode()[-2000:]}")
            peak = max(peak, int(usage.read()))
    return Cost(statistics.median(seconds), peak / 1024)


def call_seconds(work, repeats=3):
    """The median, after a call that loads the compiled code."""
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])
