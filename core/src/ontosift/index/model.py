"""The index: an ontology, its direct annotations and the genes' aliases."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from functools import cached_property
from itertools import compress, repeat
from typing import Any, Self

import numpy as np

from ontosift.base.arrays import Ints, Mask
from ontosift.base.rows import distinct
from ontosift.index.ontology import Ontology

Alias = tuple[str, int, int]  # a name, the gene that it stands for, and why


class AliasKind(IntEnum):
    """Why an alias stands for a gene. When aliases collide, the lower kind wins."""

    ACCESSION = 1
    MAPPED = 2
    SYNONYM = 3


class GeneType(IntEnum):
    """What an annotation says that a gene makes. When genes merge, the higher type wins."""

    UNSTATED = 0
    RNA = 1
    PROTEIN = 2


@dataclass(frozen=True, eq=False, repr=False)
class Index:
    """Everything that an analysis needs but the user's genes. Any background can be applied."""

    ontology: Ontology
    genes: list[str]  # mostly symbols; also of genes whose annotations were all dropped
    gene_type: Ints
    aliases: list[str]
    alias_gene: Ints
    alias_kind: Ints
    annotation_gene: Ints
    annotation_term: Ints
    annotation_evidence: Ints
    evidence_codes: list[str]
    provenance: dict[str, Any]  # releases, checksums, filters, what was kept and dropped

    @classmethod
    def of(cls, ontology: Ontology, genes: Iterable[str] = (), **parts: Any) -> "Index":
        """An index with these parts, and no others."""
        genes, nothing = list(genes), np.empty(0, np.int32)
        empty: dict[str, Any] = {each.name: nothing for each in fields(cls)[2:]}
        empty |= {"aliases": [], "evidence_codes": [""], "provenance": {}}
        empty["gene_type"] = np.zeros(len(genes), np.int32)
        return cls(ontology, genes, **empty | parts)

    @cached_property
    def rnas(self) -> Mask:
        return np.asarray(self.gene_type == GeneType.RNA)

    def usual_background(self) -> Mask:
        """What `all` stands for: the genes that are not known to make RNAs, if there are any."""
        return ~self.rnas | self.rnas.all()

    @cached_property
    def namespaces(self) -> list[str]:
        """The namespaces that have annotations."""
        used = self.ontology.namespace_of[np.bincount(self.annotation_term).nonzero()]
        return [self.ontology.namespaces[number] for number in np.bincount(used).nonzero()[0]]

    def __repr__(self) -> str:
        return f"<Index of {len(self.genes):,} genes in {', '.join(self.namespaces)}>"

    def each_alias(self) -> Iterable[Alias]:
        return zip(self.aliases, self.alias_gene.tolist(), self.alias_kind.tolist(), strict=True)

    def with_aliases(self, aliases: Iterable[Alias]) -> Self:
        """A copy that also has these, each once, unless one is empty or its gene's name."""
        new = [each for each in dict.fromkeys(aliases) if each[0] not in ("", self.genes[each[1]])]
        return replace(
            self,
            aliases=self.aliases + [name for name, _, _ in new],
            alias_gene=np.append(self.alias_gene, np.array([each[1] for each in new], np.int32)),
            alias_kind=np.append(self.alias_kind, np.array([each[2] for each in new], np.int32)),
        )

    def with_annotations(self, genes: Ints, terms: Ints, evidence: Ints) -> Self:
        """A copy with these in place of its own, each once and in order."""
        shape = (len(self.genes), len(self.ontology.ids), len(self.evidence_codes))
        keys = distinct(np.asarray(np.ravel_multi_index((genes, terms, evidence), shape)))
        gene, term, code = np.array(np.unravel_index(keys, shape), np.int32)
        return replace(self, annotation_gene=gene, annotation_term=term, annotation_evidence=code)

    def with_new_genes(self, names: list[str]) -> Self:
        """A copy that also has these genes, without annotations. The others keep their numbers."""
        types = np.pad(self.gene_type, (0, len(names)))
        return replace(self, genes=self.genes + names, gene_type=types)

    def only_genes(self, kept: Mask) -> Self:
        """A copy without the other genes, their aliases and their annotations."""
        numbers = np.where(kept, kept.cumsum() - 1, -1).astype(np.int32)
        return self._renumbered(list(compress(self.genes, kept.tolist())), numbers)

    def with_genes_renamed(self, new_names: Mapping[str, str]) -> Self:
        """A copy in which genes with the same new name are one. Old names stay as accessions."""
        if not new_names:
            return self
        genes, numbers = sorted_values([new_names.get(name, name) for name in self.genes])
        old_names = zip(self.genes, numbers.tolist(), repeat(AliasKind.ACCESSION))
        return self._renumbered(genes, numbers).with_aliases(old_names)

    def _renumbered(self, genes: list[str], numbers: Ints) -> Self:
        """`numbers` has each old gene's place among the new `genes`, or -1."""
        types = np.zeros(len(genes), np.int32)
        np.maximum.at(types, numbers[numbers >= 0], self.gene_type[numbers >= 0])
        aliases, annotated = numbers[self.alias_gene] >= 0, numbers[self.annotation_gene]
        columns = annotated, self.annotation_term, self.annotation_evidence
        return replace(
            self,
            genes=genes,
            gene_type=types,
            aliases=list(compress(self.aliases, aliases.tolist())),
            alias_gene=numbers[self.alias_gene[aliases]],
            alias_kind=self.alias_kind[aliases],
        ).with_annotations(*(column[annotated >= 0] for column in columns))

    def with_source(self, kind: str, described: dict[str, Any]) -> Self:
        """A copy whose provenance lists one more file of this kind."""
        files = [*self.provenance.get(kind, ()), described]
        return replace(self, provenance=self.provenance | {kind: files})


def sorted_values(values: list[str]) -> tuple[list[str], Ints]:
    """The distinct values in order, and each value's place among them."""
    distinct = sorted(set(values))
    number_of = {value: number for number, value in enumerate(distinct)}
    return distinct, np.array([number_of[value] for value in values], np.int32)
