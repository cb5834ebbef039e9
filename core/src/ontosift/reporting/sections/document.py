"""The report's sections, in their order."""

from ontosift import __version__
from ontosift.reporting.analysis import Analysis
from ontosift.reporting.content import Document, Section, Span
from ontosift.reporting.sections.answers import findings_section, genes_section
from ontosift.reporting.sections.inputs import input_section
from ontosift.reporting.sections.methods import is_gene_ontology, methods_section, release_of
from ontosift.reporting.sections.plots import graph_section, plan_dot_plot
from ontosift.reporting.sections.terms import side_by_side_section, terms_section
from ontosift.reporting.wording import counted, listed


def compose(analysis: Analysis) -> Document:
    dot_plot = plan_dot_plot(analysis)
    sections = [
        findings_section(analysis),
        Section("dotplot", "Dot plot", dot_plot.title, [dot_plot]),
        graph_section(analysis),
        genes_section(analysis),
        side_by_side_section(analysis),
        terms_section(analysis),
        input_section(analysis),
        methods_section(analysis),
    ]
    footer = f"Made by ontosift {__version__}. To ask why a term is or is not here, run "
    return Document(
        _title([answer.name for answer in analysis.answers]),
        " · ".join(_facts(analysis)),
        [section for section in sections if section.blocks],
        [footer, Span("ontosift explain", "code"), "."],
    )


def _title(names: list[str]) -> str:
    if len(names) < 2:
        return names[0] if names else "Results"
    stems = {name.partition(".")[0] for name in names}  # a table's lists are NAME.up and so on
    lists = counted(len(names), "gene list")
    return f"{stems.pop()}: {lists}" if len(stems) == 1 else lists


def _facts(analysis: Analysis) -> list[str]:
    facts = []
    sizes = {each.genes for each in analysis.record.backgrounds} if analysis.record else set()
    if len(sizes) == 1:
        facts.append(f"{'Scores' if analysis.ranked else 'Background'} of {sizes.pop():,} genes")
    provenance = analysis.index.provenance
    if release := release_of(provenance.get("ontology") or {}):
        facts.append(f"{'Gene Ontology' if is_gene_ontology(analysis) else 'Ontology'} {release}")
    if releases := list(filter(None, map(release_of, provenance.get("annotations", ())))):
        facts.append(f"Annotation {listed(releases)}")
    return facts + [f"Method {method}" for method in analysis.methods[:1]]
