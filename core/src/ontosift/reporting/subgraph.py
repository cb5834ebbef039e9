"""The part of an ontology that lies above a few terms, thinned to a size that can be read."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ontosift.base.rows import Rows, group_pairs
from ontosift.index.ontology import Ontology

SKIPS_TERMS = ""  # the relation of an edge that stands for a longer path


class Edge(NamedTuple):
    child: int
    parent: int
    relation: str


class Hierarchy:
    """Walks upwards through an ontology, by the terms' numbers."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self._ancestors: dict[int, frozenset[int]] = {}

    @cached_property
    def _edges(self) -> Rows:
        children = self.ontology.edge_child
        numbers = np.arange(len(children), dtype=np.int32)
        return group_pairs(children, numbers, len(self.ontology.ids))

    def edges_from(self, term: int) -> list[Edge]:
        ontology = self.ontology
        return [
            Edge(term, int(ontology.edge_parent[e]), ontology.relations[ontology.edge_relation[e]])
            for e in self._edges.row(term)
        ]

    def ancestors(self, term: int) -> frozenset[int]:
        if term not in self._ancestors:
            parents = [edge.parent for edge in self.edges_from(term)]
            self._ancestors[term] = frozenset(parents).union(*map(self.ancestors, parents))
        return self._ancestors[term]

    def subgraph(
        self, terms: Sequence[int], scored: Collection[int], most: int
    ) -> tuple[list[int], list[Edge]]:
        """`terms` and their ancestors, `most` in all, with the edges between them."""
        below = Counter(above for term in terms for above in self.ancestors(term))
        parents = {edge.parent for term in terms for edge in self.edges_from(term)}
        # Where the paths of several terms meet for the first time.
        widest_child: Counter[int] = Counter()
        for term in {*below, *terms}:
            for edge in self.edges_from(term):
                reach = below[term] + (term in terms)
                widest_child[edge.parent] = max(widest_child[edge.parent], reach)

        def worth(term: int) -> tuple[bool, int, int, int]:
            merits = (below[term] > widest_child[term]) + (term in parents) + (term in scored)
            return bool(self.ontology.roots[term]), merits, below[term], term

        others = sorted(below.keys() - set(terms), key=worth, reverse=True)
        kept = {*terms, *others[: max(0, most - len(terms))]}
        return sorted(kept), [edge for term in sorted(kept) for edge in self._links(term, kept)]

    def _links(self, term: int, kept: set[int]) -> list[Edge]:
        above = self.ancestors(term) & kept
        nearest = above.difference(*map(self.ancestors, above))
        relation = {edge.parent: edge.relation for edge in self.edges_from(term)}
        return [Edge(term, parent, relation.get(parent, SKIPS_TERMS)) for parent in sorted(nearest)]
