"""The sweep of a Markov chain over the set of active terms and the rates p and q."""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ontosift import kernel
from ontosift_methods.arrays import Ints
from ontosift_methods.mgsa.model import allowed, draw_rate, gene_gains, log_prior_of_one_more
from ontosift_methods.mgsa.state import (
    BLOCK,
    HIT,
    MISS,
    Floats32,
    Problem,
    State,
    add_term,
    remove_term,
    set_slot,
)
from ontosift_methods.mgsa.trades import Trades, try_trades
from ontosift_methods.mgsa.weights import Weights, draw_term, weigh


class Plan(NamedTuple):
    """What a sweep does. The draws are right only while it stays the same, whatever they are."""

    jumps: int  # births and deaths to try
    trades: Trades
    candidates: int  # fewer than all terms only to start a chain from small ones
    learn_rates: bool

    def growth(self) -> int:
        """The most terms that a sweep can add."""
        return self.jumps + len(np.unique(self.trades.terms.items))


@kernel
def run_sweeps(
    problem: Problem,
    state: State,
    weights: Weights,
    plan: Plan,
    rng: Generator,
    posterior: Floats32,
    draws: Ints,
) -> int:
    """Sweep once for each row of `draws`, which gets the active terms, and add to `posterior`.

    Returns the number of sweeps, which is lower if a row is too short for them.
    """
    for done in range(len(draws)):
        if state.now.active > draws.shape[1]:
            return done
        for i in range(state.now.active):
            draws[done, i] = state.term_in[state.slots[i]]
        _redraw_terms(problem, state, weights, plan, rng, posterior)
        _births_and_deaths(problem, state, weights, plan, rng)
        try_trades(problem, state, plan.trades, rng)
        if plan.learn_rates:
            _redraw_rates(problem, state, rng)
    return len(draws)


@kernel
def _redraw_terms(
    problem: Problem,
    state: State,
    weights: Weights,
    plan: Plan,
    rng: Generator,
    posterior: Floats32,
) -> None:
    """Replace each active term, in random order, by a draw from its exact conditional."""
    active, slots = state.now.active, state.slots
    for i in range(active):
        pick = i + int(rng.random() * (active - i))
        slots[i], slots[pick] = slots[pick], slots[i]
        total, _ = weigh(state, slots[i], plan.candidates, weights)
        # Adding up the whole conditional, not the one draw, removes most of the noise.
        share = np.float32(1.0 / total)
        for block in range(len(weights.of_block)):
            if weights.of_block[block]:
                for k in range(BLOCK):
                    t = np.uint64(block * BLOCK + k)
                    posterior[t] += np.float32(weights.of_term[t]) * share
        term = draw_term(weights, total, rng.random())
        if term != state.term_in[slots[i]]:
            set_slot(problem, state, slots[i], term)


@kernel
def _births_and_deaths(
    problem: Problem, state: State, weights: Weights, plan: Plan, rng: Generator
) -> None:
    """A new term is drawn from the weights, so only their sum decides a birth or a death."""
    term_count = len(state.slot_of)
    miss_gain, hit_gain = gene_gains(state.now.p, state.now.q)
    total, log_sum = 0, 0.0  # of the weights for a birth, for as long as they hold
    for _ in range(plan.jumps):
        active = state.now.active
        birth, log_uniform = rng.random() < 0.5, math.log(1.0 - rng.random())
        if birth and active < plan.candidates:
            if not total:
                total, log_sum = weigh(state, state.slots[active], plan.candidates, weights)
            if log_uniform < log_sum + _log_birth_odds(active, term_count):
                add_term(problem, state, draw_term(weights, total, rng.random()))
                total = 0
        elif not birth and active:
            slot = state.slots[int(rng.random() * active)]
            term, own = state.term_in[slot], state.counts[slot]
            bar = -_log_birth_odds(active - 1, term_count) - log_uniform
            # The sum is at least the term's own weight, which settles most deaths at once.
            if own[MISS, term] * miss_gain + own[HIT, term] * hit_gain < bar:
                total = 0
                if weigh(state, slot, plan.candidates, weights)[1] < bar:
                    remove_term(problem, state, term)


@kernel
def _log_birth_odds(active: int, term_count: int) -> float:
    """The prior's part, times the chance that a death would pick the new term."""
    return log_prior_of_one_more(active, term_count) - math.log(active + 1)


@kernel
def _redraw_rates(problem: Problem, state: State, rng: Generator) -> None:
    """Draw each rate from its free conditional, and keep the draw if the prior allows it."""
    now = state.now
    for _ in range(2):
        p = draw_rate(now.hits, now.misses, rng)
        if allowed(p, now.q):
            now.p = p
        q = draw_rate(problem.hits - now.hits, problem.misses - now.misses, rng)
        if allowed(now.p, q):
            now.q = q
