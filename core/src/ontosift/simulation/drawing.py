"""Each protocol's rule for drawing one list."""

import hashlib
from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.random import Generator

from ontosift.base.arrays import Floats, Ints, Mask
from ontosift.base.errors import DataError
from ontosift.base.naming import named
from ontosift.scoring.universe import Universe
from ontosift.simulation.scenarios import Scenario

_NO_TERMS = np.empty(0, np.int32)


class ListDrawer:
    """Draws the lists of one scenario. It refuses at once what the universe cannot give."""

    def __init__(self, scenario: Scenario, universe: Universe, seed: int) -> None:
        self.scenario, self._universe, self._seed = scenario, universe, seed
        self._given = scenario.parameters
        rules: dict[str, Callable[[Ints, Generator], Mask]] = {
            "lu2008": self._two_rates,
            "weak": self._two_rates,
            "alexa2006": self._swapped,
            "uneven": self._uneven,
            "null": self._at_random,
            "null-branches": self._at_random,
        }
        self._rule = rules[scenario.protocol]
        self._candidates = self._plantable_terms() if self._given.terms else _NO_TERMS
        self._pools = [] if self._given.terms else self._null_pools()

    def draw(self, number: int) -> tuple[Ints, Mask]:
        """The true terms and the genes of a list, which depend on no other list."""
        key = hashlib.blake2b(
            f"{self._seed} {self.scenario.name} {number}".encode(), digest_size=16
        )
        rng = np.random.default_rng(int.from_bytes(key.digest()))
        terms = _NO_TERMS
        if self._given.terms:
            terms = self._candidates[_sample(len(self._candidates), self._given.terms, rng)]
        return terms, self._rule(terms, rng)

    def _plantable_terms(self) -> Ints:
        universe, given = self._universe, self._given
        # A term with every gene, such as the root, cannot be enriched.
        largest = min(given.max_size or universe.gene_count, universe.gene_count - 1)
        sizes = universe.term_sizes
        terms = np.flatnonzero((sizes >= (given.min_size or 1)) & (sizes <= largest))
        if len(terms) < (given.terms or 0):
            raise DataError(
                f"{self.scenario.name} plants {given.terms:,} terms of {given.min_size:,} to "
                f"{given.max_size or largest:,} genes, but only {len(terms):,} in "
                f"{universe.namespace} qualify; "
                f"change {named('terms')}, {named('min_size')} or {named('max_size')}"
            )
        return terms.astype(np.int32)

    def _null_pools(self) -> list[tuple[Ints, int]]:
        """The sets of genes to draw from, and how many from each."""
        universe = self._universe
        pools = [np.arange(universe.gene_count, dtype=np.int32)]
        if self.scenario.protocol == "null-branches":
            if universe.flat:
                raise DataError("null-branches needs an ontology's graph; these gene sets are flat")
            branches = {
                int(c)
                for r in np.flatnonzero(universe.roots).tolist()
                for c in universe.children.row(r)
            }
            pools = [universe.term_genes.row(branch) for branch in sorted(branches)]
        counts = [round((self._given.share or 0) * len(pool)) for pool in pools]
        if not any(counts):
            raise DataError(
                f"{self.scenario.name} would draw none of the {universe.gene_count:,} genes; "
                f"raise {named('share')}"
            )
        return list(zip(pools, counts, strict=True))

    def _nobody(self) -> Mask:
        return np.zeros(self._universe.gene_count, np.bool_)

    def _members(self, terms: Ints) -> Ints:
        """The terms' genes, once for each term that has them."""
        return np.concatenate([self._universe.term_genes.row(term) for term in terms.tolist()])

    def _two_rates(self, terms: Ints, rng: Generator) -> Mask:
        listed, members = self._nobody(), self._members(terms)
        listed[_sample(len(listed), rng.binomial(len(listed), self._given.q or 0), rng)] = True
        # A gene of several terms keeps one of its draws, so its chance is p too.
        listed[members] = rng.random(len(members)) < (self._given.p or 0)
        return listed

    def _swapped(self, terms: Ints, rng: Generator) -> Mask:
        listed = self._nobody()
        listed[self._members(terms)] = True
        inside, outside = listed.nonzero()[0], (~listed).nonzero()[0]
        swaps = round((self._given.swap or 0) * len(inside))
        if swaps > len(outside):
            raise DataError(
                f"{self.scenario.name} must swap {swaps:,} genes, but the planted terms leave only "
                f"{len(outside):,} others; "
                f"lower {named('terms')}, {named('max_size')} or {named('swap')}"
            )
        listed[inside[_sample(len(inside), swaps, rng)]] = False
        listed[outside[_sample(len(outside), swaps, rng)]] = True
        return listed

    def _uneven(self, terms: Ints, rng: Generator) -> Mask:
        listed, members = rng.random(self._universe.gene_count) < self._noise, self._members(terms)
        rates = rng.uniform(self._given.p or 0, self._given.p_max or 0, len(terms))
        taken = rng.random(len(members)) < rates.repeat(self._universe.term_sizes[terms])
        listed[members] = False
        listed[members[taken]] = True
        return listed

    @cached_property
    def _noise(self) -> Floats:
        """Well-annotated genes turn up more often, as in real lists. Ties share a rank."""
        counts = self._universe.gene_terms.sizes()
        ordered = np.sort(counts)
        ranks = np.searchsorted(ordered, counts) + np.searchsorted(ordered, counts, side="right")
        return (self._given.q or 0) * (0.25 + 1.5 * ranks / (2.0 * len(counts)))

    def _at_random(self, terms: Ints, rng: Generator) -> Mask:
        listed = self._nobody()
        for pool, count in self._pools:
            listed[pool[_sample(len(pool), count, rng)]] = True
        return listed


def _sample(population: int, count: int, rng: Generator) -> np.typing.NDArray[np.int64]:
    return rng.choice(population, count, replace=False, shuffle=False)
