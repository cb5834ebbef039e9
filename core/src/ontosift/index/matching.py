"""Matching users' gene ids to the genes of an index."""

import copy
import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Ints
from ontosift.index.model import Index


class How(IntEnum):
    """How an id was matched, or why it was not. Values 1 to 3 are those of `AliasKind`."""

    SYMBOL = 0
    ACCESSION = 1
    MAPPED = 2
    SYNONYM = 3
    WITHOUT_VERSION = 4
    OTHER_CASE = 5
    ONE_OF_SEVERAL = 6  # the cell has several ids
    ORTHOLOG = 7
    NOT_IN_INDEX = 8  # and yet counted, as a gene of the background without annotation
    AMBIGUOUS = 9
    SPREADSHEET_DAMAGE = 10
    UNKNOWN = 11


_Found = tuple[int, int]  # a gene, or -1, and a `How`
_NOT_FOUND = (-1, How.UNKNOWN.value)
# An enum's members are slow to look up.
_SYMBOL, _WITHOUT_VERSION, _AMBIGUOUS = map(int, (How.SYMBOL, How.WITHOUT_VERSION, How.AMBIGUOUS))
_HOW_BITS = 4
_LONGEST_CELL = 20_000
_REMEMBERED = 1_000_000

# The long patterns are compiled on first use, since most lists need none.
# Only ids whose suffix is known to be a version or an isoform: the worm gene F09E5.3 has none.
_VERSIONED = (
    r"(?i)(ENS[A-Z]*\d{6,}|[NXYW][MRP]_\d+|AT[1-5CM]G\d{5})\.\d+(?:_\d+|_PAR_Y)?"
    r"|([OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})[-.]\d+"
    r"|(\d+)\.0"
)
_MONTH = r"(jan|feb|m[aäe]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])t?\.?"
_DAMAGED = (
    rf"(?i)\d\d?[-./ ]+{_MONTH}([-./ ]+\d{{2,4}})?|{_MONTH}[-/ ]\d\d"
    r"|\d{1,4}([-/.])\d\d?\4\d{2,4}([ T][\d:]+)?|\d([.,]\d+)?E\+\d+|#(NAME\?|REF!|VALUE!)"
)
# These stand for a missing id far more often than for the fly's `na`, or XK's synonym.
_SYMBOL_ONLY = frozenset(["NA", "NaN", "nan", "NULL", "null", "None", "N/A"])
# A bare comma between numbers is more likely a decimal one.
_BETWEEN_IDS = re.compile(r"\s*(?:///|[;|]|, |(?<!\d),|,(?!\d))\s*")


def without_version(id_: str) -> str:
    found = ("." in id_ or "-" in id_) and re.fullmatch(_VERSIONED, id_)
    return found[found.lastindex or 0] if found else id_


def _plain(id_: str) -> str:
    return without_version(id_.strip()).casefold()


class Match(NamedTuple):
    """For each id as typed: its gene's number in the index, or -1, and how it was found."""

    ids: Sequence[str]
    genes: Ints
    how: Ints


class GeneMatcher:
    """A symbol wins over an accession, and that over a synonym; a tie is never guessed."""

    own_genes: Sequence[str] = ()  # of the user's species, if that is not the index's

    def __init__(self, index: Index) -> None:
        self.index, self._answers = index, _Answers(index)
        self._added: dict[str, int] = {}

    def with_unknown(self, ids: Iterable[str]) -> "GeneMatcher":
        """A matcher whose index also has these ids as genes. Known ids match as they did."""
        names = {_plain(id_): id_.strip() for id_ in sorted(ids)}
        wider = copy.copy(self)
        wider.index = self.index.with_new_genes(list(names.values()))
        wider._added = self._added | dict(zip(names, count(len(self.index.genes))))
        return wider

    def match(self, ids: Sequence[str]) -> Match:
        codes = np.fromiter(map(self._answers.__getitem__, ids), np.int32, len(ids))
        genes, how = codes >> _HOW_BITS, codes & (1 << _HOW_BITS) - 1
        if self._added:
            unknown = np.flatnonzero(how == How.UNKNOWN)
            genes[unknown] = [self._added.get(_plain(ids[i]), -1) for i in unknown.tolist()]
            how[unknown[genes[unknown] >= 0]] = How.NOT_IN_INDEX
        return Match(ids, genes, how)

    def find(self, id_: str) -> _Found:
        return divmod(self._answers[id_], 1 << _HOW_BITS)

    def is_synonym(self, id_: str) -> bool:
        """Is the id known, in any letter case, as nothing more than a synonym?"""
        return self._answers.folded.get(id_.strip().casefold())[1] == How.SYNONYM


class _Answers(dict[str, int]):
    """Each id's gene and `How` in one number. Any id takes the slow way only once."""

    def __init__(self, index: Index) -> None:
        step = 1 << _HOW_BITS
        super().__init__(zip(index.genes, range(0, len(index.genes) * step, step), strict=True))
        self._index, self._room = index, len(index.genes) + _REMEMBERED

    def __missing__(self, id_: str) -> int:
        gene, how = self._look_up(id_.strip())
        code = gene << _HOW_BITS | (how if gene >= 0 or how > _AMBIGUOUS else _AMBIGUOUS)
        if len(self) < self._room:
            self[id_] = code
        return code

    def _look_up(self, id_: str) -> _Found:
        found = self._exact.get(id_)
        if found[1] == _SYMBOL:
            return found
        if id_ in _SYMBOL_ONLY or len(id_) > _LONGEST_CELL:
            return _NOT_FOUND
        if id_.isalnum():
            return self._loosely(id_) if found is _NOT_FOUND else found
        if re.fullmatch(_DAMAGED, id_):
            return -1, How.SPREADSHEET_DAMAGE
        if found is not _NOT_FOUND:
            return found
        if (unquoted := id_.strip("\"'")) != id_:
            return self._look_up(unquoted)
        # UniProtKB:P04637 is P04637, but HGNC:5 is not the Entrez gene 5.
        local = id_.partition(":")[2]
        if local and not local.isdecimal() and (found := self._exact.get(local))[1] <= How.MAPPED:
            return found
        bare = without_version(id_)
        if (found := self._exact.get(bare)) is not _NOT_FOUND:
            return found[0], _WITHOUT_VERSION
        found = self._loosely(bare)
        return self._one_of(_BETWEEN_IDS.split(id_)) if found is _NOT_FOUND else found

    def _loosely(self, bare: str) -> _Found:
        if (found := self._unversioned.get(bare)) is not _NOT_FOUND:
            return found[0], _WITHOUT_VERSION
        found = self.folded.get(bare.casefold())
        return found if found is _NOT_FOUND else (found[0], How.OTHER_CASE)

    def _one_of(self, ids: list[str]) -> _Found:
        """A cell of several ids is one measurement, for which its first known id stands."""
        if len(ids) == 1 or any(" " in id_ for id_ in ids):
            return _NOT_FOUND
        known = [found for found in map(self._look_up, ids) if found[0] >= 0]
        known.sort(key=lambda found: found[1] in (How.SYNONYM, How.OTHER_CASE))
        return (known[0][0], How.ONE_OF_SEVERAL) if known else _NOT_FOUND

    @cached_property
    def _names(self) -> tuple[list[str], Ints, Ints]:
        index, size = self._index, len(self._index.genes)
        genes = np.concatenate([np.arange(size, dtype=np.int32), index.alias_gene])
        kinds = np.concatenate([np.zeros(size, np.int32), index.alias_kind])
        return index.genes + index.aliases, genes, kinds

    @cached_property
    def _exact(self) -> "_Claims":
        return _Claims(*self._names)

    @cached_property
    def folded(self) -> "_Claims":
        names, genes, kinds = self._names
        return _Claims(map(str.casefold, names), genes, kinds)

    @cached_property
    def _unversioned(self) -> "_Claims":
        names, genes, kinds = self._names
        dotted = [i for i, name in enumerate(names) if "." in name]
        return _Claims([without_version(names[i]) for i in dotted], genes[dotted], kinds[dotted])


class _Claims:
    """Each name's gene and kind by its strongest claim; the gene is -1 if two claims tie."""

    def __init__(self, names: Iterable[str], genes: Ints, kinds: Ints) -> None:
        self._number: dict[str, int] = {}
        numbers = np.fromiter(map(self._number.setdefault, names, count()), np.intp, len(genes))
        kind = np.full(len(genes), How.UNKNOWN, np.int32)
        np.minimum.at(kind, numbers, kinds)
        strongest = kinds == kind[numbers]
        numbers, genes = numbers[strongest], genes[strongest]
        gene = np.zeros(len(kind), np.int32)
        gene[numbers] = genes
        gene[numbers[gene[numbers] != genes]] = -1
        self._gene, self._kind = gene, kind

    def get(self, name: str) -> _Found:
        number = self._number.get(name)
        return _NOT_FOUND if number is None else (self._gene.item(number), self._kind.item(number))
