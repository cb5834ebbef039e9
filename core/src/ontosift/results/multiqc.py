"""A run's summary as MultiQC's custom content: a table with a row for each list."""

import html
from collections.abc import Sequence
from typing import Any

from ontosift.files.opening import StrPath
from ontosift.results.columns import BRIEF_COLUMNS
from ontosift.results.reading import read_chunks
from ontosift.results.record import RunRecord


def summarise(record: RunRecord, tables: Sequence[StrPath]) -> dict[str, Any]:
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
