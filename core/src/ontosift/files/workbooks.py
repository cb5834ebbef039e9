"""The sheets of a workbook, as rows of values."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from ontosift.base import limits
from ontosift.base.errors import DataError
from ontosift.files.opening import StrPath, check_size

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FILLED_CELL = rb"""[<:]c\s[^>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^>]*(?<!/)>"""
_SPARSE_CELLS = 2_000_000  # a sheet that spans more must have one in a hundred filled


def is_workbook(stream: io.BufferedReader) -> bool:
    return stream.peek(4).startswith(_SIGNATURES)


def read_sheets(stream: io.BufferedReader, path: StrPath) -> Iterator[tuple[str, list[list[Any]]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    data = io.BytesIO(stream.read(limits.WHOLE_FILE + 1))
    try:
        check_size(len(data.getbuffer()), limits.WHOLE_FILE, path)
        if bytes(data.getbuffer()[:2]) == b"PK":
            _check_archive(zipfile.ZipFile(data), path)
        data.seek(0)
        workbook = CalamineWorkbook.from_filelike(data)
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            yield name, sheet.to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile, ValueError, RuntimeError) as error:
        raise DataError(f"{path}: this is neither text nor a readable workbook") from error


def _check_archive(archive: zipfile.ZipFile, path: StrPath) -> None:
    """The reader makes room for every cell up to the farthest, so that is measured first."""
    check_size(sum(entry.file_size for entry in archive.infolist()), limits.WHOLE_FILE, path)
    spanned = filled = 0
    for name in archive.namelist():
        if name.endswith(".xml"):
            with archive.open(name) as part:
                column, row, count = _extent(part)
            width = sum((ord(letter) - 64) * 26**i for i, letter in enumerate(column[::-1]))
            spanned, filled = spanned + width * row, filled + count
            if spanned > max(_SPARSE_CELLS, min(100 * filled, limits.WORKBOOK_CELLS)):
                raise DataError(
                    f"{path}: a sheet reaches to {column}{row}, which is over the limit of cells "
                    f"for a workbook with {filled:,} filled; delete its stray cells"
                )


def _extent(part: IO[bytes]) -> tuple[str, int, int]:
    """The last filled column and row of a sheet's XML, and the number of filled cells."""
    columns, last_row, count, tail = {b""}, 0, 0, b""
    while block := part.read(1 << 20):
        if cells := re.findall(_FILLED_CELL, tail + block):
            letters, rows = zip(*cells, strict=True)
            columns.update(letters)
            last_row, count = max(last_row, *map(int, set(rows))), count + len(cells)
        tail = block[-200:]
    return max(columns, key=lambda each: (len(each), each)).decode(), last_row, count
