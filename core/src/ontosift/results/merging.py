"""The merge stage: the tables and records of several jobs become those of one run."""

import html
import json
import shutil
from collections import Counter
from collections.abc import Sequence
from typing import IO, Any

from msgspec.structs import replace

from ontosift.base.errors import DataError, UsageError, named
from ontosift.files.opening import StrPath, as_paths, open_bytes
from ontosift.files.outputs import staged_outputs
from ontosift.results.columns import BRIEF_COLUMNS, SAMPLE_COLUMNS
from ontosift.results.options import ResultFiles, record_path_for
from ontosift.results.reading import LONGEST_HEADER, cut_short, is_results_header, read_chunks
from ontosift.results.record import JobRecord, PartRecord, RecordWriter, RunRecord, read_record

_MUST_AGREE = ("options", "methods", "index")


def merge(
    results: Sequence[StrPath],
    output: StrPath,
    *,
    record: StrPath | None = None,
    multiqc: StrPath | None = None,
) -> None:
    """Join the saved tables of several jobs, in order, with the run records that lie beside them.

    `multiqc` is a path for a summary that MultiQC shows, if its name ends in `_mqc.json`.
    """
    if not (tables := as_paths(results)):
        raise UsageError("give the tables to merge")
    records = [record_path_for(path) for path in tables]
    with staged_outputs([*tables, *records]) as outputs:
        table_stream, record_stream, _ = ResultFiles(output, record).open(outputs)
        summary_stream = outputs.open(multiqc) if multiqc else None
        assert table_stream
        _join_tables(tables, table_stream)
        merged = _join_records(records, record_stream, keep_studies=bool(multiqc))
        if summary_stream:
            summary = json.dumps(_for_multiqc(merged, tables), indent=2)
            summary_stream.write(f"{summary}\n".encode())


def _join_tables(paths: Sequence[StrPath], merged: IO[bytes]) -> None:
    """One header, then every table's rows, in order. Runs without samples get empty cells."""
    headers = list(map(_header, paths))
    merged.write(widest := max(headers, key=len))
    for path, header in zip(paths, headers, strict=True):
        with open_bytes(path) as table:
            table.readline()
            if header == widest:
                shutil.copyfileobj(table, merged)
            elif header == widest.replace("\t".join(["", *SAMPLE_COLUMNS]).encode(), b""):
                gap = b"\t" * (len(SAMPLE_COLUMNS) + 1)  # they stand before the last column
                merged.writelines(gap.join(line.rsplit(b"\t", 1)) for line in table)
            else:
                raise DataError(
                    f"{paths[headers.index(widest)]} and {path} have different columns; "
                    f"one was written with {named('brief')}, other methods or another version"
                )
        merged.seek(-1, 1)
        if merged.read(1) != b"\n":
            raise cut_short(path)


def _header(path: StrPath) -> bytes:
    with open_bytes(path) as table:
        if not is_results_header(header := table.readline(LONGEST_HEADER)):
            raise DataError("not a results table as ontosift enrich writes it", place=path)
    return header


def _join_records(
    paths: Sequence[StrPath], stream: IO[bytes] | None, keep_studies: bool
) -> RunRecord:
    """One record with every study. What belongs to one job, such as its inputs, is in `parts`."""
    first = read_record(paths[0])
    opening = {
        key: getattr(first, key) for key in ("format", "versions", "gene_numberings", *_MUST_AGREE)
    }
    totals: Counter[str] = Counter()
    merged = RunRecord(**opening, studies=[], backgrounds=[], totals=totals)
    writer = RecordWriter(stream, merged, keep_studies)
    source_of: dict[str, StrPath] = {}
    for path in paths:
        record = read_record(path)
        _check_agreement(first, record, f"{paths[0]} and {path}")
        for study in record.studies:
            if study.name in source_of:
                raise DataError(
                    f"{source_of[study.name]} and {path} both have a list named "
                    f"{study.name!r}; give each list a name of its own"
                )
            moved = replace(study, background=study.background + len(merged.backgrounds))
            writer.add_study(moved.as_number(len(source_of)))
            source_of[study.name] = path
        merged.backgrounds += record.backgrounds
        totals.update(record.totals)
        own = {key: getattr(record, key) for key in JobRecord.__struct_fields__}
        merged.parts += record.parts or [PartRecord(studies=len(record.studies), **own)]
    writer.finish()
    return merged


def _check_agreement(first: RunRecord, other: RunRecord, places: str) -> None:
    """A merged record describes one analysis, so it would misdescribe one of two that differ."""
    if first.versions["ontosift"] != other.versions["ontosift"]:
        raise DataError(f"{places} come from different versions of ontosift")
    for section in _MUST_AGREE:
        ours, theirs = first.section(section), other.section(section)
        if differing := [key for key in ours | theirs if ours.get(key) != theirs.get(key)]:
            raise DataError(
                f"{places} differ in their {section} ({', '.join(differing)}); "
                "merge only runs with the same index, methods and options"
            )


def _for_multiqc(record: RunRecord, tables: Sequence[StrPath]) -> dict[str, Any]:
    """The content of a `*_mqc.json` file. MultiQC takes its texts for HTML, so they are escaped."""
    methods = list(record.methods)
    best = _best_terms(tables, methods[0])
    headers: dict[str, dict[str, Any]] = {
        "ids": _count_column("Ids", "Gene ids in the list"),
        "used": _count_column("Genes used", "Known, annotated and in the background"),
        "unknown": {
            "title": "Unknown",
            "description": "Ids that the index does not know",
            "suffix": "%",
            "min": 0,
            "max": 100,
            "scale": "OrRd",
        },
        "background": _count_column("Background", "Genes of the background in the index"),
    }
    for number, method in enumerate(methods):
        headers[f"significant_{number}"] = _count_column(html.escape(method), "Significant terms")
    headers["best"] = {"title": "Best term", "description": html.escape(f"By {methods[0]}")}

    rows = {}
    for study in record.studies:
        genes = study.genes
        row: dict[str, float | str] = {
            "ids": genes["ids"],
            "used": genes["used"],
            "unknown": round(100 * genes["unknown"] / max(1, genes["ids"]), 1),
            "background": record.backgrounds[study.background].genes,
        }
        for number, method in enumerate(methods):
            own = (each for each in study.results if each.method == method)
            row[f"significant_{number}"] = sum(each.significant for each in own)
        row["best"] = html.escape(best.get(study.name, "none"), quote=False)
        rows[html.escape(study.name, quote=False)] = row
    return {
        "id": "ontosift",
        "section_name": "ontosift",
        "description": "Genes used and significant terms, for each gene list.",
        "plot_type": "table",
        "pconfig": {"id": "ontosift_lists", "title": "ontosift: gene lists"},
        "headers": headers,
        "data": rows,
    }


def _count_column(title: str, description: str) -> dict[str, Any]:
    return {"title": title, "description": description, "format": "{:,.0f}", "min": 0}


def _best_terms(tables: Sequence[StrPath], method: str) -> dict[str, str]:
    """Each study's significant term with the highest score; of equals, the first."""
    best: dict[str, tuple[float, str]] = {}
    for table in tables:
        for chunk in read_chunks(table, {*BRIEF_COLUMNS, "name"}):
            called = chunk[chunk["significant"] & (chunk["method"] == method)]
            for row in called.to_dict("records"):
                if row["study"] not in best or row["score"] > best[row["study"]][0]:
                    best[row["study"]] = row["score"], f"{row['term']} {row.get('name', '')}"
    return {study: term.strip() for study, (_, term) in best.items()}
