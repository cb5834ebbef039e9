"""The export stage: gene sets as a dict or a GMT, and results as EnrichmentMap's table."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ontosift.base.arrays import Mask
from ontosift.base.errors import DataError, UsageError, listed, named, named_command
from ontosift.base.option_groups import takes
from ontosift.exporting.options import ExportOptions
from ontosift.files.opening import StrPath
from ontosift.files.outputs import staged_outputs
from ontosift.index.loading import index_from
from ontosift.index.model import Index
from ontosift.index.options import Sources
from ontosift.reporting.run import ReportedRun
from ontosift.results.columns import ResultRow
from ontosift.results.details import unpack_backgrounds
from ontosift.results.model import Results
from ontosift.results.options import record_path_for
from ontosift.results.reading import load_results
from ontosift.scoring.universe import build_universe

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger("ontosift")


@takes(ExportOptions.only("namespace", "study"))
def gene_sets(
    index: Index | StrPath,
    results: Results | pd.DataFrame | StrPath | None = None,
    record: Mapping[str, Any] | StrPath | None = None,
    **options: Any,
) -> dict[str, list[str]]:
    """Each term's genes, with those of the terms below it, by the term's id.

    With `results`, only the terms that they have, and only the genes of their background.
    """
    _, sets = _select(index, results, record, ExportOptions.pick(options))
    return {term: genes for term, _, *genes in sets}


def export(index: StrPath, results: str = "", record: str | None = None, **options: Any) -> None:
    asked = ExportOptions.pick(options)
    with staged_outputs([index, results, record or record_path_for(results)]) as outputs:
        gmt, table = (path and outputs.open(path) for path in (asked.gmt, asked.enrichment_map))
        rows, sets = _select(index, results or None, record, asked)
        if table:
            table.writelines(_encoded(_enrichment_map_lines(rows)))
        if gmt:
            gmt.writelines(_encoded(sets))


def _encoded(lines: Iterable[Sequence[str]]) -> Iterator[bytes]:
    for cells in lines:
        yield ("\t".join(" ".join(cell.split()) for cell in cells) + "\n").encode(errors="replace")


def _select(
    given: Index | StrPath, results: Any, record: Any, asked: ExportOptions
) -> tuple[list[ResultRow], Iterator[list[str]]]:
    """The rows that are asked for, and the lines of their GMT."""
    index = index_from(Sources(given))
    namespaces = list(map(index.ontology.find_namespace, asked.namespace))
    genes = np.ones(len(index.genes), np.bool_)
    if results is None:
        if record or asked.study or asked.enrichment_map:
            option = "record" if record else "study" if asked.study else "enrichment_map"
            raise UsageError(f"{named(option)} needs {named('results')}")
        return [], _gmt_lines(index, namespaces or index.namespaces, genes, None)
    run, study = ReportedRun(load_results(results, record), index), asked.study
    names = (study, f"{study}.up", f"{study}.down")
    studies = {name for name in run.studies if study is None or name in names}
    if study is not None and not studies:
        raise UsageError(f"give {named('study')} a list of the results: {listed(run.studies)}")
    wanted = namespaces or run.namespaces
    if lacking := [name for name in wanted if name not in index.ontology.namespaces]:
        raise DataError(
            f"the index lacks the run's own sets; store them in it with "
            f"{named_command('prepare')}, or leave {lacking[0]} out with {named('namespace')}"
        )
    rows = [row for row in run.results.rows() if row.study in studies and row.namespace in wanted]
    if run.record and (masks := unpack_backgrounds(run.record, index)):
        studies, genes = {row.study for row in rows}, np.zeros_like(genes)
        for number in {each.background for each in run.record.studies if each.name in studies}:
            genes |= masks[number][: len(genes)]
    else:
        log.warning("No run record gives the background in this index, so the sets are whole.")
    terms = {(row.namespace, row.term) for row in rows}
    return rows, _gmt_lines(index, [row.namespace for row in rows], genes, terms)


def _gmt_lines(
    index: Index, namespaces: Sequence[str], genes: Mask, only: set[tuple[str, str]] | None
) -> Iterator[list[str]]:
    """Each set's id, its name and those of its members that are among the `genes`."""
    written = set()
    for namespace in dict.fromkeys(namespaces):
        universe = build_universe(index, namespace, genes, min_size=1)
        symbols = np.array(universe.gene_ids, object)
        for term, number in sorted((id_, n) for n, id_ in enumerate(universe.term_ids)):
            if only is not None and (namespace, term) not in only:
                continue
            if term in written:
                raise DataError(f"choose one {named('namespace')}: two have a set {term!r}")
            written.add(term)
            name, members = universe.term_names[number], symbols[universe.term_genes.row(number)]
            yield [term, "na" if name in ("", term) else name, *sorted(members)]


def _enrichment_map_lines(rows: Sequence[ResultRow]) -> Iterator[list[str]]:
    """Its generic results file, which has one analysis, and each set once."""
    studies = list(dict.fromkeys(row.study for row in rows))
    if len({name.removesuffix(".up").removesuffix(".down") for name in studies}) > 1:
        raise UsageError(
            f"EnrichmentMap takes a file for each list; choose one with {named('study')}: "
            f"{listed(studies)}"
        )
    if len({row.method for row in rows}) > 1:
        log.info(f"EnrichmentMap's table has the rows of the first method, {rows[0].method}.")
    best: dict[str, ResultRow] = {}
    for row in sorted(rows, key=lambda row: row.log10_p):
        # EnrichmentMap has cutoffs of its own, and would show a depleted term as enriched.
        if row.method == rows[0].method and not row._replace(significant=True).depleted:
            best.setdefault(row.term, row)
    yield ["GO.ID", "Description", "p.Val", "FDR", "Phenotype", "Genes"]
    for row in best.values():
        sign = "-1" if row.direction in ("down", "bottom") else "+1"
        p_values = f"{row.p_value:.8g}", f"{row.p_adjusted:.8g}"
        yield [row.term, row.label, *p_values, sign, ",".join(row.symbols)]
