"""The one reader of saved results. It goes by column names, so R or Excel may come between."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Collection, Iterator, Mapping
from typing import IO, TYPE_CHECKING, Any

from ontosift.base import limits
from ontosift.base.errors import DataError, named
from ontosift.files.opening import StrPath, is_path, open_bytes
from ontosift.results.columns import (
    ALWAYS_FILLED,
    BRIEF_COLUMNS,
    COLUMNS,
    FORMAT_1_COLUMNS,
    SAMPLE_COLUMNS,
    full_columns,
    type_of,
)
from ontosift.results.model import Results
from ontosift.results.options import record_path_for
from ontosift.results.record import RunRecord, read_record, record_from_dict

if TYPE_CHECKING:
    import pandas as pd

_CHUNK_BYTES = 8_000_000
_DTYPE_AS_READ = {str: "category", bool: "category", tuple: "object"}
LONGEST_HEADER = 10_000
# A spreadsheet quotes the cells that hold a comma or a quote.
_QUOTED = re.compile(r'"((?=.*[,"].*")(?:[^"]|"")*)"')


def read_results(path: StrPath) -> pd.DataFrame:
    """Read a results table that `enrich` wrote, full or brief."""
    import pandas as pd

    return pd.concat(_typed_chunks(path), ignore_index=True)


def _typed_chunks(path: StrPath) -> Iterator[pd.DataFrame]:
    for chunk in read_chunks(path):
        yield chunk.astype({name: type_of(name).dtype for name in chunk.columns if name in COLUMNS})


def load_results(
    results: Results | pd.DataFrame | StrPath, record: Mapping[str, Any] | StrPath | None = None
) -> Results:
    """Typed results from a full table, saved or as a DataFrame, with the record that it has."""
    if isinstance(results, Results):
        return results
    found = find_record(results, record)
    if is_path(results):
        parts = [_from_frame(chunk, str(results), found) for chunk in _typed_chunks(results)]
        return Results.joined(parts, parts[0].columns, found)
    return _from_frame(results, "the DataFrame", found)


def _from_frame(frame: pd.DataFrame, source: str, found: RunRecord | None) -> Results:
    if missing := [name for name in FORMAT_1_COLUMNS if name not in frame.columns]:
        if set(frame.columns) == set(BRIEF_COLUMNS):
            mend = f"run enrich without {named('brief')}"
            raise DataError(f"the table has no names, counts or genes; {mend}", place=source)
        raise _not_results(source, missing[0])
    if found:
        _check_record_fits(frame, found)
    added: dict[str, Any] = {"direction": "", "symbols": frame["genes"]}
    added |= dict.fromkeys(["effect", "unexplained"], math.nan)
    frame = frame.assign(**{name: value for name, value in added.items() if name not in frame})
    frame["direction"] = frame["direction"].replace("NA", "")  # R's word for an empty column
    declared = (name for each in (found.methods.values() if found else ()) for name in each.columns)
    return Results.from_frame(
        frame[list(full_columns(filter(frame.__contains__, [*declared, *SAMPLE_COLUMNS])))], found
    )


def _check_record_fits(frame: pd.DataFrame, record: RunRecord) -> None:
    """Rows may have been filtered out, but each that is left must be of this record's run."""
    answers = {
        (study.name, answer.method, answer.namespace): (answer, study.background)
        for study in record.studies
        for answer in study.results
    }
    names = ["term", "rank", "significant", "p_adjusted", "study_size", "background_size"]
    cells = {name: frame[name].to_numpy() for name in names}
    blocks: Any = frame.groupby(["study", "method", "namespace"], sort=False).indices
    for key, places in blocks.items():
        block, mend = ", ".join(key), "give the record of the same run"
        if key not in answers:
            raise DataError(f"the results have {block}, but the run record has not; {mend}")
        answer, background = answers[key]
        term, rank, significant, p, size, total = (cells[name][places] for name in names)
        whole = record.backgrounds[background]
        fits = [
            total[0] in (whole.universes[answer.namespace].genes, whole.genes),
            answer.ranked or not answer.study_size or size[0] == answer.study_size,
            significant.sum() <= answer.significant,
        ]
        for own_rank, (own_term, own_p) in enumerate(answer.first_rows.items(), 1):
            for row in (rank == own_rank).nonzero()[0]:
                near = math.isclose(p[row], own_p, rel_tol=0.01, abs_tol=1e-6)  # Excel rounds
                fits.append(term[row] == own_term and near)
        if not all(fits):
            raise DataError(f"the rows of {block} differ from those in the run record; {mend}")


def find_record(
    results: pd.DataFrame | StrPath, record: Mapping[str, Any] | StrPath | None = None
) -> RunRecord | None:
    """The record that is given, or else the DataFrame's, or the one beside the file."""
    if record is None:
        if not is_path(results):
            record = results.attrs.get("run")
        elif (beside := record_path_for(results)).is_file():
            record = beside
    if is_path(record):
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
    dtypes = {
        place: _DTYPE_AS_READ.get(kind.python_type, "float64") for place, kind in known.items()
    }
    # Only a number can be missing: NA is a name. Joined tables repeat their header.
    numbers = [place for place in places if dtypes.get(place, "float64") == "float64"]
    # With a title among its cells, pandas takes no column of names such as 007 for numbers.
    first_row = "\t".join(titles).encode() + b"\n"
    block: bytes | None = stream.read(_CHUNK_BYTES)
    while block is not None:
        text = b"".join([first_row, block, stream.readline(limits.LINE_LENGTH)])
        _check_last_row(text, header, path)
        try:
            chunk = pd.read_csv(  # type: ignore[call-overload]
                io.BytesIO(text),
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
        yield _checked(chunk.rename(columns=places), path, has_quotes=b'"' in text)
        block = stream.read(_CHUNK_BYTES) or None


def _check_last_row(text: bytes, header: bytes, path: StrPath) -> None:
    """Our rows end with a line break. Spreadsheets, whose breaks are CRLF, may omit the last."""
    last = text[text.rfind(b"\n") + 1 :]
    if last and not (header.endswith(b"\r\n") and last.count(b"\t") == header.count(b"\t")):
        raise cut_short(path)


def cut_short(path: StrPath) -> DataError:
    return DataError(
        "the table ends in the middle of a row; copy it again or, if its last row is whole, "
        "end that with a line break",
        place=path,
    )


def _checked(chunk: pd.DataFrame, path: StrPath, has_quotes: bool) -> pd.DataFrame:
    no_row = (chunk["study"] == "study") & (chunk["method"] == "method")
    no_row |= (chunk["study"] == "") & (chunk["method"] == "")
    if no_row.any():
        chunk = chunk[~no_row].copy()
    for name in chunk.columns:
        if type_of(name).python_type is bool:
            flags = {
                text: {"true": 1.0, "false": 0.0}.get(text.lower(), float("nan"))
                for text in chunk[name].cat.categories
            }
            chunk[name] = chunk[name].map(flags).astype("float64")
        elif has_quotes and type_of(name).is_text:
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
        "not a results table of ontosift enrich "
        f"(its first line has no tab-separated column {column!r})",
        place=source,
    )


def _damaged(place: object, cause: str) -> DataError:
    return DataError(
        f"not a row as ontosift enrich writes it ({cause[:100]}); was the file cut or edited?",
        place=place,
    )
