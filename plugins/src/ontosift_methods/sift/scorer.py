"""sift: take the best-supported specific term, discount its genes, and look again."""

import math

import numpy as np
from numpy.random import Generator

from ontosift import Rows, Scores, Study
from ontosift_methods.arrays import Floats, Ints, Mask
from ontosift_methods.bias import rank_shares
from ontosift_methods.sift.evidence import Fit, Model, evidence_from

_HEAD = 0.02  # a gene this far down a ranking counts half as much as the first
_SLACK = 3.0
_STILL_NEW = 4.0
_SHARE_TAKEN = 0.7


class SiftScorer:
    def score(self, study: Study, rng: Generator) -> Scores:
        universe, views, leading = study.universe, [], None
        if study.signed is not None:
            depth = rank_shares(np.nan_to_num(-study.signed, nan=np.inf))
            views.append(np.rint(255 / (1 + depth / _HEAD)) / 255)
            leading = _genes_among(study, study.mask | (depth < 2 * _HEAD))
        if study.has_list:
            views.append(study.mask.astype(np.float64))
        threshold = math.log(len(views) * universe.term_count / study.alpha) - _SLACK
        findings: list[int] = []
        evidence = np.full(universe.term_count, -np.inf)
        for values in views:
            model = Model(universe, values, study.covariates.values())
            alone = evidence_from(model.gains)
            np.maximum(evidence, alone, out=evidence)
            # Genes move together, so a ranking has structure even where nothing has changed.
            if study.size or not study.has_list:
                findings += _sift(model, alone, threshold, findings)
        return Scores(
            evidence=evidence,
            groups=[[term] for term in findings],
            genes=leading,
            diagnostics={"threshold": round(threshold, 2)},
        )


def _sift(model: Model, evidence: Floats, threshold: float, earlier: list[int]) -> list[int]:
    eligible = evidence >= threshold
    if not eligible.any():
        return []
    eligible[earlier] = True
    terms = eligible.nonzero()[0].astype(np.int32)
    preference = _preference(model, terms, evidence.take(terms))
    preference[terms.searchsorted(earlier)] = 0
    fit, findings = Fit(model, terms), []
    for term in earlier:
        fit.take_out(term, _SHARE_TAKEN)
    while True:
        left = fit.evidence()
        merit = left * preference * (left >= _STILL_NEW)
        best = merit.argmax()
        if merit[best] <= 0:
            return findings
        findings.append(int(terms[best]))
        preference[best] = 0
        fit.take_out(findings[-1], _SHARE_TAKEN)


def _preference(model: Model, terms: Ints, evidence: Floats) -> Floats:
    """How good a headline each term makes: one that curators use, of neither extreme size."""
    universe = model.universe
    size = universe.term_sizes.take(terms)
    direct_size = universe.direct_genes.sizes().take(terms)
    direct_evidence = evidence_from(model.gains_of(universe.direct_genes, terms))
    used = ((direct_size + 1) / (size + 1)) ** 0.15
    own = ((direct_evidence.clip(0) + 2) / (evidence.clip(0) + 2)) ** 0.4
    preference: Floats = used * own * size / (size + 20) * 500 / (size + 500)
    return preference


def _genes_among(study: Study, leading: Mask) -> Rows:
    """Each term's leading genes, best first."""
    assert study.signed is not None
    genes = leading.nonzero()[0]
    return study.universe.genes_among(genes[np.argsort(-study.signed[genes], kind="stable")])
