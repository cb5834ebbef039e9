"""The inputs of one option, each under the name of its study: files, sheets or Python objects."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from ontosift.base import limits
from ontosift.base.errors import DataError, UsageError, named
from ontosift.files.opening import is_path, stem_of
from ontosift.files.tables import Fits, Table, open_tables
from ontosift.index.matching import GeneMatcher
from ontosift.studies.gene_lists import BackgroundIds, TableReading, joined_name
from ontosift.studies.options import StudyInputs, is_collection


class Context(NamedTuple):
    """What all inputs of a run are read with, and what is told and recorded of them."""

    inputs: StudyInputs
    matcher: GeneMatcher
    background: BackgroundIds | None
    ranked: bool
    ranker: str  # a method that ranks a table's genes, whatever the cutoff
    notes: list[str]
    tables: list[TableReading]
    ranked_by: list[str]

    def refuse_for_objects(self, *options: str) -> None:
        """With both genes and scores, the options may be for the other."""
        given = list(filter(self.inputs.has, options))
        if given and not (self.inputs.genes and self.inputs.scores):
            raise UsageError(f"{named(given[0])} is for files and DataFrames; leave it out")


@contextmanager
def tables_of(
    name: str, given: Any, sheet: str | None, fits: Fits, size_limit: int = limits.TABLE_SIZE
) -> Iterator[dict[str, Table]]:
    """A file's or DataFrame's table by its study's name; of a workbook, each sheet that `fits`."""
    label = "the table" if name in ("", "study") else f"the table {name!r}"
    with open_tables(given, fits, sheet, size_limit=size_limit, label=label) as tables:
        if len(tables) == 1:
            yield {name: next(iter(tables.values()))}
            return
        for sheet, table in tables.items():
            table.source += f", sheet {sheet!r}"
            table.name += f", sheet {sheet!r}"
        try:
            yield {joined_name(name, sheet): table for sheet, table in tables.items()}
        except DataError as error:
            error.problem += f" (or take one sheet, with {named('sheet')})"
            raise


def named_sources(inputs: StudyInputs, option: str) -> list[tuple[str, Any]]:
    """One input has the run's name. Several have their keys or their files' stems, after it."""
    given = getattr(inputs, option)
    if len(given) == 1 and not _holds_several(given[0]):
        return [(inputs.name or _stem(given[0], "study"), given[0])]
    sources = {}
    for number, value in enumerate(given, 1):
        keyed = value if _holds_several(value) else {_stem(value, str(number)): value}
        for key, each in keyed.items():
            if (name := joined_name(inputs.name, str(key))) in sources:
                raise UsageError(
                    f"two contrasts of {named(option)} are named {name!r}; "
                    "give each file a name of its own"
                )
            sources[name] = each
    return list(sources.items())


def _holds_several(value: object) -> bool:
    """A mapping of names to inputs, and not of genes to numbers."""
    return isinstance(value, Mapping) and bool(value) and all(map(_is_input, value.values()))


def _is_input(value: object) -> bool:
    if isinstance(value, str):
        return os.path.exists(value)  # noqa: PTH110
    return is_path(value) or is_collection(value)


def _stem(value: Any, otherwise: str) -> str:
    return stem_of(value) if is_path(value) else otherwise
