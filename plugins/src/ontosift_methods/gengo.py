"""GenGO: a greedy search for the set of terms with the best penalised likelihood."""

import math

import numpy as np

from ontosift import Ints, Mask, Rows, Scores, Study, kernel

_FIRST_FLOOR = 0.5  # without a floor on p, the chosen terms become too general
_MOST_ROUNDS = 20
_CLEARLY_ENRICHED = 0.05  # on the Bonferroni scale


def score(study: Study, rng: object, penalty: float, p: float | None, q: float | None) -> Scores:
    universe = study.universe
    enriched = study.log_p <= math.log(_CLEARLY_ENRICHED / universe.term_count)
    floor = _FIRST_FLOOR
    while True:
        chosen, used_p, used_q = _learn(study, floor, penalty, p, q)
        # A weak effect shows only at a lower p, so look again before answering "nothing".
        missed = enriched.any() and not (enriched & chosen).any()
        floor /= 2
        if p is not None or not missed or floor <= 2 * study.size / universe.gene_count:
            return Scores(chosen=chosen, diagnostics={"p": used_p, "q": used_q})


def _learn(
    study: Study, floor: float, penalty: float, given_p: float | None, given_q: float | None
) -> tuple[Mask, float, float]:
    """Alternate the search with estimates of p and q; return the last search and its rates."""
    universe = study.universe
    rows = universe.term_genes, universe.gene_terms
    misses = universe.term_sizes - study.hits
    p = given_p or floor
    q = given_q or study.size / universe.gene_count
    if q >= p and given_p is None:  # most genes are in the study
        p = (1 + q) / 2
    found = np.zeros(universe.term_count, np.bool_), p, q
    for _ in range(_MOST_ROUNDS):
        if q >= p:
            break
        hit_gain, miss_gain = math.log(p / q), math.log((1 - p) / (1 - q))
        chosen, covered, covered_hits, missing_edges = _search(
            *rows, study.mask, study.hits, misses, hit_gain, miss_gain, float(penalty)
        )
        found = chosen, p, q
        p = given_p or max(floor, (covered_hits + 1) / (covered_hits + missing_edges + 2))
        q = given_q or (study.size - covered_hits + 1) / (universe.gene_count - covered + 2)
        if not covered or (p, q) == found[1:]:
            break
    return found


@kernel
def _search(
    term_genes: Rows,
    gene_terms: Rows,
    in_study: Mask,
    hits: Ints,
    misses: Ints,
    hit_gain: float,
    miss_gain: float,
    penalty: float,
) -> tuple[Mask, int, int, int]:
    """The chosen terms, the genes that they cover, the study's among those, and their misses."""
    chosen, candidates = np.zeros(len(hits), np.bool_), np.empty(len(hits), np.int32)
    cover = np.zeros(len(in_study), np.int32)  # the number of chosen terms that each gene has
    own_hits = hits.copy()  # a term's study genes that no other chosen term covers
    candidate_count = covered = covered_hits = missing_edges = 0
    for term in range(len(chosen)):
        candidates[np.uint32(candidate_count)] = term
        candidate_count += own_hits[term] * hit_gain + misses[term] * miss_gain > penalty
    while True:
        best, best_gain = -1, 1e-9
        for place in range(candidate_count):  # bottom-up, so the more specific wins a tie
            each = np.uint32(candidates[place])
            worth = own_hits[each] * hit_gain + misses[each] * miss_gain - penalty
            gain = -worth if chosen[each] else worth
            if gain > best_gain:
                best, best_gain = candidates[place], gain
        if best < 0:
            return chosen, covered, covered_hits, missing_edges
        step, kept = -1 if chosen[best] else 1, own_hits[best]
        chosen[best] = step > 0
        missing_edges += step * misses[best]
        for gene in term_genes.items[term_genes.start[best] : term_genes.start[best + 1]]:
            others = cover[gene] - (step < 0)
            cover[gene] += step
            covered += step * (others == 0)
            if in_study[gene] and others <= 1:
                holders = gene_terms.items[gene_terms.start[gene] : gene_terms.start[gene + 1]]
                if others:
                    for holder in holders:
                        own_hits[np.uint32(holder)] -= step * chosen[np.uint32(holder)]
                else:
                    covered_hits += step
                    for holder in holders:
                        own_hits[np.uint32(holder)] -= step
        own_hits[best] = kept
