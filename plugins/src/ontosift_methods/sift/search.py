"""Choosing findings in one view: take the best headline, discount its genes, and look again."""

import math
from collections.abc import Sequence

import numpy as np

from ontosift_methods.arrays import Floats, Ints, Mask
from ontosift_methods.sift.evidence import Fit, Model, evidence_from

MOST_RELAXED = 20  # the threshold falls with the number of findings, up to this many
STILL_NEW = 2 / 3  # of the threshold: the evidence that must be left after earlier findings
SHARE_TAKEN = 0.6  # less than all, since a term rarely names a whole response
WHOLE = 0.3  # a term with this share of its genes responding is a response in itself
DECISIVE = 2.0  # the evidence by which such a term must beat the headline
SMALL, LARGE = 0.001, 0.03  # of the universe: a term of either size counts half


def find(model: Model, threshold: float, earlier: Sequence[int]) -> list[int]:
    """The findings that this view adds to the earlier ones, best first."""
    if not earlier and model.evidence.max() < threshold:
        return []
    candidates = model.evidence >= max(threshold - math.log(MOST_RELAXED), STILL_NEW * threshold)
    candidates[list(earlier)] = True
    terms = candidates.nonzero()[0].astype(np.int32)
    evidence, preference = model.evidence.take(terms), _preference(model, terms)
    mean = model.values.mean()
    whole = model.sums.take(terms) / model.universe.term_sizes.take(terms) >= mean + WHOLE * (
        1 - mean
    )
    fit, findings = Fit(model, terms), list(earlier)
    free = ~np.isin(terms, earlier)
    for term in earlier:
        fit.take_out(term, 1)
    while True:
        left = fit.evidence()
        needed = threshold - math.log(1 + len(findings))
        eligible = free & (evidence >= needed) & (left >= STILL_NEW * threshold)
        if not eligible.any():
            return findings[len(earlier) :]
        choice = int(np.where(eligible, left * preference, -np.inf).argmax())
        rival = _best_fitting(model, terms, choice, left, eligible)
        if whole[rival] and left[rival] > left[choice] + DECISIVE:
            choice = rival
        findings.append(int(terms[choice]))
        free[choice] = False
        fit.take_out(findings[-1], 1 if whole[choice] else SHARE_TAKEN)


def _preference(model: Model, terms: Ints) -> Floats:
    """How good a headline each term makes, for each unit of its evidence."""
    universe, evidence = model.universe, model.evidence
    size = universe.term_sizes.take(terms)
    # Curators annotate to the terms that biologists use; most others only inherit their genes.
    in_use = (universe.direct_genes.sizes().take(terms) + 1) / (size + 1)
    direct = evidence_from(model.gains_of(universe.direct_genes, terms))
    family, parents = evidence.take(terms), universe.parents.take(terms)
    children = np.repeat(np.arange(len(terms)), parents.sizes())
    np.maximum.at(family, children, evidence.take(parents.items))
    support = np.sqrt(_damped(direct) * _damped(family)) / _damped(evidence.take(terms))
    share = size / universe.gene_count
    preference: Floats = support * in_use**0.25 * share / (share + SMALL) * LARGE / (share + LARGE)
    return preference


def _damped(evidence: Floats) -> Floats:
    return np.maximum(evidence, 0) + 2


def _best_fitting(model: Model, terms: Ints, headline: int, left: Floats, eligible: Mask) -> int:
    """Of the terms that hold half of the headline's responding genes, that with most evidence."""
    genes = model.universe.term_genes.row(terms[headline])
    shared = model.universe.sum_by_term(model.values, genes[model.values.take(genes) > 0])
    rivals = eligible & (shared.take(terms) >= model.sums[terms[headline]] / 2)
    return int(np.where(rivals, left, -np.inf).argmax())
