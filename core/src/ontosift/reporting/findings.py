"""Rows of the results table and the findings among them, without the cost of importing pandas."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ontosift.base.errors import DataError
from ontosift.files.opening import StrPath, open_bytes
from ontosift.results.columns import BRIEF_COLUMNS, DTYPES, GENE_SEPARATOR


class Row(NamedTuple):
    """A row of the full table. A column that does not apply is None."""

    study: str
    method: str
    namespace: str
    term: str
    name: str
    rank: int
    score: float
    significant: bool
    p_value: float
    log10_p: float
    p_adjusted: float
    posterior: float | None
    signal: int | None
    signal_probability: float | None
    hits: int | None
    term_size: int
    study_size: int | None
    background_size: int
    fold_enrichment: float | None
    genes: str

    @property
    def label(self) -> str:
        return self.name or self.term

    @property
    def gene_list(self) -> list[str]:
        return self.genes.split(GENE_SEPARATOR) if self.genes else []

    @property
    def depleted(self) -> bool:
        """Significant for holding fewer study genes than chance would give it?"""
        return self.significant and self.fold_enrichment is not None and self.fold_enrichment < 1

    @property
    def probability(self) -> float | None:
        """That of the term's signal, or else the term's own."""
        return self.posterior if self.signal_probability is None else self.signal_probability


_PARSERS: dict[str, Callable[[str], Any]] = {
    "str": str,
    "Int64": int,
    "float64": float,
    "bool": lambda text: {"true": True, "false": False}[text.lower()],
}
_OPTIONAL = ("posterior", "signal", "signal_probability", "hits", "study_size", "fold_enrichment")


def _parser(column: str, all_quoted: bool) -> Callable[[str], Any]:
    parse = _PARSERS[DTYPES[column]]
    if column in _OPTIONAL:
        return lambda text: None if (text := _unquoted(text)) in ("", "NA") else parse(text)
    if all_quoted:
        return lambda text: parse(_unquoted(text))
    if column in ("name", "genes"):  # a spreadsheet quotes the cells that hold a comma
        return lambda text: _unquoted(text) if "," in text else text
    return parse


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell[:1] == '"' == cell[1:][-1:] else cell


def parse_rows(lines: Iterable[str], source: str) -> Iterator[Row]:
    """The rows, also after a trip through R or a spreadsheet. `source` names the table."""
    filled = ((n, line.rstrip("\r\n")) for n, line in enumerate(lines, 1) if line.strip())
    header = next(filled, (0, ""))[1]
    titles = [_unquoted(title).strip().lower() for title in header.split("\t")]
    if tuple(titles) == BRIEF_COLUMNS:
        raise DataError(f"{source} has no names, counts or genes; run enrich without --brief")
    if missing := [name for name in Row._fields if name not in titles]:
        raise DataError(
            f"{source}: not a results table of ontosift enrich "
            f"(its first line has no tab-separated column {missing[0]!r})"
        )
    columns = [(titles.index(name), _parser(name, header[0] == '"')) for name in Row._fields]
    for number, line in filled:
        if line == header:  # tables that were joined with cat
            continue
        try:
            if len(cells := line.split("\t")) != len(titles):
                raise ValueError(f"it has {len(cells)} cells, and the header {len(titles)}")
            yield Row(*[parse(cells[place]) for place, parse in columns])
        except (ValueError, KeyError) as error:
            raise DataError(
                f"{source}, line {number}: not a row as ontosift enrich writes it "
                f"({str(error)[:80]}); was the file cut short or edited?"
            ) from None


def read_rows(path: StrPath) -> list[Row]:
    with open_bytes(path) as stream:
        return list(parse_rows(io.TextIOWrapper(stream, "utf-8-sig", "replace"), str(path)))


@dataclass(frozen=True)
class Finding:
    """A significant term, or a signal: its lead, and the terms that could stand in its place."""

    lead: Row
    alternatives: tuple[Row, ...] = ()

    @property
    def significant(self) -> bool:
        return self.lead.significant


def find_findings(rows: Iterable[Row]) -> list[Finding]:
    """The findings in rows of one study and method, best first, tentative signals included."""
    groups: dict[tuple[str, int | str], list[Row]] = {}
    for row in rows:
        if row.significant or row.signal:
            groups.setdefault((row.namespace, row.signal or row.term), []).append(row)
    findings = []
    for members in groups.values():
        lead, *others = sorted(members, key=lambda row: (not row.significant, row.rank))
        findings.append(Finding(lead, tuple(others)))
    return sorted(findings, key=lambda finding: best_first(finding.lead))


def best_first(row: Row) -> tuple[bool, float, float]:
    """A sort key. Among signals that are all but certain, the strongest enrichment is first."""
    return not row.significant, -min(row.probability or 0, 0.95), row.log10_p


def top_rows(rows: Sequence[Row], least: int, most: int) -> list[Row]:
    """The findings' leads, up to `most`, and then the next best terms, up to `least`."""
    leads = [finding.lead for finding in find_findings(rows)][:most]
    rest = [row for row in rows if not (row.significant or row.signal) and row.hits != 0]
    return leads + sorted(rest, key=lambda row: row.rank)[: max(0, least - len(leads))]


def group_rows(rows: Iterable[Row], column: str) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(getattr(row, column), []).append(row)
    return groups
