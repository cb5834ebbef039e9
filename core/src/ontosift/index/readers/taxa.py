"""Files that hold several organisms, whose genes must not be mixed unasked."""

from collections import Counter
from collections.abc import Collection, Iterable

from ontosift.base.errors import DataError, UsageError, named
from ontosift.files.opening import StrPath

_CHECK_EVERY = 500_000  # so that a file of all organisms is refused early


def taxon_numbers(given: Iterable[str]) -> list[str]:
    """`taxon:9606` and `NCBITaxon:9606` are `9606`."""
    taxa = [taxon.rpartition(":")[2] for taxon in given]
    if not all(map(str.isdecimal, taxa)):
        raise UsageError(f"{named('taxon')} takes NCBI taxon numbers, such as 9606 for human")
    return taxa


def check_taxon_is_used(taxa: Collection[str], formats: Iterable[str]) -> None:
    if taxa and {"GAF", "gene2go", "gene_info"}.isdisjoint(formats):
        raise UsageError(
            f"{named('taxon')} picks an organism's rows from a GAF, gene2go or gene_info, and "
            "none was given; it cannot drop the terms that an organism lacks"
        )


class TaxonChoice:
    """Keeps the taxa that are wanted. If none is named, one must make up `main_share` of a file."""

    def __init__(self, wanted: Collection[str], main_share: float, path: StrPath) -> None:
        self._wanted, self._main_share, self._path = wanted, main_share, path
        self._seen: Counter[str] = Counter()
        self._count = 0
        self.kept: Counter[str] = Counter()
        self.refused: str | None = None  # the latest

    def keeps(self, taxon: str) -> bool:
        self._seen[taxon] += 1
        if self._wanted and taxon not in self._wanted:
            self.refused = taxon
            return False
        self.kept[taxon] += 1
        self._count += 1
        if self._count % _CHECK_EVERY == 0:
            self.check()
        return True

    def check(self) -> None:
        seen = ", ".join(taxon[:12] for taxon, _ in self._seen.most_common(10))
        seen += ", ..." * (len(self._seen) > 10)
        if self._seen and not self.kept:
            raise DataError(
                f"{self._path} has no rows of taxon {', '.join(self._wanted)}; check the species, "
                f"or give {named('taxon')}. It has {seen}"
            )
        largest = max(self.kept.values(), default=0)
        if not self._wanted and largest < self._main_share * self._count:
            raise DataError(
                f"{self._path} holds several taxa; choose with {named('taxon')}. It has {seen}"
            )
