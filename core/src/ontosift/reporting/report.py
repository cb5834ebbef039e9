"""The report of a run: a page, a PDF, figures and a spreadsheet."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ontosift.files.opening import StrPath, is_path
from ontosift.files.outputs import staged_outputs
from ontosift.index.model import Index
from ontosift.index.storage import load_index
from ontosift.reporting.comparison import Comparison
from ontosift.reporting.content import Document
from ontosift.reporting.formats.summaries import write_findings
from ontosift.reporting.options import Destination, FigureFormat, ReportFiles, ReportStyle
from ontosift.reporting.run import ReportedRun
from ontosift.reporting.sections.answers import every_finding
from ontosift.results.model import Results
from ontosift.results.options import record_path_for
from ontosift.results.reading import load_results

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


def report(
    results: Results | pd.DataFrame | StrPath,
    index: Index | StrPath,
    record: Mapping[str, Any] | StrPath | None = None,
) -> Report:
    """The report of what `enrich` returned or wrote, with the index that it used.

    The run record is taken from the DataFrame, or from beside the file, unless it is given.
    """
    paths = [each for each in (results, index, record) if is_path(each)]
    if is_path(results):
        paths.append(record_path_for(results))
    loaded = load_results(results, record)
    run = ReportedRun(loaded, index if isinstance(index, Index) else load_index(index))
    return Report(run, tuple(paths))


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """Get one from `report`."""

    _run: ReportedRun
    _inputs: tuple[StrPath, ...] = ()

    @cached_property
    def _comparison(self) -> Comparison | None:
        return Comparison(self._run) if len(self._run.studies) > 1 else None

    @cached_property
    def _document(self) -> Document:
        from ontosift.reporting.sections.document import compose

        return compose(self._run, self._comparison)

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """Matplotlib figures by name: `dotplot`, `graph-BP` and so on. `save` keeps edits."""
        from ontosift.reporting.sections.document import figures_of

        return figures_of(self._document)

    def save(
        self,
        page: StrPath | None = None,
        *,
        findings: StrPath | None = None,
        pdf: StrPath | None = None,
        xlsx: StrPath | None = None,
        figures: StrPath | None = None,
        figure_format: FigureFormat = "svg",
        style: ReportStyle = "interactive",
    ) -> None:
        """Write the files that are named: all of them or none."""
        with staged_outputs(self._inputs) as outputs:
            files = ReportFiles(page, findings, pdf, xlsx, figures, figure_format, style)
            self.write(files.open(outputs))

    def write(self, destination: Destination) -> None:
        """Add the files to the outputs of a command."""
        files, outputs, (page, findings, pdf, workbook) = destination
        if findings is not None:
            write_findings(self._run, findings)
        if workbook is not None:
            from ontosift.reporting.formats.spreadsheet import write_workbook

            write_workbook(self._run, self._comparison, workbook)
        if pdf is not None:
            from ontosift.reporting.formats.pdf import write_pdf

            write_pdf(self._document, list(every_finding(self._run)), pdf)
        if files.figures is not None:
            from ontosift.files.figures import write_figures

            write_figures({files.figure_path(n): each for n, each in self.figures.items()}, outputs)
        if page is not None:
            from ontosift.reporting.formats.page import Page

            page.write(Page(files).render(self._document))

    def _repr_html_(self) -> str:
        from ontosift.reporting.formats.page import in_frame

        return in_frame(self._document)
