"""Which figures a run gets, and what each shows."""

import re
from collections.abc import Sequence
from functools import partial

from ontosift.reporting.analysis import Analysis, Answer
from ontosift.reporting.content import Block, Heading, Paragraph, Plot, Section
from ontosift.reporting.drawing.dotplot import comparison_plot, dot_plot, notice
from ontosift.reporting.drawing.graph import graph_plot
from ontosift.reporting.findings import best_first, find_findings, group_rows, top_rows
from ontosift.reporting.subgraph import Hierarchy
from ontosift.reporting.wording import counted, namespace_title
from ontosift.results.columns import ResultRow

_DOT_PLOT_TERMS = 24
_COMPARED_STUDIES, _COMPARED_TERMS = 30, 45
_GRAPH_FINDINGS, _GRAPH_TOP_TERMS = 10, 14
_STUDIES_WITH_OWN_GRAPHS = 2


def plan_dot_plot(analysis: Analysis) -> Plot:
    if len(analysis.answers) > 1:
        return _plan_comparison(analysis)
    groups = group_rows(analysis.answers[0].rows if analysis.answers else (), "namespace").values()
    rows = [
        row
        for group in groups
        for row in top_rows(group, max(4, 10 // len(groups)), _DOT_PLOT_TERMS // len(groups) or 1)
    ]
    if not rows:
        return Plot("dotplot", "Top terms", "", partial(notice, "There is no term to plot."))
    caption = "The best terms, from the top down. " + (
        "Dots further right are more significant, and larger dots are larger terms."
        if analysis.ranked
        else "The further right a dot, the more the list exceeds what chance would put in the "
        "term (the dashed line). Larger dots hold more of the list's genes."
    )
    return Plot("dotplot", "Top terms", caption, partial(dot_plot, rows))


def _plan_comparison(analysis: Analysis) -> Plot:
    title = "Terms against lists"
    studies, caption = analysis.answers, ""
    if len(studies) > _COMPARED_STUDIES:
        studies = [study for study in studies if study.significant][:_COMPARED_STUDIES]
        caption = (
            f" Of the {len(analysis.answers):,} lists, the first {len(studies)} with a finding."
        )
    chosen = {row.term for row in _best_of_each(studies, _COMPARED_TERMS)}
    rows = [
        row
        for study in studies
        for finding in study.findings
        for row in (finding.lead, *finding.alternatives)
        if row.term in chosen
    ]
    if not rows:
        return Plot("dotplot", title, "", partial(notice, "No list has a finding to plot."))
    rows.sort(key=lambda row: (analysis.namespaces.index(row.namespace), not row.significant))
    caption = (
        "Each list's best findings, with a dot for every list in which the term is a finding. "
        "Larger dots hold more of the list's genes." + caption
    )
    if not all(row.significant for row in rows):
        caption += " An open dot is a possible signal, or an alternative to a finding."
    names = [study.name for study in studies]
    return Plot("dotplot", title, caption, partial(comparison_plot, rows, names))


def _best_of_each(studies: Sequence[Answer], most: int, namespace: str = "") -> list[ResultRow]:
    """Every study's best finding, then every study's second, and so on, each term once."""
    turns = []
    for study in studies:
        leads = [f.lead for f in study.significant if namespace in ("", f.lead.namespace)]
        turns += [(turn, best_first(row), row) for turn, row in enumerate(leads[:most])]
    rows: dict[str, ResultRow] = {}
    for *_, row in sorted(turns, key=lambda turn: turn[:2]):
        rows.setdefault(row.term, row)
    return list(rows.values())[:most]


def graph_section(analysis: Analysis) -> Section:
    blocks: list[Block] = [Paragraph("There is no finding, so there is no graph.")]
    if not len(analysis.index.ontology.edge_child):
        blocks = [Paragraph("These gene sets have no hierarchy, so there is no graph.")]
    elif graphs := _plan_graphs(analysis):
        blocks = [Paragraph("General terms are at the top, and lines lead to more specific ones.")]
        for graph in graphs:
            blocks += [Heading(graph.title), graph]
    return Section("graph", "Graph", "Where the findings sit in the ontology", blocks)


def _plan_graphs(analysis: Analysis) -> list[Plot]:
    """A graph for each namespace with a finding: of each study, or of all if there are many."""
    hierarchy = Hierarchy(analysis.index.ontology)
    plots: list[Plot] = []

    def add(
        labels: Sequence[str], title: str, caption: str, top: list[ResultRow], rows: list[ResultRow]
    ) -> None:
        name = "-".join(re.sub(r"[^A-Za-z0-9]+", "_", label)[:40] for label in labels)
        if name.lower() in (plot.name.lower() for plot in plots):
            name += f"-{len(plots) + 1}"
        scored = {row.term: row for row in [*sorted(rows, key=lambda row: row.score), *top]}
        plots.append(Plot(name, title, caption, partial(graph_plot, hierarchy, top, scored)))

    if len(analysis.answers) > _STUDIES_WITH_OWN_GRAPHS:
        for namespace in analysis.namespaces:
            if top := _best_of_each(analysis.answers, _GRAPH_FINDINGS, namespace):
                rows = [
                    row for s in analysis.answers for row in s.rows if row.namespace == namespace
                ]
                caption = (
                    f"The {counted(len(top), 'strongest finding')} across the lists. "
                    "Other terms have the colour of their best score in any list."
                )
                add(["graph", namespace], namespace_title(namespace), caption, top, rows)
        return plots
    for study in analysis.answers:
        for namespace, rows in group_rows(study.rows, "namespace").items():
            if not (findings := find_findings(rows)):
                continue
            shown = findings[:_GRAPH_FINDINGS]
            top = [finding.lead for finding in shown]
            top += [row for finding in shown for row in finding.alternatives[:2]]
            caption = ""
            if (count := sum(finding.significant for finding in findings)) > len(shown):
                caption = f"The best {len(shown)} of {count:,} findings."
            labels, title = ["graph", namespace], namespace_title(namespace)
            if len(analysis.answers) > 1:
                labels, title = ["graph", study.name, namespace], f"{study.name}: {title}"
            add(labels, title, caption, top[:_GRAPH_TOP_TERMS], rows)
    return plots
