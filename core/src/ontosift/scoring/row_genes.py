"""The genes in a term's row: those that lead it in a ranking, and the finding that holds them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ontosift.base.arrays import Floats, Ints
from ontosift.base.rows import Rows
from ontosift.scoring.study import Study


def leading_edges(study: Study, terms: Ints) -> tuple[Rows, Floats]:
    """Each term's genes, best first, down to where they are furthest ahead of the other genes.

    Also how far ahead they are, which is the Kolmogorov-Smirnov statistic.
    """
    (by_rank, tie_end), total = study.ranks, study.universe.gene_count
    ranks = study.term_ranks.take(terms)
    sizes, firsts = ranks.sizes(), ranks.start[:-1]
    size = np.repeat(sizes, sizes)
    seen = np.arange(1, len(size) + 1) - np.repeat(firsts, sizes)
    lead = seen / size - (tie_end.take(ranks.items) - seen) / np.maximum(total - size, 1)
    lead[size == total] = 0
    distance = np.maximum.reduceat(lead, firsts)
    if study.direction and study.signed is not None:
        # Genes that go the other way are left out, unless the term leads only with them.
        lead += (lead > 0) & (study.signed.take(by_rank.take(ranks.items)) > 0)
    at_peak = lead == np.repeat(np.maximum.reduceat(lead, firsts), sizes)
    counts = np.minimum.reduceat(np.where(at_peak, seen, total), firsts) * (distance > 1e-12)
    leading = ranks.items[seen <= np.repeat(counts, sizes)]
    start = np.concatenate([[0], counts.cumsum()])
    return Rows(start, by_rank.take(leading)), distance * (counts > 0)


def depths_of(genes: Rows, scores: Floats, direction: Ints) -> Floats:
    """For each row, how many genes it takes, from its end of the ranking, to hold its own."""
    ordered, own = np.sort(scores), scores.take(genes.items)
    from_top = np.searchsorted(ordered, own, "right")
    from_bottom = len(ordered) - np.searchsorted(ordered, own, "left")
    row, depths = genes.owners(), np.zeros(len(direction))
    np.maximum.at(depths, row, np.where(direction.take(row) < 0, from_bottom, from_top))
    return depths


def closest_findings(
    study: Study, findings: Sequence[int], terms: Ints, genes: Rows | None = None
) -> tuple[Ints, Floats]:
    """For each term, the finding that holds most of its `genes`, or else of its study genes.

    Returns the finding's number, from 1, or 0 if none holds any; and the share that it holds.
    """
    universe = study.universe
    members = map(universe.term_genes.row, findings)
    held: list[Any]
    if genes is None:
        sizes, listed = study.hits[terms], (each[study.mask.take(each)] for each in members)
        held = [universe.count_by_term(each).take(terms) for each in listed]
    else:
        sizes, rows = genes.sizes(), genes.owners()
        inside = (np.isin(genes.items, each, kind="table") for each in members)
        held = [np.bincount(rows, each, len(terms)) for each in inside]
    by_number = np.array([np.zeros(len(terms)), *held])
    return by_number.argmax(axis=0).astype(np.int32), by_number.max(axis=0) / np.maximum(sizes, 1)
