"""The weight algorithm, without storing a weight for each gene of each term.

A child that beats its parent leaves a discount: a factor on the child's genes, in the parent and
all its ancestors. A term's weights are rebuilt from its descendants' discounts when it is visited.
"""

import math

import numpy as np

from ontosift import Floats, Ints, Rows, Scores, Study, TermTest, fisher_log_p, kernel

_LEAST_WEIGHT = 1e-100  # keeps products out of the subnormal range, where arithmetic is slow
_LARGEST_LOG_RATIO = 230.0  # beyond 1e100, a discount leaves nothing in any case


def score(study: Study, rng: object, ratio: str, rules: str) -> Scores:
    u, log_p = study.universe, np.zeros(study.universe.term_count)
    rows = u.genes_among(study.genes), u.children, u.descendants
    _weigh(study.test, *rows, ratio == "log", rules == "paper", log_p)
    return Scores(log_p=log_p)


@kernel
def _weigh(
    test: TermTest,
    study_genes: Rows,
    children: Rows,
    descendants: Rows,
    by_log: bool,
    paper_rules: bool,
    log_p: Floats,
) -> None:
    term_count = len(log_p)
    weights = np.empty(len(test.in_study))
    with_hits = np.empty(term_count, np.int32)
    study_sum, full_sum = np.zeros(term_count), np.zeros(term_count)
    record = np.zeros(term_count)  # 0 until a parent beats the term
    in_play = np.empty(term_count, np.int32)
    discounts_start = np.zeros(term_count + 1, np.int64)
    discounted = np.empty(len(children.items), np.int32)
    factors = np.empty(len(children.items))
    pending = np.zeros(term_count)
    discount_count = 0

    for term in range(term_count):
        discounts_start[term + 1] = discount_count
        playing = 0
        for child in children.items[children.start[term] : children.start[term + 1]]:
            in_play[playing] = child
            playing += test.hits[child] > 0
        genes = test.genes[test.gene_start[term] : test.gene_start[term + 1]]
        study_sum[term], full_sum[term] = test.hits[term], len(genes)
        if not playing:
            # Not the study's own p-value: a tie with a parent's must hold to the last bit.
            log_p[term] = _weighted_log_p(test, term, study_sum[term], full_sum[term], paper_rules)
            continue
        hit_genes = study_genes.items[study_genes.start[term] : study_genes.start[term + 1]]
        for gene in genes:
            weights[np.uint32(gene)] = 1.0
        found = 0
        for below in descendants.items[descendants.start[term] : descendants.start[term + 1]]:
            with_hits[np.uint32(found)] = below
            found += test.hits[np.uint32(below)] > 0
        # Top-down, so that a term's discounts from all its parents are applied as one.
        for k in range(found - 1, -1, -1):
            below = with_hits[k]
            if pending[below] > 0:
                _discount(test, below, pending[below], weights)
                pending[below] = 0.0
            for i in range(discounts_start[below], discounts_start[below + 1]):
                earlier = pending[discounted[i]] if pending[discounted[i]] > 0 else 1.0
                pending[discounted[i]] = max(earlier * factors[i], _LEAST_WEIGHT)

        while True:
            in_study, total = _sum(weights, hit_genes), _sum(weights, genes)
            study_sum[term], full_sum[term] = in_study, total
            log_p[term] = own = _weighted_log_p(test, term, in_study, total, paper_rules)
            staying = 0
            for i in range(playing):
                child = in_play[i]
                ratio, damping = _compare(log_p[child], own, by_log, paper_rules)
                if ratio > 1:
                    discounted[discount_count], factors[discount_count] = child, damping / ratio
                    discount_count += 1
                    _discount(test, child, damping / ratio, weights)
                else:
                    in_play[staying] = child
                    staying += 1
            if staying == playing:
                break
            playing = staying
        discounts_start[term + 1] = discount_count
        for i in range(playing):
            child = in_play[i]
            ratio, damping = _compare(log_p[child], own, by_log, paper_rules)
            factor = max(damping * ratio, 1e-300)
            record[child] = min(record[child], factor) if record[child] else factor

    for term in range(term_count):
        factor = record[term]
        if factor > 0:
            log_p[term] = _weighted_log_p(
                test, term, factor * study_sum[term], factor * full_sum[term], paper_rules
            )


@kernel
def _sum(weights: Floats, genes: Ints) -> float:
    even = odd = 0.0  # two sums, so that one addition need not wait for the last
    for i in range(len(genes) // 2):
        even += weights[np.uint32(genes[np.uint64(2 * i)])]
        odd += weights[np.uint32(genes[np.uint64(2 * i + 1)])]
    if len(genes) % 2:
        even += weights[genes[len(genes) - 1]]
    return even + odd


@kernel
def _discount(test: TermTest, child: np.int32, factor: float, weights: Floats) -> None:
    for i in range(test.gene_start[child], test.gene_start[child + 1]):
        gene = np.uint32(test.genes[np.uint64(i)])
        weights[gene] = max(weights[gene] * factor, _LEAST_WEIGHT)


@kernel
def _compare(child: float, parent: float, by_log: bool, paper_rules: bool) -> tuple[float, float]:
    """How much better a child's log p-value is than its parent's, and the damping of that."""
    damping = 1.0 if paper_rules else 1.0 / (abs(child + parent) / 2 + 1)
    # p-values this close to 1 are 1 as doubles, and so tie.
    child, parent = child * (child < -1e-16), parent * (parent < -1e-16)
    if child == parent:
        return 2.0, damping
    if by_log:
        return (child / parent if parent else 1e100), damping
    return math.exp(min(parent - child, _LARGEST_LOG_RATIO)), damping


@kernel
def _weighted_log_p(
    test: TermTest, term: int, in_study: float, total: float, round_up: bool
) -> float:
    hits = math.ceil(in_study) if round_up else math.floor(in_study)
    size = math.ceil(total) if round_up else math.floor(total)
    other_genes = len(test.in_study) - (test.gene_start[term + 1] - test.gene_start[term])
    other_hits = test.study_size - test.hits[term]
    return fisher_log_p(hits, size, hits + other_hits, size + other_genes, test.log_factorial)
