"""The index: an ontology, its direct annotations and the genes' aliases."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import chain, repeat
from typing import Any

import numpy as np

from ontosift.base.arrays import Ints
from ontosift.index.ontology import Ontology


class AliasKind(IntEnum):
    """Why an alias stands for a gene. When aliases collide, the lower kind wins."""

    ACCESSION = 1
    MAPPED = 2
    SYNONYM = 3


@dataclass(frozen=True, eq=False, repr=False)
class Index:
    """Everything that an analysis needs but the user's genes. Any background can be applied."""

    ontology: Ontology
    genes: list[str]  # sorted symbols, also of genes whose annotations were all dropped
    aliases: list[str]
    alias_gene: Ints
    alias_kind: Ints
    annotation_gene: Ints
    annotation_term: Ints
    annotation_evidence: Ints
    evidence_codes: list[str]
    provenance: dict[str, Any]  # releases, checksums, filters, what was kept and dropped

    @cached_property
    def namespaces(self) -> list[str]:
        """The namespaces that have annotations."""
        used = np.bincount(self.ontology.namespace_of[self.annotation_term])
        return [self.ontology.namespaces[number] for number in np.flatnonzero(used)]

    def __repr__(self) -> str:
        return f"<Index of {len(self.genes):,} genes in {', '.join(self.namespaces)}>"

    def alias_rows(self) -> Iterator[tuple[str, int, int]]:
        """Each alias, with its gene and its kind."""
        return zip(self.aliases, self.alias_gene.tolist(), self.alias_kind.tolist(), strict=True)


def with_aliases(index: Index, links: Iterable[tuple[int, int, str]]) -> Index:
    """A copy that also has these (gene, kind, alias) links. Of two alike, the stronger stays."""
    every = chain(((gene, kind, alias) for alias, gene, kind in index.alias_rows()), links)
    kinds: dict[tuple[int, str], int] = {}
    for gene, kind, alias in sorted(every):
        if alias and alias != index.genes[gene]:
            kinds.setdefault((gene, alias), kind)
    return replace(
        index,
        aliases=[alias for _, alias in kinds],
        alias_gene=np.array([gene for gene, _ in kinds], np.int32),
        alias_kind=np.array(list(kinds.values()), np.int32),
    )


def with_genes_renamed(index: Index, new_names: Mapping[str, str]) -> Index:
    """A copy in which genes with the same new name are one. The old names stay as accessions."""
    if not new_names:
        return index
    genes, numbers = sorted_values([new_names.get(name, name) for name in index.genes])
    renamed = replace(
        index,
        genes=genes,
        alias_gene=numbers[index.alias_gene],
        annotation_gene=numbers[index.annotation_gene],
    )
    old_names = zip(numbers.tolist(), repeat(AliasKind.ACCESSION.value), index.genes)
    return with_aliases(without_repeats(renamed), old_names)


def without_repeats(index: Index) -> Index:
    """A copy with each annotation once, in order."""
    shape = (len(index.genes), len(index.ontology.ids), len(index.evidence_codes))
    columns = (index.annotation_gene, index.annotation_term, index.annotation_evidence)
    keys = np.sort(np.ravel_multi_index(columns, shape))
    gene, term, evidence = np.unravel_index(keys[np.diff(keys, prepend=-1) > 0], shape)
    return replace(
        index,
        annotation_gene=gene.astype(np.int32),
        annotation_term=term.astype(np.int32),
        annotation_evidence=evidence.astype(np.int32),
    )


def sorted_values(values: list[str]) -> tuple[list[str], Ints]:
    """The distinct values in order, and each value's place among them."""
    distinct = sorted(set(values))
    number_of = {value: number for number, value in enumerate(distinct)}
    return distinct, np.array([number_of[value] for value in values], np.int32)
