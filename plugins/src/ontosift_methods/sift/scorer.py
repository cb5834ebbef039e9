"""The views that sift takes of a study, and the evidence that a finding needs."""

import math

import numpy as np
from numpy.random import Generator

from ontosift import Rows, Scores, Study
from ontosift_methods.arrays import Floats, Mask
from ontosift_methods.bias import design_of, rank_shares
from ontosift_methods.sift.evidence import Model
from ontosift_methods.sift.search import find

_LEADING = 0.05  # of a ranking: the genes that a term's row lists


class SiftScorer:
    def score(self, study: Study, rng: Generator) -> Scores:
        threshold = _threshold(study.universe.term_count, study.alpha)
        views, depth = [study.mask.astype(np.float64)], None
        if study.signed is not None:
            depth = _depths(study.signed, study.mask)
            views = _views_of_ranking(study, depth)
        design = design_of(study.covariates.values()) if study.covariates else None
        models = [Model(study.universe, values, design) for values in views]
        findings: list[int] = []
        evidence = np.max([model.evidence for model in models], axis=0)
        # Genes move together, so a table's ranking has structure even where nothing has changed.
        if study.size or not study.has_list:
            findings, evidence = _search_each(models, threshold, evidence)
        top = models[0]
        return Scores(
            evidence=evidence,
            effect=None if study.scores is None else top.means / (top.values.mean() or 1),
            groups=[[term] for term in findings],
            genes=None if depth is None else _genes_behind(study, depth, findings, threshold),
            diagnostics={"threshold": round(threshold, 2)},
        )


def _search_each(models: list[Model], threshold: float, alone: Floats) -> tuple[list[int], Floats]:
    """The findings, and the scores: a finding's evidence, and what the other terms have left."""
    findings: list[int] = []
    scores = np.full(len(alone), -np.inf)
    for model in models:
        found, left = find(model, threshold, findings, broad=model is not models[0])
        findings += found
        scores = np.maximum(scores, left)
    if findings:  # so that sorting by score brings no redundant term back
        scores = np.minimum(scores, alone[findings].min() - 0.01)
        scores[findings] = alone[findings]
    return findings, scores


def _threshold(term_count: int, alpha: float) -> float:
    """The evidence that some term reaches in at most `alpha` of random studies.

    Markov's inequality would give log(terms / alpha). The two constants are the measured slack.
    """
    return math.log((term_count + 10) / (25 * alpha))


def _depths(signed: Floats, chosen: Mask) -> Floats:
    """Each gene's rank as a share of all. A table's chosen genes come first, whatever the rule."""
    depth = rank_shares(np.where(np.isnan(signed), np.inf, -signed))
    in_order = depth[chosen].max(initial=0) <= depth[~chosen].min(initial=1)
    return depth if in_order else rank_shares(depth - chosen)


def _views_of_ranking(study: Study, depth: Floats) -> list[Floats]:
    """One for strong changes at the top; one for broad shifts, with a step at a table's cutoff."""

    def halved_at(half: float) -> Floats:
        return half / (half + depth)

    top = 2 * halved_at(0.01) + halved_at(0.1)
    broad = 3 * halved_at(0.2) + study.mask
    return [_in_steps(top), _in_steps(broad)]


def _in_steps(values: Floats) -> Floats:
    """From 0 to 1, in few enough steps for `Response`."""
    scaled: Floats = (values - values.min()) / (np.ptp(values) or 1)
    return np.rint(255 * scaled) / 255


def _genes_behind(study: Study, depth: Floats, findings: list[int], threshold: float) -> Rows:
    """A term's study genes, best first; and its top-ranked genes, where it rests on the ranking."""
    leading = (study.mask | (depth < _LEADING)).nonzero()[0].astype(np.int32)
    genes = study.universe.genes_among(leading[np.argsort(depth[leading], kind="stable")])
    if study.scores is not None or len(leading) == study.size:
        return genes
    by_ranking = np.zeros(study.universe.term_count, np.bool_)
    by_ranking[findings] = study.log_p[findings] > -threshold
    kept = study.mask.take(genes.items) | np.repeat(by_ranking, genes.sizes())
    return Rows(np.append(0, kept.cumsum()).take(genes.start), genes.items[kept])
