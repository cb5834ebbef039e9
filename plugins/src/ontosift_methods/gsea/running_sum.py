"""The running sum: up by a member's share of its set's weight, down by 1 / (N - K) otherwise.

A gene is its place in the ranking, and a set is its members' places, ascending. The sum is read
only between groups of tied genes, so that their order plays no part. Random sets are drawn
freely, or moved about while their sum stays high.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ontosift import Floats, Ints, Rows, bit_count, kernel

Bits = NDArray[np.int64]  # a bit for each gene; reading them in order sorts a set


class Ranked(NamedTuple):
    weights: Floats  # all above 0
    tie_start: Ints
    tie_end: Ints


class Cuts(NamedTuple):
    """For each set, a cut through the ranking at which its sum is above a level."""

    place: Ints
    height: Floats
    choices: Floats  # how many such cuts the set has


@kernel
def extremes(sets: Rows, ranked: Ranked) -> tuple[Floats, Floats, Ints, Ints]:
    """Each sum's peak and the depth of its trough, and the leading edge that each would give."""
    (start, genes), (weights, tie_start, tie_end), count = sets, ranked, len(sets.start) - 1
    peaks, troughs = np.zeros(count), np.zeros(count)
    before_peaks, after_troughs = np.zeros(count, np.int32), np.zeros(count, np.int32)
    for row in range(count):
        members = genes[start[row] : start[row + 1]]
        if not 0 < len(members) < len(weights):
            continue
        total = risen = peak = trough = 0.0
        for gene in members:
            total += weights[gene]
        up, down = 1 / total, 1 / (len(weights) - len(members))
        before_peak = after_trough = 0
        for seen in range(len(members)):
            gene = np.uint32(members[seen])
            depth = (tie_start[gene] - seen) * down - risen
            if depth > trough:
                trough, after_trough = depth, len(members) - seen
            risen += weights[gene] * up
            height = risen - (tie_end[gene] - seen - 1) * down
            if height > peak:
                peak, before_peak = height, seen + 1
        peaks[row], before_peaks[row] = peak, before_peak
        troughs[row], after_troughs[row] = trough, after_trough
    return peaks, troughs, before_peaks, after_troughs


@kernel
def _flip(bits: Bits, gene: int | np.int32, bit: int) -> None:
    bits[np.uint32(gene >> 6)] ^= bit << (gene & 63)


@kernel
def _move_to(members: Ints, bits: Bits) -> None:
    count = np.uint64(0)
    for word in range(len(bits)):
        left, bits[word] = bits[word], 0
        while left:
            members[count] = 64 * word + bit_count(np.uint64(~left & (left - 1)))
            left &= left - 1
            count += np.uint64(1)


@kernel
def draw(sets: Ints, gene_count: int, rng: Generator) -> None:
    """Fill each row with a set drawn uniformly."""
    genes, bits = np.arange(gene_count).astype(np.int32), np.zeros(gene_count // 64 + 1, np.int64)
    for row in range(len(sets)):
        members = sets[row]
        for taken in range(len(members)):
            other = np.uint32(taken + rng.random() * (gene_count - taken))
            genes[taken], genes[other] = genes[other], genes[taken]
            _flip(bits, genes[taken], 1)
        _move_to(members, bits)


@kernel
def swap_members(
    sets: Ints, cuts: Cuts, ranked: Ranked, level: float, tries: int, rng: Generator
) -> None:
    """Metropolis steps that keep each sum above the level at its cut. Each takes constant time."""
    weights, gene_count = ranked.weights, len(ranked.weights)
    bits = np.zeros(gene_count // 64 + 1, np.int64)
    size = sets.shape[1]
    down = 1 / (gene_count - size)
    for row in range(len(sets)):
        members, cut = sets[row], cuts.place[row]
        # A cut within a group of ties has the whole group behind it.
        border = ranked.tie_start[cut] if cut < gene_count else gene_count
        total = ahead = 0.0
        misses = cut
        for gene in members:
            _flip(bits, gene, 1)
            weight = weights[np.uint32(gene)]
            total += weight
            ahead += weight * (gene < border)
            misses -= gene < border
        # Written without branches, which the processor would mostly guess wrong.
        for step in range(tries):
            chance = rng.random() * size
            slot = np.uint32(chance)
            old = np.uint32(members[slot])
            was_ahead = old < border
            # High sums need their members before the cut, so half of the steps stay on a side.
            stays = step & 1
            first = border * stays * (1 - was_ahead)
            end = gene_count - (gene_count - border) * stays * was_ahead
            new = np.uint32(first + (chance - slot) * (end - first))
            is_ahead = new < border
            more_total = weights[new] - weights[old]
            more_ahead = weights[new] * is_ahead - weights[old] * was_ahead
            more_misses = np.int64(was_ahead) - np.int64(is_ahead)
            high = ahead + more_ahead > (level + (misses + more_misses) * down) * (
                total + more_total
            )
            taken = high & ~(bits[np.uint32(new >> 6)] >> (new & 63))
            _flip(bits, np.int32(old), taken)
            _flip(bits, np.int32(new), taken)
            members[slot] += taken * (np.int64(new) - np.int64(old))
            total += taken * more_total
            ahead += taken * more_ahead
            misses += taken * more_misses
        _move_to(members, bits)


@kernel
def redraw_cuts(sets: Ints, cuts: Cuts, ranked: Ranked, level: float, rng: Generator) -> None:
    """Count the cuts at which each sum is above a level of 0 or more, and draw one of them."""
    weights, tie_end, gene_count = ranked.weights, ranked.tie_end, len(ranked.weights)
    size = sets.shape[1]
    down = 1 / (gene_count - size)
    for row in range(len(sets)):
        members = sets[row]
        total = risen = choices = 0.0
        for gene in members:
            total += weights[gene]
        up = 1 / total
        for seen in range(size):
            risen += weights[members[seen]] * up
            place = tie_end[members[seen]]
            height = risen - (place - seen - 1) * down
            if height > level:
                until = tie_end[members[seen + 1]] if seen + 1 < size else gene_count + 1
                stretch = min(np.ceil((height - level) / down), until - place)
                choices += stretch
                further = np.floor(rng.random() * choices)
                if further < stretch:
                    cuts.place[row], cuts.height[row] = place + further, height - further * down
        cuts.choices[row] = max(choices, 1)  # rounding may have lost the only one
