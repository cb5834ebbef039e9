"""Users' genes as they were typed, before they are matched to an index."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from ontosift.base.errors import DataError

if TYPE_CHECKING:
    from ontosift.index.matching import GeneMatcher

ALL: Literal["all"] = "all"

_SAMPLE = 2000


@dataclass(frozen=True)
class GeneList:
    """A named list. `scores` ranks genes for the ks test: the lowest comes first."""

    name: str
    ids: Sequence[str]
    scores: Mapping[str, float] | None = None


@dataclass(frozen=True)
class ListGroup:
    """Lists that share a background. `lists` may be a stream: it is read once."""

    lists: Iterable[GeneList]
    background: Sequence[str] | Literal["all"]


@dataclass(frozen=True)
class Reading:
    """How the inputs were understood: the lists, what to tell the user, and what to record."""

    groups: Iterable[ListGroup]
    notes: Sequence[str] = ()
    record: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class PendingGroups:
    """Inputs that are read but for the choice of gene column, which is best made with the index."""

    settle: Callable[[GeneMatcher | None, bool], Reading]  # the flag asks for scores, for ks
    ranked: bool = False

    def __iter__(self) -> Iterator[ListGroup]:
        return iter(self.settle(None, self.ranked).groups)


def settled(groups: Iterable[ListGroup], matcher: GeneMatcher, statistic: str) -> Reading:
    """The groups as they are best read for this index and test."""
    if isinstance(groups, PendingGroups):
        return groups.settle(matcher, statistic == "ks")
    return Reading(groups)


@dataclass(frozen=True)
class GeneColumns:
    """The columns of a file that could hold its genes, by label, in the order of preference."""

    source: str
    columns: Mapping[str, Sequence[str]]
    every_cell: Sequence[str] | None = None  # if the lines could be one long list
    first_line: Sequence[str] = ()

    def choose(self, matcher: GeneMatcher | None) -> str:
        """The first column of which the index knows nearly as many genes as of any."""
        if matcher is None or len(self.columns) == 1:
            return next(iter(self.columns))
        known = {name: len(set(genes) - {-1}) for name, genes in self._sampled(matcher).items()}
        return next(name for name, count in known.items() if count >= 0.9 * max(known.values()))

    def ids(self, matcher: GeneMatcher | None) -> list[str]:
        """The file as one list."""
        if self.every_cell and self.ids_are_wrapped(matcher):
            return list(self.every_cell)
        chosen = self.choose(matcher)
        if rival := self._rival(matcher):
            raise DataError(
                f"{self.source}: {chosen!r} and {rival!r} hold different genes; keep one, name "
                "the study's with --gene-column, or give several lists as a GMT with --lists"
            )
        return list(filter(None, self.columns[chosen]))

    def ids_are_wrapped(self, matcher: GeneMatcher | None) -> bool:
        """Is this one list with several genes on each line, from the first line on?"""
        if matcher is None or not self.every_cell or not self._rival(matcher):
            return False
        return bool((matcher.match(self.first_line).genes >= 0).any())

    def _rival(self, matcher: GeneMatcher | None) -> str | None:
        """A column that names other genes than the chosen one, not the same by other ids."""
        if matcher is None or len(self.columns) == 1:
            return None
        sampled = self._sampled(matcher)
        known = {
            name: len(set(genes) - {-1}) / max(1, sum(map(bool, self._sample(name))))
            for name, genes in sampled.items()
        }
        chosen = self.choose(matcher)
        for name, genes in sampled.items():
            same = [a == b for a, b in zip(sampled[chosen], genes, strict=True) if min(a, b) >= 0]
            if 2 * known[name] > known[chosen] and 2 * sum(same) <= len(same):
                return name
        return None

    def _sample(self, name: str) -> Sequence[str]:
        ids = self.columns[name]
        return ids[:: 1 + len(ids) // _SAMPLE]

    def _sampled(self, matcher: GeneMatcher) -> dict[str, list[int]]:
        return {name: matcher.match(self._sample(name)).genes.tolist() for name in self.columns}
