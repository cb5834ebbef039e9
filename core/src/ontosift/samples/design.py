"""From a sample sheet and `compare` to the samples of one contrast, and their design."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Floats
from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.results.record import ComparisonRecord
from ontosift.samples.matrix import Matrix, column_sums
from ontosift.samples.reading import read_grid
from ontosift.studies.options import StudyInputs
from ontosift.studies.stacking import folded


class Contrast(NamedTuple):
    matrix: Matrix  # of the compared samples alone, dense
    design: Floats  # its first column is 1 in the first group, and 0 in the second
    record: ComparisonRecord


class Sheet:
    """What is known of each of a matrix's samples or cells."""

    def __init__(self, inputs: StudyInputs, matrix: Matrix) -> None:
        if matrix.cells is not None and inputs.sample_column is None:
            raise UsageError(
                "cells of one animal or culture are not replicates; name the column that tells "
                f"each cell's sample with {named('sample_column')}"
            )
        if inputs.samples is None and matrix.cells is None:
            raise UsageError(f"give {named('samples')}: a table with each sample's name and group")
        given = matrix.cells if inputs.samples is None else inputs.samples
        self._grid = read_grid(given, "samples", matrix.names)
        self.source, self._names = self._grid.source, matrix.names
        self._owners = self._find_owners(matrix)

    def _find_owners(self, matrix: Matrix) -> list[int]:
        """Each row's sample, by the column that names most of them."""
        if len(set(matrix.names)) < len(matrix.names):
            raise DataError("cells share names; call obs_names_make_unique()", place=matrix.source)
        spell = _as_in_r if len(set(map(_as_in_r, matrix.names))) == len(matrix.names) else str
        number_of = {spell(name): number for number, name in enumerate(matrix.names)}
        columns = map(self._grid.cells, range(self._grid.width))
        names = max(columns, key=lambda cells: len(number_of.keys() & map(spell, cells)))
        owners = [number_of.get(spell(name), -1) for name in names]
        if unlisted := sorted(set(number_of.values()) - set(owners)):
            raise DataError(
                "the sheet lacks samples of the matrix; give each a row, or drop its column: "
                + listed((matrix.names[each] for each in unlisted), 4),
                place=self.source,
            )
        if -1 in owners:
            absent = (name for name, owner in zip(names, owners, strict=True) if owner < 0)
            raise DataError(
                f"the matrix lacks samples of the sheet; drop their rows: {listed(absent, 4)}",
                place=self.source,
            )
        return owners

    def column(self, title: str, option: str) -> list[str]:
        """In the matrix's order. A sample may have a row for each of its sequencing runs."""
        cells = self._grid.cells(self._grid.column(title, option))
        values: dict[int, str] = {}
        for owner, cell in zip(self._owners, cells, strict=True):
            if values.setdefault(owner, cell) != cell:
                name = self._names[owner]
                raise DataError(f"the rows of {name!r} differ in {title!r}", place=self.source)
        return [values[owner] for owner in range(len(values))]


def _as_in_r(name: str) -> str:
    """R reads the title `1-a` as `X1.a`."""
    return re.sub(r"\W", ".", re.sub(r"^X(?=\d)", "", name))


def read_contrast(compare: str, inputs: StudyInputs, matrix: Matrix, sheet: Sheet) -> Contrast:
    title, _, pair = map(str.strip, compare.partition("="))
    groups = sheet.column(title, "compare")
    sides = _two_groups(pair, groups, title)
    typed = {group for group in set(groups) if folded(group) in map(folded, sides)}
    if len(typed) > 2 == len(set(map(folded, sides))):  # unlike the genotypes AA, Aa and aa
        problem = f"write each group in one way, or name them apart: {listed(sorted(typed))}"
        raise DataError(problem, place=sheet.source)
    rows = [row for row, group in enumerate(groups) if group in sides]

    def filled(title: str, option: str) -> list[str]:
        values = sheet.column(title, option)
        if blank := [matrix.names[row] for row in rows if values[row] in ("", "NA")]:
            raise DataError(f"fill in {title!r} for {listed(blank, 4)}", place=sheet.source)
        return values

    unit, block = inputs.sample_column, inputs.block
    names = filled(unit, "sample_column") if unit else matrix.names
    members: dict[tuple[str, str], list[int]] = {}
    for row in sorted(rows, key=lambda row: sides.index(groups[row])):
        members.setdefault((names[row], groups[row]), []).append(row)
    for side in sides:
        if sum(group == side for _, group in members) < 2:
            raise DataError(
                f"{side!r} has only one sample; each group needs two or more, or else leave out "
                f"{named('matrix')}, {named('samples')} and {named('compare')}",
                place=sheet.source,
            )
    if max(Counter(name for name, _ in members).values()) > 1:
        block = block or unit  # an animal with cells in both groups is a pair
    blocks = filled(block, "block") if block else [""] * len(groups)
    if mixed := [name for (name, _), own in members.items() if len({blocks[r] for r in own}) > 1]:
        raise DataError(f"{mixed[0]!r} is in several blocks of {block!r}", place=sheet.source)
    record = ComparisonRecord(
        column=title,
        groups=sides,
        names=[name for name, _ in members],
        first_count=sum(group == sides[0] for _, group in members),
        block=block or "",
        sample_column=unit or "",
        counts=matrix.holds_counts,
    )
    design = _design(record, [blocks[own[0]] for own in members.values()], sheet.source)
    values = np.array([column_sums(matrix.values[own]) for own in members.values()])
    if not matrix.holds_counts:  # counts add up, and logarithms are averaged
        values /= [[len(own)] for own in members.values()]
    if empty := [name for name, own in zip(record.names, values, strict=True) if not own.any()]:
        raise DataError(f"drop the samples that are all 0: {listed(empty, 4)}", place=matrix.source)
    return Contrast(Matrix(matrix.source, matrix.ids, record.names, values), design, record)


def _two_groups(pair: str, groups: Sequence[str], title: str) -> tuple[str, str]:
    """A group's name may itself hold a comma."""
    known = dict.fromkeys(filter(None, groups))
    for comma in re.finditer(",", pair):
        first, second = pair[: comma.start()].strip(), pair[comma.end() :].strip()
        if first != second and first in known and second in known:
            return first, second
    raise UsageError(
        f"{named('compare')} must name two groups, as {title}=A,B; {title!r} has {listed(known, 8)}"
    )


def _design(record: ComparisonRecord, blocks: list[str], source: str) -> Floats:
    in_first = np.arange(len(blocks)) < record.first_count
    design = np.array([in_first, *(np.array(blocks) == b for b in dict.fromkeys(blocks))], float).T
    if np.linalg.matrix_rank(design) < design.shape[1]:
        raise DataError(
            f"{record.block!r} is confounded with {record.column!r}: no block has samples of both "
            f"groups; name another {named('block')}, or none",
            place=source,
        )
    if len(design) == design.shape[1]:
        raise DataError(
            f"the blocks of {record.block!r} leave no replicate; name another {named('block')}, "
            "or none",
            place=source,
        )
    return design
