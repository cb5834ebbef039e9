"""The prepare stage: an ontology and annotations become an index."""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np

from ontosift import __version__
from ontosift.base.arrays import Mask
from ontosift.base.errors import DataError, UsageError
from ontosift.base.naming import named
from ontosift.base.option_groups import takes
from ontosift.files.opening import StrPath, check_exists, describe_file, paused_collector
from ontosift.index.annotations import Annotations
from ontosift.index.filters import Filters
from ontosift.index.id_mapping import apply_id_map, describe_id_map, join_sources
from ontosift.index.model import Index, sorted_values, with_aliases, without_repeats
from ontosift.index.ontology import Ontology, assemble_ontology
from ontosift.index.options import Sources
from ontosift.index.readers.annotation_files import AnnotationReader
from ontosift.index.readers.id_maps import read_id_map
from ontosift.index.readers.ontologies import read_ontology
from ontosift.index.readers.taxa import taxon_numbers
from ontosift.index.readers.term_tables import TermFinder

log = logging.getLogger("ontosift")


@takes(Sources.without("index"))
def prepare(
    ontology: StrPath | None, annotations: StrPath | Sequence[StrPath], **options: Any
) -> Index:
    """Build an index from an ontology file and one or more annotation files.

    The keywords are the options of `ontosift prepare`. A GMT needs no ontology. Rows with the
    qualifier NOT, the evidence ND or a root term are always dropped. The index's `provenance`
    counts what was dropped, and why.
    """
    return build_index(Sources.pick({"ontology": ontology, "annotations": annotations, **options}))


def build_index(sources: Sources) -> Index:
    filters, taxa, ontology = Filters.of(sources), taxon_numbers(sources.taxon), sources.ontology
    for path in sources.files().values():
        check_exists(path)  # before the seconds that the ontology takes
    with paused_collector():
        terms, release = read_ontology(ontology, filters.relations) if ontology else ([], "")
        rows = Annotations()
        reader = AnnotationReader(rows, [], TermFinder([term.id for term in terms]), taxa, sources)
        files = [
            each | describe_file(path)
            for path in sources.annotations
            if (each := reader.read(path))
        ]
        if not files:
            raise UsageError(f"give {named('annotations')}; a GPI only names the genes of a GPAD")
        provenance: dict[str, Any] = {
            "ontosift": __version__,
            "ontology": ontology and {"release": release, **describe_file(ontology)},
            "annotations": files,
            "taxa": [name for name, _ in rows.taxa.most_common() if name] or taxa,
            "filters": (filters if ontology else filters._replace(relations=[]))._asdict(),
        }
        graph = assemble_ontology([*terms, *rows.sets.values()], filters.relations, str(ontology))
        index = _assemble_index(graph, rows, filters, provenance)
        id_maps = reader.id_maps
        id_maps += [read_id_map(path, taxa or provenance["taxa"]) for path in sources.id_map]
        if len(files) > 1:
            index = join_sources(index, rows.symbols, id_maps)
        for id_map in id_maps:
            index = apply_id_map(index, id_map)
    _log_summary(index)
    return index


def _assemble_index(
    ontology: Ontology, rows: Annotations, filters: Filters, provenance: dict[str, Any]
) -> Index:
    term_ids = [id_ if id_ in rows.sets else id_.strip(' "') for id_ in rows.terms.code_of]
    term_codes, support_codes = np.asarray(rows.terms.codes), np.asarray(rows.support.codes)
    terms = np.array([ontology.number_of.get(id_, -1) for id_ in term_ids], np.int32)[term_codes]
    verdicts = np.array([filters.reason_to_drop(*support) for support in rows.support.code_of])
    reasons = {str(why): (verdicts == why)[support_codes] for why in sorted(set(verdicts) - {""})}
    reasons["term is not in the ontology"] = terms < 0
    reasons["term is obsolete, with no replacement"] = ontology.obsolete[terms]
    reasons["term is a root, which means 'unknown'"] = ontology.roots[terms]
    keep = np.ones(len(terms), np.bool_)
    dropped = {}
    for reason, applies in reasons.items():
        if count := int(np.count_nonzero(keep & applies)):
            dropped[reason] = count
        keep &= ~applies
    _check_fit(keep, terms < 0, dropped, provenance)
    redirected = np.array([id_ in ontology.redirects for id_ in term_ids])[term_codes]
    provenance["rows"] = {
        "read": len(keep),
        "kept": int(keep.sum()),
        "moved_to_current_term": int(np.count_nonzero(keep & redirected)),
        "dropped": dropped,
    }

    genes, gene_numbers = sorted_values(list(rows.genes.code_of))
    codes, code_numbers = sorted_values([code.strip(' "') for code, _ in rows.support.code_of])
    nothing = np.empty(0, np.int32)
    index = Index(
        ontology=ontology,
        genes=genes,
        aliases=[],
        alias_gene=nothing,
        alias_kind=nothing,
        annotation_gene=gene_numbers[np.asarray(rows.genes.codes)[keep]],
        annotation_term=terms[keep],
        annotation_evidence=code_numbers[support_codes[keep]],
        evidence_codes=codes,
        provenance=provenance,
    )
    number_of = dict(zip(genes, range(len(genes)), strict=True))
    links = ((number_of[gene], kind.value, alias) for alias, kind, gene in rows.aliases)
    return with_aliases(without_repeats(index), links)


def _check_fit(
    keep: Mask, unknown: Mask, dropped: dict[str, int], provenance: dict[str, Any]
) -> None:
    names = ", ".join(map(_release_of, provenance["annotations"]))
    if unknown.mean() > 0.5:
        raise DataError(
            f"{unknown.mean():.0%} of the rows of {names} name terms that "
            f"{_release_of(provenance['ontology'])} lacks; use the full ontology of the same date"
        )
    if not keep.any():
        causes = "; ".join(f"{count:,}: {reason}" for reason, count in dropped.items())
        raise DataError(f"every row of {names} was dropped ({causes})")


def _release_of(source: dict[str, str]) -> str:
    return f"{source['file']} (release {source['release'] or 'not stated'})"


def _log_summary(index: Index) -> None:
    rows, ontology = index.provenance["rows"], index.ontology
    if index.provenance["ontology"]:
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
    for described in index.provenance.get("id_maps", ()):
        log.info(describe_id_map(described, index))
    filters = index.provenance["filters"]
    uncoded = any(not code or ":" in code for code in index.evidence_codes)
    if filters["exclude_evidence"] and uncoded:
        log.warning(f"Some rows have no evidence code for {named('exclude_evidence')} to drop.")
