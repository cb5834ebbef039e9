"""Telling whether a full table of enrich holds every scored term, and which lists it ran."""

from collections.abc import Iterator
from itertools import product

import pandas as pd

from ontosift.base.errors import DataError
from ontosift.base.naming import named
from ontosift.evaluation.tables import PathOrFrame, name_of
from ontosift.results.reading import find_record
from ontosift.results.record import RunRecord
from ontosift.scoring.hookspec import Kind


class FullTableCheck:
    """Watches a table's chunks. Unlike a brief table, it has no row for a list with no finding."""

    def __init__(self, table: PathOrFrame) -> None:
        self._table = table
        self._last_rank: dict[str, float] = {}
        self._reach_the_end: set[str] = set()
        self._methods: set[str] = set()
        self._studies: set[str] = set()
        self._record = find_record(table)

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
        record = self._record
        if record and record.options.top == "all" and self._fits(record):
            # A DataFrame keeps its record when some methods' rows are taken from it.
            selected = isinstance(self._table, pd.DataFrame) and self._methods
            for study in record.studies:
                for each in study.results:
                    if each.method in (selected or record.methods):
                        yield each.method, study.name, each.namespace
        elif self._last_rank and self._last_rank.keys() <= self._reach_the_end:
            yield from product(self._methods, self._studies, self._last_rank)
        else:
            cut = f"may be cut by {named('top')}, and no run record says otherwise"
            if record and record.options.top != "all":
                cut = f"was cut by {named('top', record.options.top)}"
            raise DataError(
                f"{name_of(self._table)} {cut}; evaluate needs every scored term: "
                f"rerun enrich with {named('brief')} or {named('top', 'all')}"
            )

    def _fits(self, record: RunRecord) -> bool:
        """Is the record this table's, and not left from an earlier run?"""
        if not self._methods <= record.methods.keys():
            return False
        if all(record.methods[label].kind is Kind.SELECTION for label in self._methods):
            return True
        sizes = {
            (namespace, universe.terms)
            for background in record.backgrounds
            for namespace, universe in background.universes.items()
        }
        return self._last_rank.items() <= sizes
