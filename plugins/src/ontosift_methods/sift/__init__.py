"""The views that sift takes of a study, and what a finding needs."""

import math

import numpy as np

from ontosift import Floats, Mask, Scores, Study
from ontosift_methods.bias import design_of, rank_shares
from ontosift_methods.sift.evidence import Model
from ontosift_methods.sift.p_values import log_p_of_means
from ontosift_methods.sift.search import find


def score(study: Study, rng: object) -> Scores:
    threshold = _threshold(study.universe.term_count, study.alpha)
    design = design_of(study.covariates.values()) if study.covariates else None
    models = [Model(study.universe, values, design) for values in _views(study)]
    log_p = effect = None
    if study.scores is not None:
        log_p = _log_p_of_ranking(models)
        effect = np.max([each.means / (each.values.mean() or 1) for each in models], axis=0)
    # The views and covariates choose among the significant terms, and so can only veto.
    significant = study.significant(study.log_p if log_p is None else log_p)
    findings, evidence = _search_each(models, threshold, significant)
    return Scores(
        log_p=log_p,
        evidence=evidence,
        effect=effect,
        groups=[[term] for term in findings],
        diagnostics={"threshold": round(threshold, 2)},
    )


def _log_p_of_ranking(models: list[Model]) -> Floats:
    """The better view's p-value, times the number of views."""
    sizes = models[0].universe.term_sizes.astype(np.float64)
    best = np.min([log_p_of_means(each.response, each.means, sizes) for each in models], axis=0)
    log_p: Floats = np.minimum(best + math.log(len(models)), 0)
    return log_p


def _search_each(
    models: list[Model], threshold: float, significant: Mask
) -> tuple[list[int], Floats]:
    """The findings, and the scores: a finding's evidence, and what the other terms have left."""
    findings: list[int] = []
    scores = np.full(len(significant), -np.inf)
    for model in models:
        found, left = find(model, threshold, significant, findings)
        findings += found
        scores = np.maximum(scores, left)
    if findings:  # so that sorting by score brings no redundant term back
        alone = np.max([model.evidence[findings] for model in models], axis=0)
        scores = np.minimum(scores, alone.min() - 0.01)
        scores[findings] = alone
    return findings, scores


def _threshold(term_count: int, alpha: float) -> float:
    """The evidence that some term reaches in at most `alpha` of random studies.

    Markov's inequality would give log(terms / alpha). The two constants are the measured slack.
    """
    return math.log((term_count + 10) / (25 * alpha))


def _views(study: Study) -> list[Floats]:
    """A list has one. A ranking has one for strong changes at its top, and one for broad shifts."""
    if study.signed is None:
        return [study.mask.astype(np.float64)]
    # A table's findings rest on its significant genes: the others all share the last rank.
    is_table = study.scores is None
    ranked = study.mask if is_table else ~np.isnan(study.signed)
    depth = rank_shares(np.where(ranked, -study.signed, np.inf))

    def halved_at(half: float) -> Floats:
        return half / (half + depth)

    top = 2 * halved_at(0.01) + halved_at(0.1)
    broad = 3 * halved_at(0.2) + (study.mask & is_table)
    return [_in_steps(top), _in_steps(broad)]


def _in_steps(values: Floats) -> Floats:
    """From 0 to 1, in few enough steps for `Response`."""
    scaled: Floats = (values - values.min()) / (np.ptp(values) or 1)
    return np.rint(255 * scaled) / 255
