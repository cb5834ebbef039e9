"""How much an answer depends on the cutoff that made the gene list, and on the method."""

import logging
from collections.abc import Mapping
from itertools import combinations, product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from ontosift.base.errors import DataError, UsageError, named
from ontosift.base.option_groups import takes
from ontosift.enrichment.api import enrich
from ontosift.evaluation.options import ROBUSTNESS_OPTIONS, SCORING_OPTIONS, RobustnessOptions
from ontosift.evaluation.per_list import RankedTerms
from ontosift.files.opening import StrPath
from ontosift.index.loading import index_from
from ontosift.index.matching import GeneMatcher
from ontosift.index.model import Index
from ontosift.index.options import Sources
from ontosift.studies.options import StudyInputs
from ontosift.studies.reading import read_studies

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_RANK_COLUMNS = ["method", "namespace", "term", "name", "cutoff", "genes", "rank"]
_PAIR_COLUMNS = ["namespace", "method", "cutoff", "other_method", "other_cutoff"]


class Robustness(NamedTuple):
    """`ranks` follows each method's top terms at the first cutoff through all cutoffs.

    `agreement` compares each cutoff with the first, and the methods at each cutoff.
    """

    ranks: pd.DataFrame
    agreement: pd.DataFrame

    def figure(self) -> "Figure":
        """A line for each top term, through its ranks in lists of growing length."""
        from ontosift.evaluation.plots import plot_ranks

        return plot_ranks(self.ranks)


@takes(ROBUSTNESS_OPTIONS)
def robustness(
    index: Index | StrPath | None = None,
    scores: "StrPath | Mapping[str, float] | pd.Series[float] | None" = None,
    **options: Any,
) -> Robustness:
    """Make a gene list at each of `cutoffs`, or of each of `sizes`, and compare the answers.

    All scored genes are the background. The keywords are the options of `ontosift robustness`.
    """
    if scores is None:
        raise UsageError(f"give {named('scores')}")
    asked, inputs = RobustnessOptions.pick(options), StudyInputs.pick(options | {"scores": scores})
    index = index_from(Sources.pick(options | {"index": index}))
    reading = read_studies(inputs, GeneMatcher(index), ranked=True)
    for note in reading.notes:
        logging.getLogger("ontosift").info(note)
    first, *others = (each.measured for group in reading.groups for each in group.lists)
    if others or not first:
        raise UsageError(
            f"give one ranking, and say which scores come first with {named('score_order')}"
        )
    low_first = pd.Series(0.0 - first.signed, list(first.ids)).groupby(level=0, sort=False).min()
    lists = _cut(low_first, -1.0 if inputs.score_order == "high" else 1.0, asked)
    results = enrich(
        index,
        lists={f"cutoff {cutoff!r}": genes for cutoff, genes in lists.items()},
        background=low_first.index.tolist(),
        brief=True,
        **{each.name: options.get(each.name) for each in SCORING_OPTIONS},
    )
    cutoff_of = dict(zip(results["study"].unique(), lists, strict=True))
    reference, ontology = next(iter(lists)), index.ontology
    ranks, agreement = [], []
    for name, rows in results.groupby("namespace", sort=False):
        ranked, rank_of, top, number_of = {}, {}, {}, ontology.terms_in(str(name))
        for (label, study), block in rows.groupby(["method", "study"], sort=False):
            run, block = (label, cutoff_of[study]), block[block["term"] != ""]
            terms = np.array([number_of[id_] for id_ in block["term"]], np.int32)
            ranked[run] = RankedTerms(terms, block["score"].to_numpy(), len(ontology.ids))
            # Terms without any evidence are in no real order.
            rank_of[run] = {term: rank for rank, term in enumerate(terms[block["score"] > 0], 1)}
            top[run] = list(rank_of[run])[: asked.top]
        for label in rows["method"].unique():
            for term, cutoff in product(top[label, reference], lists):
                described = (label, name, ontology.ids[term], ontology.names[term], cutoff)
                ranks.append((*described, len(lists[cutoff]), rank_of[label, cutoff].get(term)))
        for one, other in combinations(ranked, 2):
            if one[1] == other[1] or one == (other[0], reference):
                shared = len(set(top[one]) & set(top[other]))
                correlation = ranked[one].correlation(ranked[other])
                agreement.append((name, *one, *other, correlation, shared))
    return Robustness(
        pd.DataFrame(ranks, columns=_RANK_COLUMNS).astype({"rank": "Int64"}),
        pd.DataFrame(agreement, columns=[*_PAIR_COLUMNS, "rank_correlation", "shared_top_terms"]),
    )


def _cut(low_first: pd.Series, sign: float, asked: RobustnessOptions) -> dict[float, list[str]]:
    """The genes at each cutoff. `sign` turns `low_first` back into the user's scores."""
    ordered, cutoffs, sizes = sorted(low_first), asked.cutoffs, asked.sizes
    if not all(size < len(ordered) for size in sizes):
        raise UsageError(f"{named('sizes')} must be under the {len(ordered):,} scored genes")
    if not (cutoffs or sizes) and (sign < 0 or not low_first.between(0, 1).all()):
        raise UsageError(
            f"give {named('cutoffs')} or {named('sizes')}; the default cutoffs suit only p-values"
        )
    lists = {}
    for cutoff in cutoffs or [sign * ordered[size - 1] for size in sizes] or asked.FOR_P_VALUES:
        genes = low_first.index[low_first <= sign * cutoff].tolist()
        if not 0 < len(genes) < len(ordered):
            raise DataError(
                f"{len(genes):,} of the {len(ordered):,} genes pass the cutoff {cutoff:g}; "
                f"give other {named('cutoffs')}, or {named('sizes')}"
            )
        lists[float(cutoff)] = genes
    if len(lists) < 2:
        raise UsageError("give at least two different cutoffs")
    return lists
