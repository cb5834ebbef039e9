"""Outputs are compressed as their names say, and a bad path is found before the work."""

import bz2
import gzip
import lzma
from pathlib import Path

import pytest

import ontosift
from ontosift.testing import toy_index
from small_files import write


@pytest.mark.parametrize(("suffix", "codec"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_each_stage_compresses_and_the_next_reads_it(cli, suffix, codec):
    def stages(end):
        ontosift.save_index(toy_index(), f"index{end}")
        index = f"--index index{end}"
        for command in (
            f"simulate {index} --protocol lu-clean --replicates 2 --lists l{end} --truth t{end}",
            f"enrich {index} --lists l{end} --background all --method classic -o r{end}",
            f"merge r{end} -o m{end} --record record{end}",
            f"report {index} --results m{end} --record record{end} --findings f{end}",
            f"evaluate --truth t{end} --results m{end} --metrics e{end}",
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
