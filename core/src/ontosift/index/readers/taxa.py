"""Files that hold several organisms, whose genes must not be mixed unasked."""

from collections import Counter
from collections.abc import Collection, Iterable

from ontosift.base.errors import DataError, UsageError
from ontosift.base.naming import named
from ontosift.files.opening import StrPath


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


def check_one_taxon(seen: Counter[str], path: StrPath) -> None:
    """A few rows of a strain or a virus are usual in the file of one organism."""
    if seen and max(seen.values()) < 0.9 * seen.total():
        raise several_taxa(seen, path)


def several_taxa(seen: Counter[str], path: StrPath) -> DataError:
    return DataError(f"{path} holds several taxa ({_listed(seen)}); choose with {named('taxon')}")


def no_such_taxon(taxa: Collection[str], seen: Counter[str], path: StrPath) -> DataError:
    return DataError(
        f"{path} has no rows of taxon {', '.join(taxa)}, only of {_listed(seen)}; "
        f"check the species, or give {named('taxon')}"
    )


def _listed(seen: Counter[str]) -> str:
    shown = ", ".join(taxon[:12] for taxon, _ in seen.most_common(10))
    return shown + (f" and {len(seen) - 10:,} more" if len(seen) > 10 else "")
