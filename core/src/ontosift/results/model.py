"""`Results`: typed columns and the run record. Every output is made from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from sys import intern
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ontosift.results.columns import GENE_SEPARATOR, ResultRow, type_of
from ontosift.results.record import RunRecord

if TYPE_CHECKING:
    import pandas as pd

Texts = NDArray[np.object_]
# A plain text or number stands for that value in every row. A missing number is NaN, and a list
# of genes is one text.
Cells = NDArray[Any] | str | float


def as_texts(values: Sequence[str]) -> Texts:
    """White space that would break a table becomes one space."""
    joined = " ".join(values)
    if "  " in f" {joined} " or not joined.isprintable():
        values = [" ".join(text.split()) for text in values]
    return np.fromiter(values, object, len(values))


def as_gene(id_: str) -> str:
    """An id as it stands in a list of genes, where the id `A, B` must not pass for two."""
    return " ".join(id_.split()).replace(GENE_SEPARATOR, ",")


def as_genes(ids: Sequence[str]) -> Texts:
    is_plain = " " not in (joined := "".join(ids)) and joined.isprintable()
    return np.fromiter(ids if is_plain else map(as_gene, ids), object, len(ids))


class Results:
    """The rows of a results table, as columns in the table's order, and the record of their run."""

    def __init__(
        self, row_count: int, columns: Mapping[str, Cells], record: RunRecord | None = None
    ) -> None:
        self.row_count, self.columns, self.record = row_count, columns, record

    @classmethod
    def joined(
        cls, parts: Sequence[Results], names: Iterable[str], record: RunRecord | None
    ) -> Results:
        """The rows of all parts, in order."""
        columns, sizes = {}, [part.row_count for part in parts]
        for name in names:
            dtype = object if type_of(name).is_text else np.float64
            cells = (np.asarray(part.columns[name], dtype) for part in parts)
            columns[name] = np.hstack([np.empty(0, dtype), *map(np.broadcast_to, cells, sizes)])
        return cls(sum(sizes), columns, record)

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, record: RunRecord | None = None) -> Results:
        """From a DataFrame whose columns have their types, as `to_frame` and the reader give."""
        columns: dict[str, Cells] = {}
        for name in frame.columns:
            if type_of(name).is_text:
                # Many terms have the same genes, and genes are often their symbols.
                texts = as_texts(frame[name].fillna("").astype(str).tolist())
                columns[name] = np.fromiter(map(intern, texts), object, len(texts))
            else:
                columns[name] = frame[name].to_numpy(np.float64, na_value=np.nan)
        return cls(len(frame), columns, record)

    def to_frame(self) -> pd.DataFrame:
        """The table as a DataFrame, with the run record as `attrs["run"]`."""
        import pandas as pd

        series = {
            name: pd.Series(cells, range(self.row_count), dtype=type_of(name).dtype)
            for name, cells in self.columns.items()
        }
        frame = pd.DataFrame(series, copy=False)
        if self.record:
            frame.attrs["run"] = _SharedRecord(self.record.to_dict())
        return frame

    def take(self, numbers: Sequence[int] | NDArray[Any]) -> Results:
        """These rows, in this order."""
        chosen = np.asarray(numbers, np.int32)
        columns = {
            name: cells.take(chosen) if isinstance(cells, np.ndarray) else cells
            for name, cells in self.columns.items()
        }
        return Results(len(chosen), columns, self.record)

    def rows(self) -> Iterator[ResultRow]:
        """The rows of a full table, one by one."""
        names = takewhile(self.columns.__contains__, ResultRow._fields)
        return map(ResultRow, *map(self.values, names))

    def values(self, name: str) -> list[Any]:
        """A column as a row has it: as its `cells`, but with genes as tuples."""
        cells = self.cells(name)
        if type_of(name).python_type is not tuple:
            return cells
        return [tuple(map(intern, cell.split(GENE_SEPARATOR))) if cell else () for cell in cells]

    def cells(self, name: str) -> list[Any]:
        """A column as Python values. A missing number is None."""
        column, kind = self.columns[name], type_of(name)
        cells = column.tolist() if isinstance(column, np.ndarray) else [column] * self.row_count
        if kind.is_text:
            return cells
        return [None if cell != cell else kind.python_type(cell) for cell in cells]

    def __repr__(self) -> str:
        return f"<Results: {self.row_count:,} rows>"


class _SharedRecord(dict[str, object]):
    """pandas deep-copies `attrs` at every step, which would be slow with thousands of lists."""

    def __deepcopy__(self, memo: object) -> _SharedRecord:
        return self
