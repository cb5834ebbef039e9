"""The findings in short: a table of every method's, and a few lines for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import IO

from ontosift.reporting import wording
from ontosift.reporting.findings import find_themes
from ontosift.reporting.run import ReportedRun
from ontosift.reporting.sections.answers import why_nothing
from ontosift.results.columns import ResultRow
from ontosift.results.model import Results
from ontosift.results.writing import quoted

FINDING_COLUMNS = (
    *("study", "method", "theme", "name", "hits", "term_size", "fold_enrichment", "effect"),
    *("p_adjusted", "probability", "direction", "namespace", "term"),
    *("related_terms", "top_symbols"),
)
_NAMED_GENES, _TERMINAL_LINES, _TERMINAL_ANSWERS = 10, 12, 8


def finding_lines(run: ReportedRun) -> Iterator[list[object]]:
    """A run without any finding says why, since titles alone would look like a failure."""
    is_empty = not any(run.results.values("significant"))
    for answer in run.answers_of_every_method():
        if is_empty:
            why = " What to try: ".join(why_nothing(answer))
            told = {"study": answer.name, "method": answer.method, "name": why}
            yield list(map(told.get, FINDING_COLUMNS))
        for number, theme in enumerate(answer.themes, 1):
            for row in theme.findings:
                symbols = [gene.symbol for gene in answer.genes_of(row)]
                cells = row._asdict() | {
                    "theme": number,
                    "name": row.label,
                    "fold_enrichment": None if answer.effect else _rounded(row.fold_enrichment),
                    "effect": _rounded(row.effect) if answer.effect else None,
                    "p_adjusted": float(f"{row.p_adjusted:.2g}"),
                    "probability": _rounded(row.probability),
                    "related_terms": len(theme.related) if row.signal else 0,
                    # Without spaces, at which Galaxy's viewer would wrap them.
                    "top_symbols": wording.first_of(symbols, _NAMED_GENES, ","),
                }
                yield [cells[name] for name in FINDING_COLUMNS]


def _rounded(number: float | None) -> float | None:
    return number and float(f"{number:.3g}")


def write_findings(run: ReportedRun, stream: IO[bytes]) -> None:
    for line in (FINDING_COLUMNS, *finding_lines(run)):
        cells = ("" if cell is None else quoted(str(cell)) for cell in line)
        stream.write("\t".join(cells).encode() + b"\n")


def summarise(results: Results, width: int = 100) -> str:
    """The best findings of the first studies and methods, in lines of at most `width`."""
    groups = groupby(results.rows(), lambda row: f"{row.study} ({row.method})")
    answers = [(title, find_themes(rows)) for title, rows in islice(groups, _TERMINAL_ANSWERS + 1)]
    lines = []
    for title, themes in answers[:_TERMINAL_ANSWERS]:
        count = sum(len(theme.findings) for theme in themes)
        lines += ["", f"{wording.shortened(title, 50)}: {wording.counted(count, 'finding')}"]
        if shown := [theme.lead for theme in themes[: max(3, _TERMINAL_LINES // len(answers))]]:
            lines += _aligned(shown, width)
        if more := count - len(shown):
            lines.append(f"  ... and {more:,} more")
    if len(answers) > _TERMINAL_ANSWERS:
        lines += ["", "The table has the other lists."]
    return "\n".join(lines or ["", "No finding."])


def _aligned(rows: Sequence[ResultRow], width: int) -> Iterator[str]:
    effect = "Effect" if rows[0].effect_alone else ""
    names, numbers = ["Term"], [["Genes", effect or "Fold", wording.certainty_title(rows[0])]]
    for row in rows:
        side = wording.remark(row)
        names.append(f"{row.namespace} {row.term} {row.name}" + (f" ({side})" if side else ""))
        numbers.append(wording.number_cells(row, effect))
    widths = [2 + max(map(len, column)) for column in zip(*numbers, strict=True)]
    room = min(max(map(len, names)), max(20, width - 2 - sum(widths)))
    for name, cells in zip(names, numbers, strict=True):
        yield f"  {wording.shortened(name, room):{room}}" + "".join(map(str.rjust, cells, widths))
