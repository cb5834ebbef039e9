"""Outputs are compressed as their names say, and a bad path is found before the work."""

import bz2
import gzip
import lzma
import os
import subprocess
import sys
from pathlib import Path

import pytest

import ontosift
from ontosift.testing import toy_index
from small_files import write

# Buffered, as users run it: what a failed write leaves behind must not fail again at the exit.
COMMAND = [sys.executable, "-E", "-m", "ontosift_tools"]


@pytest.mark.parametrize(("suffix", "codec"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_each_stage_compresses_and_the_next_reads_it(cli, suffix, codec):
    def stages(end):
        ontosift.save_index(toy_index(), f"index{end}")
        index = f"--index index{end}"
        for command in (
            f"simulate {index} --protocol lu-clean --replicates 2 --lists l{end} --truth t{end}",
            f"enrich {index} --lists l{end} --background all --method classic -o r{end} --top all",
            f"merge r{end} -o m{end} --record record{end}",
            f"report {index} --results m{end} --record record{end} --findings f{end}",
            f"evaluate --truth t{end} --results r{end} --metrics e{end}",
        ):
            assert (done := cli(*command.split())).code == 0, done.err
        return [Path(f"{name}{end}").read_bytes() for name in "ltrmfe"]

    packed = stages(f".{suffix}")
    assert list(map(codec.decompress, packed)) == stages("")
    assert codec.decompress(Path(f"index.{suffix}").read_bytes())[:2] == b"PK"
    if suffix == "gz":
        assert packed[0][3:8] == bytes(5)  # neither a name nor a time


@pytest.mark.parametrize(
    "command",
    [
        "evaluate --truth bad --results bad -o file/x",
        "evaluate --truth bad --results bad --metrics file/x",
        "robustness --index bad --scores bad -o file/x",
        "simulate --index bad -o file/x",
        "prepare --ontology bad --annotations bad -o file/x",
        "report --index bad --results bad --figures file/x",
        "report --index bad --results bad -o file/x",
        "pdf --index bad --results bad -o file/x",
        "merge bad -o out --multiqc file/x",
        "enrich --index bad --genes bad --background all -o out --figures file/x",
        "batch samples --index bad",
    ],
)
def test_a_bad_path_is_found_before_the_inputs_are_read(cli, command):
    write("samples", "--table bad -o out\n--table bad -o file/x\n")
    before = {write("bad", "\0"), write("file", ""), "samples"}
    done = cli(*command.split())
    assert done.code == 1 and "file/x" in done.err and "cannot write it" in done.err
    assert {path.name for path in Path().iterdir()} == before


def test_a_run_that_fails_makes_no_folder(cli):
    done = cli("enrich", "--index", write("bad", "\0"), "--table", "bad", "-o", "new/deep/out")
    assert done.code == 1 and [path.name for path in Path().iterdir()] == ["bad"]


@pytest.fixture
def enrich():
    ontosift.save_index(index := toy_index(), "index")
    write("genes", "\n".join(index.genes[:20]))
    return ["enrich", "--index", "index", "--genes", "genes", "--background", "all", "--top", "1"]


@pytest.mark.parametrize(
    "outputs", ["-o new --report new/page", "-o new/deep/out --report new", "-o new --figures new"]
)
def test_an_output_is_not_also_the_folder_of_another(cli, enrich, outputs):
    done = cli(*enrich, *outputs.split())
    assert done.code == 2 and "new is also" in done.err and "choose another path" in done.err
    assert sorted(path.name for path in Path().iterdir()) == ["genes", "index"]


def test_writing_the_shell_s_completion_script_is_no_failure():
    asking = os.environ | {"_ONTOSIFT_COMPLETE": "zsh_source"}
    done = subprocess.run(COMMAND, env=asking, capture_output=True, text=True, check=False)
    assert done.returncode == 0 and done.stdout.startswith("#compdef ontosift")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_stream_that_fails_leaves_the_older_files(enrich):
    write("findings.tsv", "older")
    with Path("/dev/full").open("wb") as full:
        command = [*COMMAND, *enrich, "--findings", "findings.tsv", "--record", "record"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 1 and done.stderr.endswith("No space left on device\n")
    assert Path("findings.tsv").read_text() == "older" and not Path("record").exists()


def test_a_reader_that_stops_early_is_no_failure(enrich):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *enrich, "--record", "record"], stdout=writer, check=False)
    os.close(writer)
    assert done.returncode == 0 and Path("record").exists()


@pytest.mark.parametrize("protected", ["r.tsv", "r.tsv.run.json"])
def test_a_write_protected_file_stays_until_it_is_made_writable(cli, enrich, protected):
    Path(write(protected, "older")).chmod(0o444)
    done = cli(*enrich, "-o", "r.tsv")
    assert done.code == 1 and f"{protected}: the file is write-protected" in done.err
    assert Path(protected).read_text() == "older"
    assert cli(*enrich, "-o", "other.tsv").code == 0
    Path(protected).chmod(0o644)
    assert cli(*enrich, "-o", "r.tsv").code == 0
    assert Path("r.tsv").read_text() == Path("other.tsv").read_text()


def test_a_sample_that_fails_leaves_the_older_tables_of_the_others(cli, enrich):
    write("first.tsv.gz", "older"), write("other", "no\nsuch\ngenes\n")
    line = "--genes {} --background all -o {}.tsv.gz\n".format
    write("samples", line("genes", "first") + line("other", "second"))
    assert cli("batch", "samples", "--index", "index").code == 1
    assert Path("first.tsv.gz").read_text() == "older"
    write("samples", line("genes", "first") + line("genes", "second"))
    assert cli("batch", "samples", "--index", "index").code == 0
    assert len(ontosift.read_results("first.tsv.gz")) == len(ontosift.read_results("second.tsv.gz"))
