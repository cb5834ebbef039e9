"""How much an answer depends on the cutoff that made the gene list, and on the method."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ontosift.base.errors import DataError, UsageError
from ontosift.enrichment.api import enrich
from ontosift.enrichment.run import MethodChoice
from ontosift.evaluation import DEFAULT_CUTOFFS, DEFAULT_FOLLOWED
from ontosift.evaluation.per_list import RankedTerms
from ontosift.files.opening import StrPath
from ontosift.index.matching import GeneMatcher
from ontosift.index.model import Index
from ontosift.index.storage import load_index
from ontosift.scoring.settings import Settings
from ontosift.studies.options import ScoreOrder, StudyInputs
from ontosift.studies.reading import read_studies

_RANK_COLUMNS = ["method", "namespace", "term", "name", "cutoff", "genes", "rank"]
_AGREEMENT_COLUMNS = [
    *("namespace", "method", "cutoff", "other_method", "other_cutoff"),
    *("rank_correlation", "shared_top_terms"),
]


class Robustness(NamedTuple):
    """`ranks` follows each method's top terms at the first cutoff through all cutoffs.

    `agreement` compares each cutoff with the first, and the methods at each cutoff.
    """

    ranks: pd.DataFrame
    agreement: pd.DataFrame


def robustness(
    index: Index | StrPath,
    scores: "StrPath | Mapping[str, float] | pd.Series[float]",
    *,
    score_order: ScoreOrder | None = None,
    sheet: str | None = None,
    gene_column: str | None = None,
    score_column: str | None = None,
    cutoffs: Sequence[float] = (),
    sizes: Sequence[int] = (),
    method: MethodChoice = None,
    namespace: str | Sequence[str] = (),
    min_size: int = Settings.min_size,
    max_size: int | None = None,
    keep_unannotated: bool = False,
    top: int = DEFAULT_FOLLOWED,
    seed: int = Settings.seed,
    threads: int = 1,
) -> Robustness:
    """Make a gene list at each of `cutoffs`, or of each of `sizes`, and compare the answers.

    All scored genes are the background. The keywords are the options of `ontosift robustness`.
    """
    cutoffs, sizes = list(cutoffs), list(sizes)
    if cutoffs and sizes:
        raise UsageError("give --cutoffs or --sizes, not both")
    if top < 1:
        raise UsageError("--top must be 1 or more")
    if not isinstance(index, Index):
        index = load_index(index)
    inputs = StudyInputs(
        scores=scores,
        score_order=score_order,
        sheet=sheet,
        gene_column=gene_column,
        score_column=score_column,
    )
    reading = read_studies(inputs, GeneMatcher(index), "ks")
    for note in reading.notes:
        logging.getLogger("ontosift").info(note)
    [group] = reading.groups
    low_first = next(iter(group.lists)).scores or {}
    lists = _cut(low_first, -1.0 if score_order == "high" else 1.0, cutoffs, sizes)
    results = enrich(
        index,
        lists={f"cutoff {cutoff!r}": genes for cutoff, genes in lists.items()},
        background=list(low_first),
        method=method,
        namespace=namespace,
        min_size=min_size,
        max_size=max_size,
        keep_unannotated=keep_unannotated,
        seed=seed,
        brief=True,
        threads=threads,
    )
    cutoff_of = dict(zip(results["study"].unique(), lists, strict=True))
    ranks, agreement = [], []
    for name, rows in results.groupby("namespace", sort=False):
        answers = {
            (str(label), cutoff_of[study]): _Answer(block, index, top)
            for (label, study), block in rows.groupby(["method", "study"], sort=False)
        }
        for label in rows["method"].unique():
            for term in answers[label, next(iter(lists))].top:
                described = (label, name, index.ontology.ids[term], index.ontology.names[term])
                ranks += [
                    (*described, cutoff, len(genes), answers[label, cutoff].rank_of.get(term))
                    for cutoff, genes in lists.items()
                ]
        agreement += [(name, *row) for row in _compare(answers, next(iter(lists)))]
    return Robustness(
        pd.DataFrame(ranks, columns=_RANK_COLUMNS).astype({"rank": "Int64"}),
        pd.DataFrame(agreement, columns=_AGREEMENT_COLUMNS),
    )


def _cut(
    low_first: Mapping[str, float], sign: float, cutoffs: Sequence[float], sizes: Sequence[int]
) -> dict[float, list[str]]:
    """The genes at each cutoff. `sign` turns `low_first` back into the user's scores."""
    ordered = sorted(low_first.values())
    if not all(1 <= size < len(ordered) for size in sizes):
        raise UsageError(f"--sizes must be from 1 to under the {len(ordered):,} scored genes")
    if not (cutoffs or sizes):
        if sign < 0 or not all(0 <= score <= 1 for score in ordered):
            raise UsageError("give --cutoffs or --sizes; the default cutoffs suit only p-values")
        cutoffs = DEFAULT_CUTOFFS
    lists = {}
    for cutoff in cutoffs or [sign * ordered[size - 1] for size in sizes]:
        genes = [gene for gene, score in low_first.items() if score <= sign * cutoff]
        if not 0 < len(genes) < len(ordered):
            raise DataError(
                f"{len(genes):,} of the {len(ordered):,} genes pass the cutoff {cutoff:g}; "
                "give other --cutoffs, or --sizes"
            )
        lists[float(cutoff)] = genes
    if len(lists) < 2:
        raise UsageError("give at least two different cutoffs")
    return lists


class _Answer:
    """One method's rows for one list, best first."""

    def __init__(self, rows: pd.DataFrame, index: Index, top: int) -> None:
        rows = rows[rows["term"] != ""]
        terms = np.array([index.ontology.number_of[term] for term in rows["term"]], np.int32)
        scores = rows["score"].to_numpy(np.float64)
        self.ranked = RankedTerms(terms, scores, len(index.ontology.ids))
        # Terms without any evidence are in no real order.
        self.rank_of = {term: rank for rank, term in enumerate(terms[scores > 0].tolist(), 1)}
        self.top = list(self.rank_of)[:top]


def _compare(
    answers: Mapping[tuple[str, float], _Answer], first: float
) -> Iterator[tuple[Any, ...]]:
    for one, other in combinations(answers, 2):
        if one[1] == other[1] or (one[0] == other[0] and one[1] == first):
            shared = len(set(answers[one].top) & set(answers[other].top))
            yield *one, *other, answers[one].ranked.correlation(answers[other].ranked), shared
