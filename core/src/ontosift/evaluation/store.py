"""Results of any size, kept in a temporary file and read back a list at a time."""

import logging
import os
from collections.abc import Collection, Iterable
from typing import IO

import numpy as np
import pandas as pd

from ontosift.base.errors import DataError
from ontosift.base.progress import progress_bar
from ontosift.evaluation.tables import FULL_TABLE_COLUMNS, Table, name_of, read_chunks
from ontosift.evaluation.wholeness import FullTableCheck, record_of

log = logging.getLogger("ontosift")

ROW = np.dtype(
    [
        ("score", "f8"),
        ("posterior", "f8"),
        ("signal_probability", "f8"),
        ("term", "i4"),
        ("signal", "i4"),
        ("significant", "?"),
    ]
)
ScoredRows = np.typing.NDArray[np.void]


class ResultStore:
    """The scored rows of the truth's studies. Terms are numbers, in the order of `term_number`."""

    def __init__(self, spool: IO[bytes], studies: Collection[str]) -> None:
        self._spool, self._studies = spool, studies
        # By method and study: each stretch's namespace, first byte and length in rows.
        self._stretches: dict[str, dict[str, list[tuple[str, int, int]]]] = {}
        self.term_number: dict[str, int] = {}
        self.terms_by_namespace: dict[str, set[int]] = {}
        self.namespaces: dict[str, set[str]] = {}  # of each method
        self.without_significance: set[str] = set()

    @property
    def methods(self) -> list[str]:
        return sorted(self._stretches)

    def number_terms(self, terms: Iterable[str]) -> list[int]:
        return [self.term_number.setdefault(term, len(self.term_number)) for term in terms]

    def add(self, table: Table, label: str) -> None:
        """Take in a table. `label` is the method of rows that name none."""
        studies: set[str] = set()
        check = None
        with progress_bar("Reading", "rows") as advance:
            for chunk in read_chunks(table, ("study", "term", "score")):
                if {*FULL_TABLE_COLUMNS, "method", "namespace"} <= set(chunk):
                    check = check or FullTableCheck(table)
                    check.watch(chunk)
                studies.update(self._add_chunk(chunk, label))
                advance(len(chunk))
        if not studies and record_of(table):
            check = FullTableCheck(table)
        for method, study, namespace in check.runs() if check else ():
            studies.add(study)
            self._note(method, study, namespace, 0, 0)
        strangers = sorted(study for study in studies if study not in self._studies)
        if len(strangers) == len(studies):
            has = f"has studies such as {strangers[0]!r}" if strangers else "has no rows"
            raise DataError(
                f"{name_of(table)} shares no study with the truth: it {has}, and the truth "
                f"such as {next(iter(self._studies))!r}; are they from the same simulation?"
            )
        if strangers:
            log.warning(
                f"{name_of(table)}: {len(strangers):,} studies, such as {strangers[0]!r}, are not "
                "in the truth and are left out."
            )

    def _add_chunk(self, chunk: pd.DataFrame, label: str) -> set[str]:
        rows = np.zeros(len(chunk), ROW)
        terms = chunk["term"].cat
        numbers = np.array(self.number_terms(terms.categories.tolist()), np.int32)
        rows["term"] = numbers[terms.codes.to_numpy()]
        for column in ("score", "posterior", "signal_probability"):
            rows[column] = chunk.get(column, np.nan)
        rows["signal"] = np.nan_to_num(chunk.get("signal", 0))
        rows["significant"] = chunk.get("significant", False)
        scored = (chunk["term"] != "").to_numpy() & ~np.isnan(rows["score"])

        keys = [column for column in ("method", "study", "namespace") if column in chunk]
        codes = [chunk[column].cat.codes.to_numpy() for column in keys]
        texts = [chunk[column].cat.categories.tolist() for column in keys]
        key = np.ravel_multi_index(codes, [len(each) for each in texts])
        order = np.argsort(key, kind="stable")
        studies = set()
        for places in np.split(order, np.flatnonzero(np.diff(key[order])) + 1):
            cell = {k: t[c[places[0]]] for k, t, c in zip(keys, texts, codes, strict=True)}
            method, kept = cell.get("method") or label, places[scored[places]]
            studies.add(cell["study"])
            if self._note(
                method, cell["study"], cell.get("namespace", ""), self._spool.tell(), len(kept)
            ):
                self._spool.write(rows.take(kept).data)
                if "significant" not in chunk:
                    self.without_significance.add(method)
        if "namespace" in chunk:
            for code in np.unique(codes[-1]).tolist():
                used = np.bincount(rows["term"][codes[-1] == code]).nonzero()[0].tolist()
                self.terms_by_namespace.setdefault(texts[-1][code], set()).update(used)
        return studies

    def _note(self, method: str, study: str, namespace: str, start: int, count: int) -> bool:
        if study not in self._studies:
            return False
        self._stretches.setdefault(method, {}).setdefault(study, []).append(
            (namespace, start, count)
        )
        self.namespaces.setdefault(method, set()).add(namespace)
        return True

    def rows(self, method: str, study: str, namespaces: Collection[str]) -> ScoredRows | None:
        """What a method scored for a study; None if it was not run on it."""
        stretches = [
            each for each in self._stretches[method].get(study, ()) if each[0] in namespaces
        ]
        if not stretches:
            return None
        rows, end = np.empty(sum(count for _, _, count in stretches), ROW), 0
        for namespace, start, count in stretches:
            self._spool.seek(start, os.SEEK_SET)
            part = rows[end : end + count]
            part.view(np.uint8)[:] = np.frombuffer(self._spool.read(part.nbytes), np.uint8)
            if len(namespaces) > 1:  # each namespace numbers its signals from 1
                part["signal"] += sorted(namespaces).index(namespace) << 20
            end += count
        return rows
