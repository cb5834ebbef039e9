"""Terms that explain the same study genes: the trades between them, and their signals.

One term at a time, a chain seldom gets from a parent to its children, or between any two rival
explanations. So where the warm-up's samples dispute a term, those with it and those without it
become the two sides of a trade. In the answer, rivals that are seldom active together are a signal.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ontosift import Floats, Ints, Mask, Signal, Study, Universe
from ontosift_methods.mgsa.chain import Sample, held_in
from ontosift_methods.mgsa.moves import Trades

# Samples' posteriors for a term differ by this much to start a trade, or to take part in one.
_DISPUTED, _AFFECTED = 0.5, 0.05
_RIVALS_SHARE = 0.4  # of the smaller term's study genes
_LEAST_CHANCE = 0.005  # either side may draw any terms, so that every trade can be undone
# A sweep's trades may look at this many genes, times the largest need; a try counts as some more.
_GENES_PER_NEED, _GENES_PER_TRY = 8e4, 500

_LEAST_POSTERIOR = 0.02  # a rarer explanation is no useful alternative
_LEAST_TWIN_SHARE = 0.1  # of the best posterior among terms with the same study genes
_LEAST_COSINE = 0.4  # between an explanation's study genes and the lead's
_LEAST_NEW_SHARE = 0.7  # of its draws, those without any term of the signal
_ENOUGH = 0.97  # a signal this probable needs no further alternatives
_LEAST_PROBABILITY = 0.5  # a signal is more likely at work than not


def twin_groups(universe: Universe, genes: Ints) -> Ints:
    """A number for each term, the same for terms that have the same of these genes."""
    marks = np.random.default_rng(0).random(universe.gene_count)
    return np.unique(universe.sum_by_term(marks, genes), return_inverse=True)[1].astype(np.int32)


def _shared_hits(study: Study, terms: Ints) -> NDArray[np.float32]:
    """The count for every pair of `terms`."""
    rows = study.universe.places_among(study.genes, terms)
    has = np.zeros((len(terms), study.size), np.float32)
    has[rows.owners(), rows.items] = 1
    return has @ has.T


def find_trades(samples: Sequence[Sample], study: Study) -> Trades:
    """For each disputed term: a trade of it and its rivals, and one of all that changes with it."""
    seen = np.array([sample.posterior for sample in samples])
    terms = np.flatnonzero(np.ptp(seen, axis=0) >= 2 * _AFFECTED).astype(np.int32)
    held = held_in(samples, np.arange(seen.shape[1], dtype=np.int32), terms)
    seen, hits = seen[:, terms], study.hits[terms].clip(1)
    close = _shared_hits(study, terms) >= _RIVALS_SHARE * np.minimum.outer(hits, hits)
    # Terms that even long samples dispute are the ones that need trades most.
    sweeps = np.array([len(sample.sizes) for sample in samples])
    need = np.average((seen - np.average(seen, 0, sweeps)) ** 2, 0, sweeps**2)
    members, chances, costs, needs = [], [], [], []
    left = (np.ptp(seen, axis=0) >= _DISPUTED) & held.any(axis=0) & ~held.all(axis=0)
    while left.any():
        term = np.where(left, need, -1).argmax()
        sides = np.column_stack([held[held[:, term] == side].mean(axis=0) for side in (1, 0)])
        lead = sides[:, 0] - sides[:, 1]
        rivals = close & (np.outer(lead, lead) < 0) & (abs(lead) >= _AFFECTED)
        disputed = abs(lead) >= _DISPUTED
        near = _group(np.arange(len(terms)) == term, rivals, disputed)
        whole = _group(disputed, rivals, disputed)
        left &= ~(near & disputed)
        for group in (near, whole) if whole.sum() > near.sum() else (near,):
            members.append(terms[group].astype(np.int64))
            chances.append(sides[group].clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE))
            costs.append(_GENES_PER_TRY + abs(lead[group]) @ study.universe.term_sizes[members[-1]])
            needs.append(need[term])
    if not members:
        return Trades()
    # The trades share their budget by the squares of their needs.
    tries = np.square(needs) / costs * (_GENES_PER_NEED * max(needs)) / np.dot(needs, needs)
    start = np.cumsum([0, *map(len, members)])
    return Trades(start, np.concatenate(members), np.concatenate(chances), tries)


def _group(first: Mask, rivals: Mask, disputed: Mask) -> Mask:
    """The first terms with their rivals, and with the rivals of those that are disputed too."""
    group, left = first.copy(), disputed.copy()
    while (reached := group & left).any():
        left &= ~reached
        group |= rivals[reached].any(axis=0)
    return group


def find_signals(samples: Sequence[Sample], posterior: Floats, study: Study) -> list[Signal]:
    """An explanation is the terms with the same study genes, so that none is lost among many."""
    group = _twins(posterior, study)
    total = np.bincount(group, posterior * (study.hits > 0), len(posterior))
    counts = np.bincount(group[np.concatenate([s.terms for s in samples])], minlength=len(group))
    found = np.flatnonzero((total >= _LEAST_POSTERIOR) & (counts > 0)).astype(np.int32)
    held = held_in(samples, group, found)
    chances = (total[found] * held.sum(axis=0) / counts[found]).tolist()  # a sweep may hold two
    draws = [int.from_bytes(np.packbits(sweeps).tobytes()) for sweeps in held.T]
    lengths = np.sqrt(study.hits[found])
    alike = (_shared_hits(study, found) >= _LEAST_COSINE * np.outer(lengths, lengths)).tolist()
    free, signals = sorted(range(len(found)), key=lambda i: -chances[i]), []
    while free:
        lead = free.pop(0)
        joined, probability = _join(lead, [i for i in free if alike[lead][i]], chances, draws)
        if probability >= _LEAST_PROBABILITY:
            terms = [term for i in joined for term in np.flatnonzero(group == found[i]).tolist()]
            terms.sort(key=lambda term: (-posterior[term], term))
            signals.append(Signal(tuple(terms), min(probability, 1.0)))
            free = [other for other in free if other not in joined]
    return signals


def _join(
    lead: int, rivals: list[int], chances: list[float], draws: list[int]
) -> tuple[list[int], float]:
    """The lead and the rivals that add most to it, with the probability of any of them.

    An explanation's `draws` have a bit for each sweep that held it.
    """
    joined, held, probability = [lead], draws[lead], chances[lead]
    while probability < _ENOUGH:
        new = {i: (draws[i] & ~held).bit_count() / draws[i].bit_count() for i in rivals}
        rivals = [i for i in rivals if new[i] >= _LEAST_NEW_SHARE]
        if not rivals:
            break
        best = max(rivals, key=lambda i: new[i] * chances[i])
        joined.append(best)
        held |= draws[best]
        # This is the share of draws with any of the terms, less the noise of counting draws.
        probability += new[best] * chances[best]
    return joined, probability


def _twins(posterior: Floats, study: Study) -> Ints:
    """For each term, the most probable with the same study genes; itself, if that is far ahead."""
    by_posterior = np.argsort(-posterior, kind="stable")
    group = twin_groups(study.universe, study.genes)
    best = by_posterior[np.unique(group[by_posterior], return_index=True)[1]][group]
    close = posterior >= _LEAST_TWIN_SHARE * posterior[best]
    return np.where(close, best, np.arange(len(posterior))).astype(np.int32)
