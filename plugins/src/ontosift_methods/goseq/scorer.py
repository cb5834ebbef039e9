from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.optimize import nnls

from ontosift import Scores, Study, Universe
from ontosift_methods.arrays import Floats, Mask
from ontosift_methods.goseq.wallenius import wallenius_each

PIECES = 5  # between six knots, as in the paper
LEAST_CHANCE = 0.1  # of the mean: a few genes' luck must not make others impossible


@dataclass(frozen=True)
class GoseqScorer:
    universe: Universe

    def score(self, study: Study, rng: Generator) -> Scores:
        universe, sizes = self.universe, self.universe.term_sizes
        chances = fit_chances(study.mask, study.covariates.values())
        inside = np.add.reduceat(chances[universe.term_genes.items], universe.term_genes.start[:-1])
        others = universe.gene_count - sizes
        bias = np.divide(
            inside * others, (chances.sum() - inside) * sizes, np.ones(len(sizes)), where=others > 0
        )
        log_p = wallenius_each(study.hits, sizes, study.size, bias, universe.log_factorial)
        return Scores(log_p=log_p, columns={"bias": bias})


def fit_chances(chosen: Mask, covariates: Iterable[Floats]) -> Floats:
    """Each gene's chance: monotone and piecewise linear in each covariate's rank."""
    chosen_less_mean = chosen - chosen.mean()
    ramps = []
    for values in covariates:
        ranks = _ranks(values)
        rises = 1 if ranks @ chosen_less_mean >= 0 else -1
        ramps += [rises * np.clip(ranks * PIECES - piece, 0, 1) for piece in range(PIECES)]
    design = np.transpose(ramps) - np.mean(ramps, axis=1)
    fit = chosen.mean() + design @ nnls(design, chosen_less_mean)[0]
    return np.asarray(np.maximum(fit, LEAST_CHANCE * chosen.mean()))


def _ranks(values: Floats) -> Floats:
    """From 0 to 1. Tied genes share a rank, and a gene without a value has the middle one."""
    known = np.sort(values[~np.isnan(values)])
    twice = known.searchsorted(values, "left") + known.searchsorted(values, "right")
    return np.where(np.isnan(values), 0.5, twice / max(2 * len(known), 1))
