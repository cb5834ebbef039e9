"""Applying id maps to an index: other names for its genes, and one gene for a gene's isoforms."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat

import numpy as np

from ontosift.base.errors import DataError, listed
from ontosift.files.opening import describe_file
from ontosift.index.contents import IdMap
from ontosift.index.matching import GeneMatcher, How, without_version
from ontosift.index.model import (
    Alias,
    AliasKind,
    Index,
    aliases_of,
    only_genes,
    with_aliases,
    with_genes_renamed,
)

log = logging.getLogger("ontosift")


def join_sources(index: Index, symbols: Collection[str], id_maps: Iterable[IdMap]) -> Index:
    """Make one gene of a GAF's symbol and the id by which another file calls it."""
    named = Index.of(index.ontology, sorted(symbols))
    number_of = {name: number for number, name in enumerate(named.genes)}
    own = ((id_, number_of.get(index.genes[gene], -1), why) for id_, gene, why in aliases_of(index))
    named = with_aliases(named, (alias for alias in own if alias[1] >= 0))
    for id_map in id_maps:
        named = with_aliases(named, link_ids(named, id_map))
    others = [name for name in index.genes if name not in number_of]
    match = GeneMatcher(named).match(others)
    # Yeast's ORF names are synonyms; each is accepted only if it is the synonym of one gene.
    same = np.flatnonzero(match.how < How.OTHER_CASE).tolist()
    return with_genes_renamed(index, {others[i]: named.genes[match.genes[i]] for i in same})


def apply_id_map(index: Index, id_map: IdMap) -> Index:
    formats = {source["format"] for source in index.provenance.get("annotations", ())}
    before = len(index.genes)
    # The genes of a GAF, gene2go or GMT are genes: a shared id does not make two of them one.
    if id_map.format == "GPI" or (formats and formats <= {"term table", "GPAD"}):
        index = _with_isoforms_merged(index, id_map)
    links = list(link_ids(index, id_map))
    if not links and len(index.genes) == before:
        theirs = listed((id_ for ids, _ in id_map.rows for id_ in ids), 4)
        raise DataError(
            f"no id of this map ({theirs}) is in the annotation "
            f"({listed(index.genes, 3)}); one of its columns must hold the annotation's ids",
            place=id_map.path,
        )
    genes, merged = len({gene for _, gene, _ in links}), before - len(index.genes)
    described: dict[str, object] = {**describe_file(id_map.path)}
    log.info(
        f"Id map: {described['file']} ({id_map.format}) names {genes:,} of the "
        f"{len(index.genes):,} genes" + (f"; {merged:,} entries were merged." if merged else ".")
    )
    described |= {"format": id_map.format, "genes": genes, "isoforms_merged": merged}
    maps = [*index.provenance.get("id_maps", ()), described]
    return replace(with_aliases(index, links), provenance=index.provenance | {"id_maps": maps})


def with_ids_of_new_genes(index: Index, first: int, id_maps: Sequence[IdMap]) -> Index:
    """Give the genes from number `first` on their other ids, but none that an older gene has."""
    if first == len(index.genes) or not id_maps:
        return index
    new, matcher = Index.of(index.ontology, index.genes[first:]), GeneMatcher(index)
    for id_map in id_maps:
        links = [(id_, first + gene, kind) for id_, gene, kind in link_ids(new, id_map)]
        index = with_aliases(index, (x for x in links if matcher.find(x[0])[1] == How.UNKNOWN))
    return index


def _with_isoforms_merged(index: Index, id_map: IdMap) -> Index:
    # A GPAD's entries have no type until a GPI states it.
    entries = [id_map.entries.get(name) for name in index.genes]
    stated = np.array([entry.gene_type if entry else 0 for entry in entries], np.int32)
    kept = np.array([not (entry and entry.is_complex) for entry in entries], np.bool_)
    index = only_genes(replace(index, gene_type=np.maximum(index.gene_type, stated)), kept)
    gene_of = id_map.gene_of
    bare = {without_version(isoform): gene for isoform, gene in gene_of.items()}
    found = ((name, gene_of.get(name) or bare.get(without_version(name))) for name in index.genes)
    return with_genes_renamed(index, {name: gene for name, gene in found if gene})


def link_ids(index: Index, id_map: IdMap) -> Iterator[Alias]:
    """The ids of the rows that name a gene. No link leads on to another row."""
    firm = _firm_names(index)
    named = [{firm[id_] for id_ in ids if id_ in firm} for ids, _ in id_map.rows]
    # A renamed gene is found by a synonym, but only if no row has claimed it by its own name.
    free = set(range(len(index.genes))).difference(*named)
    names = [index.genes[gene] for gene in free]
    names += [name for name, gene, _ in aliases_of(index) if gene in free]
    wanted, matcher, adrift = set(map(without_version, names)), GeneMatcher(index), []
    for genes, (ids, synonyms) in zip(named, id_map.rows, strict=True):
        if not genes:
            found = (matcher.find(id_) for id_ in ids if without_version(id_) in wanted)
            if not (loosely := {gene for gene, how in found if how < How.OTHER_CASE} & free):
                adrift.append((genes, synonyms))
            genes.update(loosely if len(loosely) == 1 else ())
    free.difference_update(*named)
    by_old_name = [(genes, free.intersection(map(firm.get, old))) for genes, old in adrift]
    claims = Counter(min(old) for _, old in by_old_name if len(old) == 1)
    for genes, old in by_old_name:
        genes.update(old if len(old) == 1 and claims[min(old)] == 1 else ())
    for genes, (ids, synonyms) in zip(named, id_map.rows, strict=True):
        for gene in {min(genes), max(genes)} if genes else ():  # two make its ids ambiguous
            yield from zip(ids, repeat(gene), repeat(AliasKind.MAPPED.value))
            yield from zip(synonyms, repeat(gene), repeat(AliasKind.SYNONYM.value))


def _firm_names(index: Index) -> dict[str, int]:
    """The genes by their own names, and by the accessions that belong to one alone."""
    claims = {(id_, gene) for id_, gene, why in aliases_of(index) if why == AliasKind.ACCESSION}
    owners = Counter(id_ for id_, _ in claims)
    firm = {id_: gene for id_, gene in claims if owners[id_] == 1}
    return firm | {name: gene for gene, name in enumerate(index.genes)}
