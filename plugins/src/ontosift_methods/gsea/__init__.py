"""gsea: each term's enrichment score, against the mean and the upper tail of random sets'."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ontosift import Floats, Ints, Mask, Rows, Scores, Study, fisher_log_p, ranking_weights
from ontosift_methods.gsea.running_sum import (
    Cuts,
    Ranked,
    draw,
    extremes,
    redraw_cuts,
    swap_members,
)

# Where most genes score 0, a term can owe a high score to how few of its genes changed. So if
# chance fills a leading edge as well this often, the term's p is no smaller than this.
LOG_BY_CHANCE, LOG_NOT_CALLED = math.log(0.3), math.log(0.05)
# Sampled sizes lie this far apart in log(K / (N - K)). Between them log p is nearly linear in K.
SIZE_STEP = 0.3
# Sets of a size: so many members in all, but within these bounds.
PLAIN_MEMBERS, PLAIN_SETS = 800_000, (200, 8000)
SPLIT_MEMBERS, SPLIT_SETS = 40_000, (24, 300)
RELIABLE_COUNT = 50  # plain sampling serves while so many sets score higher
SURVIVING_SHARE = 0.25
DEEPEST = math.log(1e-50)  # beyond it, the tail goes on in a straight line


def score(study: Study, rng: Generator, power: float, effort: float) -> Scores:
    """Only terms that lean the study's way are tested; those that lean the other get p = 1."""
    assert study.signed is not None
    scored = np.flatnonzero(~np.isnan(study.signed)).astype(np.int32)
    order = scored[np.argsort(-study.signed[scored], kind="stable")]
    values = study.signed[order]
    two_sided = bool(study.direction or ((values > 0).any() and (values < 0).any()))
    weights, warning = ranking_weights(values, power, two_sided)
    ranked = ranked_genes(values, weights)
    sets = study.universe.places_among(order)
    peak, trough, before_peak, after_trough = extremes(sets, ranked)
    lead = peak - trough * two_sided
    ends = [lead > 1e-12, lead < -1e-12]
    es, leading = np.select(ends, [peak, -trough]), np.select(ends, [before_peak, after_trough])
    nes, log_p = np.zeros(len(es)), np.zeros(len(es))
    if (tested := es != 0).any():
        null = Null(ranked, two_sided, effort, rng)
        mean, log_p[tested] = null.test(es[tested], sets.sizes()[tested])
        nes[tested] = es[tested] / mean
    for term in np.flatnonzero(log_p < LOG_NOT_CALLED).tolist():
        edge, members = int(leading[term]), sets.row(term)
        depth, factorials = int(ranked.tie_end[members[edge - 1]]), study.universe.log_factorial
        if fisher_log_p(edge, len(members), depth, len(order), factorials) > LOG_BY_CHANCE:
            log_p[term] = LOG_NOT_CALLED
    sign = -1 if study.direction == "down" else 1
    return Scores(
        log_p=log_p,
        effect=nes,
        direction=np.sign(es).astype(np.int32),
        genes=_leading_edges(sets, leading, es < 0, order),
        columns={"es": sign * es + 0.0, "nes": sign * nes + 0.0},
        warnings=[f"gsea {warning}"] if warning else [],
    )


def ranked_genes(values: Floats, weights: Floats) -> Ranked:
    start, end = (np.searchsorted(-values, -values, side) for side in ("left", "right"))
    return Ranked(weights, start.astype(np.int32), end.astype(np.int32))


def _leading_edges(sets: Rows, counts: Ints, from_bottom: Mask, order: Ints) -> Rows:
    """So many genes of each set, from its end of the ranking inwards."""
    start = np.concatenate([[0], counts.cumsum()])
    steps = np.arange(start[-1]) - start[:-1].repeat(counts)
    first = np.where(from_bottom, sets.start[1:] - 1, sets.start[:-1]).repeat(counts)
    return Rows(
        start, order[sets.items[first + np.where(from_bottom.repeat(counts), -steps, steps)]]
    )


def sampled_sizes(sizes: Ints, gene_count: int) -> Ints:
    """Few of these sizes, such that each other one lies between two that are close."""
    sizes = np.unique(sizes)
    log_odds = np.log(sizes / (gene_count - sizes))
    reach = np.searchsorted(log_odds, log_odds + SIZE_STEP, "right") - 1
    chosen = [0]
    while chosen[-1] < len(sizes) - 1:
        chosen.append(max(reach[chosen[-1]], chosen[-1] + 1))
    return sizes[chosen]


@dataclass(frozen=True)
class Null:
    ranked: Ranked
    two_sided: bool
    effort: float
    rng: Generator

    def test(self, scores: Floats, sizes: Ints) -> tuple[Floats, Floats]:
        """For scores other than 0: the mean size of those of their sign, and log p if positive."""
        knots = sampled_sizes(sizes, len(self.ranked.weights))
        position = np.interp(sizes, knots, np.arange(len(knots)))
        log_mean, log_p = np.zeros(len(scores)), np.zeros(len(scores))
        for number, size in enumerate(knots.tolist()):
            near = np.flatnonzero(abs(position - number) < 1)
            share, own = 1 - abs(position[near] - number), scores[near]
            sets = np.empty((self._count(PLAIN_MEMBERS, PLAIN_SETS, size), size), np.int32)
            draw(sets, len(self.ranked.weights), self.rng)
            peaks, random = self._peaks_and_scores(sets)
            # The mean of both signs counts as one more set, since large sets may all share a sign.
            positive, negative = (
                np.append(each[each > 0], abs(random).mean() + 1e-12).mean()
                for each in (random, -random)
            )
            log_mean[near] += share * np.log(np.where(own > 0, positive, negative))
            log_p[near] += share * self._log_p(own, random, self._split(sets, peaks))
        return np.exp(log_mean), log_p

    def _count(self, members: int, bounds: tuple[int, int], size: int) -> int:
        return max(8, round(self.effort * min(max(members / size, bounds[0]), bounds[1])))

    def _peaks_and_scores(self, sets: Ints) -> tuple[Floats, Floats]:
        rows = Rows(np.arange(len(sets) + 1) * sets.shape[1], sets.ravel())
        peak, trough, _, _ = extremes(rows, self.ranked)
        return peak, np.where(peak >= trough * self.two_sided, peak, -trough)

    def _log_p(
        self, scores: Floats, random: Floats, far: Iterator[tuple[Floats, Floats]]
    ) -> Floats:
        """The share of the random sets with a score of 0 or more that reach each of `scores`."""
        values, counts = np.unique(random[random >= 0].round(10), return_counts=True)
        reaching = counts[::-1].cumsum()[::-1]
        reliable = (reaching >= RELIABLE_COUNT) & (values > 0)
        levels = [0.0, *values[reliable].tolist()]
        log_p = [0.0, *np.log((reaching[reliable] + 1) / (counts.sum() + 1)).tolist()]
        log_sign = math.log((counts.sum() + 1) / (len(random) + 1))
        highest = scores.max() - 1e-9
        for values, log_tails in far if highest > levels[-1] else ():
            new = values > levels[-1]
            levels += values[new].tolist()
            log_p += np.minimum(log_tails[new] - log_sign, log_p[-1]).tolist()
            if levels[-1] >= highest:
                break
            if log_p[-1] < DEEPEST:
                earlier = 0.8 * log_p[-1]
                slope = (log_p[-1] - earlier) / (
                    levels[-1] - np.interp(-earlier, np.negative(log_p), levels)
                )
                log_p.append(log_p[-1] + slope * (highest - levels[-1]))
                levels.append(highest)
                break
        return np.asarray(np.interp(scores.round(10), levels, log_p), np.float64)

    def _split(self, plain: Ints, peaks: Floats) -> Iterator[tuple[Floats, Floats]]:
        """Multilevel splitting: ever higher scores, each with the log of its chance.

        What is split are pairs of a set and a cut, by the height of the sum at that cut, because
        that is quick to update. A set with m cuts above the level is m pairs, so each counts 1/m.
        """
        ranked, rng, size = self.ranked, self.rng, plain.shape[1]
        count = self._count(SPLIT_MEMBERS, SPLIT_SETS, size)
        border = int(count * (1 - SURVIVING_SHARE))
        level = float(np.sort(peaks)[-min(len(peaks) // 2, 8 * RELIABLE_COUNT)]) - 1e-9
        sets = plain[peaks > level]
        cuts = Cuts(np.zeros(len(sets), np.int32), np.zeros(len(sets)), np.zeros(len(sets)))
        redraw_cuts(sets, cuts, ranked, level, rng)
        weights, log_pairs = cuts.choices, math.log(len(sets) / len(plain))
        while weights.any():
            log_pairs += math.log(weights.mean())
            edges = weights.cumsum()
            parents = edges.searchsorted((np.arange(count) + rng.random()) * edges[-1] / count)
            sets, cuts = sets[parents], Cuts(*(each[parents] for each in cuts))
            swap_members(sets, cuts, ranked, level, 30 + size // 4, rng)
            redraw_cuts(sets, cuts, ranked, level, rng)
            peaks, scores = self._peaks_and_scores(sets)
            values = np.unique(np.sort(peaks)[: border + 1].round(10))
            shares = _weight_reaching(values, scores.round(10), 1 / cuts.choices)
            yield values, log_pairs + np.log(shares / count)
            level = float(np.sort(cuts.height)[border])
            weights = (cuts.height > level + 1e-12).astype(np.float64)


def _weight_reaching(values: Floats, scores: Floats, weights: Floats) -> Floats:
    """As if one more set reached every value, since all may have their trough for a score."""
    order = scores.argsort()
    from_here = np.append(weights[order][::-1].cumsum()[::-1], 0.0)
    return np.asarray(from_here[scores[order].searchsorted(values)] + weights.mean(), np.float64)
