"""Matching one species' genes to another's index, through a table of orthologues."""

import copy
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from ontosift.base.errors import DataError, listed, named
from ontosift.files.opening import StrPath, paused_collector
from ontosift.index.matching import GeneMatcher, How, Match
from ontosift.index.model import Index
from ontosift.index.organisms import ORGANISMS
from ontosift.index.readers.ortholog_tables import Member, read_orthologs


class OrthologMatcher(GeneMatcher):
    """An id counts as one orthologue, whatever list it is in. Without one, it is unknown."""

    def __init__(self, matcher: GeneMatcher, path: StrPath, taxon: str) -> None:
        self.index, self._theirs = matcher.index, matcher
        # An index from a plain table does not state its taxon.
        models = [str(number) for each in ORGANISMS.values() for number in each.taxa]
        with paused_collector():
            species = read_orthologs(path, taxon, self.index.provenance.get("taxa") or models)
            theirs = _species_of_index(matcher, species, taxon, path)
            own = species[taxon] if taxon else set(chain.from_iterable(species.values()))
            chosen = _choose(matcher, own, theirs)
        self.own_genes = sorted({each.ids[0] for each in own})
        self._own = GeneMatcher(Index.of(self.index.ontology, chosen))
        self._orthologs = [*chosen.values(), ""]  # the last serves the number -1

    def match(self, ids: Sequence[str]) -> Match:
        own = self._own.match(ids)
        found = self._theirs.match([self._orthologs[gene] for gene in own.genes.tolist()])
        how = np.where(found.how < How.ORTHOLOG, np.int32(How.ORTHOLOG), found.how)
        return Match(ids, found.genes, np.where(own.genes < 0, own.how, how))

    def with_unknown(self, ids: Iterable[str]) -> "OrthologMatcher":
        """Only orthologues join the index: a gene without one could not be in any set."""
        genes = self._own.match(list(ids)).genes.tolist()
        wider = copy.copy(self)
        wider._theirs = self._theirs.with_unknown(self._orthologs[g] for g in genes if g >= 0)
        wider.index = wider._theirs.index
        return wider

    def is_synonym(self, id_: str) -> bool:
        return False


def _species_of_index(
    matcher: GeneMatcher, species: dict[str, set[Member]], own: str, path: StrPath
) -> set[Member]:
    """Take out the species of which the index knows most genes, as they are spelled."""
    known = {}
    for name in species.keys() - {own}:
        match = matcher.match([id_ for each in species[name] for id_ in each.ids])
        firm = (match.how <= How.MAPPED) | (match.how == How.WITHOUT_VERSION)
        known[name] = len(np.unique(match.genes[firm]))
    best = max(sorted(known), key=known.__getitem__, default="")
    size = min(len({each.ids for each in species.get(best, ())}), len(matcher.index.genes))
    if len(species) < 2 or known[best] < 0.1 * size:
        ids = (min(each.ids for each in members)[0] for members in species.values())
        raise DataError(
            f"the table links no other species to the index; check the species, or give "
            f"{named('id_map')}. It has {listed(ids, 3)}, and the index "
            f"{listed(matcher.index.genes[-3:])}",
            place=path,
        )
    return species.pop(best)


def _choose(matcher: GeneMatcher, own: set[Member], theirs: set[Member]) -> dict[str, str]:
    """Each id's orthologue: one that the index has, of the same name or else the best annotated."""
    index = matcher.index
    annotations = np.bincount(index.annotation_gene, minlength=len(index.genes)).tolist()
    groups: dict[str | int, list[tuple[bool, int, str]]] = {}
    for group, ids in theirs:
        gene, _ = min(map(matcher.find, ids), key=lambda found: found[1])
        entry = (True, 0, ids[0]) if gene < 0 else (False, -annotations[gene], index.genes[gene])
        groups.setdefault(group, []).append(entry)
    ranks: dict[str, tuple[bool, bool, int, str]] = {}
    for group, ids in own:
        for is_lacking, order, name in groups.get(group, ()):
            rank = is_lacking, name.casefold() not in map(str.casefold, ids), order, name
            for id_ in ids:
                ranks[id_] = min(rank, ranks.get(id_, rank))
    return {id_: ranks[id_][-1] for id_ in sorted(ranks)}
