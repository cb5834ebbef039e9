"""Results of any size, kept in a temporary file and read back a list at a time."""

import functools
from collections import defaultdict
from itertools import count
from typing import IO, Any

import numpy as np
import pandas as pd

from ontosift.base.arrays import Ints
from ontosift.base.errors import DataError, UsageError, named
from ontosift.base.rows import Rows, group_pairs
from ontosift.evaluation.inputs import RUN, Truth, repeat_error
from ontosift.evaluation.options import EvaluationOptions
from ontosift.index.model import Index
from ontosift.scoring.universe import build_universe
from ontosift.simulation.simulator import background_mask

_FLOATS = dict.fromkeys(["score", "posterior", "signal_probability"], "f8")
SCORED_TERM = np.dtype([*_FLOATS.items(), ("term", "i4"), ("signal", "i4"), ("significant", "?")])
ScoredTerms = np.typing.NDArray[np.void]


class ResultStore:
    """The scored terms of the truth's studies. Terms are numbers; the planted ones come first."""

    def __init__(self, spool: IO[bytes], truth: Truth) -> None:
        self._spool = spool
        self._stretches: dict[Any, list[tuple[int, int]]] = defaultdict(list)  # of each run's bytes
        self._planted_in: set[str] = set()
        self.namespaces: dict[str, set[str]] = defaultdict(set)  # of each method
        self.without_significance: set[str] = set()
        self.term_number: dict[str, int] = defaultdict(count().__next__)
        self.planted = [self.term_number[id_] for id_ in sorted(set().union(*truth.terms.values()))]

    def add(self, chunk: pd.DataFrame) -> None:
        rows = np.zeros(len(chunk), SCORED_TERM)
        rows["term"] = chunk["term"].map(self.term_number.__getitem__)
        for column in _FLOATS:
            rows[column] = chunk.get(column, np.nan)
        rows["signal"] = np.nan_to_num(chunk.get("signal", 0))
        rows["significant"] = chunk.get("significant", False)
        scored = (chunk["term"] != "").to_numpy() & ~np.isnan(rows["score"])
        self._planted_in.update(chunk["namespace"][rows["term"] < len(self.planted)])
        runs: Any = chunk.groupby(RUN, observed=True).indices
        for (method, study, namespace), places in runs.items():
            start, data = self._spool.tell(), rows.take(places[scored[places]]).data
            self._stretches[method, study, namespace].append((start, self._spool.write(data)))
            self.namespaces[method].add(namespace)
            if "significant" not in chunk:
                self.without_significance.add(method)

    def keep_namespaces(self, asked: str | None) -> None:
        """Rows of a namespace in which nothing was planted are neither right nor wrong."""
        for method, namespaces in self.namespaces.items():
            own = namespaces - {""}
            chosen = own & self._planted_in if len(own) > 1 else own
            if asked:
                chosen = {name for name in own if name.lower() == asked.lower()}
            if own and not chosen:
                raise UsageError(
                    f"the results of {method} are in {', '.join(sorted(own))}; "
                    f"say with {named('namespace')} in which of these the lists were simulated"
                )
            namespaces -= own - chosen

    def scored(self, method: str, study: str) -> ScoredTerms | None:
        """What a method scored for a study; None if it was not run on it."""
        parts = []
        for number, namespace in enumerate(sorted(self.namespaces[method])):
            for start, size in self._stretches.get((method, study, namespace), ()):
                self._spool.seek(start)
                parts.append(bytearray(self._spool.read(size)))
                # Each namespace numbers its signals from 1.
                np.frombuffer(parts[-1], SCORED_TERM)["signal"] += number << 20
        return np.frombuffer(bytearray().join(parts), SCORED_TERM) if parts else None


class TermSpace:
    """Renumbers the store's terms, so that terms that count as one have one number."""

    def __init__(self, store: ResultStore, index: Index | None, options: EvaluationOptions) -> None:
        self.store, self._options, self._ids = store, options, list(store.term_number)
        self.relatives = functools.cache(self._relatives)
        self.number, self.count = np.arange(len(self._ids), dtype=np.int32), len(self._ids)
        self._wanted = np.ones(self.count, np.bool_)
        self._links: list[Rows] = []  # to a term's children, and to its neighbours either way
        namespace = options.namespace
        if index is not None:
            namespace = namespace and index.ontology.find_namespace(namespace)
            self._place_in(index, namespace)
        store.keep_namespaces(namespace)
        self._plain = self._wanted.all() and len(np.unique(self.number)) == len(self._ids)

    def _place_in(self, index: Index, namespace: str | None) -> None:
        ontology, size, planted = index.ontology, len(index.ontology.ids), self.store.planted
        number = np.array([ontology.number_of.get(id_, -1) for id_ in self._ids], np.int32)
        unknown = number < 0
        if unknown[planted].any():
            raise DataError(
                f"the true term {self._ids[unknown.argmax()]} is not in the index; "
                "give the index that the lists were simulated from"
            )
        home_of = np.array(ontology.namespaces)[ontology.namespace_of[number]]
        homes = [namespace] if namespace else list(set(home_of[planted]) or index.namespaces)
        self._wanted = unknown | np.isin(home_of, homes)
        number[unknown] = size + np.arange(unknown.sum())
        self.count = size + int(unknown.sum())
        merged = np.arange(self.count, dtype=np.int32)
        if self._options.background is not None:  # in it, terms with the same genes count as one
            measured = background_mask(index, self._options.background)
            for name in homes:
                universe = build_universe(index, name, measured, min_size=1)
                first: dict[bytes, int] = {}
                for row, term in enumerate(universe.index_terms.tolist()):
                    merged[term] = first.setdefault(universe.term_genes.row(row).tobytes(), term)
        self.number = merged[number]
        child, parent = merged[ontology.edge_child], merged[ontology.edge_parent]
        either_way = group_pairs(np.append(parent, child), np.append(child, parent), self.count)
        self._links = [group_pairs(parent, child, self.count), either_way]

    def _relatives(self, term: int) -> list[Ints]:
        """For each level, the terms whose place in a ranking counts as finding this true term."""
        found = [[term]]
        for links in self._links:
            near = {term, *links.row(term).tolist()}
            found += [list(near), list(near.union(*(links.row(each).tolist() for each in near)))]
        return [np.array(terms, np.int32) for terms in found]

    def rows(self, method: str, study: str) -> ScoredTerms | None:
        """A run's rows in the wanted namespaces, with their terms' new numbers, if it was run."""
        if (rows := self.store.scored(method, study)) is None:
            return np.empty(0, SCORED_TERM) if self._options.absent_as_empty else None
        if (repeated := np.bincount(rows["term"]) > 1).any():
            raise repeat_error(method, self._ids[repeated.argmax()], study)
        if not self._plain:
            rows = rows[self._wanted[rows["term"]]]
        rows["term"] = self.number[rows["term"]]
        return rows

    def merge(self, rows: ScoredTerms) -> ScoredTerms:
        """One row for each term: its best. Such terms share a posterior, so theirs add up."""
        if self._plain or not len(rows):
            return rows
        rows = rows[np.lexsort((-rows["score"], rows["term"]))]
        starts = np.flatnonzero(np.diff(rows["term"], prepend=-1))
        best = rows[starts]
        best["significant"] = np.logical_or.reduceat(rows["significant"], starts)
        best["posterior"] = np.minimum(np.add.reduceat(rows["posterior"], starts), 1)
        return best
