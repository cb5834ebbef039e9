"""What counts as the same term, and as a term's relatives."""

import functools
from collections.abc import Sequence

import numpy as np

from ontosift.base.arrays import Ints, Mask
from ontosift.base.rows import group_pairs
from ontosift.evaluation.store import ScoredRows
from ontosift.index.model import Index
from ontosift.scoring.universe import build_universe

# The suffixes of Alexa's score_k: how many steps, and p if only to the listed terms' parents.
LEVELS = ("", "_1p", "_2p", "_1", "_2")


class TermSpace:
    """Renumbers the store's terms, so that terms that count as one have one number.

    `identical_in` is a background in which terms with the same genes count as one.
    """

    def __init__(
        self,
        term_ids: Sequence[str],
        true_terms: Sequence[int],
        index: Index | None,
        namespace: str | None,
        identical_in: Mask | None,
    ) -> None:
        self.levels = LEVELS if index else LEVELS[:1]
        self.relatives = functools.lru_cache(20_000)(self._relatives)
        self.number = np.arange(len(term_ids), dtype=np.int32)
        self.count, self._wanted = len(term_ids), np.ones(len(term_ids), np.bool_)
        self.unknown = np.zeros(len(term_ids), np.bool_)
        if index is not None:
            self._place_in(index, term_ids, true_terms, namespace, identical_in)
        self._plain = self._wanted.all() and len(np.unique(self.number)) == len(term_ids)

    def _place_in(
        self,
        index: Index,
        term_ids: Sequence[str],
        true_terms: Sequence[int],
        namespace: str | None,
        identical_in: Mask | None,
    ) -> None:
        ontology, size = index.ontology, len(index.ontology.ids)
        number = np.array([ontology.number_of.get(id_, -1) for id_ in term_ids], np.int32)
        self.unknown = number < 0
        home = np.where(self.unknown, -1, ontology.namespace_of[number])
        homes = set(home[list(true_terms)].tolist()) - {-1}
        if namespace:
            homes = {ontology.namespaces.index(ontology.find_namespace(namespace))}
        if homes:
            self._wanted = self.unknown | np.isin(home, list(homes))
        number[self.unknown] = size + np.arange(self.unknown.sum())
        self.count = size + int(self.unknown.sum())
        merged = np.arange(self.count, dtype=np.int32)
        if identical_in is not None:
            for name in [ontology.namespaces[each] for each in homes] or index.namespaces:
                universe = build_universe(index, name, identical_in, min_size=1)
                first: dict[bytes, int] = {}
                for row, term in enumerate(universe.index_terms.tolist()):
                    merged[term] = first.setdefault(universe.term_genes.row(row).tobytes(), term)
        self.number = merged[number]
        child, parent = merged[ontology.edge_child], merged[ontology.edge_parent]
        self._children = group_pairs(parent, child, self.count)
        self._adjacent = group_pairs(np.append(parent, child), np.append(child, parent), self.count)

    def _relatives(self, term: int) -> list[Ints]:
        """For each level, the terms whose place in a ranking counts as finding this true term."""
        found = [[term]]
        for links in (self._children, self._adjacent) if len(self.levels) > 1 else ():
            near = {term, *links.row(term).tolist()}
            found += [list(near), list(near.union(*(links.row(each).tolist() for each in near)))]
        return [np.array(terms, np.int32) for terms in found]

    def renumber(self, rows: ScoredRows) -> ScoredRows:
        """The rows in the wanted namespaces, with their terms' new numbers."""
        if not self._plain:
            rows = rows[self._wanted[rows["term"]]]
        rows["term"] = self.number[rows["term"]]
        return rows

    def merge(self, rows: ScoredRows) -> ScoredRows:
        """One row for each term: its best. Such terms share a posterior, so theirs add up."""
        if self._plain or not len(rows):
            return rows
        rows = rows[np.lexsort((-rows["score"], rows["term"]))]
        starts = np.flatnonzero(np.diff(rows["term"], prepend=-1))
        best = rows[starts]
        best["significant"] = np.logical_or.reduceat(rows["significant"], starts)
        best["posterior"] = np.minimum(np.add.reduceat(rows["posterior"], starts), 1)
        return best
