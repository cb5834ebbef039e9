from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ontosift import Scores, Study, Universe
from ontosift_methods.arrays import Floats
from ontosift_methods.bias import EFFECTS, Response, design_of
from ontosift_methods.goseq.wallenius import wallenius_each


@dataclass(frozen=True)
class GoseqScorer:
    universe: Universe

    def score(self, study: Study, rng: Generator) -> Scores:
        response = Response(study.mask.astype(np.float64))
        effects = response.fit(design_of(study.covariates.values()))
        chances = np.interp(effects, EFFECTS, response.mean)
        return self.score_with(study, chances)

    def score_with(self, study: Study, chances: Floats) -> Scores:
        """A term's odds are its genes' mean chance of being in the study, over the others'."""
        universe, sizes = self.universe, self.universe.term_sizes
        inside = universe.sum_by_term(chances, np.arange(universe.gene_count, dtype=np.int32))
        others = universe.gene_count - sizes
        bias = np.divide(
            inside * others, (chances.sum() - inside) * sizes, np.ones(len(sizes)), where=others > 0
        )
        log_p = wallenius_each(study.hits, sizes, study.size, bias, universe.log_factorial)
        return Scores(log_p=log_p, columns={"bias": bias})
