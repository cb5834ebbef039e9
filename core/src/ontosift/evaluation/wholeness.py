"""Telling whether a full table of enrich holds every scored term, and which lists it ran."""

import json
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

import pandas as pd

from ontosift.base.errors import DataError
from ontosift.evaluation.tables import Table, name_of
from ontosift.files.opening import open_text
from ontosift.results.record import record_path_for
from ontosift.scoring.hookspec import Kind

_MEND = "evaluate needs every scored term: rerun enrich with --brief or --top all"


class FullTableCheck:
    """Watches a table's chunks. Unlike a brief table, it has no row for a list with no finding."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._last_rank: dict[str, float] = {}
        self._reach_the_end: set[str] = set()
        self._methods: set[str] = set()
        self._studies: set[str] = set()
        self._record = record_of(table)

    def watch(self, chunk: pd.DataFrame) -> None:
        for namespace, rank in chunk.groupby("namespace", observed=True)["rank"].max().items():
            self._last_rank[str(namespace)] = max(rank, self._last_rank.get(str(namespace), 0))
        # A term that has every gene and no score ranks last, so no cut leaves it in.
        last = (chunk["term_size"] == chunk["background_size"]) & (chunk["score"] == 0)
        self._reach_the_end.update(chunk["namespace"][last].unique())
        self._methods.update(chunk["method"].unique())
        self._studies.update(chunk["study"].unique())

    def runs(self) -> Iterator[tuple[str, str, str]]:
        """Every method, study and namespace that was run; an error if the table may be cut."""
        name, record = name_of(self._table), self._record
        if record and record["options"]["top"] == "all" and self._fits(record):
            methods = self._methods if self._is_a_selection_of_rows() else record["methods"]
            for study in record["studies"]:
                for each in study["results"]:
                    if each["method"] in methods:
                        yield each["method"], study["name"], each["namespace"]
        elif self._last_rank and self._last_rank.keys() <= self._reach_the_end:
            yield from product(self._methods, self._studies, self._last_rank)
        elif record and record["options"]["top"] != "all":
            raise DataError(f"{name} was cut by --top {record['options']['top']}; {_MEND}")
        else:
            raise DataError(
                f"{name} may be cut by --top, and no run record says otherwise; {_MEND}"
            )

    def _is_a_selection_of_rows(self) -> bool:
        """A DataFrame keeps its record when some methods' rows are taken from it."""
        return isinstance(self._table, pd.DataFrame) and bool(self._methods)

    def _fits(self, record: Mapping[str, Any]) -> bool:
        """Is the record this table's, and not left from an earlier run?"""
        if not self._methods <= record["methods"].keys():
            return False
        if all(record["methods"][label]["kind"] == Kind.SELECTION.value for label in self._methods):
            return True
        sizes = {
            (namespace, universe["terms"])
            for background in record["backgrounds"]
            for namespace, universe in background["universes"].items()
        }
        return self._last_rank.items() <= sizes


def record_of(table: Table) -> Mapping[str, Any] | None:
    if isinstance(table, pd.DataFrame):
        return table.attrs.get("run")
    path = record_path_for(table)
    if not path.is_file():
        return None
    with open_text(path) as stream:
        try:
            record = json.load(stream)
        except ValueError:
            record = None
    if not (
        isinstance(record, dict) and {"options", "methods", "studies", "backgrounds"} <= set(record)
    ):
        raise DataError(f"{path}: not a run record of ontosift enrich")
    return record
