"""What can be added to an index: gene sets as namespaces, and id maps as other names for genes."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat

import numpy as np

from ontosift.base.errors import DataError, UsageError, listed
from ontosift.files.opening import describe_file, stem_of
from ontosift.index.contents import Collection, IdMap
from ontosift.index.matching import GeneMatcher, How, without_version
from ontosift.index.model import Alias, AliasKind, Index
from ontosift.index.ontology import assemble_ontology, joined
from ontosift.index.species import check_known, check_species

log = logging.getLogger("ontosift")


def extended(
    index: Index, id_maps: Sequence[IdMap], collections: Sequence[Collection], any_species: bool
) -> Index:
    """The maps come first, so that sets can name genes by any id."""
    waiting = list(_by_namespace(collections, index.ontology.namespaces).items())
    # Sets on their own need share no gene.
    if not (annotated := bool(index.genes)):
        index = with_collection(GeneMatcher(index), *waiting.pop(0))
    for id_map in id_maps:
        index = apply_id_map(index, id_map)
    first_new = len(index.genes)
    for namespace, collection in waiting:
        matcher = GeneMatcher(index)
        match = matcher.match(collection.gene_ids())
        if annotated:
            known = int(np.count_nonzero(match.how <= How.AMBIGUOUS))
            check_known(index, f"the sets in {collection.path}", known, len(match.ids), match.ids)
            if not any_species:
                check_species(matcher, match, str(collection.path))
        index = with_collection(matcher, namespace, collection)
    # The genes that sets brought get their other ids too, but none that an older gene has.
    new, matcher = Index.of(index.ontology, index.genes[first_new:]), GeneMatcher(index)
    for id_map in id_maps if new.genes else ():
        links = [(id_, first_new + gene, kind) for id_, gene, kind in _links(new, id_map)]
        index = index.with_aliases(x for x in links if matcher.find(x[0])[1] == How.UNKNOWN)
    return index


def _by_namespace(collections: Sequence[Collection], taken: list[str]) -> dict[str, Collection]:
    """A single collection is `sets`; several are named after their files."""
    if len(collections) == 1 and "sets" not in taken:
        return {"sets": collections[0]}
    found: dict[str, Collection] = {}
    for each in collections:
        name = re.sub(r"[^\w.+-]+", "_", stem_of(each.path))
        if name.lower() in map(str.lower, [*taken, *found]):
            raise UsageError(
                f"a collection is named after its file, and there is already one "
                f"named {name!r}; rename the file",
                place=each.path,
            )
        found[name] = each
    return found


def with_collection(matcher: GeneMatcher, namespace: str, collection: Collection) -> Index:
    """The matcher's index with another namespace. Ids that name no one gene become genes."""
    index, ids = matcher.index, collection.gene_ids()
    gene_of = dict(zip(ids, matcher.match(ids).genes.tolist(), strict=True))
    new = sorted(id_ for id_, gene in gene_of.items() if gene < 0)
    gene_of.update((id_, number) for number, id_ in enumerate(new, len(index.genes)))

    terms = [replace(term, namespace=namespace) for term in collection.terms]
    added = assemble_ontology(terms, ["part_of"], str(collection.path))
    members = [collection.members.get(id_, []) for id_ in added.ids]
    numbers = len(index.ontology.ids) + np.arange(len(members), dtype=np.int32)
    annotated = np.fromiter(map(gene_of.__getitem__, chain.from_iterable(members)), np.int32)
    codes = list(dict.fromkeys([*index.evidence_codes, ""]))
    described = describe_file(collection.path) | {
        "format": collection.format,
        "namespace": namespace,
        "sets": len(members),
        "genes": len(ids),
        "known": len(ids) - len(new),
    }
    described["file"] = collection.source or described["file"]
    log.info(
        f"Sets: {described['file']} ({collection.format}) is the namespace {namespace}, with "
        f"{len(members):,} sets of {len(ids):,} genes"
        + (f", of which the index knew {described['known']:,}." if index.genes else ".")
    )
    wider = replace(index, ontology=joined(index.ontology, added), evidence_codes=codes)
    wider = wider.with_new_genes(new).with_source("sets", described)
    return wider.with_annotations(
        np.append(index.annotation_gene, annotated),
        np.append(index.annotation_term, numbers.repeat(list(map(len, members)))),
        np.append(index.annotation_evidence, np.full_like(annotated, codes.index(""))),
    )


def apply_id_map(index: Index, id_map: IdMap) -> Index:
    formats = {source["format"] for source in index.provenance.get("annotations", ())}
    before = len(index.genes)
    # The genes of a GAF, gene2go or GMT are genes: a shared id does not make two of them one.
    if id_map.format == "GPI" or (formats and formats <= {"term table", "GPAD"}):
        index = _with_isoforms_merged(index, id_map)
    links = list(_links(index, id_map))
    if not links and len(index.genes) == before:
        theirs = listed((id_ for ids, _ in id_map.rows for id_ in ids), 4)
        raise DataError(
            f"no id of this map ({theirs}) is in the annotation "
            f"({listed(index.genes, 3)}); one of its columns must hold the annotation's ids",
            place=id_map.path,
        )
    genes, merged = len({gene for _, gene, _ in links}), before - len(index.genes)
    file = describe_file(id_map.path)
    log.info(
        f"Id map: {file['file']} ({id_map.format}) names {genes:,} of the "
        f"{len(index.genes):,} genes" + (f"; {merged:,} entries were merged." if merged else ".")
    )
    described = {**file, "format": id_map.format, "genes": genes, "isoforms_merged": merged}
    return index.with_aliases(links).with_source("id_maps", described)


def _with_isoforms_merged(index: Index, id_map: IdMap) -> Index:
    # A GPAD's entries have no type until a GPI states it.
    entries = [id_map.entries.get(name) for name in index.genes]
    stated = np.array([entry.gene_type if entry else 0 for entry in entries], np.int32)
    kept = np.array([not (entry and entry.is_complex) for entry in entries], np.bool_)
    index = replace(index, gene_type=np.maximum(index.gene_type, stated)).only_genes(kept)
    gene_of = id_map.gene_of
    bare = {without_version(isoform): gene for isoform, gene in gene_of.items()}
    found = ((name, gene_of.get(name) or bare.get(without_version(name))) for name in index.genes)
    return index.with_genes_renamed({name: gene for name, gene in found if gene})


def join_sources(index: Index, symbols: set[str], id_maps: Sequence[IdMap]) -> Index:
    """Make one gene of a GAF's symbol and the id by which another file calls it."""
    named = index.only_genes(np.array([name in symbols for name in index.genes], np.bool_))
    for id_map in id_maps:
        named = named.with_aliases(_links(named, id_map))
    others = [name for name in index.genes if name not in symbols]
    match = GeneMatcher(named).match(others)
    # Yeast's ORF names are synonyms; each is accepted only if it is the synonym of one gene.
    same = np.flatnonzero(match.how < How.OTHER_CASE).tolist()
    return index.with_genes_renamed({others[i]: named.genes[match.genes[i]] for i in same})


def _links(index: Index, id_map: IdMap) -> Iterator[Alias]:
    """The ids of the rows that name a gene. No link leads on to another row."""
    firm = _firm_names(index)
    named = [{firm[id_] for id_ in ids if id_ in firm} for ids, _ in id_map.rows]
    # A renamed gene is found by a synonym, but only if no row has claimed it by its own name.
    free = set(range(len(index.genes))).difference(*named)
    names = [index.genes[gene] for gene in free]
    names += [name for name, gene, _ in index.each_alias() if gene in free]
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
    claims = {(id_, gene) for id_, gene, why in index.each_alias() if why == AliasKind.ACCESSION}
    owners = Counter(id_ for id_, _ in claims)
    firm = {id_: gene for id_, gene in claims if owners[id_] == 1}
    return firm | {name: gene for gene, name in enumerate(index.genes)}
