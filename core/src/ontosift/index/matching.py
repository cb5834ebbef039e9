"""Matching users' gene ids to the genes of an index."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from operator import itemgetter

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
    NOT_IN_INDEX = 7  # and yet counted, by `keep_unannotated`
    AMBIGUOUS = 8
    SPREADSHEET_DAMAGE = 9
    UNKNOWN = 10


_HOW_BITS = 4
_LONGEST_CELL = 20_000
_REMEMBERED = 1_000_000

# Only ids whose suffix is known to be a version or an isoform: the worm gene F09E5.3 has none.
_VERSIONED = re.compile(
    r"(?i)(ENS[A-Z]*\d{6,}|[NXYW][MRP]_\d+|AT[1-5CM]G\d{5})\.\d+(?:_\d+|_PAR_Y)?"
    r"|([OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})[-.]\d+"
    r"|(\d+)\.0"
)
_MONTH = r"(jan|feb|m[aäe]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])t?\.?"
_DAMAGED = re.compile(
    rf"(?i)\d\d?[-./ ]+{_MONTH}([-./ ]+\d{{2,4}})?|{_MONTH}[-/ ]\d\d"
    r"|\d{1,4}([-/.])\d\d?\4\d{2,4}([ T][\d:]+)?|\d([.,]\d+)?E\+\d+|#(NAME\?|REF!|VALUE!)"
)
# These stand for a missing id far more often than for the fly's `na`, or XK's synonym.
_SYMBOL_ONLY = frozenset(["NA", "NaN", "nan", "NULL", "null", "None", "N/A"])
# A bare comma between numbers is more likely a decimal one.
_BETWEEN_IDS = re.compile(r"\s*(?:///|[;|]|, |(?<!\d),|,(?!\d))\s*")


def without_version(id_: str) -> str:
    found = ("." in id_ or "-" in id_) and _VERSIONED.fullmatch(id_)
    return found[found.lastindex or 0] if found else id_


@dataclass(frozen=True, eq=False)
class Match:
    """For each id as typed: its gene's number in the index, or -1, and how it was found."""

    ids: Sequence[str]
    genes: Ints
    how: Ints


class GeneMatcher:
    """A symbol wins over an accession, and that over a synonym; a tie is never guessed."""

    def __init__(self, index: Index) -> None:
        self.index, self._answers = index, _Answers(index)

    def match(self, ids: Sequence[str]) -> Match:
        codes = np.fromiter(map(self._answers.__getitem__, ids), np.int32, len(ids))
        return Match(ids, codes >> _HOW_BITS, codes & (1 << _HOW_BITS) - 1)

    def is_synonym(self, id_: str) -> bool:
        """Is the id known, in any letter case, as nothing more than a synonym?"""
        found = self._answers.folded.get(id_.strip().casefold())
        return found is not None and found[1] == How.SYNONYM


class _Answers(dict[str, int]):
    """Each id's gene and `How` in one number. Any id takes the slow way only once."""

    def __init__(self, index: Index) -> None:
        step = 1 << _HOW_BITS
        super().__init__(zip(index.genes, range(0, len(index.genes) * step, step), strict=True))
        self._index = index

    def __missing__(self, id_: str) -> int:
        gene, how = self._look_up(id_.strip().strip("\"'"), id_.strip())
        code = gene << _HOW_BITS | (how if gene >= 0 or how > How.AMBIGUOUS else How.AMBIGUOUS)
        if len(self) < len(self._index.genes) + _REMEMBERED:
            self[id_] = code
        return code

    def _look_up(self, unquoted: str, name: str) -> tuple[int, int]:
        found = self._exact.get(name) or self._exact.get(unquoted)
        if found and found[1] == How.SYMBOL:
            return found
        if name in _SYMBOL_ONLY or len(name) > _LONGEST_CELL:
            return -1, How.UNKNOWN
        if _DAMAGED.fullmatch(unquoted):
            return -1, How.SPREADSHEET_DAMAGE
        if found:
            return found
        # UniProtKB:P04637 is P04637, but HGNC:5 is not the Entrez gene 5.
        local = unquoted.partition(":")[2]
        if not local.isdecimal() and (found := self._exact.get(local)) and found[1] <= How.MAPPED:
            return found
        bare = without_version(unquoted)
        if found := self._exact.get(bare) or self._unversioned.get(bare):
            return found[0], How.WITHOUT_VERSION
        if found := self.folded.get(bare.casefold()):
            return found[0], How.OTHER_CASE
        return self._one_of(_BETWEEN_IDS.split(unquoted))

    def _one_of(self, ids: list[str]) -> tuple[int, int]:
        """A cell of several ids is one measurement. Its first known id stands for it, but a
        synonym or another case only if no id fits better."""
        if len(ids) > 1 and not any(" " in id_ for id_ in ids):
            found = [self._look_up(id_, id_) for id_ in ids if id_]
            known = [
                (how in (How.SYNONYM, How.OTHER_CASE), gene) for gene, how in found if gene >= 0
            ]
            if known:
                return min(known, key=itemgetter(0))[1], How.ONE_OF_SEVERAL
        return -1, How.UNKNOWN

    @cached_property
    def _names(self) -> tuple[list[str], Ints, Ints]:
        index, count = self._index, len(self._index.genes)
        genes = np.concatenate([np.arange(count, dtype=np.int32), index.alias_gene])
        kinds = np.concatenate([np.zeros(count, np.int32), index.alias_kind])
        return index.genes + index.aliases, genes, kinds

    @cached_property
    def _exact(self) -> "_Claims":
        return _Claims(*self._names)

    @cached_property
    def folded(self) -> "_Claims":
        names, genes, kinds = self._names
        return _Claims(list(map(str.casefold, names)), genes, kinds)

    @cached_property
    def _unversioned(self) -> "_Claims":
        names, genes, kinds = self._names
        dotted = [i for i, name in enumerate(names) if "." in name]
        return _Claims([without_version(names[i]) for i in dotted], genes[dotted], kinds[dotted])


class _Claims:
    """Each name's gene and kind by its strongest claim; the gene is -1 if two claims tie."""

    def __init__(self, names: list[str], genes: Ints, kinds: Ints) -> None:
        self._number = dict(zip(names, range(len(names)), strict=True))
        numbers = np.fromiter(map(self._number.__getitem__, names), np.int64, len(names))
        self._kind = np.full(len(names), How.UNKNOWN, np.int32)
        np.minimum.at(self._kind, numbers, kinds)
        strongest = kinds == self._kind[numbers]
        numbers, genes = numbers[strongest], genes[strongest]
        self._gene = np.zeros(len(names), np.int32)
        self._gene[numbers] = genes
        self._gene[numbers[self._gene[numbers] != genes]] = -1

    def get(self, name: str) -> tuple[int, int] | None:
        number = self._number.get(name)
        return None if number is None else (self._gene.item(number), self._kind.item(number))
