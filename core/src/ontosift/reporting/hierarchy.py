"""What lies above and below a few terms of an index."""

from functools import cache

import numpy as np

from ontosift.base.arrays import Ints
from ontosift.base.rows import group_pairs
from ontosift.index.model import Index


class Hierarchy:
    """Walks through an index's ontology, by the terms' numbers."""

    def __init__(self, index: Index) -> None:
        self.index, ontology = index, index.ontology
        self.ontology, self.terms_in = ontology, cache(ontology.terms_in)
        self.genes, self.ancestors = cache(self._genes), cache(self._ancestors)
        self._children = group_pairs(ontology.edge_parent, ontology.edge_child, len(ontology.ids))
        # For each term, its places in these arrays.
        self._edges_up, self._annotations = (
            group_pairs(terms, np.arange(len(terms), dtype=np.int32), len(ontology.ids))
            for terms in (ontology.edge_child, index.annotation_term)
        )

    def parents(self, term: int) -> dict[int, str]:
        """Each with the term's relation to it."""
        ontology, edges = self.ontology, self._edges_up.row(term)
        relations = (ontology.relations[each] for each in ontology.edge_relation[edges])
        return dict(zip(ontology.edge_parent[edges].tolist(), relations, strict=True))

    def _ancestors(self, term: int) -> frozenset[int]:
        parents = self.parents(term)
        return frozenset(parents).union(*map(self.ancestors, parents))

    def below(self, term: int) -> dict[int, int]:
        """The term and those below it, nearest first, each with the next on its way up."""
        way_up, queue = {term: term}, [term]
        for parent in queue:
            for child in self._children.row(parent).tolist():
                if child not in way_up:
                    way_up[child] = parent
                    queue.append(child)
        return way_up

    def annotations(self, term: int) -> Ints:
        """The index's rows that annotate a gene to the term, or to one below it."""
        return self._annotations.take(np.array(list(self.below(term)))).items

    def _genes(self, namespace: str, term: str | None = None) -> Ints:
        """Those of a term, or else of the whole namespace, whatever the background."""
        if term is None:
            own = self.ontology.namespace_of == self.ontology.namespaces.index(namespace)
            rows = own[self.index.annotation_term].nonzero()[0].astype(np.int32)
        else:
            rows = self.annotations(self.terms_in(namespace)[term])
        return np.bincount(self.index.annotation_gene[rows]).nonzero()[0].astype(np.int32)
