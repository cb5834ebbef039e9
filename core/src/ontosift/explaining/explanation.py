"""The explain stage: a term's counts, its genes' paths and each method's verdict, as text."""

import math
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ontosift.base.arrays import Mask
from ontosift.base.errors import UsageError, named
from ontosift.base.option_groups import takes
from ontosift.enrichment.analysis import Workspace
from ontosift.enrichment.engine import read_groups
from ontosift.enrichment.request import Request
from ontosift.enrichment.totals import Totals
from ontosift.explaining.term import TermAnnotations, find_term
from ontosift.explaining.verdict import judge
from ontosift.files.opening import StrPath
from ontosift.index.loading import index_from
from ontosift.index.model import Index
from ontosift.index.options import Sources
from ontosift.reporting import wording
from ontosift.results.outcome import Outcome
from ontosift.scoring.settings import MethodOptions, Settings
from ontosift.scoring.universe import chosen_namespaces
from ontosift.studies.options import StudyInputs

_WIDTH = 100


@takes(StudyInputs, MethodOptions, Settings.without("top"), Sources)
def explain(
    index: Index | StrPath | None, term: str, *, study: str | None = None, **options: Any
) -> str:
    """Say why a term, given by its id or whole name, is or is not in the answer.

    The keywords are those of `enrich`. It covers every list, or the one named `study`.
    """
    request = Request.pick(options | {"index": index, "top": "all"})
    loaded = index_from(request.sources)
    ontology = loaded.ontology
    number, note = find_term(ontology, term)
    asked = chosen_namespaces(loaded, request.settings.namespaces)
    # Collections may share an id.
    alike = (ontology.terms_in(name).get(ontology.ids[number]) for name in asked)
    number = next((each for each in alike if each is not None), number)
    namespace = ontology.namespaces[ontology.namespace_of[number]]
    lines = [*filter(None, [note]), f"{_named(loaded, number)} ({namespace})"]
    if ontology.obsolete[number]:
        lines.append("It is not tested: it is obsolete, and no one term replaces it.")
    elif namespace not in loaded.namespaces:
        lines.append(f"It is not tested: the index has no annotation in {namespace}.")
    elif namespace not in asked:
        lines.append(f"It is not tested: {named('namespace')} leaves out {namespace}.")
    else:
        # Namespaces are scored apart, so this one's answer is the same as in a whole run.
        settings = replace(request.settings, namespaces=(namespace,))
        sources = Sources(loaded, allow_other_species=request.sources.allow_other_species)
        lines += _in_each_list(replace(request, sources=sources, settings=settings), number, study)
    return "\n".join(lines)


def _in_each_list(request: Request, term: int, study: str | None) -> Iterator[str]:
    workspace, names = Workspace(request), []
    totals = Totals(workspace.index)
    reading, groups = read_groups(request, workspace)
    for lists, analysis, score in groups:
        annotations = TermAnnotations(analysis.background.index, term)
        for gene_list in map(totals.admit, lists):
            names.append(gene_list.name)
            if study in (None, gene_list.name):
                [outcome] = score([gene_list])
                totals.counts.update(outcome.genes.counts(), studies=1)
                yield from _in_list(request, annotations, outcome, analysis.background.mask)
    totals.check_known(reading)
    if study is not None and study not in names:
        raise UsageError(f"no list is named {study!r}; the first are {', '.join(names[:5])}")


def _named(index: Index, term: int) -> str:
    id_, name = index.ontology.ids[term], index.ontology.names[term]
    return id_ if name in ("", id_) else f"{id_} {name}"


def _paragraph(text: str, indent: int = 2) -> list[str]:
    margin = " " * indent
    lines = textwrap.wrap(text, _WIDTH - indent, break_on_hyphens=False, break_long_words=False)
    return [margin + line.replace("\xa0", " ") for line in lines]


def _in_list(
    request: Request, term: TermAnnotations, outcome: Outcome, background: Mask
) -> Iterator[str]:
    study = outcome.answers[0].study
    in_study = (outcome.genes.position >= 0) & background
    yield from ["", f"In {outcome.name}", f"{'':14}{'Genes':>8}  Direct  Inherited"]
    counted = {"Study": in_study, "Background": background, "Whole index": background | True}
    for title, genes in counted.items():
        direct, inherited = term.count(genes)
        if title != "Study" or study.scores is None or outcome.list_was_given:
            yield f"  {title:12}{direct + inherited:8,}{direct:8,}{inherited:11,}"
    yield ""
    if places := np.flatnonzero(study.universe.index_terms == term.term).tolist():
        for sentences in _on_its_own(outcome, places[0]):
            yield from _paragraph(sentences)
        studies = {answer.method: answer.study for answer in outcome.answers}
        rows = [row for part in outcome.results() for row in part.rows()]
        for label, method in request.methods.items():
            own = [row for row in rows if row.method == label]
            verdict = judge(places[0], studies[label], own, method.kind, term.kinship)
            yield from ["", f"Method {label}", *_paragraph(" ".join(verdict))]
    else:
        yield from _paragraph(_why_untested(sum(term.count(background)), request.settings))
    yield from _paths(term, outcome, in_study)


def _why_untested(size: int, settings: Settings) -> str:
    has, most = wording.counted(size, "background gene"), settings.max_size
    if size < (least := settings.min_size):
        return f"It is not tested, being too small: it has {has}, under {named('min_size', least)}."
    if most is not None and size > most:
        return f"It is not tested, being too large: it has {has}, over {named('max_size', most)}."
    return f"It is not tested: it is not in the {named('subset')}."


def _on_its_own(outcome: Outcome, term: int) -> Iterator[str]:
    """What holds of the term whatever the method, in paragraphs."""
    studies = (answer.study for answer in outcome.answers)
    study = min(studies, key=lambda each: each.scores is not None)  # a list, if any
    universe, p = study.universe, wording.p_value(math.exp(study.log_p[term]))
    if study.scores is not None:
        yield (
            f"By the Kolmogorov-Smirnov test of its genes' scores, p = {p}. A method with a test "
            "of its own, such as sift or gsea, may weigh the first ranks more, and so differ."
        )
    elif study.size:
        expected = int(universe.term_sizes[term]) * study.size / universe.gene_count
        yield (
            f"The study has {study.size:,} of the {universe.gene_count:,} genes that count in "
            f"{universe.namespace}, so chance would put {expected:.1f} in this term: it has "
            f"{study.hits[term] / expected:.1f} times as many, and on its own p = {p} "
            f"before correction for {wording.counted(universe.term_count, 'term')}."
        )
    if regions := outcome.gene_list.regions:
        bias = f"That leaves out each gene's {wording.listed(list(regions.covariates))}."
        yield " ".join([bias, *outcome.bias_warnings()])
    if (samples := study.samples) and not math.isnan(samples.difference[term]):
        yield (
            f"Between the samples, its score differs by {samples.difference[term]:+.2f}, with "
            f"an adjusted p-value of {wording.p_value(samples.p_adjusted[term])}."
        )


def _paths(annotations: TermAnnotations, outcome: Outcome, in_study: Mask) -> Iterator[str]:
    index, placed = annotations.index, outcome.genes
    if evidence := annotations.evidence(in_study):
        yield from ["", "Study genes, with their evidence codes"]
    for term, by_gene in evidence.items():
        direct = term == annotations.term
        yield "  Annotated to the term itself" if direct else f"  Through {_named(index, term)}"
        while term != annotations.term:
            term, _, relation = annotations.hierarchy.edge(annotations.way_up[term])
            yield f"    {relation} {_named(index, term)}"
        genes = [
            " ".join(placed.match.ids[placed.position[gene]].split())
            + ("\xa0(" + ",\xa0".join(sorted(codes)) + ")" if codes else "")
            for gene, codes in sorted(by_gene.items())
        ]
        yield from _paragraph(", ".join(genes), indent=6)
