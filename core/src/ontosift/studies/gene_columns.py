"""Choosing among the columns that could hold a file's genes, by what the index knows."""

from collections.abc import Mapping, Sequence

from ontosift.index.matching import GeneMatcher

_SAMPLE = 2000


class GeneColumns:
    """`columns` holds the ids of each candidate by its label, in the order of preference.

    The chosen one is the first of which the index knows nearly as many genes as of any.
    """

    def __init__(self, columns: Mapping[str, Sequence[str]], matcher: GeneMatcher) -> None:
        self._samples = {name: ids[:: 1 + len(ids) // _SAMPLE] for name, ids in columns.items()}
        self._genes = {n: matcher.match(ids).genes.tolist() for n, ids in self._samples.items()}
        self._known = {name: len(set(genes) - {-1}) for name, genes in self._genes.items()}
        most = max(self._known.values())
        self.chosen = next(name for name, count in self._known.items() if count >= 0.9 * most)
        self.ids = columns[self.chosen]

    def rival(self) -> str | None:
        """A column that names other genes than the chosen one, not the same by other ids."""
        for name, genes in self._genes.items():
            pairs = zip(self._genes[self.chosen], genes, strict=True)
            same = [a == b for a, b in pairs if min(a, b) >= 0]
            if 2 * self._share(name) > self._share(self.chosen) and 2 * sum(same) <= len(same):
                return name
        return None

    def notes(self, source: str) -> list[str]:
        """What to tell the user, if there was a choice."""
        return [f"{source}: genes from {self.chosen!r}."] if len(self._genes) > 1 else []

    def _share(self, name: str) -> float:
        return self._known[name] / max(1, sum(map(bool, self._samples[name])))
