"""Metrics for real experiments, whose truth is a few accepted terms and no more."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any

import numpy as np

from ontosift.base.errors import DataError, UsageError, named
from ontosift.evaluation.inputs import Truth, repeat_error, result_chunks
from ontosift.evaluation.options import EvaluationOptions
from ontosift.evaluation.per_list import Counts
from ontosift.evaluation.tally import Tally
from ontosift.index.model import Index
from ontosift.reporting.hierarchy import Hierarchy
from ontosift.results.columns import GENE_SEPARATOR

FIRST_FINDINGS = 10  # as many as a reader looks at; repeats and agreement count these
REPEATED_SHARE = 0.75
EVERY_SCENARIO = "all"
_GENE_SEPARATORS = (GENE_SEPARATOR, ";", "/", ",", " ")

Findings = list[Any]  # rows with a `place`, a `term` and its `genes`


def measure_findings(
    truth: Truth, index: Index, options: EvaluationOptions
) -> Iterator[tuple[Any, ...]]:
    """The rows of the metrics: for each scenario, and for all together if there are several."""
    groups = {name: [studies] for name, studies in truth.scenarios.items()}
    if len(groups) > 1:
        if EVERY_SCENARIO in groups:
            raise DataError(f"the scenario {EVERY_SCENARIO!r} is for all together; rename yours")
        groups = {EVERY_SCENARIO: list(truth.scenarios.values()), **groups}
    accepted = {study: _numbers(cells, index) for study, cells in truth.terms.items()}
    namespace = _namespace(set().union(*accepted.values()), index, options.namespace)
    hierarchy, number_of = Hierarchy(index), index.ontology.number_of

    def is_accepted(study: str, id_: str) -> bool:
        lineage = {number_of[id_], *hierarchy.ancestors(number_of[id_])} if id_ in number_of else ()
        return not accepted[study].isdisjoint(lineage)

    for method, found in _read_findings(truth, index, namespace, options).items():
        counts: dict[str, Counts] = {}
        for study in truth.terms if options.absent_as_empty else found:
            findings = found[study]
            findings.sort(key=attrgetter("place"))
            for term, rows in Counter(each.term for each in findings).most_common(1):
                if rows > 1:
                    raise repeat_error(method, term, study)
            right = [is_accepted(study, each.term) for each in findings[: max(options.ks)]]
            counts[study] = {f"top{k}": any(right[:k]) for k in options.ks}
            counts[study] |= {"labelled": bool(accepted[study]), "empty": not findings}
            counts[study] |= _count_repeats([each.genes for each in findings[:FIRST_FINDINGS]])
        for name, scenarios in groups.items():
            tally, agreement = Tally(), np.zeros(2)
            for studies in scenarios:
                agreement += _agreement([found[study] for study in studies if study in found])
                for study in studies:
                    tally.add(counts.get(study))
            yield from ((method, name, *metric) for metric in tally.metrics(options))
            if sizes := [len(found[study]) for study in chain(*scenarios) if study in found]:
                yield method, name, "findings", np.median(sizes), np.nan, np.nan
            if agreement[1]:
                yield method, name, "agreement", agreement[0] / agreement[1], np.nan, np.nan


def _numbers(cells: Iterable[str], index: Index) -> set[int]:
    """A cell holds one id, or several."""
    number_of, ids = index.ontology.number_of, []
    for cell in cells:
        ids += [cell] if cell in number_of else cell.replace(",", " ").replace(";", " ").split()
    if unknown := set(ids) - number_of.keys():
        raise DataError(f"the true term {min(unknown)} is not in the index")
    return {number_of[id_] for id_ in ids}


def _namespace(accepted: set[int], index: Index, asked: str | None) -> str:
    ontology = index.ontology
    homes = sorted({ontology.namespaces[ontology.namespace_of[term]] for term in accepted})
    homes = homes or index.namespaces
    chosen = [ontology.find_namespace(asked)] if asked else homes
    if len(chosen) > 1 or chosen[0] not in homes:
        raise UsageError(f"say with {named('namespace')} which of these counts: {', '.join(homes)}")
    return chosen[0]


def _read_findings(
    truth: Truth, index: Index, namespace: str, options: EvaluationOptions
) -> dict[str, dict[str, Findings]]:
    """The significant rows in the namespace, for each method and each study that it ran on."""
    ontology = index.ontology
    homes = np.array(ontology.namespaces, object)[ontology.namespace_of]
    home_of = {id_: homes[term] for id_, term in ontology.number_of.items()}
    found: dict[str, dict[str, Findings]] = defaultdict(lambda: defaultdict(list))
    for table in options.results:
        for chunk in result_chunks(table, truth, whole=False):
            home = chunk["term"].astype(str).map(home_of).fillna(chunk["namespace"].astype(str))
            chunk["place"] = chunk.get("rank", -chunk["score"] if "score" in chunk else 0)
            chunk["genes"] = chunk.get("genes", "")
            rows = chunk[home.isin([namespace, ""])].fillna({"place": np.inf})
            for method, study in rows[["method", "study"]].drop_duplicates().to_numpy():
                found[method].setdefault(study, [])
            rows = rows[(rows["term"] != "") & rows.get("significant", True)]
            for row in rows[["method", "study", "place", "term", "genes"]].itertuples(index=False):
                found[str(row.method)][str(row.study)].append(row)
    if not found:
        raise DataError(f"the results have no row in {namespace}")
    return found


def _count_repeats(cells: Sequence[str]) -> Counts:
    """The later findings that name genes, and those whose genes were mostly seen before."""
    used = (each for each in _GENE_SEPARATORS if any(each in cell for cell in cells))
    separator, repeated = next(used, GENE_SEPARATOR), []
    seen: set[str] = set()
    for cell in filter(None, cells):
        genes = set(map(str.strip, cell.split(separator))) - {""}
        repeated.append(len(genes & seen) >= REPEATED_SHARE * len(genes))
        seen |= genes
    return {"repeated": sum(repeated[1:]), "later_findings": len(repeated[1:])}


def _agreement(answers: Sequence[Findings]) -> tuple[float, int]:
    """The sum over pairs of (common terms / the longer's length), and the pairs with any term."""
    total, pairs = 0.0, 0
    holders: Counter[str] = Counter()  # among the answers that are no longer
    for shorter, answer in enumerate(sorted(answers, key=len)):
        if terms := [each.term for each in answer[:FIRST_FINDINGS]]:
            total += sum(holders[term] for term in terms) / len(terms)
            pairs += shorter
            holders.update(terms)
    return total, pairs
