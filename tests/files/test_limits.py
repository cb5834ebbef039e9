"""Input past a limit is refused within a cap on memory and time; damaged input never crashes."""

import gzip
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

import ontosift
from caps import capped
from fuzz_readers import fuzz
from ontosift import DataError
from ontosift.base import limits
from small_files import gaf, gaf_row, groups_of, obo, prepared, write

WORKBOOKS = Path(__file__).parents[1] / "data" / "workbooks"


def repeated(name, megabyte, count):
    """A small gzip file that unpacks to `count` times as much."""
    return write(name, gzip.compress(megabyte) * count)


def test_oversized_files_are_refused_under_a_cap():
    write("o", obo())
    repeated("endless", b"A" * 10**6, 8000)
    repeated("lines", b"\n" * 10**6, 8000)
    with (
        zipfile.ZipFile("zipped", "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("sheet", "w") as entry,
    ):
        entry.write(b"x")
    # The directory's size of the entry, which is what a reader would allocate.
    data = bytearray(Path("zipped").read_bytes())
    place = data.index(b"PK\x01\x02") + 24
    data[place : place + 4] = (3 * 10**9).to_bytes(4, "little")
    write("zipped", bytes(data))
    # Each is under 1 MB: long ids, many ids on each line, and nothing but separators.
    for name, line in {"long": b"A" * 199, "many": b"A," * 99 + b"A", "empty": b"," * 9999}.items():
        repeated(name, (line + b"\n") * (10**6 // (len(line) + 1)), 900 if name != "long" else 250)
    for name, place in {"stray": "XFD5000", "far": "Z1000000"}.items():
        with xlsxwriter.Workbook(name) as book:
            sheet = book.add_worksheet()
            sheet.write_column("A1", ["gene", "g000001", "g000002"])
            sheet.write(place, "x")
    with xlsxwriter.Workbook("repeats") as book:
        book.add_worksheet().write_column("A1", ["A" * 32_000] * 40_000)
    for path in WORKBOOKS.glob("stray.*"):
        write(path.name, path.read_bytes())
    code = """
import ontosift
from small_files import groups_of
from ontosift.index.readers.id_maps import read_id_map

for read in (
    lambda: groups_of(genes="endless"),
    lambda: groups_of(genes="lines"),
    lambda: groups_of(table="zipped"),
    lambda: list(groups_of(lists="endless")[0].lists),
    lambda: groups_of(genes="long"),
    lambda: groups_of(genes="many"),
    lambda: groups_of(lists="many"),
    lambda: groups_of(genes=["a"], background="empty"),
    lambda: groups_of(genes="stray"),
    lambda: groups_of(table="far"),
    lambda: groups_of(genes="repeats"),
    lambda: groups_of(genes="stray.xls"),
    lambda: groups_of(genes="stray.xlsb"),
    lambda: groups_of(genes="stray.ods"),
    lambda: read_id_map("endless"),
    lambda: read_id_map("lines"),
    lambda: ontosift.prepare("o", "endless"),
    lambda: ontosift.prepare("endless", "o"),
    lambda: ontosift.load_index("zipped"),
):
    try:
        read()
    except ontosift.DataError as error:
        print(error)
"""
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])},
        preexec_fn=lambda: capped(gigabytes=1, seconds=30),
        timeout=120,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert ["the limit of" in line for line in done.stdout.splitlines()] == [True] * 19


def test_a_sheet_that_is_only_formatted_far_out_is_read():
    with xlsxwriter.Workbook("formatted") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["gene", "g000001", "g000002"])
        sheet.write_blank("XFD5000", None, book.add_format({"bold": True}))
    assert groups_of(genes="formatted")[0].lists[0].ids == ["g000001", "g000002"]


@pytest.mark.parametrize("kind", ["xls", "xlsb", "ods"])
def test_each_kind_of_workbook_is_read(kind):
    assert groups_of(genes=WORKBOOKS / f"plain.{kind}")[0].lists[0].ids == ["g000001", "g000002"]


def test_too_many_annotations(monkeypatch):
    monkeypatch.setattr(limits, "ANNOTATION_ROWS", 3)
    assert len(prepared(gaf(*(gaf_row(gene, 1) for gene in "abc"))).genes) == 3
    with pytest.raises(DataError, match="over the limit of 3 rows"):
        prepared(gaf(*(gaf_row(gene, 1) for gene in "abcd")))


def test_a_line_may_be_long():
    genes = "\t".join(f"gene{i}" for i in range(200_000))
    assert len(ontosift.prepare(None, write("sets", f"all\t\t{genes}\n")).genes) == 200_000


def test_damaged_files_raise_only_our_errors():
    accepted, refused = fuzz(seed=0, rounds=600)
    assert min(accepted, refused) > 50
