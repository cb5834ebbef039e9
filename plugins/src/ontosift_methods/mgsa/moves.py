"""The sweep of a Markov chain over the set of active terms and the rates p and q.

A gene of an active term is in the study with probability p, and any other with q. The prior is
flat on p and q where p is clearly the higher, geometric on the number of active terms, and flat
on which terms they are.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ontosift import Floats, Ints, kernel
from ontosift_methods.mgsa.state import (
    FREE,
    HIT,
    MISS,
    Floats32,
    Longs,
    State,
    add_term,
    draw_term,
    gene_gains,
    remove_term,
    set_slot,
    weigh,
)

ONE_MORE_TERM = 0.7  # the prior odds of m + 1 active terms against m
LEAST_ODDS_RATIO = 2.0  # of p against q
_EDGE_STEPS = 8  # of both rates, in each sweep; they cost next to nothing


class Trades(NamedTuple):
    """Moves that exchange several terms for several others at once.

    A trade has two sides, such as a parent and its children. It redraws its terms as often as the
    *other* side holds each, and redraws p and q to suit. Metropolis' rule keeps that exact.
    """

    start: Longs = np.zeros(1, np.int64)  # of each trade's terms
    terms: Longs = np.empty(0, np.int64)
    chances: Floats = np.empty((0, 2))  # [term, side]
    tries: Floats = np.empty(0)  # by trade: in a sweep, on average


class Plan(NamedTuple):
    """The draws are right only while it stays the same, whatever they are."""

    chances: Floats  # of each term to be on a shortlist; 1 for those of a trade
    jumps: int  # births and deaths to try in a sweep
    trades: Trades = Trades()
    learn_rates: bool = True


@kernel
def run_sweeps(
    state: State, first_terms: Longs, plan: Plan, rng: Generator, posterior: Floats32, draws: Ints
) -> int:
    """Sweep once for each row of `draws`, which gets the active terms, and add to `posterior`.

    The state starts empty. Returns the number of sweeps: fewer if a row is too short for them.
    """
    for term in first_terms:
        add_term(state, term)
    for done in range(len(draws)):
        if state.now.active > draws.shape[1]:
            return done
        for i in range(state.now.active):
            draws[done, i] = state.term_in[state.slots[i]]
        _redraw_terms(state, rng, posterior)
        _births_and_deaths(state, plan.jumps, rng)
        _try_trades(state, plan.trades, rng)
        if plan.learn_rates:
            _redraw_rates(state, rng)
    return len(draws)


@kernel
def _redraw_terms(state: State, rng: Generator, posterior: Floats32) -> None:
    """Replace each active term, in random order, by a draw from its exact conditional."""
    active, slots, weights = state.now.active, state.slots, state.weights
    for i in range(active):
        pick = i + int(rng.random() * (active - i))
        slots[i], slots[pick] = slots[pick], slots[i]
        total, _ = weigh(state, slots[i])
        # Adding up the whole conditional, not the one draw, removes most of the noise.
        share = np.float32(1.0 / total)
        for t in range(len(weights)):
            posterior[t] += np.float32(weights[t]) * share
        term = draw_term(weights, total, rng.random())
        if term != state.term_in[slots[i]]:
            set_slot(state, slots[i], term)


@kernel
def _births_and_deaths(state: State, jumps: int, rng: Generator) -> None:
    """A new term is drawn from the weights, so only their sum decides a birth or a death."""
    term_count = len(state.term_genes.start) - 1
    miss_gain, hit_gain = gene_gains(state.now.p, state.now.q)
    total, log_sum = 0, 0.0  # of the weights for a birth, for as long as they hold
    for _ in range(jumps):
        active = state.now.active
        birth, log_uniform = rng.random() < 0.5, math.log(1.0 - rng.random())
        if birth and active < len(state.terms):
            if not total:
                total, log_sum = weigh(state, state.slots[active])
            # The prior odds of one more term, times the chance that a death would pick it.
            if log_uniform < log_sum + math.log(ONE_MORE_TERM / (term_count - active)):
                add_term(state, draw_term(state.weights, total, rng.random()))
                total = 0
        elif not birth and active:
            slot = state.slots[int(rng.random() * active)]
            term, own = state.term_in[slot], state.counts[slot]
            bar = -math.log(ONE_MORE_TERM / (term_count - active + 1)) - log_uniform
            # The sum is at least the term's own weight, which settles most deaths at once.
            if own[MISS, term] * miss_gain + own[HIT, term] * hit_gain < bar:
                total = 0
                if weigh(state, slot)[1] < bar:
                    remove_term(state, term)


@kernel
def _redraw_rates(state: State, rng: Generator) -> None:
    """Draw each rate from its free conditional, and keep the draw if the prior allows it."""
    now = state.now
    hits, misses = state.study_size - now.hits, state.others - now.misses  # uncovered
    p = rng.beta(now.hits + 1.0, now.misses + 1.0)
    if _allowed(p, now.q):
        now.p = p
    q = rng.beta(hits + 1.0, misses + 1.0)
    if _allowed(now.p, q):
        now.q = q
    # At the prior's edge such draws all fail, and only steps of both rates together get along it.
    reach = 8 / math.sqrt(state.study_size + 4)
    for _ in range(_EDGE_STEPS):
        step = reach * (rng.random() - 0.5)
        p, p_gain = _step_rate(now.p, step, now.hits, now.misses)
        q, q_gain = _step_rate(now.q, step + reach * (rng.random() - 0.5) / 2, hits, misses)
        if _allowed(p, q) and math.log(1.0 - rng.random()) < p_gain + q_gain:
            now.p, now.q = p, q


@kernel
def _step_rate(rate: float, step: float, hits: int, misses: int) -> tuple[float, float]:
    """The rate with `step` added to its log odds, and the gain in log density on that scale."""
    scale = 1 + rate * math.expm1(step)
    return rate * math.exp(step) / scale, (hits + 1) * step - (hits + misses + 2) * math.log(scale)


@kernel
def _allowed(p: float, q: float) -> bool:
    return q > 0 and p < 1 and p * (1 - q) >= LEAST_ODDS_RATIO * q * (1 - p)


@kernel
def _try_trades(state: State, trades: Trades, rng: Generator) -> None:
    start = trades.start
    for row in range(len(start) - 1):
        # With a fixed number of tries, a trade between equals would flip in step with the sweeps.
        for _ in range(int(trades.tries[row] * 2 * rng.random() + rng.random())):
            own = slice(start[row], start[row + 1])
            _try_trade(state, trades.terms[own], trades.chances[own], rng)


@kernel
def _try_trade(state: State, terms: Longs, chances: Floats, rng: Generator) -> None:
    held, steps = state.scratch[0, : len(terms)], state.scratch[1, : len(terms)]
    for i in range(len(terms)):
        held[i] = state.slot_of[terms[i]] != FREE
    # The terms now held are put down to one side, by their likelihood, and redrawn as the other's.
    log_first, log_either = _log_chances(held, chances)
    other_side = int(rng.random() < math.exp(log_first - log_either))
    for i in range(len(terms)):
        steps[i] = (rng.random() < chances[i, other_side]) - held[i]
        held[i] += steps[i]
    log_odds = log_either - _log_chances(held, chances)[1]

    now, active, term_count = state.now, state.now.active, len(state.term_genes.start) - 1
    for step in steps:
        if step:
            fewer = min(active, active + step)
            log_odds += step * math.log(ONE_MORE_TERM * (fewer + 1) / (term_count - fewer))
            active += step
    hits, misses = _covered_after(state, terms, steps)
    for sign, k, m in ((1, hits, misses), (-1, now.hits, now.misses)):
        uncovered = _log_evidence(state.study_size - k, state.others - m)
        log_odds += sign * (_log_evidence(k, m) + uncovered)
    if math.log(1.0 - rng.random()) >= log_odds:
        return
    p = rng.beta(hits + 1.0, misses + 1.0)
    q = rng.beta(state.study_size - hits + 1.0, state.others - misses + 1.0)
    if _allowed(p, q):
        now.p, now.q = p, q
        for i in range(len(terms)):
            if steps[i] < 0:
                remove_term(state, terms[i])
            elif steps[i] > 0:
                add_term(state, terms[i])


@kernel
def _log_evidence(hits: int, misses: int) -> float:
    """The likelihood of genes in and out of the study, averaged over their rate."""
    return math.lgamma(hits + 1.0) + math.lgamma(misses + 1.0) - math.lgamma(hits + misses + 2.0)


@kernel
def _log_chances(held: Longs, chances: Floats) -> tuple[float, float]:
    """How likely the first side is to draw just these terms, and both sides' sum."""
    first = second = 0.0
    for i in range(len(held)):
        first += math.log(chances[i, 0] if held[i] else 1 - chances[i, 0])
        second += math.log(chances[i, 1] if held[i] else 1 - chances[i, 1])
    return first, max(first, second) + math.log1p(math.exp(-abs(first - second)))


@kernel
def _covered_after(state: State, terms: Longs, steps: Longs) -> tuple[int, int]:
    """The covered hits and misses if each term took its step: 1 to join, -1 to leave."""
    start, genes = state.term_genes
    listed, cover, in_study = state.terms, state.cover, state.in_study
    hits = covered = 0
    for i in range(len(terms)):
        step, term = steps[i], listed[terms[i]]
        if step:
            for gene in genes[start[term] : start[term + 1]]:
                at = np.uint32(gene)
                change = step * (cover[at] == (step < 0))
                covered += change
                hits += change * in_study[at]
                cover[at] += step
    for i in range(len(terms)):
        step, term = steps[i], listed[terms[i]]
        if step:
            state.now.work += 3 * (start[term + 1] - start[term])
            for gene in genes[start[term] : start[term + 1]]:
                cover[np.uint32(gene)] -= step
    return state.now.hits + hits, state.now.misses + covered - hits
