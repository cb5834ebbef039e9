"""Each protocol's rule for drawing one list."""

import hashlib

import numpy as np
from numpy.random import Generator

from ontosift.base.arrays import Floats, Ints, Mask
from ontosift.base.errors import DataError, named
from ontosift.scoring.universe import Universe
from ontosift.simulation.options import Scenario


def draw_list(scenario: Scenario, universe: Universe, seed: int, number: int) -> tuple[Ints, Mask]:
    """The true terms and the genes of a list, which depend on no other list."""
    key = hashlib.blake2b(f"{seed} {scenario.name} {number}".encode(), digest_size=16)
    rng, given = np.random.default_rng(int.from_bytes(key.digest())), scenario.parameters
    listed = np.zeros(universe.gene_count, np.bool_)
    if "share" in given:
        for pool in _null_pools(scenario, universe):
            listed[_sample(pool, round(given["share"] * len(pool)), rng)] = True
        if not listed.any():
            raise DataError(
                f"{scenario.name} draws none of the {len(listed):,} genes; raise {named('share')}"
            )
        return np.empty(0, np.int32), listed
    terms = _sample(_plantable_terms(scenario, universe), given["terms"], rng)
    members = universe.term_genes.take(terms).items
    if "swap" in given:
        listed[members] = True
        inside, outside = np.flatnonzero(listed), np.flatnonzero(~listed)
        if (swaps := round(given["swap"] * len(inside))) > len(outside):
            raise DataError(
                f"{scenario.name} must swap {swaps:,} genes, but the planted terms leave only "
                f"{len(outside):,} others; "
                f"lower {named('terms')}, {named('max_size')} or {named('swap')}"
            )
        listed[_sample(inside, swaps, rng)] = False
        listed[_sample(outside, swaps, rng)] = True
    elif "p_max" in given:
        listed = rng.random(len(listed)) < given["q"] * _noise_factors(universe)
        rates = rng.uniform(given["p"], given["p_max"], len(terms))
        taken = rng.random(len(members)) < rates.repeat(universe.term_sizes[terms])
        listed[members] = False
        listed[members[taken]] = True
    else:
        listed[_sample(len(listed), rng.binomial(len(listed), given["q"]), rng)] = True
        # A gene of several terms keeps one of its draws, so its chance is p too.
        listed[members] = rng.random(len(members)) < given["p"]
    return terms, listed


def _plantable_terms(scenario: Scenario, universe: Universe) -> Ints:
    given, sizes = scenario.parameters, universe.term_sizes
    # A term with every gene, such as the root, cannot be enriched.
    largest = min(given["max_size"] or universe.gene_count, universe.gene_count - 1)
    terms = np.flatnonzero((sizes >= given["min_size"]) & (sizes <= largest))
    if len(terms) < given["terms"]:
        raise DataError(
            f"{scenario.name} plants {given['terms']:,} terms of {given['min_size']:,} to "
            f"{largest:,} genes, but only {len(terms):,} in {universe.namespace} qualify; "
            f"change {named('terms')}, {named('min_size')} or {named('max_size')}"
        )
    return terms.astype(np.int32)


def _null_pools(scenario: Scenario, universe: Universe) -> list[Ints]:
    """The sets of genes to draw a share from."""
    if scenario.protocol == "null":
        return [np.arange(universe.gene_count, dtype=np.int32)]
    if universe.flat:
        raise DataError("null-branches needs an ontology's graph; these gene sets are flat")
    branches = universe.children.take(np.flatnonzero(universe.roots).astype(np.int32)).items
    return [universe.term_genes.row(branch) for branch in np.unique(branches)]


def _noise_factors(universe: Universe) -> Floats:
    """Well-annotated genes turn up more often, as in real lists. Ties share a rank."""
    annotations = universe.gene_terms.sizes()
    tied = np.bincount(annotations)
    ranks = (tied.cumsum() - tied / 2)[annotations]
    return np.asarray(0.25 + 1.5 * ranks / len(annotations))


def _sample(population: int | np.typing.NDArray[np.integer], count: int, rng: Generator) -> Ints:
    return np.asarray(rng.choice(population, count, replace=False, shuffle=False), np.int32)
