"""Which finding accounts for a term that the plain test calls."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Floats, Ints
from ontosift.scoring.study import Study

EXPLAINED_SHARE = 0.5


class Accounts(NamedTuple):
    """For each term. Its *excess* is its study genes beyond those expected, or its lead in rank."""

    share: Floats
    """The part of its excess that lies in the genes of findings."""
    closest: Ints
    """The number, from 1, of the finding that holds most of its excess; 0 if none holds any."""

    def signals(self) -> Ints:
        """The number of the finding that explains each term; 0 if the findings do not."""
        return np.where(self.share >= EXPLAINED_SHARE, self.closest, 0)


def account_for(study: Study, findings: Sequence[int], terms: Ints) -> Accounts:
    """How far the findings, given best first, account for these terms."""
    universe, values = study.universe, _tested_values(study)
    centred = values - values.mean()
    sums = universe.sum_by_term(values, (values > 0).nonzero()[0].astype(np.int32)).take(terms)
    excess = sums - values.mean() * universe.term_sizes.take(terms)
    covered, in_findings = np.zeros(universe.gene_count, np.bool_), np.zeros(len(terms))
    held = np.zeros((1 + len(findings), len(terms)))
    for number, finding in enumerate(findings, 1):
        genes = universe.term_genes.row(finding)
        seen = covered.take(genes)
        new = universe.sum_by_term(centred, genes[~seen]).take(terms)
        held[number] = new + universe.sum_by_term(centred, genes[seen]).take(terms)
        in_findings += new
        covered[genes] = True
    share = in_findings / np.maximum(excess, 1e-9)
    return Accounts(share.clip(0, 1), held.argmax(axis=0).astype(np.int32))


def _tested_values(study: Study) -> Floats:
    """What the plain test sees of each gene: whether it is in the list, or the genes behind it."""
    if study.scores is None:
        return study.mask.astype(np.float64)
    _, places, ties = np.unique(study.scores, return_inverse=True, return_counts=True)
    behind: Floats = len(places) - ties.cumsum() + ties / 2
    return behind.take(places)
