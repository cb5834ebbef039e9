"""The paragraph for a paper's methods section, and its references."""

from pathlib import PurePath

from ontosift.reporting.run import Record, Run
from ontosift.reporting.wording import counted, listed, namespace_title
from ontosift.scoring.hookspec import Citation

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


def describe_methods(run: Run) -> tuple[str, list[Citation]]:
    """The paragraph and the works that its numbers in brackets stand for."""
    references: list[Citation] = []

    def cite(*works: Citation) -> str:
        references.extend(work for work in works if work not in references)
        return f"[{', '.join(str(references.index(work) + 1) for work in works)}]"

    record = run.record
    software = f" {record['versions']['ontosift']}" if record else ""
    subject = f"Gene Ontology {cite(*_GENE_ONTOLOGY)}" if is_gene_ontology(run) else "Term"
    sentences = [f"{subject} enrichment was analysed with ontosift{software}.", *_sources(run)]
    if not record:
        if run.methods:
            sentences.append(f"Terms were scored with {listed(run.methods)}.")
        return " ".join(sentences), references
    fisher = record["options"]["statistic"] == "fisher"
    sentences += [
        *dict.fromkeys(_table(each) for each in run.recorded("table") if fisher),
        _genes(run),
        _terms(run),
    ]
    for label, method in record["methods"].items():
        sentences.append(_method(label, method, record, cite(Citation(**method["citation"]))))
    sentences.append(f"The random seed was {record['options']['seed']}.")
    return " ".join(sentences), references


def is_gene_ontology(run: Run) -> bool:
    return run.index.ontology.ids[0].startswith("GO:")


def release_of(file: Record) -> str:
    return str(file.get("release") or "").removeprefix("releases/")


def _named(file: Record) -> str:
    release = release_of(file)
    return str(file["file"]) + (f" (release {release})" if release else "")


def _sources(run: Run) -> list[str]:
    provenance = run.index.provenance
    sentences = []
    if annotations := provenance.get("annotations"):
        ontology = provenance.get("ontology")
        terms = f", and the ontology from {_named(ontology)}" if ontology else ""
        sentences.append(f"Annotations came from {listed(list(map(_named, annotations)))}{terms}.")
    if maps := [each["file"] for each in run.record.get("index", provenance).get("id_maps", ())]:
        sentences.append(f"Gene ids were mapped with {listed(maps)}.")
    filters = provenance.get("filters", {})
    if len(run.index.ontology.edge_child):
        relations = listed(run.index.ontology.relations)
        sentences.append(f"Annotations were propagated along {relations} relations.")
    if filters.get("evidence"):
        sentences.append(f"Only the evidence codes {listed(filters['evidence'])} were used.")
    dropped = provenance.get("rows", {}).get("dropped", {})
    if reasons := [each for each in dropped if each.startswith(("evidence ", "qualifier "))]:
        if filters.get("evidence"):
            reasons = [each for each in reasons if each.startswith("qualifier ")]
        sentences += [f"Annotations with {listed(reasons)} were left out."] if reasons else []
    return sentences


def _table(table: Record) -> str:
    rule = f"an adjusted p-value under {table['padj_cutoff']:g}"
    if table["lfc_cutoff"]:
        rule += f" and an absolute log2 fold change of at least {table['lfc_cutoff']:g}"
    sides = "" if table["pool_directions"] else ", with those that went up and down kept apart"
    tested = "; the tested genes were the background" * (table["background"] == "tested genes")
    return f"Genes with {rule} were selected{sides}{tested}."


def _genes(run: Run) -> str:
    backgrounds = run.record["backgrounds"]
    sizes = _span([background["genes"] for background in backgrounds])
    if run.record["options"]["statistic"] == "ks":
        return f"The scores of {sizes} genes were tested with the Kolmogorov-Smirnov statistic."
    genes = _span([study.size for study in run.studies])
    lists = "A list" if len(run.studies) == 1 else f"Each of {len(run.studies):,} lists"
    given = any("ids" in background for background in backgrounds)
    against = f"a background of {sizes} genes" if given else f"all {sizes} genes of the annotation"
    kept = run.record["options"]["keep_unannotated"]
    return f"{lists} of {genes} genes was compared with {against}" + (
        "." if kept else "; in each namespace, only genes with an annotation there were counted."
    )


def _terms(run: Run) -> str:
    options, parts = run.record["options"], []
    for namespace in run.namespaces:
        universes = [each["universes"].get(namespace) for each in run.record["backgrounds"]]
        count = _span([universe["terms"] for universe in universes if universe])
        parts.append(f"{count} in {namespace_title(namespace).lower()}")
    sizes = f"at least {counted(options['min_size'], 'background gene')}"
    if options["max_size"]:
        sizes = f"{options['min_size']:,} to {options['max_size']:,} background genes"
    subset = f" of the subset {PurePath(options['subset']).name}" if options.get("subset") else ""
    return f"Terms{subset} with {sizes} were tested ({listed(parts)})."


def _method(label: str, method: Record, record: Record, reference: str) -> str:
    options = record["options"]
    chosen = [f"{name} = {value}" for name, value in method["options"].items() if value is not None]
    name = f"{method['name']} {reference}" + (f" ({', '.join(chosen)})" if chosen else "")
    if label != method["name"]:
        name += f", labelled {label}"
    alpha = options["alpha"]
    if method["kind"] == "posterior":
        return (
            f"Posterior probabilities were estimated with {name}; terms that explain the same "
            "genes were grouped into signals, and the most probable signals were reported up to "
            f"an expected false discovery rate of {alpha:g}."
        )
    correction = _CORRECTIONS[method["correction"]].format(permutations=options["permutations"])
    test = "Fisher's exact test" if options["statistic"] == "fisher" else "that statistic"
    opening = (
        f"Terms were selected with {name}; their p-values from {test} were"
        if method["kind"] == "selection"
        else f"Terms were scored with {name}, using {test}; p-values were"
    )
    return f"{opening} {correction}, and those of at most {alpha:g} were called significant."


def _span(numbers: list[int]) -> str:
    low, high = min(numbers, default=0), max(numbers, default=0)
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"
