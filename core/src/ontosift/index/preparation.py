"""The prepare stage: an ontology and annotations become an index."""

import logging
import re
from dataclasses import replace
from itertools import compress, repeat

import numpy as np

from ontosift import __version__
from ontosift.base.arrays import Ints
from ontosift.base.errors import DataError, UsageError, named
from ontosift.files.opening import check_exists, describe_file, paused_collector, read_text
from ontosift.index.additions import extended, join_sources
from ontosift.index.contents import Annotations
from ontosift.index.entries import Entry, name_genes
from ontosift.index.model import Alias, AliasKind, Index, sorted_values
from ontosift.index.ontology import assemble_ontology
from ontosift.index.options import Sources
from ontosift.index.readers.annotation_files import AnnotationReader
from ontosift.index.readers.id_maps import read_id_map
from ontosift.index.readers.ontologies import parse_ontology
from ontosift.index.readers.set_files import read_collection
from ontosift.index.readers.taxa import check_taxon_is_used, taxon_numbers
from ontosift.index.readers.term_tables import TermFinder

log = logging.getLogger("ontosift")

_REGULATES = ("regulates", "negatively_regulates", "positively_regulates")

Filters = dict[str, list[str]]  # the filtering options, spelled as the files spell them


@paused_collector()
def build_index(sources: Sources, loaded: Index | None) -> Index:
    """A new index, or a copy of the loaded one, with the id maps and sets of `sources`."""
    taxa, filters, ontology = taxon_numbers(sources.taxon), _filters(sources), sources.ontology
    for path in sources.files().values():
        check_exists(path)  # before the seconds that the ontology takes
    terms, release = parse_ontology(read_text(ontology), ontology) if ontology else ([], "")
    reader = AnnotationReader(sources, TermFinder([term.id for term in terms]), taxa)
    for path in sources.annotations:
        reader.read(path)
    _check_evidence_is_stated(reader.annotations, sources)
    provenance = {
        "ontosift": __version__,
        "ontology": ontology and {"release": release, **describe_file(ontology)},
        "annotations": reader.files,
        "taxa": [name for name, _ in reader.annotations.taxa.most_common() if name] or taxa,
        "filters": filters if ontology else filters | {"relations": []},
    }
    graph = assemble_ontology(terms, filters["relations"], str(ontology))
    index = loaded or Index.of(graph, provenance=provenance)

    own_taxa = taxa or index.provenance.get("taxa", ())
    id_maps = reader.id_maps + [read_id_map(path, own_taxa) for path in sources.id_map]
    collections = reader.collections + [read_collection(path, sources) for path in sources.sets]
    if not (loaded or reader.files or collections):
        raise UsageError(f"give {named('annotations')}; a GPI only names a GPAD's genes")
    formats = [file["format"] for file in reader.files] + [each.format for each in id_maps]
    check_taxon_is_used(taxa, formats)
    if reader.annotations.codes:
        index, symbols = _with_annotations(index, reader.annotations)
        if len(reader.files) > 1:
            index = join_sources(index, symbols, id_maps)
        _log_summary(index)
    elif ontology:
        raise DataError(
            f"the annotations name no term of the ontology; give gene sets as {named('sets')}, "
            f"without {named('ontology')} or beside its own {named('annotations')}",
            place=sources.annotations[0],
        )
    return extended(index, id_maps, collections, sources.allow_other_species)


def _filters(sources: Sources) -> Filters:
    relations = named("relations")
    if "has_part" in sources.relations:
        raise UsageError(f"{relations}: has_part points down the graph, so nothing can follow it")
    if not all(name.isascii() and name.isidentifier() for name in sources.relations):
        raise UsageError(f"{relations} takes names such as is_a, part_of and regulates")
    family = _REGULATES if "regulates" in sources.relations else ()
    return {
        "relations": list(dict.fromkeys(["is_a", *sources.relations, *family])),
        "evidence": [code.upper() for code in sources.evidence],
        "exclude_evidence": [code.upper() for code in sources.exclude_evidence],
        "exclude_qualifiers": [qualifier.lower() for qualifier in sources.exclude_qualifiers],
    }


def _reason_to_drop(evidence: str, qualifier: str, filters: Filters) -> str:
    """Empty if an annotation with this support is kept."""
    words, evidence = re.split(r'[|,\s"]+', qualifier.lower()), evidence.strip(' "').upper()
    if "not" in words:
        return "qualifier NOT"
    if evidence in ("ND", *filters["exclude_evidence"]):
        return f"evidence {evidence}"
    if filters["evidence"] and evidence not in filters["evidence"]:
        return "evidence is not among those asked for"
    return next((f"qualifier {w}" for w in words if w in filters["exclude_qualifiers"]), "")


def _with_annotations(index: Index, rows: Annotations) -> tuple[Index, set[str]]:
    """The index, and those of its genes that a GAF names."""
    ontology, listed, filters = index.ontology, list(rows.genes), index.provenance["filters"]
    is_complex = np.array([isinstance(each, Entry) and each.is_complex for each in listed])
    term_ids = [id_.strip(' "') for id_ in rows.terms]
    gene_codes, term_codes, support_codes = np.asarray(rows.codes).reshape(-1, 3).T
    terms = np.array([ontology.number_of.get(id_, -1) for id_ in term_ids], np.int32)[term_codes]
    verdicts = np.array([_reason_to_drop(*support, filters) for support in rows.support])
    reasons = {str(why): (verdicts == why)[support_codes] for why in sorted(set(verdicts) - {""})}
    reasons["entry is a complex, not a gene"] = is_complex[gene_codes]
    reasons["term is not in the ontology"] = terms < 0
    reasons["term is obsolete, with no replacement"] = ontology.obsolete[terms]
    reasons["term is a root, which means 'unknown'"] = ontology.roots[terms]
    keep = np.ones(len(terms), np.bool_)
    dropped = {}
    for reason, applies in reasons.items():
        if count := int(np.count_nonzero(keep & applies)):
            dropped[reason] = count
        keep &= ~applies
    names = ", ".join(map(_release_of, index.provenance["annotations"]))
    if (unknown := (terms < 0).mean()) > 0.5:
        raise DataError(
            f"{unknown:.0%} of the rows of {names} name terms that "
            f"{_release_of(index.provenance['ontology'])} lacks; "
            "use the full ontology of the same date"
        )
    if not keep.any():
        causes = "; ".join(f"{count:,}: {reason}" for reason, count in dropped.items())
        raise DataError(f"every row of {names} was dropped ({causes})")
    redirected = np.array([id_ in ontology.redirects for id_ in term_ids])[term_codes]
    index.provenance["rows"] = {
        "read": len(keep),
        "kept": int(keep.sum()),
        "moved_to_current_term": int(np.count_nonzero(keep & redirected)),
        "dropped": dropped,
    }

    index, gene_numbers, symbols = _with_genes(index, list(compress(listed, ~is_complex)))
    codes, code_numbers = sorted_values([code.strip(' "') for code, _ in rows.support])
    genes = gene_numbers[((~is_complex).cumsum() - 1)[gene_codes[keep]]]
    columns = genes, terms[keep], code_numbers[support_codes[keep]]
    return replace(index, evidence_codes=codes).with_annotations(*columns), symbols


def _with_genes(index: Index, listed: list[str | Entry]) -> tuple[Index, Ints, set[str]]:
    """The index with the genes of these ids and entries, each one's number, and the symbols."""
    name_of = name_genes(each for each in listed if isinstance(each, Entry))
    genes, numbers = sorted_values(
        [each if isinstance(each, str) else name_of[each] for each in listed]
    )
    types, aliases = [0] * len(genes), list[Alias]()
    accession, synonym = repeat(AliasKind.ACCESSION.value), repeat(AliasKind.SYNONYM.value)
    for entry, gene in zip(listed, numbers.tolist(), strict=True):
        if isinstance(entry, Entry):
            types[gene] = max(types[gene], entry.gene_type)
            aliases += zip(map(str.strip, entry.firm_names()), repeat(gene), accession)
            aliases += zip(map(str.strip, entry.synonyms.split("|")), repeat(gene), synonym)
    index = replace(index, genes=genes, gene_type=np.array(types, np.int32)).with_aliases(aliases)
    return index, numbers, {name for entry, name in name_of.items() if entry.symbol}


def _check_evidence_is_stated(rows: Annotations, sources: Sources) -> None:
    stated = [bool(code) and ":" not in code for code, _ in rows.support]
    if (sources.evidence or sources.exclude_evidence) and not any(stated):
        option = named("evidence" if sources.evidence else "exclude_evidence")
        raise UsageError(f"{option} needs evidence codes, and the annotations have none")
    if sources.exclude_evidence and not all(stated):
        log.warning(f"Some rows have no evidence code for {named('exclude_evidence')} to drop.")


def _release_of(source: dict[str, str]) -> str:
    return f"{source['file']} (release {source['release'] or 'not stated'})"


def _log_summary(index: Index) -> None:
    rows, ontology = index.provenance["rows"], index.ontology
    log.info(
        f"Ontology: {_release_of(index.provenance['ontology'])}, "
        f"{(~ontology.obsolete).sum():,} terms, linked by {', '.join(ontology.relations)}."
    )
    formats = ", ".join(source["format"] for source in index.provenance["annotations"])
    log.info(f"Annotations: kept {rows['kept']:,} of {rows['read']:,} rows ({formats}).")
    if rows["moved_to_current_term"]:
        log.info(f"  moved {rows['moved_to_current_term']:,}: term is an alt_id or was replaced")
    for reason, count in rows["dropped"].items():
        log.info(f"  dropped {count:,}: {reason}")
    namespace_of = ontology.namespace_of[index.annotation_term]
    for name in index.namespaces:
        annotated = index.annotation_gene[namespace_of == ontology.namespaces.index(name)]
        log.info(f"  {name}: {np.count_nonzero(np.bincount(annotated)):,} annotated genes")
    if rnas := np.count_nonzero(index.rnas):
        log.info(f"  {rnas:,} of the {len(index.genes):,} genes make RNAs, not proteins")
