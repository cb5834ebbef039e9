"""The findings among the rows of a results table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ontosift.results.columns import ResultRow


@dataclass(frozen=True)
class Finding:
    """A significant term, or a signal: its lead, and the terms that could stand in its place."""

    lead: ResultRow
    alternatives: tuple[ResultRow, ...] = ()

    @property
    def significant(self) -> bool:
        return self.lead.significant


def find_findings(rows: Iterable[ResultRow]) -> list[Finding]:
    """The findings in rows of one study and method, best first, tentative signals included."""
    groups: dict[tuple[str, int | str], list[ResultRow]] = {}
    for row in rows:
        if row.significant or row.signal:
            groups.setdefault((row.namespace, row.signal or row.term), []).append(row)
    findings = []
    for members in groups.values():
        lead, *others = sorted(members, key=lambda row: (not row.significant, row.rank))
        findings.append(Finding(lead, tuple(others)))
    return sorted(findings, key=lambda finding: best_first(finding.lead))


def best_first(row: ResultRow) -> tuple[bool, float, float]:
    """A sort key. Among signals that are all but certain, the strongest enrichment is first."""
    return not row.significant, -min(row.probability or 0, 0.95), row.log10_p


def top_rows(rows: Sequence[ResultRow], least: int, most: int) -> list[ResultRow]:
    """The findings' leads, up to `most`, and then the next best terms, up to `least`."""
    leads = [finding.lead for finding in find_findings(rows)][:most]
    rest = [row for row in rows if not (row.significant or row.signal) and row.hits != 0]
    return leads + sorted(rest, key=lambda row: row.rank)[: max(0, least - len(leads))]


def group_rows(rows: Iterable[ResultRow], column: str) -> dict[str, list[ResultRow]]:
    groups: dict[str, list[ResultRow]] = {}
    for row in rows:
        groups.setdefault(getattr(row, column), []).append(row)
    return groups
