"""Applying id maps to an index: other names for its genes, and one gene for a gene's isoforms."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, compress

import numpy as np

from ontosift.base.errors import DataError
from ontosift.files.opening import describe_file
from ontosift.files.tables import listed
from ontosift.index.matching import GeneMatcher, How, without_version
from ontosift.index.model import AliasKind, Index, only_genes, with_aliases, with_genes_renamed
from ontosift.index.readers.id_maps import IdMap

log = logging.getLogger("ontosift")


def join_sources(index: Index, symbols: Collection[str], id_maps: Iterable[IdMap]) -> Index:
    """Make one gene of a GAF's symbol and the id by which another file calls it."""
    named = Index.of(index.ontology, sorted(symbols))
    number_of = {name: number for number, name in enumerate(named.genes)}
    rows = ((index.genes[gene], kind, alias) for alias, gene, kind in index.alias_rows())
    named = with_aliases(named, ((number_of[name], kind, alias) for name, kind, alias in rows))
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
        index = _with_types(index, id_map)
        index = with_genes_renamed(index, _genes_of_isoforms(index, id_map.gene_of))
    links = link_ids(index, id_map)
    if not links and len(index.genes) == before:
        theirs = listed(chain.from_iterable(ids for ids, _ in id_map.rows[:3]), 4)
        raise DataError(
            f"{id_map.path}: no id of this map ({theirs}) is in the annotation "
            f"({listed(index.genes, 3)}); one of its columns must hold the annotation's ids"
        )
    genes, merged = len({gene for gene, _, _ in links}), before - len(index.genes)
    described = describe_file(id_map.path)
    log.info(
        f"Id map: {described['file']} ({id_map.format}) names {genes:,} of the "
        f"{len(index.genes):,} genes" + (f"; {merged:,} entries were merged." if merged else ".")
    )
    maps = [
        *index.provenance.get("id_maps", ()),
        described | {"format": id_map.format, "genes": genes, "isoforms_merged": merged},
    ]
    return replace(with_aliases(index, links), provenance=index.provenance | {"id_maps": maps})


def with_ids_of_new_genes(index: Index, first: int, id_maps: Sequence[IdMap]) -> Index:
    """Give the genes from number `first` on their other ids, but none that an older gene has."""
    if first == len(index.genes) or not id_maps:
        return index
    new = Index.of(index.ontology, index.genes[first:])
    links = [link for id_map in id_maps for link in link_ids(new, id_map)]
    free = (GeneMatcher(index).match([alias for _, _, alias in links]).how == How.UNKNOWN).tolist()
    return with_aliases(index, ((first + g, kind, a) for g, kind, a in compress(links, free)))


def _with_types(index: Index, id_map: IdMap) -> Index:
    """A GPAD's entries have no type until a GPI states it."""
    if not id_map.entries:
        return index
    entries = [id_map.entries.get(name) for name in index.genes]
    stated = np.array([entry.gene_type if entry else 0 for entry in entries], np.int32)
    typed = replace(index, gene_type=np.maximum(index.gene_type, stated))
    return only_genes(typed, np.array([not (entry and entry.is_complex) for entry in entries]))


def _genes_of_isoforms(index: Index, gene_of: Mapping[str, str]) -> dict[str, str]:
    if not gene_of:
        return {}
    bare = {without_version(isoform): gene for isoform, gene in gene_of.items()}
    found = ((name, gene_of.get(name) or bare.get(without_version(name))) for name in index.genes)
    return {name: gene for name, gene in found if gene}


def link_ids(index: Index, id_map: IdMap) -> list[tuple[int, int, str]]:
    """(gene, kind, alias) for each id in a row with a gene. No link leads on to another row."""
    firm: dict[str, Sequence[int]] = {}
    for alias, gene, kind in index.alias_rows():
        if kind == AliasKind.ACCESSION:
            firm[alias] = [*firm.get(alias, ()), gene]
    firm |= {name: (gene,) for gene, name in enumerate(index.genes)}
    anchored, adrift = [], []
    for ids, synonyms in id_map.rows:
        if genes := {gene for id_ in ids for gene in firm.get(id_, ())}:
            anchored.append((genes, ids, synonyms))
        else:
            adrift.append((ids, synonyms))

    # A renamed gene is found by a synonym, but only if no row has claimed it by its own name.
    claimed = {gene for genes, _, _ in anchored for gene in genes}
    if adrift and len(claimed) < len(index.genes):
        free = [alias for alias, gene, _ in index.alias_rows() if gene not in claimed]
        free += [name for gene, name in enumerate(index.genes) if gene not in claimed]
        wanted = set(map(without_version, free))
        names = [id_ for ids, _ in adrift for id_ in ids if without_version(id_) in wanted]
        match = GeneMatcher(index).match(names)
        usable = np.flatnonzero(match.how < How.OTHER_CASE).tolist()
        loose = {names[i]: match.genes.item(i) for i in usable}
        by_old_name = []
        for ids, synonyms in adrift:
            if len(genes := {loose[id_] for id_ in ids if id_ in loose} - claimed) == 1:
                anchored.append((genes, ids, synonyms))
            elif synonyms and not genes:
                old = {gene for name in synonyms for gene in firm.get(name, ())} - claimed
                by_old_name += [(old, ids, synonyms)] * (len(old) == 1)
        claims = Counter(gene for genes, _, _ in anchored + by_old_name for gene in genes)
        anchored += [row for row in by_old_name if claims[min(row[0])] == 1]

    links: list[tuple[int, int, str]] = []
    mapped, synonym = AliasKind.MAPPED.value, AliasKind.SYNONYM.value
    for genes, ids, synonyms in anchored:
        for gene in sorted(genes)[:2]:  # two are enough to make an id ambiguous
            links += [(gene, mapped, id_) for id_ in ids]
            links += [(gene, synonym, name) for name in synonyms]
    return links
