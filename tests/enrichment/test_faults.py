"""Signals, redirections and awkward names lose nothing. Each run has a cap on memory and time."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

import ontosift
from caps import capped, capped_here
from ontosift.base import workers
from ontosift.testing import toy_index

ENRICH = f"{sys.executable} -m ontosift_tools enrich --index toy.npz --background all"
SECONDS = 120


@pytest.fixture(autouse=True)
def files():
    ontosift.save_index(toy_index(), "toy.npz")
    Path("genes.txt").write_text("g000001\ng000002\n")
    Path("out").write_text("older\n")


def capped_with_signals():
    capped()
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)


def wait_until(holds):
    deadline = time.monotonic() + SECONDS
    while not (found := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@contextmanager
def long_run(prefix=""):
    """A run in mid-write, and its two workers."""
    Path("many.gmt").write_text("".join(f"{i}\t\tg000001\tg000002\n" for i in range(500_000)))
    command = f"exec {prefix} {ENRICH} --lists many.gmt --method classic --threads 2 -o out"
    with subprocess.Popen(
        ["bash", "-c", command],
        stderr=subprocess.PIPE,
        preexec_fn=capped_with_signals,
        start_new_session=True,
    ) as process:
        try:
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
            wait_until(lambda: len(children.read_text().split()) == 2)
            wait_until(lambda: sum(p.stat().st_size for p in Path().glob(".*.part")) > 10**6)
            yield process, list(map(int, children.read_text().split()))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def end_of(process):
    """Workers share stderr with their parent, so it closes only when all of them are gone."""
    error = process.communicate(timeout=20)[1].decode()
    assert "Traceback" not in error
    assert Path("out").read_text() == "older\n"
    return process.returncode, error


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_repeated_signals_end_the_run_and_leave_nothing(stop, send):
    with long_run() as (process, _):
        for _ in range(3):
            send(process.pid, stop)
            time.sleep(0.002)
        assert end_of(process)[0] == 128 + stop
    assert not list(Path().glob(".*.part"))


def test_workers_do_not_outlive_a_killed_run():
    with long_run() as (process, _):
        process.kill()
        assert end_of(process)[0] == -signal.SIGKILL


def test_a_killed_worker_ends_the_run_with_its_cause():
    with long_run() as (process, pids):
        os.kill(pids[0], signal.SIGKILL)
        code, error = end_of(process)
    assert code == 137 and "a worker was killed" in error
    assert not list(Path().glob(".*.part"))


def test_a_run_under_nohup_outlives_its_terminal():
    with long_run("nohup") as (process, _):
        os.killpg(process.pid, signal.SIGHUP)
        draft = max(Path().glob(".*.part"), key=lambda path: path.stat().st_size)
        size = draft.stat().st_size
        wait_until(lambda: draft.stat().st_size > size + 10**7)


@pytest.mark.parametrize("target", ["/dev/stdout >>", "/dev/fd/3 3>>", "link >>", "- >>"])
def test_output_to_an_appended_descriptor_keeps_what_the_file_held(target):
    Path("link").symlink_to("/proc/self/fd/1")
    before = set(Path().iterdir())
    command = f"{ENRICH} --genes genes.txt --method classic -o {target} out"
    subprocess.run(["bash", "-c", command], check=True, preexec_fn=capped, timeout=SECONDS)
    assert Path("out").read_text().startswith("older\nstudy\tmethod\t")
    assert set(Path().iterdir()) == before


@capped_here()
def test_names_with_quotes_lose_no_row_in_pandas():
    names, genes = ['"early', 'a "b" c', '"late"', "plain"], ['"g000001', "g000002"]
    for number, name in enumerate(names):
        options = {"genes": genes, "background": "all", "name": name, "output": f"{number}.tsv"}
        ontosift.batch("toy.npz", [options], method="classic")
    ontosift.merge([f"{number}.tsv" for number in range(4)], "all.tsv")
    ours, theirs = ontosift.read_results("all.tsv"), pd.read_csv("all.tsv", sep="\t")
    assert len(theirs) == len(Path("all.tsv").read_text().splitlines()) - 1
    for table in (ours, theirs):
        assert list(table.study.unique()) == names
        assert ", ".join(genes) in set(table.genes)


def test_workers_that_start_afresh_as_on_macos_give_the_same_rows(monkeypatch):
    index = toy_index()
    lists = {f"list {n}": [gene.upper() for gene in index.genes[n : n + 30]] for n in range(4)}
    alone = ontosift.enrich(index, lists=lists, background="all")
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="darwin"))
    spread = ontosift.enrich(index, lists=lists, background="all", threads=2)
    pd.testing.assert_frame_equal(spread, alone)
