"""The paragraph for a paper's methods section, and its references."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from ontosift.reporting.content import Paragraph, Span
from ontosift.reporting.run import ReportedRun
from ontosift.reporting.wording import counted, listed, namespace_title
from ontosift.results.record import JobRecord, RunRecord
from ontosift.scoring.hookspec import Citation, Kind
from ontosift.studies.gene_lists import TableReading

_DOI = "https://doi.org/"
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
_LIMMA = Citation(
    "Smyth GK (2004). Linear models and empirical Bayes methods for assessing differential "
    "expression in microarray experiments. Statistical Applications in Genetics and Molecular "
    "Biology 3:3",
    "10.2202/1544-6115.1027",
)
_CORRECTIONS = {
    "bh": "Benjamini-Hochberg correction",
    "by": "Benjamini-Yekutieli correction",
    "bonferroni": "Bonferroni correction",
    "holm": "Holm's correction",
    "permutation": "correction by the best p-values of {permutations:,} random lists",
    "none": "no correction for multiple testing",
}
_CALLED = "; p-values of at most {alpha} after {correction} were called significant."
_SENTENCES = {
    Kind.POSTERIOR: (
        "Posterior probabilities were estimated with {method}; terms that explain the same genes "
        "were grouped, and the most probable groups were reported up to an expected "
        "false discovery rate of {alpha}."
    ),
    Kind.SELECTION: "Terms were selected with {method}, and tested by {test}" + _CALLED,
    Kind.FINDINGS: "Findings were chosen with {method}.",
}
_SHUFFLED_GENES = (
    "The p-values of a ranking compare a term with shuffled genes; genes that vary together can "
    "have small ones without any difference between the samples' groups."
)


def for_paper(run: ReportedRun) -> Iterator[Paragraph]:
    if not run.record:
        lack = "This report was made without the run record, so it lacks settings and citations."
        yield Paragraph(lack, "warning")
    paragraph, references = describe_methods(run)
    yield Paragraph(paragraph)
    yield from (Paragraph(each, "note") for each in references)


def describe_methods(run: ReportedRun) -> tuple[str, list[Span]]:
    """The paragraph, and the works that its numbers in brackets stand for."""
    references: dict[Citation, Span] = {}

    def cite(*works: Citation) -> str:
        for work in works:
            doi, url = (f" doi:{work.doi}", _DOI + quote(work.doi)) if work.doi else ("", "")
            references.setdefault(work, Span(f"[{len(references) + 1}] {work.text}.{doi}", url=url))
        return f"[{', '.join(str(list(references).index(work) + 1) for work in works)}]"

    return " ".join(_sentences(run, cite)), list(references.values())


def _sentences(run: ReportedRun, cite: Callable[..., str]) -> Iterator[str]:
    record = run.record
    software = f" {record.versions['ontosift']}" if record else ""
    subject = f"Gene Ontology {cite(*_GENE_ONTOLOGY)}" if is_gene_ontology(run) else "Term"
    yield f"{subject} enrichment was analysed with ontosift{software}."
    yield from _sources(run)
    if not record:
        yield f"Terms were scored with {listed(run.methods) or 'an unknown method'}."
        return
    yield from _assignments(record)
    ranked = {each.method for each in run.recorded if each.ranked}
    if record.options.ranked:
        ranked = set(record.methods)
    if ranked != record.methods.keys():
        tables = (each for job in record.jobs if job.table for each in job.tables or [job.table])
        yield from dict.fromkeys(_table(each) for each in tables if each.padj_column)
        yield _lists(record)
    # Beside a list, a method that chooses findings is guided by the ranking.
    chooses = any(each.kind is Kind.FINDINGS for each in record.methods.values())
    if ranked or (chooses and any(each.details and each.details.signed for each in record.studies)):
        yield from dict.fromkeys(_ranking(job, record, bool(ranked)) for job in record.jobs)
    yield _terms(record, run.namespaces)
    for label, method in record.methods.items():
        yield from _method(run, record, label, label in ranked, cite(method.citation))
        yield from _covariates(record, label)
    yield from _samples(record, cite)
    if ranked and not all(study.comparison for study in record.studies):
        yield _SHUFFLED_GENES
    yield f"The random seed was {record.options.seed}."


def is_gene_ontology(run: ReportedRun) -> bool:
    return run.index.ontology.ids[0].startswith("GO:") and not run.leaves_out_ontology


def release_of(file: Mapping[str, Any]) -> str:
    return str(file.get("release") or "").removeprefix("releases/")


def _named(file: Mapping[str, Any]) -> str:
    release = release_of(file)
    return str(file["file"]) + (f" (release {release})" if release else "")


def _sources(run: ReportedRun) -> Iterator[str]:
    """Only those of what the run tested."""
    provenance = {} if run.leaves_out_ontology else run.provenance
    if annotations := provenance.get("annotations"):
        ontology = provenance.get("ontology")
        terms = f", and the ontology from {_named(ontology)}" if ontology else ""
        yield f"Annotations came from {listed(list(map(_named, annotations)))}{terms}."
    if sets := [_named(file) for name, file in run.collections.items() if name in run.namespaces]:
        yield f"Gene sets came from {listed(sets)}."
    if maps := [each["file"] for each in run.provenance.get("id_maps", ())]:
        yield f"Gene ids were mapped with {listed(maps)}."
    if len(run.index.ontology.edge_child) and not run.leaves_out_ontology:
        yield f"Annotations were propagated along {listed(run.index.ontology.relations)} relations."
    if codes := provenance.get("filters", {}).get("evidence"):
        yield f"Only the evidence codes {listed(codes)} were used."
    kinds = ("qualifier ",) if codes else ("evidence ", "qualifier ")
    dropped = provenance.get("rows", {}).get("dropped", {})
    if reasons := [each for each in dropped if each.startswith(kinds)]:
        yield f"Annotations with {listed(reasons)} were left out."


def _assignments(record: RunRecord) -> Iterator[str]:
    """How regions, and another species' genes, became genes of the index."""

    def files(role: str) -> str:
        found = (job.inputs[role]["file"] for job in record.jobs if role in job.inputs)
        return listed(list(dict.fromkeys(found)))

    if counts := next((study.regions for study in record.studies if study.regions), None):
        limit = f", up to {counts.max_distance:,} bases away" if counts.max_distance else ""
        yield (
            f"Each region was assigned to the gene in {files('gene_positions')} whose start is "
            f"nearest to its middle{limit}; a gene's territory is the bases that it would get."
        )
        if counts.background_regions:
            yield "Background regions were assigned alike."
    if table := files("orthologs"):
        yield (
            f"Each gene counted as one orthologue from {table}: that of the same name, or else "
            "the best annotated. Genes without any were left out, also of the background."
        )


def _table(table: TableReading) -> str:
    rule = f"an adjusted p-value under {table.padj_cutoff:g}"
    if table.lfc_cutoff:
        rule += f" and an absolute log2 fold change of at least {table.lfc_cutoff:g}"
    if table.top_genes:
        rule += f" (the best {table.top_genes:,} of a list at most)"
    apart = bool(table.lfc_column) and not table.pool_directions
    sides = ", with those that went up and down kept apart" if apart else ""
    tested = "; the tested genes were the background" if table.background == "tested genes" else ""
    return f"Genes with {rule} were selected{sides}{tested}."


def _ranking(job: JobRecord, record: RunRecord, of_all: bool) -> str:
    genes = _span([background.genes for background in record.backgrounds])
    if (table := job.table) and not job.ranked_by:
        sign = f", signed by {table.lfc_column!r}" if table.lfc_column else ""
        column = table.p_column or table.padj_column
        which = "tested" if of_all else "selected"
        return f"The {which} genes were ranked by -log10 of {column!r}{sign}."
    roles = ("scores", "table")
    files = [file["file"] for role, file in job.inputs.items() if role.startswith(roles)]
    source = f" of {listed(files)}" if files else ""
    return f"The {genes} genes{source} were ranked by {listed(job.ranked_by) or 'their scores'}."


def _lists(record: RunRecord) -> str:
    backgrounds = record.backgrounds
    sizes = _span([background.genes for background in backgrounds])
    genes = _span([study.genes["used"] for study in record.studies])
    lists = "A list" if len(record.studies) == 1 else f"Each of {len(record.studies):,} lists"
    given = any(background.ids is not None for background in backgrounds)
    against = f"a background of {sizes} genes" if given else f"all {sizes} genes of the annotation"
    narrowed = dict.fromkeys(
        namespace_title(namespace).lower()
        for background in backgrounds
        for namespace, universe in background.universes.items()
        if universe.genes < background.genes
    )
    only = f"; in {listed(list(narrowed))}, only genes with an annotation there were counted"
    return f"{lists} of {genes} genes was compared with {against}{only if narrowed else ''}."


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


def _method(
    run: ReportedRun, record: RunRecord, label: str, ranked: bool, reference: str
) -> list[str]:
    method, options = record.methods[label], record.options
    chosen = [f"{name} = {value}" for name, value in method.options.items() if value is not None]
    name = f"{method.name} {reference}" + (f" ({', '.join(chosen)})" if chosen else "")
    if label != method.name:
        name += f", labelled {label}"
    by_kind = _SENTENCES.get(method.kind, "Terms were scored with {method}, using {test}" + _CALLED)
    words = {
        "method": name,
        "alpha": f"{options.alpha:g}",
        "correction": _CORRECTIONS[method.correction].format(permutations=options.permutations),
        "test": "the Kolmogorov-Smirnov test" if ranked else "Fisher's exact test",
    }
    sentences = [method.sentence or by_kind]
    if method.kind is Kind.FINDINGS:
        if any(each.own_test for each in run.recorded if each.method == label):
            words["test"] = "its own statistic of a term's ranks" if ranked else "its own statistic"
        rows = zip(*map(run.results.values, ("method", "significant", "p_adjusted")), strict=True)
        passed = all(p <= options.alpha for own, found, p in rows if found and own == label)
        bound = "; a finding needs one of at most {alpha}" if passed else ""
        sentences.append("Its p-values come from {test}, with {correction}" + bound + ".")
    return [re.sub(r"{(\w+)}", lambda key: words.get(key[1], key[0]), each) for each in sentences]


def _covariates(record: RunRecord, label: str) -> list[str]:
    used = Counter[str]()
    for study in record.studies:
        own = (name for each in study.results if each.method == label for name in each.covariates)
        used.update(list(dict.fromkeys(own)))
    whole = len(record.studies)
    names = [c if n == whole else f"{c} (in {n:,} of {whole:,} lists)" for c, n in used.items()]
    where = " in choosing its findings" if record.methods[label].kind is Kind.FINDINGS else ""
    if not names and any(study.regions for study in record.studies):
        return [f"{label} did not allow for the genes' unequal chances to get a region."]
    return [f"{label} allowed for bias by {listed(names)}{where}."] if names else []


def _samples(record: RunRecord, cite: Callable[..., str]) -> Iterator[str]:
    if not (compared := [study.comparison for study in record.studies if study.comparison]):
        return
    contrasts = listed(list(dict.fromkeys(f"({each.words})" for each in compared)))
    share = f"In {len(compared):,} of {len(record.studies):,} lists, a"
    counts = any(each.counts for each in compared)
    yield (
        f"{'A' if len(compared) == len(record.studies) else share} term also had to differ in the "
        f"list's direction between the samples {contrasts}. Its score in a sample was the mean "
        "of its genes' centred and scaled log expression"
        f"{'; counts were normalised for depth and logged' if counts else ''}. "
        f"Scores were compared by a two-sided moderated t-test {cite(_LIMMA)}, with a trend "
        "in term size and the prior degrees of freedom capped at the residual ones, at "
        f"{record.options.alpha:g} after {_CORRECTIONS[record.options.correction_of_samples]}."
    )


def _span(numbers: list[int]) -> str:
    low, high = min(numbers, default=0), max(numbers, default=0)
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"
