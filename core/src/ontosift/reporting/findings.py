"""The findings among the rows of a results table, each with its related terms."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ontosift.results.columns import ResultRow
from ontosift.scoring.ranking import EXPLAINED_SHARE

# Two terms rest on the same genes from this likeness on: of equal size, they share half.
_SAME_GENES = 0.5


class Theme(NamedTuple):
    """A term with its related terms: those of its `signal` or, without one, on the same genes."""

    lead: ResultRow
    related: list[ResultRow]

    @property
    def findings(self) -> list[ResultRow]:
        return [row for row in (self.lead, *self.related) if row.significant]


def find_themes(rows: Iterable[ResultRow]) -> list[Theme]:
    """In rows of one study and method, by namespace and best first."""
    themes = []
    for own in group_rows(rows, "namespace").values():
        own.sort(key=_best_first)
        signals = group_rows((row for row in own if row.signal), "signal").values()
        found = [Theme(lead, others) for lead, *others in signals if lead.significant]
        found += by_shared_genes([row for row in own if row.significant and not row.signal])
        themes += sorted(found, key=lambda theme: _best_first(theme.lead))
    return themes


def top_rows(rows: Iterable[ResultRow]) -> list[ResultRow]:
    """The best first, without the related terms of a signal, or terms with no study gene."""
    leads: dict[object, ResultRow] = {}
    for row in sorted(rows, key=_best_first):
        if row.hits != 0:
            leads.setdefault((row.namespace, row.signal or row.term), row)
    return list(leads.values())


def _best_first(row: ResultRow) -> tuple[bool, float, int]:
    return not row.significant, -(row.signal_probability or 0), row.rank


def by_shared_genes(rows: Sequence[ResultRow]) -> list[Theme]:
    """Each row joins the earlier lead that explains it and is most like it, or becomes one."""
    themes: list[Theme] = []
    genes, members = numbered_genes(rows)
    # The plain test calls thousands of terms, so each is held against all leads at once.
    holds, sizes = np.zeros((len(genes), len(rows)), np.uint8), np.ones(len(rows))
    for row, numbers in zip(rows, members, strict=True):
        own = np.fromiter(set(numbers), np.intp)
        shared = holds[own, : len(themes) + 1].sum(axis=0, dtype=np.int32)
        likeness = shared / np.sqrt(max(len(own), 1) * sizes[: len(shared)])
        likeness[shared < EXPLAINED_SHARE * len(own)] = 0
        if likeness.max() >= _SAME_GENES:
            themes[likeness.argmax()].related.append(row)
        else:
            holds[own, len(themes)], sizes[len(themes)] = 1, max(len(own), 1)
            themes.append(Theme(row, []))
    return themes


def unexplained_rows(rows: Iterable[ResultRow]) -> list[ResultRow]:
    """The terms that pass the test and that no finding explains, the strongest first."""
    return sorted((row for row in rows if row.unexplained), key=_weighted_log_p)


def _weighted_log_p(row: ResultRow) -> float:
    """By p alone, huge terms that are hardly enriched would come first."""
    if not (row.hits and row.study_size):
        return row.log10_p
    fold = row.hits * row.background_size / row.term_size / row.study_size
    return math.log10(max(row.p_adjusted, 1e-300)) * math.log(fold)


def term_key(row: ResultRow) -> tuple[str, str]:
    """Two collections of sets may use the same id."""
    return row.namespace, row.term


def numbered_genes(rows: Sequence[ResultRow]) -> tuple[list[str], list[list[int]]]:
    """The rows' distinct genes, and each row's as numbers among them."""
    genes = list(dict.fromkeys(chain.from_iterable(row.genes for row in rows)))
    number_of = {gene: number for number, gene in enumerate(genes)}
    return genes, [list(map(number_of.__getitem__, row.genes)) for row in rows]


def best_of_namespaces(rows: Sequence[ResultRow], most: int) -> list[ResultRow]:
    """In their order. The first namespace has three turns for each of another's."""
    turns: list[int] = []
    for group in group_rows(rows, "namespace").values():
        turns += [n * (3 if turns else 1) for n in range(len(group))]
    return [rows[n] for n in sorted(sorted(range(len(rows)), key=turns.__getitem__)[:most])]


def group_rows(rows: Iterable[ResultRow], column: str) -> dict[str, list[ResultRow]]:
    groups: dict[str, list[ResultRow]] = {}
    for row in rows:
        groups.setdefault(getattr(row, column), []).append(row)
    return groups
