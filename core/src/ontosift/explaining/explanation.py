"""The explain stage: a term's counts, its genes' paths and each method's verdict, as text."""

import difflib
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ontosift.base.arrays import Mask
from ontosift.base.errors import DataError, UsageError, named
from ontosift.base.option_groups import takes
from ontosift.enrichment.analysis import Workspace
from ontosift.enrichment.engine import read_groups
from ontosift.enrichment.request import Request
from ontosift.enrichment.totals import Totals
from ontosift.explaining.verdict import judge, on_its_own
from ontosift.files.opening import StrPath
from ontosift.index.loading import index_from
from ontosift.index.model import Index
from ontosift.index.ontology import Ontology
from ontosift.index.options import Sources
from ontosift.reporting import wording
from ontosift.reporting.findings import group_rows
from ontosift.reporting.hierarchy import Hierarchy
from ontosift.results.model import as_gene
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
    number, note = _find_term(ontology, term)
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


def _find_term(ontology: Ontology, text: str) -> tuple[int, str]:
    """The term with this id or name, and a sentence if the id now stands for another."""
    wanted = " ".join(text.split())
    for id_ in (wanted, wanted.upper(), wanted.upper().replace("_", ":")):
        if (term := ontology.number_of.get(id_)) is not None:
            current = ontology.ids[term]
            note = f"{id_} is obsolete or a secondary id; it now stands for {current}."
            return term, "" if current == id_ else note
    names = [name.casefold() for name in ontology.names]
    named = [term for term, name in enumerate(names) if wanted and name == wanted.casefold()]
    named = [term for term in named if not ontology.obsolete[term]] or named
    if len(named) == 1:
        return _find_term(ontology, ontology.ids[named[0]])
    if named:
        ids = ", ".join(ontology.ids[term] for term in named[:10])
        raise DataError(f"several terms are named {wanted!r}; give one of their ids: {ids}")
    close = difflib.get_close_matches(wanted.casefold(), names, 1, cutoff=0.8)
    hint = f"did you mean {ontology.names[names.index(close[0])]!r}?" if close else ""
    raise DataError(f"the index has no term {wanted!r}; {hint or 'give an id or a whole name'}")


def _in_each_list(request: Request, term: int, study: str | None) -> Iterator[str]:
    workspace, names = Workspace(request), []
    totals = Totals(workspace.index)
    reading, groups = read_groups(request, workspace)
    for lists, analysis, score in groups:
        hierarchy, background = Hierarchy(analysis.background.index), analysis.background.mask
        for gene_list in map(totals.admit, lists):
            names.append(gene_list.name)
            if study in (None, gene_list.name):
                [outcome] = score([gene_list])
                totals.counts.update(outcome.genes.counts(), studies=1)
                yield from _in_list(request, hierarchy, term, outcome, background)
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
    request: Request, hierarchy: Hierarchy, term: int, outcome: Outcome, background: Mask
) -> Iterator[str]:
    study, index = outcome.answers[0].study, hierarchy.index
    members = np.unique(index.annotation_gene[hierarchy.annotations(term)])
    direct = np.unique(index.annotation_gene[index.annotation_term == term])
    in_study = (outcome.genes.position >= 0) & background
    yield from ["", f"In {outcome.name}", f"{'':14}{'Genes':>8}  Direct  Inherited"]
    counted = {"Study": in_study, "Background": background, "Whole index": background | True}
    for title, genes in counted.items():
        count, itself = genes[members].sum(), genes[direct].sum()
        if title != "Study" or study.scores is None or outcome.list_was_given:
            yield f"  {title:12}{count:8,}{itself:8,}{count - itself:11,}"
    given, position = outcome.genes.match.ids, outcome.genes.position
    ids = {gene: as_gene(given[position[gene]]) for gene in members[in_study[members]].tolist()}
    if term in study.universe.index_terms:
        for sentences in on_its_own(outcome, term):
            yield from ["", *_paragraph(sentences)]
        rows = group_rows((row for part in outcome.results() for row in part.rows()), "method")
        for answer in outcome.answers:
            kind, own = request.methods[answer.method].kind, rows.get(answer.method, [])
            verdict = judge(hierarchy, term, set(ids.values()), answer.study, own, kind)
            yield from ["", f"Method {answer.method}", *_paragraph(" ".join(verdict))]
    else:
        size = int(background[members].sum())
        yield from ["", *_paragraph(_why_untested(size, request.settings))]
    yield from _paths(hierarchy, term, ids)


def _why_untested(size: int, settings: Settings) -> str:
    has, most = wording.counted(size, "background gene"), settings.max_size
    if size < (least := settings.min_size):
        return f"It is not tested, being too small: it has {has}, under {named('min_size', least)}."
    if most is not None and size > most:
        return f"It is not tested, being too large: it has {has}, over {named('max_size', most)}."
    return f"It is not tested: it is not in the {named('subset')}."


def _paths(hierarchy: Hierarchy, term: int, ids: dict[int, str]) -> Iterator[str]:
    """How each study gene reaches the term, the nearest first. `ids` are the user's, by gene."""
    index, way_up = hierarchy.index, hierarchy.below(term)
    evidence: dict[int, dict[int, set[str]]] = {}
    for row in hierarchy.annotations(term):
        if (gene := int(index.annotation_gene[row])) in ids:
            codes = evidence.setdefault(int(index.annotation_term[row]), {}).setdefault(gene, set())
            codes.add(index.evidence_codes[index.annotation_evidence[row]])
    if evidence:
        yield from ["", "Study genes, with their evidence codes"]
    for step, by_gene in evidence.items():
        yield f"  Through {_named(index, step)}" if step != term else "  On the term itself"
        while step != term:
            child, step = step, way_up[step]
            yield f"    {hierarchy.parents(child)[step]} {_named(index, step)}"
        genes = []
        for gene, codes in sorted(by_gene.items()):
            known = ",\xa0".join(sorted(filter(None, codes)))
            genes.append(f"{ids[gene]}\xa0({known})" if known else ids[gene])
        yield from _paragraph(", ".join(genes), indent=6)
