"""Each protocol's rule for drawing one list."""

import hashlib
from functools import cached_property

import numpy as np
from numpy.random import Generator

from ontosift.base.arrays import Floats, Ints, Mask
from ontosift.base.errors import DataError, named
from ontosift.scoring.universe import Universe
from ontosift.simulation.scenarios import Scenario


class ListDrawer:
    """Draws the lists of one scenario. It refuses at once what the universe cannot give."""

    def __init__(self, scenario: Scenario, universe: Universe, seed: int) -> None:
        self.name, self._protocol, self._given = scenario
        self._universe, self._seed = universe, seed
        self._pools = self._null_pools() if "share" in self._given else []
        self._candidates = np.empty(0, np.int32) if self._pools else self._plantable_terms()

    def draw(self, number: int) -> tuple[Ints, Mask]:
        """The true terms and the genes of a list, which depend on no other list."""
        key = hashlib.blake2b(f"{self._seed} {self.name} {number}".encode(), digest_size=16)
        rng = np.random.default_rng(int.from_bytes(key.digest()))
        universe, given = self._universe, self._given
        listed = np.zeros(universe.gene_count, np.bool_)
        if self._pools:
            for pool in self._pools:
                listed[_sample(pool, round(given["share"] * len(pool)), rng)] = True
            return self._candidates, listed
        terms = _sample(self._candidates, given["terms"], rng)
        members = np.concatenate([universe.term_genes.row(term) for term in terms.tolist()])
        if self._protocol == "alexa2006":
            listed[members] = True
            self._swap(listed, rng)
        elif self._protocol == "uneven":
            listed = rng.random(len(listed)) < self._noise
            rates = rng.uniform(given["p"], given["p_max"], len(terms))
            taken = rng.random(len(members)) < rates.repeat(universe.term_sizes[terms])
            listed[members] = False
            listed[members[taken]] = True
        else:
            listed[_sample(len(listed), rng.binomial(len(listed), given["q"]), rng)] = True
            # A gene of several terms keeps one of its draws, so its chance is p too.
            listed[members] = rng.random(len(members)) < given["p"]
        return terms, listed

    def _plantable_terms(self) -> Ints:
        universe, given, sizes = self._universe, self._given, self._universe.term_sizes
        # A term with every gene, such as the root, cannot be enriched.
        largest = min(given["max_size"] or universe.gene_count, universe.gene_count - 1)
        terms = np.flatnonzero((sizes >= given["min_size"]) & (sizes <= largest))
        if len(terms) < given["terms"]:
            raise DataError(
                f"{self.name} plants {given['terms']:,} terms of {given['min_size']:,} to "
                f"{largest:,} genes, but only {len(terms):,} in {universe.namespace} qualify; "
                f"change {named('terms')}, {named('min_size')} or {named('max_size')}"
            )
        return terms.astype(np.int32)

    def _null_pools(self) -> list[Ints]:
        """The sets of genes to draw a share from."""
        universe = self._universe
        pools = [np.arange(universe.gene_count, dtype=np.int32)]
        if self._protocol == "null-branches":
            if universe.flat:
                raise DataError("null-branches needs an ontology's graph; these gene sets are flat")
            branches = map(universe.children.row, np.flatnonzero(universe.roots).tolist())
            pools = [universe.term_genes.row(branch) for branch in sorted(set().union(*branches))]
        if not any(round(self._given["share"] * len(pool)) for pool in pools):
            raise DataError(
                f"{self.name} would draw none of the {universe.gene_count:,} genes; "
                f"raise {named('share')}"
            )
        return pools

    def _swap(self, listed: Mask, rng: Generator) -> None:
        inside, outside = np.flatnonzero(listed), np.flatnonzero(~listed)
        swaps = round(self._given["swap"] * len(inside))
        if swaps > len(outside):
            raise DataError(
                f"{self.name} must swap {swaps:,} genes, but the planted terms leave only "
                f"{len(outside):,} others; "
                f"lower {named('terms')}, {named('max_size')} or {named('swap')}"
            )
        listed[_sample(inside, swaps, rng)] = False
        listed[_sample(outside, swaps, rng)] = True

    @cached_property
    def _noise(self) -> Floats:
        """Well-annotated genes turn up more often, as in real lists. Ties share a rank."""
        counts = self._universe.gene_terms.sizes()
        ordered = np.sort(counts)
        ranks = np.searchsorted(ordered, counts) + np.searchsorted(ordered, counts, side="right")
        return float(self._given["q"]) * (0.25 + 1.5 * ranks / (2.0 * len(counts)))


def _sample(population: int | np.typing.NDArray[np.integer], count: int, rng: Generator) -> Ints:
    return np.asarray(rng.choice(population, count, replace=False, shuffle=False), np.int32)
