"""The paragraph for a paper's methods section, and its references."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from ontosift.reporting.analysis import Analysis
from ontosift.reporting.content import Block, Paragraph, Quotation, Section, Span
from ontosift.reporting.wording import counted, listed, namespace_title
from ontosift.results.record import MethodRecord, RunRecord
from ontosift.scoring.hookspec import Citation, Kind
from ontosift.scoring.settings import Settings
from ontosift.studies.gene_lists import TableReading

_GENE_ONTOLOGY = (
    Citation(
        "Ashburner M, Ball CA, Blake JA, et al. (2000). Gene Ontology: tool for the unification "
        "of biology. Nature Genetics 25:25-29",
        "10.1038/75556",
    ),
    Citation(
        "The Gene Ontology Consortium (2023). The Gene Ontology knowledgebase in 2023. "
        "Genetics 224:iyad031",
        "10.1093/genetics/iyad031",
    ),
)
_CORRECTIONS = {
    "bh": "adjusted by the Benjamini-Hochberg procedure",
    "by": "adjusted by the Benjamini-Yekutieli procedure",
    "bonferroni": "adjusted by Bonferroni's method",
    "holm": "adjusted by Holm's method",
    "permutation": "adjusted against the best p-values of {permutations:,} random lists",
    "none": "not adjusted for multiple testing",
}


def methods_section(analysis: Analysis) -> Section:
    paragraph, references = describe_methods(analysis)
    paragraphs = [Paragraph(paragraph)]
    for number, work in enumerate(references, 1):
        doi = Span(f"doi:{work.doi}", url=f"https://doi.org/{quote(work.doi)}") if work.doi else ""
        paragraphs.append(Paragraph([f"[{number}] {work.text}. ", doi], "note"))
    blocks: list[Block] = [Quotation(paragraphs)]
    if not analysis.record:
        lack = "This report was made without the run record, so it lacks settings and citations."
        blocks.insert(0, Paragraph(lack, "note"))
    return Section("methods", "For your paper", "Methods, for your paper", blocks)


def describe_methods(analysis: Analysis) -> tuple[str, list[Citation]]:
    """The paragraph and the works that its numbers in brackets stand for."""
    references: list[Citation] = []

    def cite(*works: Citation) -> str:
        references.extend(work for work in works if work not in references)
        return f"[{', '.join(str(references.index(work) + 1) for work in works)}]"

    record = analysis.record
    software = f" {record.versions['ontosift']}" if record else ""
    subject = f"Gene Ontology {cite(*_GENE_ONTOLOGY)}" if is_gene_ontology(analysis) else "Term"
    sentences = [f"{subject} enrichment was analysed with ontosift{software}.", *_sources(analysis)]
    if not record:
        if analysis.methods:
            sentences.append(f"Terms were scored with {listed(analysis.methods)}.")
        return " ".join(sentences), references
    if record.options.statistic == "fisher":
        sentences += dict.fromkeys(_table(job.table) for job in record.jobs if job.table)
    sentences += [_genes(record), _terms(record, analysis.namespaces)]
    for label, method in record.methods.items():
        sentences.append(_method(label, method, record.options, cite(method.citation)))
    sentences.append(f"The random seed was {record.options.seed}.")
    return " ".join(sentences), references


def is_gene_ontology(analysis: Analysis) -> bool:
    return analysis.index.ontology.ids[0].startswith("GO:")


def release_of(file: Mapping[str, Any]) -> str:
    return str(file.get("release") or "").removeprefix("releases/")


def _named(file: Mapping[str, Any]) -> str:
    release = release_of(file)
    return str(file["file"]) + (f" (release {release})" if release else "")


def _sources(analysis: Analysis) -> list[str]:
    provenance = analysis.index.provenance
    sentences = []
    if annotations := provenance.get("annotations"):
        ontology = provenance.get("ontology")
        terms = f", and the ontology from {_named(ontology)}" if ontology else ""
        sentences.append(f"Annotations came from {listed(list(map(_named, annotations)))}{terms}.")
    recorded = analysis.record.index if analysis.record else provenance
    if maps := [each["file"] for each in recorded.get("id_maps", ())]:
        sentences.append(f"Gene ids were mapped with {listed(maps)}.")
    filters = provenance.get("filters", {})
    if len(analysis.index.ontology.edge_child):
        relations = listed(analysis.index.ontology.relations)
        sentences.append(f"Annotations were propagated along {relations} relations.")
    if filters.get("evidence"):
        sentences.append(f"Only the evidence codes {listed(filters['evidence'])} were used.")
    dropped = provenance.get("rows", {}).get("dropped", {})
    if reasons := [each for each in dropped if each.startswith(("evidence ", "qualifier "))]:
        if filters.get("evidence"):
            reasons = [each for each in reasons if each.startswith("qualifier ")]
        sentences += [f"Annotations with {listed(reasons)} were left out."] if reasons else []
    return sentences


def _table(table: TableReading) -> str:
    rule = f"an adjusted p-value under {table.padj_cutoff:g}"
    if table.lfc_cutoff:
        rule += f" and an absolute log2 fold change of at least {table.lfc_cutoff:g}"
    sides = "" if table.pool_directions else ", with those that went up and down kept apart"
    tested = "; the tested genes were the background" * (table.background == "tested genes")
    return f"Genes with {rule} were selected{sides}{tested}."


def _genes(record: RunRecord) -> str:
    backgrounds = record.backgrounds
    sizes = _span([background.genes for background in backgrounds])
    if record.options.statistic == "ks":
        return f"The scores of {sizes} genes were tested with the Kolmogorov-Smirnov statistic."
    genes = _span([study.genes["used"] for study in record.studies])
    lists = "A list" if len(record.studies) == 1 else f"Each of {len(record.studies):,} lists"
    given = any(background.ids is not None for background in backgrounds)
    against = f"a background of {sizes} genes" if given else f"all {sizes} genes of the annotation"
    kept = record.options.keep_unannotated
    return f"{lists} of {genes} genes was compared with {against}" + (
        "." if kept else "; in each namespace, only genes with an annotation there were counted."
    )


def _terms(record: RunRecord, namespaces: list[str]) -> str:
    options, parts = record.options, []
    for namespace in namespaces:
        universes = [each.universes.get(namespace) for each in record.backgrounds]
        count = _span([universe.terms for universe in universes if universe])
        parts.append(f"{count} in {namespace_title(namespace).lower()}")
    sizes = f"at least {counted(options.min_size, 'background gene')}"
    if options.max_size:
        sizes = f"{options.min_size:,} to {options.max_size:,} background genes"
    subset = f" of the subset {PurePath(options.subset).name}" if options.subset else ""
    return f"Terms{subset} with {sizes} were tested ({listed(parts)})."


def _method(label: str, method: MethodRecord, options: Settings, reference: str) -> str:
    chosen = [f"{name} = {value}" for name, value in method.options.items() if value is not None]
    name = f"{method.name} {reference}" + (f" ({', '.join(chosen)})" if chosen else "")
    if label != method.name:
        name += f", labelled {label}"
    alpha = options.alpha
    if method.kind is Kind.POSTERIOR:
        return (
            f"Posterior probabilities were estimated with {name}; terms that explain the same "
            "genes were grouped into signals, and the most probable signals were reported up to "
            f"an expected false discovery rate of {alpha:g}."
        )
    correction = _CORRECTIONS[method.correction].format(permutations=options.permutations)
    test = "Fisher's exact test" if options.statistic == "fisher" else "that statistic"
    opening = (
        f"Terms were selected with {name}; their p-values from {test} were"
        if method.kind is Kind.SELECTION
        else f"Terms were scored with {name}, using {test}; p-values were"
    )
    return f"{opening} {correction}, and those of at most {alpha:g} were called significant."


def _span(numbers: list[int]) -> str:
    low, high = min(numbers, default=0), max(numbers, default=0)
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"
