"""The HTML page. Jinja escapes every name; only matplotlib's SVG goes in as markup."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import jinja2

from ontosift import __version__
from ontosift.base.limits import LISTS_IN_DETAIL
from ontosift.reporting import wording
from ontosift.reporting.findings import Finding, Row, group_rows, top_rows
from ontosift.reporting.methods_text import describe_methods, is_gene_ontology, release_of
from ontosift.reporting.run import Run, StudyResult
from ontosift.studies.background import describe_counts

# These keep a page small and quick to open, whatever the run's size.
_TABLE_BYTES_FOR_ONE, _TABLE_BYTES_FOR_MANY = 900_000, 3_000_000
_PLAIN_TABLE_ROWS = 300

_FATES = {
    "used": "tested",
    "merged": "a second name for a gene of the list",
    "unannotated": "without an annotation",
    "outside_background": "not in the background",
    "ambiguous": "could mean several genes",
    "spreadsheet_damage": "turned into a date or number by a spreadsheet",
    "unknown": "not recognised",
}


@dataclass(frozen=True)
class Picture:
    """A figure on the page: inline as `svg`, or in the file at `url`, or with neither left out."""

    name: str
    title: str
    caption: str
    svg: str = ""
    width: float = 0  # in CSS pixels
    url: str = ""


def render_page(run: Run, pictures: Sequence[Picture], plain: bool) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("ontosift.reporting"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = "{:,}".format
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    paragraph, references = describe_methods(run)
    table = _table_rows(run, plain)
    environment.globals.update(
        plain=plain, run=run, w=wording, by_namespace=_by_namespace, top_rows=top_rows
    )
    environment.globals["bar_length"] = _bar_scale(run)
    return environment.get_template("page.html").render(
        version=__version__,
        facts=_facts(run),
        studies=run.studies[:LISTS_IN_DETAIL],
        dot_plot=pictures[0],
        graphs=pictures[1:],
        flat=not len(run.index.ontology.edge_child),
        side_by_side=_side_by_side,
        title=_title([study.name for study in run.studies]),
        worked_example=_worked_example(run),
        table=table,
        table_data=None if plain else _table_data(run, table),
        fates={
            fate: meaning
            for fate, meaning in _FATES.items()
            if fate == "used" or any(s.record.get("genes", {}).get(fate) for s in run.studies)
        },
        warnings=list(dict.fromkeys(w for each in run.recorded("warnings") for w in each)),
        describe_counts=describe_counts,
        paragraph=paragraph,
        references=references,
    )


def _title(names: Sequence[str]) -> str:
    if len(names) < 2:
        return names[0] if names else "Results"
    stems = {name.partition(".")[0] for name in names}  # a table's lists are NAME.up and so on
    lists = wording.counted(len(names), "gene list")
    return f"{stems.pop()}: {lists}" if len(stems) == 1 else lists


def _worked_example(run: Run) -> Row | None:
    """The first finding on the page."""
    leads = next(([f.lead for f in s.findings] for s in run.studies if s.findings), [])
    return min(
        leads, key=lambda r: (not r.significant, run.namespaces.index(r.namespace)), default=None
    )


def _bar_scale(run: Run) -> Callable[[Row], int]:
    """A bar's length in percent: the logarithm of the fold enrichment, on one scale for all."""
    folds = [f.lead.fold_enrichment or 1 for study in run.studies[:3] for f in study.findings]
    longest = max([10, *folds])
    return lambda row: round(100 * math.log(max(1, row.fold_enrichment or 1), longest))


def _facts(run: Run) -> list[str]:
    facts = []
    backgrounds = {each["genes"] for each in run.record.get("backgrounds", ())}
    if len(backgrounds) == 1:
        facts.append(f"{'Scores' if run.ranked else 'Background'} of {backgrounds.pop():,} genes")
    provenance = run.index.provenance
    if release := release_of(provenance.get("ontology") or {}):
        facts.append(f"{'Gene Ontology' if is_gene_ontology(run) else 'Ontology'} {release}")
    if releases := list(filter(None, map(release_of, provenance.get("annotations", ())))):
        facts.append(f"Annotation {wording.listed(releases)}")
    return facts + [f"Method {method}" for method in run.methods[:1]]


def _by_namespace(findings: Sequence[Finding], namespace: str) -> list[Finding]:
    return [finding for finding in findings if finding.lead.namespace == namespace]


def _side_by_side(run: Run, study: StudyResult, count: int) -> Mapping[str, list[list[Row]]]:
    """For each namespace in which a method ranked a term, each method's top terms."""
    groups = [group_rows(study.by_method.get(method, ()), "namespace") for method in run.methods]
    return {
        namespace: [top_rows(group.get(namespace, []), count, count) for group in groups]
        for namespace in run.namespaces
        if any(namespace in group for group in groups)
    }


def _table_rows(run: Run, plain: bool) -> list[Row]:
    """As many rows as fit, chosen by significance and rank, with the significant ones first."""
    room = _TABLE_BYTES_FOR_ONE if len(run.studies) == 1 else _TABLE_BYTES_FOR_MANY
    rows = run.rows
    kept: list[int] = []
    for number in sorted(range(len(rows)), key=lambda n: (not rows[n].significant, rows[n].rank)):
        row = rows[number]
        room -= 160 + len(f"{row.study}{row.method}{row.term}{row.name}{row.genes}".encode())
        if room < 0 or (plain and len(kept) == _PLAIN_TABLE_ROWS):
            break
        kept.append(number)
    return [rows[n] for n in sorted(kept, key=lambda n: (not rows[n].significant, n))]


def _table_data(run: Run, rows: Sequence[Row]) -> dict[str, Any]:
    fields = ["study", "method", "namespace", "term", "name", "significant", "hits"]
    fields += ["term_size", "fold_enrichment", "log10_p", "p_adjusted", "genes"]
    fields += ["posterior", "signal_probability"]
    data: dict[str, Any] = {field: [getattr(row, field) for row in rows] for field in fields}
    data["links"] = {term: wording.term_url(term) for term in data["term"]}
    return data
