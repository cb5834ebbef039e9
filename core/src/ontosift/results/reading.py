"""The one reader of saved results. It goes by column names, so R or Excel may come between."""

from __future__ import annotations

import csv
import io
import os
import re
from collections.abc import Collection, Iterator, Mapping
from typing import IO, TYPE_CHECKING, Any

from ontosift.base import limits
from ontosift.base.errors import DataError
from ontosift.base.naming import named
from ontosift.files.opening import StrPath, open_bytes
from ontosift.results.columns import ALWAYS_FILLED, BRIEF_COLUMNS, COLUMNS, ColumnType, type_of
from ontosift.results.model import Results
from ontosift.results.options import record_path_for
from ontosift.results.record import RunRecord, read_record, record_from_dict

if TYPE_CHECKING:
    import pandas as pd

_CHUNK_BYTES = 16_000_000
_DTYPE_AS_READ = {"str": "category", "bool": "category", "Int64": "float64", "float64": "float64"}
LONGEST_HEADER = 10_000
# A spreadsheet quotes the cells that hold a comma or a quote.
_QUOTED = re.compile(r'"((?=.*[,"].*")(?:[^"]|"")*)"')


def read_results(path: StrPath) -> pd.DataFrame:
    """Read a results table that `enrich` wrote, full or brief."""
    import pandas as pd

    chunks = [
        chunk.astype({name: type_of(name).dtype for name in chunk.columns if name in COLUMNS})
        for chunk in read_chunks(path)
    ]
    return pd.concat(chunks, ignore_index=True)


def load_results(
    results: Results | pd.DataFrame | StrPath, record: Mapping[str, Any] | StrPath | None = None
) -> Results:
    """Typed results from a full table, saved or as a DataFrame, with the record that it has."""
    if isinstance(results, Results):
        return results
    saved = isinstance(results, str | os.PathLike)
    frame = read_results(results) if isinstance(results, str | os.PathLike) else results
    source = str(results) if saved else "the DataFrame"
    if missing := [name for name in COLUMNS if name not in frame.columns]:
        if set(frame.columns) == set(BRIEF_COLUMNS):
            mend = f"run enrich without {named('brief')}"
            raise DataError(f"{source} has no names, counts or genes; {mend}")
        raise _not_results(source, missing[0])
    return Results.from_frame(frame[list(COLUMNS)], find_record(results, record))


def find_record(
    results: pd.DataFrame | StrPath, record: Mapping[str, Any] | StrPath | None = None
) -> RunRecord | None:
    """The record that is given, or else the DataFrame's, or the one beside the file."""
    if record is None and isinstance(results, str | os.PathLike):
        record = beside if (beside := record_path_for(results)).is_file() else None
    elif record is None and not isinstance(results, str | os.PathLike):
        record = results.attrs.get("run")
    if isinstance(record, str | os.PathLike):
        return read_record(record)
    return None if record is None else record_from_dict(record, "the DataFrame's record")


def column_titles(first_line: bytes) -> list[str]:
    titles = first_line.decode("utf-8-sig", "replace").split("\t")
    return [title.strip().strip('"').lower() for title in titles]


def is_results_header(first_line: bytes) -> bool:
    return set(BRIEF_COLUMNS) <= set(column_titles(first_line))


def read_chunks(path: StrPath, wanted: Collection[str] = ()) -> Iterator[pd.DataFrame]:
    """The table's columns, or those that are wanted: texts as categories, numbers as floats."""
    with open_bytes(path) as stream:
        yield from chunks_of(stream, path, wanted)


def chunks_of(stream: IO[bytes], path: StrPath, wanted: Collection[str]) -> Iterator[pd.DataFrame]:
    """As `read_chunks`, from a file that is already open: a pipe opens only once."""
    import pandas as pd

    skipped = 1
    while (header := stream.readline(LONGEST_HEADER)).isspace():
        skipped += 1
    titles = column_titles(header)
    if missing := [name for name in BRIEF_COLUMNS if name not in titles]:
        raise _not_results(path, missing[0])
    places = {titles.index(name): name for name in wanted or titles if name in titles}
    known = {place: type_of(name) for place, name in places.items() if name in COLUMNS}
    dtypes = {place: _DTYPE_AS_READ[kind.dtype] for place, kind in known.items()}
    # Only a number can be missing: NA is a name. Joined tables repeat their header.
    numbers = [place for place in places if dtypes.get(place) != "category"]
    # With a title among its cells, pandas takes no column of names such as 007 for numbers.
    first_row = "\t".join(titles).encode() + b"\n"
    block: bytes | None = stream.read(_CHUNK_BYTES)
    while block is not None:
        try:
            chunk = pd.read_csv(  # type: ignore[call-overload]
                io.BytesIO(b"".join([first_row, block, stream.readline(limits.LINE_LENGTH)])),
                sep="\t",
                names=range(len(titles)),
                usecols=None if len(places) == len(titles) else list(places),
                dtype=dtypes,
                na_values={place: ["", "NA", places[place]] for place in numbers},
                keep_default_na=False,
                quoting=csv.QUOTE_MINIMAL if b'"' in header else csv.QUOTE_NONE,
                encoding_errors="replace",
                index_col=False,
                skip_blank_lines=False,
                low_memory=False,
            )[1:]
        except ValueError as error:
            raise _damaged(path, " ".join(str(error).split())) from error
        chunk.index += skipped  # the lines' numbers
        skipped += len(chunk)
        yield _checked(chunk.rename(columns=places), path)
        block = stream.read(_CHUNK_BYTES) or None


def _checked(chunk: pd.DataFrame, path: StrPath) -> pd.DataFrame:
    no_row = (chunk["study"] == "study") & (chunk["method"] == "method")
    no_row |= (chunk["study"] == "") & (chunk["method"] == "")
    if no_row.any():
        chunk = chunk[~no_row].copy()
    for name in chunk.columns:
        if type_of(name) is ColumnType.FLAG:
            flags = {
                text: {"true": 1.0, "false": 0.0}.get(text.lower(), float("nan"))
                for text in chunk[name].cat.categories
            }
            chunk[name] = chunk[name].map(flags).astype("float64")
        elif type_of(name).dtype == "str" and any(t[:1] == '"' for t in chunk[name].cat.categories):
            chunk[name] = chunk[name].map(_unquoted).astype("category")
    # In a brief table, a row without a term stands for a method that ranked nothing.
    filled = chunk.loc[chunk["term"] != ""] if "rank" not in chunk else chunk
    for name in filled.columns.intersection(ALWAYS_FILLED):
        if (empty := filled[name].isna()).any():
            raise _damaged(f"{path}, line {empty.idxmax()}", f"it has no {name}")
    return chunk.astype({"significant": "bool"})


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell)) else cell


def _not_results(source: object, column: str) -> DataError:
    return DataError(
        f"{source}: not a results table of ontosift enrich "
        f"(its first line has no tab-separated column {column!r})"
    )


def _damaged(place: object, cause: str) -> DataError:
    return DataError(
        f"{place}: not a row as ontosift enrich writes it ({cause[:100]}); "
        "was the file cut short or edited?"
    )
