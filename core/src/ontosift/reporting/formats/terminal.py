"""A few lines of findings, for a terminal."""

from collections.abc import Sequence
from itertools import groupby

from ontosift.reporting import wording
from ontosift.reporting.findings import Finding, find_findings
from ontosift.results.model import Results

_MOST_FINDINGS = 15
_MOST_ANSWERS = 8


def summarise(results: Results, width: int = 100) -> str:
    """The best findings of the first studies and methods."""
    answers: list[tuple[str, list[Finding]]] = []
    more = False
    for (study, method), group in groupby(results.rows(), lambda row: (row.study, row.method)):
        if more := len(answers) == _MOST_ANSWERS:
            break
        answers.append((wording.shortened(f"{study} ({method})", 50), find_findings(group)))
    lines = []
    for title, findings in answers:
        count = sum(finding.significant for finding in findings)
        shown = findings[: max(3, _MOST_FINDINGS // len(answers))]
        lines += ["", f"{title}: {wording.counted(count, 'finding') if count else 'no finding'}"]
        lines += _table(shown, width, with_alternatives=len(answers) == 1) if shown else []
        if count > len(shown):
            lines.append(f"  ... and {count - len(shown):,} more")
        if not all(finding.significant for finding in shown):
            lines.append("  ? marks a signal that is possible, but not significant")
    if more:
        lines += ["", "The table has the other lists."]
    return "\n".join(lines or ["", "No finding."])


def _table(findings: Sequence[Finding], width: int, with_alternatives: bool) -> list[str]:
    cells = [["", "Term", "Name", "Genes", "Fold", wording.certainty_title(findings[0].lead)]]
    for finding in findings:
        row = finding.lead
        term = wording.shortened(f"{row.namespace} {row.term}", 24)
        numbers = wording.gene_share(row), wording.fold(row), wording.certainty(row)
        cells.append(["" if row.significant else "?", term, row.label, *numbers])
        if with_alternatives:
            cells += [
                ["", "", f"or {other.label}", "", "", ""] for other in finding.alternatives[:1]
            ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    widths[0] = 1
    widths[2] = min(widths[2], max(20, width - 10 - (sum(widths) - widths[2])))
    lines = []
    for mark, term, name, *counts in cells:
        words = [term.ljust(widths[1]), wording.shortened(name, widths[2]).ljust(widths[2])]
        words += map(str.rjust, counts, widths[3:])
        lines.append(f"{mark:1} {'  '.join(words)}".rstrip())
    return lines
