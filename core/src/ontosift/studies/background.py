"""Placing a list's genes in their background, and counting what became of each id."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import compress, groupby

import numpy as np

from ontosift.base.arrays import Ints, Mask
from ontosift.base.errors import DataError
from ontosift.index.matching import GeneMatcher, How, Match
from ontosift.index.model import Index
from ontosift.index.species import check_known, check_species, mostly_in_other_case
from ontosift.studies.gene_lists import ALL, BackgroundIds, GivenStudy, ListGroup


class Fate(IntEnum):
    """What became of an id. The last three are in the order of the last of `How`."""

    USED = 0
    MERGED = 1  # an earlier id names the same gene
    UNANNOTATED = 2
    OUTSIDE_BACKGROUND = 3
    AMBIGUOUS = 4
    SPREADSHEET_DAMAGE = 5
    UNKNOWN = 6


_FATE_NAMES = [fate.name.lower() for fate in Fate]
_HOW_NAMES = [how.name.lower() for how in How if how < How.AMBIGUOUS]
_HOW_TO_FATE = int(How.UNKNOWN) - int(Fate.UNKNOWN)
_EXAMPLES = 5
_FEW_OUTSIDE = 9
_MOST_IDS_PER_GENE = 1.1


@dataclass(frozen=True, eq=False)
class PlacedList:
    """A matched list. `position[gene]` is where the list first names a gene of the index, or -1."""

    match: Match
    fate: Ints
    position: Ints

    @cached_property
    def _tally(self) -> list[int]:
        tally: list[int] = np.bincount(self.fate, minlength=len(_FATE_NAMES)).tolist()
        return tally

    def counts(self) -> dict[str, int]:
        return {"ids": len(self.fate)} | dict(zip(_FATE_NAMES, self._tally, strict=True))

    def matched_by(self) -> dict[str, int]:
        """How many ids were matched in each way that occurs."""
        tally = np.bincount(self.match.how).tolist()
        return {name: count for name, count in zip(_HOW_NAMES, tally, strict=False) if count}

    def used_ids(self) -> list[str]:
        """The ids that were tested, from which a report names those that nothing explains."""
        return list(compress(self.match.ids, (self.fate == int(Fate.USED)).tolist()))

    def examples(self, most: int = _EXAMPLES) -> dict[str, list[str]]:
        """The first few ids of each status but `used`."""
        ids = self.match.ids
        return {
            name: [ids[i][:100] for i in (self.fate == fate).nonzero()[0][:most].tolist()]
            for fate, name in enumerate(_FATE_NAMES)
            if fate and self._tally[fate]
        }


class Background:
    """The genes of an index that could have been in a list.

    With `keep_unknown`, ids that the index lacks join it as genes without annotation: use this
    object's `index` and `matcher` from then on.
    """

    def __init__(
        self,
        matcher: GeneMatcher,
        ids: BackgroundIds,
        *,
        keep_unknown: bool = False,
        allow_other_species: bool = False,
    ) -> None:
        index = matcher.index
        self.index, self.matcher = index, matcher
        self._has_unknown = False
        self._match: Match | None = None
        self._checks_species = not allow_other_species
        self.mask: Mask = index.usual_background()
        if not isinstance(ids, str):
            match = matcher.match(ids)
            known = int(np.count_nonzero(match.how <= How.AMBIGUOUS))
            # A small collection knows few of the measured genes, even when they fit it.
            if not keep_unknown or known < 0.1 * len(index.genes):
                check_known(index, "the background", known, len(ids), ids)
            if self._checks_species:
                check_species(matcher, match, "the background")
                # Its lists are spelled as it is, and have fewer genes to judge by.
                self._checks_species = not mostly_in_other_case(match)
            if keep_unknown and (unknown := match.how == How.UNKNOWN).any():
                self.matcher = matcher.with_unknown(compress(ids, unknown.tolist()))
                self.index, self._has_unknown = self.matcher.index, True
                match = self.matcher.match(ids)
            self._match, self.mask = match, np.zeros(len(self.index.genes), np.bool_)
            self.mask[match.genes[match.genes >= 0]] = True
        elif matcher.own_genes:
            self.mask = self.mask & (self.copies > 0)
        self.size = int(self.mask.sum())

    @cached_property
    def copies(self) -> Ints:
        """For each gene of the index, how many of the user's genes have it as their orthologue."""
        ids = self._match.ids if self._match else self.matcher.own_genes
        genes = self.matcher.match(list(set(ids))).genes
        return np.bincount(genes[genes >= 0], minlength=len(self.mask)).astype(np.int32)

    def place(self, gene_list: GivenStudy, tested: Mask) -> PlacedList:
        """`tested` are the genes that are in a universe."""
        placed = self._place(self.matcher.match(gene_list.ids), tested)
        if self._checks_species:
            check_species(self.matcher, placed.match, gene_list.name)
        self._check_fit(gene_list.name, placed.counts())
        if self._has_unknown and not self.matcher.own_genes:
            _check_same_ids(gene_list.name, placed)
        return placed

    def own_ids(self, tested: Mask) -> PlacedList | None:
        """What became of the background's ids, if it was given as ids."""
        return None if self._match is None else self._place(self._match, tested)

    def _place(self, match: Match, tested: Mask) -> PlacedList:
        places = np.arange(len(match.genes), dtype=np.int32)
        # The last entry serves the ids without a gene, whose number is -1.
        position = np.full(len(self.mask) + 1, -1, np.int32)
        position[match.genes[::-1]] = places[::-1]
        fate = np.full(len(places), Fate.OUTSIDE_BACKGROUND, np.int32)
        fate[self.mask.take(match.genes)] = int(Fate.UNANNOTATED)
        fate[tested.take(match.genes)] = int(Fate.USED)
        fate[position.take(match.genes) != places] = int(Fate.MERGED)
        fate = np.where(match.genes < 0, match.how - _HOW_TO_FATE, fate)
        return PlacedList(match, fate, position[:-1])

    def _check_fit(self, name: str, counts: dict[str, int]) -> None:
        inside, outside = counts["used"] + counts["unannotated"], counts["outside_background"]
        size = self.size
        if self._match and inside >= 0.9 * size and outside > 0.1 * size:
            raise DataError(
                f"{name} has {inside + outside:,} genes and its background only {size:,}; "
                "are the study and the background swapped?"
            )
        if self._match and outside > max(inside, _FEW_OUTSIDE):
            raise DataError(
                f"the background lacks {outside:,} of the {inside + outside:,} known genes of "
                f"{name}; give all genes that the same experiment measured"
            )
        if inside == size:
            raise DataError(
                f"{name} is equal to its background; the study must be the genes of interest, "
                "and the background all genes that were measured"
            )


def _check_same_ids(name: str, placed: PlacedList) -> None:
    """If only the background's unknown ids counted, every term would look enriched."""
    lost, kept = placed.counts()["unknown"], placed.matched_by().get("not_in_index", 0)
    if lost > max(kept, _FEW_OUTSIDE, 0.1 * len(placed.fate)):
        raise DataError(
            f"{lost:,} of the {len(placed.fate):,} ids of {name}, such as "
            f"{placed.examples()['unknown'][0]!r}, are in neither the index nor the background; "
            "give both the study and its background with the same kind of id"
        )


def split_by_rnas(group: ListGroup, matcher: GeneMatcher) -> Iterator[ListGroup]:
    """Against `all`, RNAs count only for a list that has at least half of their share in the index.

    Most experiments cannot find them, and then every term of proteins would look enriched.
    """
    index = matcher.index

    def calls_for_rnas(gene_list: GivenStudy) -> bool:
        genes = matcher.match(gene_list.ids).genes
        rnas = index.rnas[genes[genes >= 0]]
        return bool(rnas.any() and 2 * rnas.mean() >= index.rnas.mean())

    if group.background != ALL or matcher.own_genes or not index.rnas.any() or index.rnas.all():
        yield group
        return
    for with_rnas, lists in groupby(group.lists, calls_for_rnas):
        yield ListGroup(lists, index.genes if with_rnas else ALL)


def is_measured(ids: BackgroundIds, index: Index) -> bool:
    """False for `all`, with RNAs or without: it does not say what the experiment could see."""
    return not isinstance(ids, str) and ids is not index.genes


def names_each_gene_once(ids: BackgroundIds, matcher: GeneMatcher) -> bool:
    """False for probes or transcripts. An unknown one is then less than a gene."""
    genes = matcher.match([] if isinstance(ids, str) else list(set(ids))).genes
    known = genes[genes >= 0]
    return len(known) <= _MOST_IDS_PER_GENE * len(np.unique(known))


def describe_counts(
    counts: Mapping[str, int], matched_by: Mapping[str, int], examples: Mapping[str, list[str]]
) -> str:
    parts = [f"{counts['used']:,} of {counts['ids']:,} ids used"]
    for name in _FATE_NAMES[1:]:
        if counts[name]:
            shown = ", ".join(" ".join(id_[:30].split()) for id_ in examples[name][:2])
            more = ", ..." * (counts[name] > 2)
            parts.append(f"{counts[name]:,} {name.replace('_', ' ')} ({shown}{more})")
    ways = [f"{matched_by[name]:,} {_WAYS[name]}" for name in _HOW_NAMES if matched_by.get(name)]
    how = f"; matched {', '.join(ways)}" if set(matched_by) - {"symbol"} else ""
    return ", ".join(parts) + how


_WAYS = {
    "symbol": "by symbol",
    "accession": "by accession",
    "mapped": "by the id map",
    "synonym": "by synonym",
    "without_version": "without version",
    "other_case": "in another case",
    "one_of_several": "by the first known id of several",
    "ortholog": "as their orthologues",
    "not_in_index": "as genes that the index lacks",
}
