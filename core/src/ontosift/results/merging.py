"""The merge stage: the tables and records of several jobs become those of one run."""

import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import IO, Any

from ontosift.base.errors import DataError
from ontosift.files.opening import StrPath, open_bytes
from ontosift.reporting.run import read_record
from ontosift.results.columns import header_line
from ontosift.results.record import RecordWriter, to_json

_MUST_AGREE = ("options", "methods", "index")
_OPENING = ("format", "versions", *_MUST_AGREE)
_JOINED = ("studies", "backgrounds", "totals")


def merge_tables(paths: Sequence[StrPath], merged: IO[bytes]) -> None:
    """One header, then every table's rows, in order and byte for byte."""
    first_header = b""
    for path in paths:
        with open_bytes(path) as table:
            header = table.readline(1000)
            if header not in (header_line(brief=False), header_line(brief=True)):
                raise DataError(f"{path}: not a results table as ontosift enrich writes it")
            if not first_header:
                merged.write(first_header := header)
            if header != first_header:
                raise DataError(f"only one of {paths[0]} and {path} was written with --brief")
            shutil.copyfileobj(table, merged)
        merged.seek(-1, 1)
        if merged.read(1) != b"\n":
            raise DataError(f"{path}: the table ends in the middle of a row")


def merge_records(paths: Sequence[StrPath], merged: IO[bytes]) -> None:
    """One record with every study. What belongs to one job, such as its inputs, is in `parts`."""
    first = read_record(paths[0])
    writer = RecordWriter(merged, {key: first[key] for key in _OPENING})
    source_of: dict[str, StrPath] = {}
    backgrounds: list[Any] = []
    totals: Counter[str] = Counter()
    parts: list[dict[str, Any]] = []
    for path in paths:
        record = read_record(path)
        _check_agreement(first, record, f"{paths[0]} and {path}")
        for study in record["studies"]:
            if study["name"] in source_of:
                raise DataError(
                    f"{source_of[study['name']]} and {path} both have a list named "
                    f"{study['name']!r}; give each list a name of its own"
                )
            source_of[study["name"]] = path
            writer.add_study(
                to_json(study | {"background": study["background"] + len(backgrounds)})
            )
        backgrounds += record["backgrounds"]
        totals.update(record.get("totals", {}))
        own = {key: record[key] for key in record if key not in (*_OPENING, *_JOINED, "parts")}
        parts += record.get("parts") or [{"studies": len(record["studies"]), **own}]
    writer.finish({"backgrounds": backgrounds, "totals": totals, "parts": parts})


def _check_agreement(first: Mapping[str, Any], other: Mapping[str, Any], places: str) -> None:
    """A merged record describes one analysis, so it would misdescribe one of two that differ."""
    if first["versions"]["ontosift"] != other["versions"]["ontosift"]:
        raise DataError(f"{places} come from different versions of ontosift")
    for section in _MUST_AGREE:
        ours, theirs = first[section], other[section]
        if differing := [key for key in ours | theirs if ours.get(key) != theirs.get(key)]:
            raise DataError(
                f"{places} differ in their {section} ({', '.join(differing)}); "
                "merge only runs with the same index, methods and options"
            )
