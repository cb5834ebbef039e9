"""A run's summary as MultiQC's custom content: a table with a row for each list."""

import html
from collections.abc import Iterable, Mapping
from typing import Any


def summarise(record: Mapping[str, Any], table_lines: Iterable[bytes]) -> dict[str, Any]:
    """The content of a `*_mqc.json` file. MultiQC takes its texts for HTML, so they are escaped."""
    methods = list(record["methods"])
    best = _best_terms(table_lines, methods[0])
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
    for study in record["studies"]:
        genes = study["genes"]
        row = {
            "ids": genes["ids"],
            "used": genes["used"],
            "unknown": round(100 * genes["unknown"] / max(1, genes["ids"]), 1),
            "background": record["backgrounds"][study["background"]]["genes"],
        }
        for number, method in enumerate(methods):
            own = (each for each in study["results"] if each["method"] == method)
            row[f"significant_{number}"] = sum(each["significant"] for each in own)
        row["best"] = html.escape(best.get(study["name"], "none"), quote=False)
        rows[html.escape(study["name"], quote=False)] = row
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


def _best_terms(table_lines: Iterable[bytes], method: str) -> dict[str, str]:
    """Each study's significant term with the highest score; of equals, the first."""
    rows = (line.decode().rstrip("\n").split("\t") for line in table_lines)
    columns = next(rows)
    significant = columns.index("significant")
    best: dict[str, tuple[float, str]] = {}
    for cells in rows:
        if cells[significant] != "true":
            continue
        row = dict(zip(columns, cells, strict=True))
        study, score = row["study"], float(row["score"])
        if row["method"] == method and (study not in best or score > best[study][0]):
            best[study] = score, f"{row['term']} {row.get('name', '')}".strip()
    return {study: term for study, (_, term) in best.items()}
