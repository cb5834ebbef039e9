"""The universe: one namespace of an index, restricted to one background."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ontosift.base.arrays import Floats, Ints, Mask, Offsets, Words, picked, read_only
from ontosift.base.errors import DataError, UsageError, named
from ontosift.base.rows import Rows, frozen_rows, joined, reach_upwards, sets_of_pairs
from ontosift.index.model import Index
from ontosift.index.ontology import Ontology
from ontosift.scoring.classic_tests import log_factorials
from ontosift.scoring.settings import Settings


@dataclass(frozen=True, eq=False, repr=False)
class Universe:
    """Tested terms and their genes, after propagation, as read-only arrays.

    Terms are numbered bottom-up: by size, and a child before a parent of the same size. So
    `range(term_count)` visits children before parents. Where a size limit or a subset leaves
    terms out, a term's parents are its nearest tested ancestors.
    """

    namespace: str
    term_genes: Rows
    term_sizes: Ints
    direct_genes: Rows  # those that are annotated to a term itself, not only to its descendants
    index: Index
    index_genes: Ints  # each gene's number in the index
    index_terms: Ints

    @property
    def gene_count(self) -> int:
        return len(self.index_genes)

    @property
    def term_count(self) -> int:
        return len(self.index_terms)

    @cached_property
    def gene_ids(self) -> tuple[str, ...]:
        return tuple(picked(self.index.genes, self.index_genes))

    @cached_property
    def term_ids(self) -> tuple[str, ...]:
        return tuple(picked(self.index.ontology.ids, self.index_terms))

    @cached_property
    def term_names(self) -> tuple[str, ...]:
        return tuple(picked(self.index.ontology.names, self.index_terms))

    @cached_property
    def gene_terms(self) -> Rows:
        return self.term_genes.transposed(self.gene_count)

    @cached_property
    def roots(self) -> Mask:
        """The terms with no parent in the whole ontology."""
        return read_only(self.index.ontology.roots[self.index_terms])

    @cached_property
    def flat(self) -> bool:
        return is_flat(self.index.ontology, self.namespace)

    @cached_property
    def parents(self) -> Rows:
        ontology = self.index.ontology
        places = _numbering(self.index_terms, len(ontology.ids))
        left_out = _in_namespace(ontology, self.namespace) & (places < 0)
        nearest = _edges_up(ontology, places >= 0).take(self.index_terms)
        above = reach_upwards(nearest, _edges_up(ontology, left_out))
        return _known_pairs(above.owners(), places.take(above.items), self.term_count)

    @cached_property
    def children(self) -> Rows:
        return self.parents.transposed(self.term_count)

    @cached_property
    def ancestors(self) -> Rows:
        """Every term above each term."""
        return reach_upwards(self.parents, self.parents)

    @cached_property
    def descendants(self) -> Rows:
        """Every term below each term, bottom-up."""
        return self.ancestors.transposed(self.term_count)

    @cached_property
    def log_factorial(self) -> Floats:
        """The table that `fisher_log_p` takes."""
        return log_factorials(self.gene_count)

    @cached_property
    def large_terms(self) -> Words:
        from ontosift.scoring.kernels import bits_of_large_terms

        return bits_of_large_terms(self.term_genes, self.gene_count)

    def count_by_term(self, genes: Ints | Offsets) -> Ints:
        """For each term, how many of `genes` it has."""
        counts = np.zeros(self.term_count, np.int32)
        np.add.at(counts, self._terms_of(genes), np.int32(1))
        return counts

    def sum_by_term(self, values: Floats, genes: Ints) -> Floats:
        """For each term, the sum of `values` over those of `genes` that it has."""
        weights = values.take(genes).astype(np.float64).repeat(self._term_counts.take(genes))
        sums = np.zeros(self.term_count)
        np.add.at(sums, self._terms_of(genes), weights)
        return sums

    def genes_among(self, genes: Ints, terms: Ints | None = None) -> Rows:
        """For each term, or each of some distinct `terms`, its `genes`, in their given order."""
        start, places = self.places_among(genes, terms)
        return frozen_rows(start, genes.astype(np.int32).take(places))

    def places_among(self, genes: Ints, terms: Ints | None = None) -> Rows:
        """Like `genes_among`, with each gene given as its place in `genes`."""
        counts = self._term_counts.take(genes)
        if terms is not None and self.term_sizes.take(terms).sum() < counts.sum():
            members = self.term_genes.take(terms)
            places = _numbering(genes, self.gene_count).take(members.items)
            found = (places >= 0).nonzero()[0]
            rows = np.searchsorted(members.start[1:], found, "right").astype(np.int32)
            return sets_of_pairs(rows, places.take(found), len(terms))
        places = np.arange(len(genes), dtype=np.int32).repeat(counts)
        if terms is None:
            return sets_of_pairs(self._terms_of(genes), places, self.term_count)
        rows = _numbering(terms, self.term_count).take(self._terms_of(genes))
        return _known_pairs(rows, places, len(terms))

    def _terms_of(self, genes: Ints | Offsets) -> Ints:
        return joined(self._terms_as_bytes, genes)

    @cached_property
    def _terms_as_bytes(self) -> NDArray[np.object_]:
        return self.gene_terms.as_bytes()

    @cached_property
    def _term_counts(self) -> Offsets:
        return np.diff(self.gene_terms.start)

    def __repr__(self) -> str:
        return f"<Universe {self.namespace}: {self.gene_count:,} genes, {self.term_count:,} terms>"


class EmptyUniverseError(DataError):
    """The background leaves no term to test."""


def is_flat(ontology: Ontology, namespace: str) -> bool:
    return not _in_namespace(ontology, namespace).take(ontology.edge_child).any()


def _in_namespace(ontology: Ontology, namespace: str) -> Mask:
    return np.equal(ontology.namespace_of, ontology.namespaces.index(namespace))


def chosen_namespaces(index: Index, names: Sequence[str]) -> list[str]:
    """In the index's order. No name means all, and `all-sets` every collection of gene sets."""
    ontology = index.ontology
    wanted = {ontology.find_namespace(name) for name in names if name != "all-sets"}
    if "all-sets" in names:
        wanted |= {name for name in index.namespaces if is_flat(ontology, name)}
    if names and not wanted:
        raise UsageError(f"the index has no gene sets; give {named('sets')}")
    return sorted(wanted, key=ontology.namespaces.index) or list(index.namespaces)


def build_universe(
    index: Index,
    namespace: str,
    background: Mask | None = None,
    *,
    min_size: int = Settings.min_size,
    max_size: int | None = None,
    keep_unannotated: bool = False,
    subset: Mask | None = None,
) -> Universe:
    """`background` is a mask over `index.genes`, and `subset` one over the ontology's terms."""
    ontology = index.ontology
    namespace = ontology.find_namespace(namespace)
    in_namespace = _in_namespace(ontology, namespace)
    if background is None:
        background = index.usual_background()
    rows = np.flatnonzero(
        in_namespace.take(index.annotation_term) & background.take(index.annotation_gene)
    )
    row_genes, row_terms = index.annotation_gene.take(rows), index.annotation_term.take(rows)
    annotated = np.bincount(row_genes, minlength=len(index.genes)) > 0
    genes = np.flatnonzero(background if keep_unannotated else annotated).astype(np.int32)
    gene_numbers = _numbering(genes, len(index.genes)).take(row_genes)
    direct = sets_of_pairs(row_terms, gene_numbers, len(ontology.ids))
    genes_of, sizes = _propagate(direct, ontology, in_namespace)
    tested = (sizes >= min_size) & (sizes <= (max_size or len(genes)))
    if subset is not None:
        tested &= subset
    terms = np.flatnonzero(tested).astype(np.int32)
    if not len(terms):
        raise EmptyUniverseError(
            f"no {namespace} term has a size that can be tested among the {annotated.sum():,} "
            "annotated background genes; "
            f"check {named('background')}, {named('min_size')} and {named('max_size')}"
        )
    terms = terms[np.lexsort((-ontology.depth[terms], sizes[terms]))]
    return Universe(
        namespace=namespace,
        term_genes=frozen_rows(np.append(0, sizes[terms].cumsum()), joined(genes_of, terms)),
        term_sizes=read_only(sizes[terms]),
        direct_genes=direct.take(terms),
        index=index,
        index_genes=read_only(genes),
        index_terms=read_only(terms),
    )


def _propagate(
    direct: Rows, ontology: Ontology, in_namespace: Mask
) -> tuple[NDArray[np.object_], Ints]:
    """Each term's genes with those of its descendants, as bytes, and their number."""
    count, edges = len(ontology.ids), in_namespace.take(ontology.edge_child)
    children = sets_of_pairs(ontology.edge_parent[edges], ontology.edge_child[edges], count)
    used = np.flatnonzero(direct.sizes() + children.sizes()).astype(np.int32)
    genes_of, sizes = np.empty(count, object), np.zeros(count, np.int32)
    genes_of.fill(b"")
    depths = ontology.depth.take(used)
    for depth in range(depths.max(initial=0), -1, -1):
        terms = used[depths == depth]
        own, below = direct.take(terms), children.take(terms)
        places = np.concatenate([own.owners(), below.owners().repeat(sizes.take(below.items))])
        genes = np.concatenate([own.items, joined(genes_of, below.items)])
        level = sets_of_pairs(places, genes, len(terms))
        genes_of[terms], sizes[terms] = level.as_bytes(), level.sizes()
    return genes_of, sizes


def _edges_up(ontology: Ontology, children: Mask) -> Rows:
    """The parents of these terms; the other terms' rows are empty."""
    edges = children.take(ontology.edge_child)
    return sets_of_pairs(ontology.edge_child[edges], ontology.edge_parent[edges], len(children))


def _known_pairs(rows: Ints, items: Ints, row_count: int) -> Rows:
    """Without the pairs in which `_numbering` had no number for the row or the item."""
    known = ((rows | items) >= 0).nonzero()[0]
    return sets_of_pairs(rows.take(known), items.take(known), row_count)


def _numbering(chosen: Ints, count: int) -> Ints:
    numbers = np.full(count, -1, np.int32)
    numbers[chosen] = np.arange(len(chosen), dtype=np.int32)
    return numbers
