"""Machine code is kept for the CPU that it was made for, and is compiled again if damaged."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from caps import capped, capped_here
from ontosift.base.kernels.code_files import CodeFiles

PROGRAM = """
import numpy as np
import ontosift

@ontosift.kernel
def ones(count):
    return len(np.ones(count))

@ontosift.lean_kernel  # it needs numba's runtime only through the kernel that it calls
def double(number):
    return 2 * ones(number)

print(double(21), "loaded" if double.stats.cache_hits else "compiled")
"""


def run(folder, **variables):
    (folder / "program.py").write_text(PROGRAM)
    env = os.environ | {"NUMBA_CACHE_DIR": str(folder)} | variables
    command = [sys.executable, folder / "program.py"]
    return subprocess.check_output(
        command, env=env, text=True, timeout=120, preexec_fn=capped
    ).strip()


def test_code_is_kept_for_each_cpu_and_a_damaged_file_is_replaced(tmp_path):
    assert run(tmp_path) == "42 compiled"
    [file] = tmp_path.rglob("*double*.code")
    assert run(tmp_path, NUMBA_CPU_FEATURES="") == "42 compiled"
    assert len(list(file.parent.glob("*double*"))) == 2
    file.write_bytes(file.read_bytes()[:-100])
    assert run(tmp_path) == "42 compiled"
    assert run(tmp_path) == "42 loaded"


@capped_here()
def test_any_damage_is_noticed(tmp_path):
    files = CodeFiles(tmp_path / "kernel")
    files.save("key", "code")
    [file] = tmp_path.iterdir()
    whole = file.read_bytes()
    for place in range(len(whole)):
        flipped = whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]
        for damaged in (whole[:place], flipped):
            file.write_bytes(damaged)
            assert files.load("key") is None
    file.write_bytes(whole)
    assert files.load("key") == "code"


def test_nodes_that_start_cold_together_each_get_their_own_code(tmp_path):
    def node(number):
        files, cpu = CodeFiles(tmp_path / "kernel"), f"model {number % 8}"
        files.save(cpu, f"code for {cpu}")
        return files.load(cpu) == f"code for {cpu}"

    with ThreadPoolExecutor(16) as pool:
        assert all(pool.map(node, range(400)))
    assert len(list(tmp_path.iterdir())) == 8


def test_a_folder_that_cannot_be_written_costs_only_time():
    files = CodeFiles(Path("missing", "kernel"))
    files.save("key", "code")
    assert files.load("key") is None
