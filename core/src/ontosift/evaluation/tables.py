"""Tables: truth and results, ontosift's or anybody's, are read a chunk at a time."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import pandas as pd

from ontosift.base.errors import DataError
from ontosift.files.cells import MISSING, to_number
from ontosift.files.headers import Headed, find_header
from ontosift.files.opening import StrPath, open_bytes
from ontosift.files.tables import cell_text, tables_in
from ontosift.results import reading

PathOrFrame = StrPath | pd.DataFrame

_CHUNK_ROWS = 250_000
_TRUE, _FALSE = {"true", "t", "yes", "y", "1", "1.0"}, {"false", "f", "no", "n", "0", "0.0"}


def name_of(table: PathOrFrame) -> str:
    return "the DataFrame" if isinstance(table, pd.DataFrame) else str(table)


def read_chunks(
    table: PathOrFrame, required: Sequence[str], optional: Sequence[str]
) -> Iterator[pd.DataFrame]:
    """These columns, as texts, numbers and flags."""
    name, wanted = name_of(table), [*required, *optional]
    chunks = [table] if isinstance(table, pd.DataFrame) else _file_chunks(table, required, wanted)
    for raw in chunks:
        raw = raw.rename(columns=_title).reset_index(drop=True)
        raw = raw.loc[:, raw.columns.isin(wanted)]
        if not set(required) <= set(raw) or raw.columns.has_duplicates:
            raise DataError(f"it needs {', '.join(required)}, and no title twice", place=name)
        chunk = pd.DataFrame({title: _typed(raw[title], title, name) for title in raw.columns})
        nameless = chunk["study"] == ""
        if (nameless & (chunk["term"] != "")).any():
            raise DataError("a row has a term but no study", place=name)
        yield chunk[~nameless]


def _file_chunks(
    path: StrPath, required: Sequence[str], wanted: Sequence[str]
) -> Iterator[pd.DataFrame]:
    def count_titles(cells: list[str]) -> int:
        return len(set(required).intersection(map(_title, cells)))

    with open_bytes(path) as stream:
        if reading.is_results_header(stream.peek(1000).partition(b"\n")[0]):
            yield from reading.chunks_of(stream, path, ("method", "significant", *wanted))
            return
        sheets = tables_in(stream, path, math.inf).values()
        for sheet in sheets:
            sheet.lift_limits()
        tables = [Headed(sheet, *find_header(sheet, count_titles)) for sheet in sheets]
        tables = [each for each in tables if count_titles(list(each.titles)) == len(required)]
        if len(tables) != 1:
            found = f"{len(tables)} sheets" if tables else "no header"
            raise DataError(f"found {found} with the columns {', '.join(required)}", place=path)
        titles, rows = tables[0].titles, tables[0].rows()
        while batch := list(islice(rows, _CHUNK_ROWS)):
            if long := [f"{path}, line {at}" for at, cells in batch if len(cells) > len(titles)]:
                raise DataError("the row has more cells than the header", place=long[0])
            padded = [cells + [""] * (len(titles) - len(cells)) for _, cells in batch]
            yield pd.DataFrame(padded, columns=list(titles))


def _title(cell: object) -> str:
    title = "_".join(str(cell).lstrip("#").lower().split())
    return "term" if title == "terms" else title


def _typed(cells: pd.Series, title: str, name: str) -> pd.Series:
    """As categories, each distinct cell is looked at once."""

    def mapped(convert: Callable[[str], Any]) -> pd.Series:
        return cells.astype("category").map(lambda cell: convert(cell_text(cell)))

    def flag(text: str) -> bool:
        if text.lower() not in _TRUE | _FALSE | MISSING:
            raise DataError(f"{title} must be true or false, not {text[:30]!r}", place=name)
        return text.lower() in _TRUE

    def number(text: str) -> float:
        if (value := to_number(text)) is None:
            raise DataError(f"the {title} {text[:30]!r} is not a number", place=name)
        return value

    if title in ("study", "scenario", "method", "namespace"):
        return mapped(str)
    if title in ("term", "genes"):
        return mapped(lambda text: "" if text == "NA" else text)  # as R writes a gap
    if title == "significant":
        return mapped(flag).astype(bool)
    return (cells if pd.api.types.is_numeric_dtype(cells) else mapped(number)).astype(float)
