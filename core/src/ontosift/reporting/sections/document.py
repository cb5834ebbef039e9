"""The report's sections, in their order, and their figures."""

from collections.abc import Iterable, Iterator

from matplotlib.figure import Figure

from ontosift import __version__
from ontosift.files.figures import figure_style
from ontosift.reporting.comparison import Comparison
from ontosift.reporting.content import Block, Document, Fold, Plot, Section
from ontosift.reporting.run import FEW_STUDIES, ReportedRun
from ontosift.reporting.sections import answers, compared, graph, inputs, plots, terms
from ontosift.reporting.sections.methods import for_paper, is_gene_ontology, release_of
from ontosift.reporting.wording import explain_command, listed


@figure_style()
def compose(run: ReportedRun, comparison: Comparison | None) -> Document:
    sections = [
        Section("findings", "Findings", list(answers.findings(run))),
        Section("figures", "Figures", [*plots.of_findings(run), *plots.of_rankings(run)]),
        Section("samples", "In the samples", plots.in_samples(run)),
        Section("comparison", "Lists compared", list(compared.lists(run, comparison))),
        Section("graph", "In the ontology", list(graph.graphs(run, comparison))),
        Section("compare", "Methods compared", list(terms.side_by_side(run))),
        Section("table", "All terms", list(terms.all_terms(run))),
        Section("regions", "Where the regions lie", list(inputs.distances(run))),
        Section("input", "Input", list(inputs.fates(run))),
        Section("methods", "Methods, for your paper", list(for_paper(run))),
    ]
    footer = f"Made by ontosift {__version__}. To ask why a term is or is not here, use "
    return Document(
        _title(run.studies),
        " · ".join(_facts(run)),
        [section for section in sections if section.blocks],
        f"{footer}{explain_command()}.",
        any(row.genes != row.symbols for each in run.answers(FEW_STUDIES) for row in each.rows),
    )


@figure_style()
def figures_of(document: Document) -> dict[str, Figure]:
    """There is always a `dotplot`, which a workflow may wait for."""
    figures = {plot.name: plot.figure for plot in _plots_in(document.sections)}
    if "dotplot" not in figures:
        figures["dotplot"] = Figure(figsize=(2.5, 0.5))
        figures["dotplot"].text(0.5, 0.5, "There is no finding to plot.", ha="center", va="center")
    return figures


def _plots_in(blocks: Iterable[Block | Section]) -> Iterator[Plot]:
    for block in blocks:
        if isinstance(block, Plot):
            yield block
        elif isinstance(block, Fold | Section):
            yield from _plots_in(block.blocks)


def _title(names: list[str]) -> str:
    if len(names) < 2:
        return names[0] if names else "Results"
    stems = {name.rpartition(".")[0] or name for name in names}  # a table gives NAME.up and so on
    return stems.pop() if len(stems) == 1 else f"{len(names):,} gene lists"


def _facts(run: ReportedRun) -> Iterator[str]:
    sizes = {each.genes for each in run.record.backgrounds} if run.record else set()
    if len(sizes) == 1:
        yield f"Background of {sizes.pop():,} genes"
    provenance = {} if run.leaves_out_ontology else run.index.provenance
    if release := release_of(provenance.get("ontology") or {}):
        yield f"{'Gene Ontology' if is_gene_ontology(run) else 'Ontology'} {release}"
    if releases := list(filter(None, map(release_of, provenance.get("annotations", ())))):
        yield f"Annotation {listed(releases)}"
    if run.methods:
        yield f"Method {run.methods[0]}"
