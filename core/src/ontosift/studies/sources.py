"""The inputs of one option, each under the name of its study: files, sheets or Python objects."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from ontosift.base.errors import DataError, UsageError, named
from ontosift.files.opening import is_path, stem_of
from ontosift.files.tables import Table, choose_sheets, frame_table, open_tables
from ontosift.studies.gene_lists import joined_name
from ontosift.studies.options import StudyInputs, is_collection


class NamedInput(NamedTuple):
    name: str
    value: Any


def named_sources(inputs: StudyInputs, option: str) -> list[NamedInput]:
    """One input has the run's name. Several have their keys or their files' stems, after it."""
    given = getattr(inputs, option)
    if len(given) == 1 and not _holds_several(given[0]):
        return [NamedInput(inputs.name or _stem(given[0]) or "study", given[0])]
    sources: dict[str, NamedInput] = {}
    for number, value in enumerate(given, 1):
        keyed = value if _holds_several(value) else {_stem(value) or str(number): value}
        for key, each in keyed.items():
            name = joined_name(inputs.name or "", str(key))
            if name in sources:
                raise UsageError(
                    f"two contrasts of {named(option)} are named {name!r}; "
                    "give each file a name of its own"
                )
            sources[name] = NamedInput(name, each)
    return list(sources.values())


def _holds_several(value: object) -> bool:
    """A mapping of names to inputs, and not of genes to numbers."""
    if not isinstance(value, Mapping) or not value:
        return False
    return all(is_collection(each) or _is_file(each) for each in value.values())


def _is_file(value: object) -> bool:
    return isinstance(value, os.PathLike) or (isinstance(value, str) and os.path.exists(value))  # noqa: PTH110


def is_table(value: object) -> bool:
    """A file or a DataFrame, and not the genes or scores themselves."""
    return is_path(value) or is_frame(value)


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "iloc")


def _stem(value: Any) -> str:
    return stem_of(value) if is_path(value) else ""


@contextmanager
def tables_of(
    source: NamedInput, sheet: str | None, fits: Callable[[Table], object], size_limit: int
) -> Iterator[dict[str, Table]]:
    """A file's or DataFrame's table by its study's name; of a workbook, each sheet that `fits`."""
    if is_frame(source.value):
        label = "the table" if source.name in ("", "study") else f"the table {source.name!r}"
        [table] = choose_sheets({"": frame_table(source.value, label)}, label, sheet, fits).values()
        yield {source.name: table}
        return
    with open_tables(source.value, size_limit) as every:
        tables = choose_sheets(every, source.value, sheet, fits)
        if len(tables) == 1:
            yield {source.name: next(iter(tables.values()))}
            return
        for name, table in tables.items():
            table.source += f", sheet {name!r}"
            table.name += f", sheet {name!r}"
        try:
            yield {joined_name(source.name, name): table for name, table in tables.items()}
        except DataError as error:
            error.problem += f" (or take one sheet, with {named('sheet')})"
            raise
