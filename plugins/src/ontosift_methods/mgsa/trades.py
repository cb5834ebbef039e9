"""Trades: moves that exchange several terms for several others at once.

One term at a time, a chain seldom gets from a parent to its children, or between any two rival
explanations of the same genes. So wherever two chains have settled on different explanations, the
terms in dispute become a trade for all chains: redraw them all, as often as the *other* side held
each, and redraw p and q to suit. Metropolis' rule keeps that exact.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ontosift import Rows, kernel
from ontosift_methods.arrays import Floats, Ints, Mask
from ontosift_methods.mgsa.model import allowed, draw_rate, log_evidence, log_prior_of_one_more
from ontosift_methods.mgsa.overlap import StudyGenes
from ontosift_methods.mgsa.state import FREE, Longs, Problem, State, add_term, remove_term

# Two chains' posteriors for a term differ by this much to start a trade, or to take part in one.
_DISPUTED, _AFFECTED = 0.5, 0.08
_RIVALS_SHARE = 0.5  # of the smaller term's study genes
_LEAST_CHANCE = 0.01


class Trade(NamedTuple):
    terms: Ints
    chances: Floats  # [term, side]


class Trades(NamedTuple):
    terms: Rows
    chances: Floats

    @classmethod
    def of(cls, trades: Sequence[Trade]) -> "Trades":
        start = np.cumsum([0, *(len(trade.terms) for trade in trades)], dtype=np.int64)
        terms, chances = zip(Trade(np.empty(0, np.int32), np.empty((0, 2))), *trades, strict=True)
        return cls(Rows(start, np.concatenate(terms, dtype=np.int32)), np.concatenate(chances))


def find_trades(posteriors: Sequence[Floats], genes: StudyGenes) -> Iterator[Trade]:
    """For each pair of chains: each group of rival terms that they dispute, and all together."""
    terms = np.flatnonzero(np.ptp(posteriors, axis=0) >= _AFFECTED).astype(np.int32)
    hits = genes.hits[terms].clip(1)
    close = genes.shared(terms.tolist()) >= _RIVALS_SHARE * np.minimum.outer(hits, hits)
    for pair in combinations([each[terms] for each in posteriors], 2):
        chances = np.column_stack(pair).clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
        lead = pair[0] - pair[1]
        rivals = close & (np.outer(lead, lead) < 0) & (abs(lead) >= _AFFECTED)
        groups = list(_groups(rivals, abs(lead) >= _DISPUTED))
        for group in [*groups, np.any(groups, axis=0)] if len(groups) > 1 else groups:
            if group.sum() > 2:  # redrawing a slot already exchanges one term for another
                yield Trade(terms[group], chances[group])


def _groups(rivals: Mask, disputed: Mask) -> Iterator[Mask]:
    """Each disputed term with its rivals, and with the rivals of those that are disputed too."""
    left = disputed.copy()
    while left.any():
        group = np.arange(len(left)) == left.argmax()
        while (reached := group & left).any():
            left &= ~reached
            group |= rivals[reached].any(axis=0)
        yield group


@kernel
def try_trades(problem: Problem, state: State, trades: Trades, rng: Generator) -> None:
    start = trades.terms.start
    for row in range(len(start) - 1):
        # Without the coin, a trade between equals would flip in step with the sweeps.
        if rng.random() < 0.5:
            own = slice(start[row], start[row + 1])
            _try_trade(problem, state, trades.terms.items[own], trades.chances[own], rng)


@kernel
def _try_trade(
    problem: Problem, state: State, terms: Ints, chances: Floats, rng: Generator
) -> None:
    held, steps = np.empty(len(terms), np.int64), np.empty(len(terms), np.int64)
    for i in range(len(terms)):
        held[i] = state.slot_of[terms[i]] != FREE
    # The terms now held are put down to one side, by their likelihood, and redrawn as the other's.
    log_first, log_either = _log_chances(held, chances)
    other_side = int(rng.random() < math.exp(log_first - log_either))
    for i in range(len(terms)):
        steps[i] = (rng.random() < chances[i, other_side]) - held[i]
        held[i] += steps[i]
    log_odds = log_either - _log_chances(held, chances)[1]

    now, active = state.now, state.now.active
    for step in steps:
        if step:
            log_odds += step * log_prior_of_one_more(min(active, active + step), len(state.slot_of))
            active += step
    hits, misses = _covered_after(problem, state, terms, steps)
    for sign, k, m in ((1, hits, misses), (-1, now.hits, now.misses)):
        log_odds += sign * (log_evidence(k, m) + log_evidence(problem.hits - k, problem.misses - m))
    if math.log(1.0 - rng.random()) >= log_odds:
        return
    p = draw_rate(hits, misses, rng)
    q = draw_rate(problem.hits - hits, problem.misses - misses, rng)
    if allowed(p, q):
        now.p, now.q = p, q
        for i in range(len(terms)):
            if steps[i] < 0:
                remove_term(problem, state, np.int64(terms[i]))
            elif steps[i] > 0:
                add_term(problem, state, np.int64(terms[i]))


@kernel
def _log_chances(held: Longs, chances: Floats) -> tuple[float, float]:
    """How likely the first side is to draw just these terms, and both sides' sum."""
    first = second = 0.0
    for i in range(len(held)):
        first += math.log(chances[i, 0] if held[i] else 1 - chances[i, 0])
        second += math.log(chances[i, 1] if held[i] else 1 - chances[i, 1])
    return first, max(first, second) + math.log1p(math.exp(-abs(first - second)))


@kernel
def _covered_after(problem: Problem, state: State, terms: Ints, steps: Longs) -> tuple[int, int]:
    """The covered hits and misses if each term took its step: 1 to join, -1 to leave."""
    start, genes = problem.term_genes
    cover, in_study = state.cover, problem.in_study
    hits = covered = 0
    for i in range(len(terms)):
        step = steps[i]
        if step:
            for gene in genes[start[terms[i]] : start[terms[i] + 1]]:
                at = np.uint32(gene)
                change = step * (cover[at] == (step < 0))
                covered += change
                hits += change * in_study[at]
                cover[at] += step
    for i in range(len(terms)):
        step = steps[i]
        if step:
            state.now.work += 3 * (start[terms[i] + 1] - start[terms[i]])
            for gene in genes[start[terms[i]] : start[terms[i] + 1]]:
                cover[np.uint32(gene)] -= step
    return state.now.hits + hits, state.now.misses + covered - hits
