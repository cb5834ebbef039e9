"""The report of a run: a page, a PDF, figures and a spreadsheet."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from ontosift.base.naming import named
from ontosift.files.opening import StrPath, is_path
from ontosift.files.outputs import staged_outputs
from ontosift.index.model import Index
from ontosift.index.storage import load_index
from ontosift.reporting.comparison import Comparison
from ontosift.reporting.content import Document, Plot, plots_in
from ontosift.reporting.drawing.dotplot import notice
from ontosift.reporting.formats.findings_table import write_findings
from ontosift.reporting.formats.markup import Markup, tag
from ontosift.reporting.formats.page import Page, in_frame, linked_image
from ontosift.reporting.formats.svg import as_svg
from ontosift.reporting.options import Destination, FigureFormat, ReportFiles, ReportStyle
from ontosift.reporting.run import ReportedRun
from ontosift.reporting.sections.answers import remainder_section
from ontosift.reporting.sections.document import compose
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
    return Report(
        ReportedRun(loaded, index if isinstance(index, Index) else load_index(index)), tuple(paths)
    )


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
        return compose(self._run, self._comparison)

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """Matplotlib figures by name: `dotplot`, `graph-BP` and so on. `save` keeps edits."""
        return self._new_figures()

    def _new_figures(self) -> dict[str, Figure]:
        from ontosift.reporting.formats.figure import as_figure

        plots = plots_in(block for section in self._document.sections for block in section.blocks)
        drawings = {plot.name: plot.drawing for plot in plots}
        drawings.setdefault("dotplot", notice("There is no finding to plot."))
        return {name: as_figure(drawing) for name, drawing in drawings.items()}

    @property
    def _lent_figures(self) -> dict[str, Figure]:
        """Those that the caller has asked for, and so may have edited."""
        return self.figures if "figures" in vars(self) else {}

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
        files, outputs, page, findings, pdf, workbook = destination
        if findings is not None:
            write_findings(self._run, findings)
        if workbook is not None:
            from ontosift.reporting.formats.spreadsheet import write_workbook

            write_workbook(self._run, self._comparison, workbook)
        if pdf is not None:
            from ontosift.reporting.formats.pdf import write_pdf

            write_pdf(self._document, remainder_section(self._run), pdf)
        if files.figures is not None:
            from ontosift.reporting.formats.figure_folder import write_figures

            write_figures(self._lent_figures or self._new_figures(), files, outputs)
        if page is not None:
            plain = files.report_style == "plain"
            image_of = partial(_figure_file, files) if plain else self._svg
            page.write(Page(plain, image_of).render(self._document))

    def _repr_html_(self) -> str:
        return in_frame(Page(False, self._svg).render(self._document))

    def _svg(self, plot: Plot) -> Markup:
        if figure := self._lent_figures.get(plot.name):
            from ontosift.reporting.formats.figure import figure_svg

            return figure_svg(figure)
        return as_svg(plot.drawing)


def _figure_file(files: ReportFiles, plot: Plot) -> Markup:
    if files.figures is None:
        return tag(
            "p", f"A plain page shows this figure only if it is made with {named('figures')}."
        )
    path = os.path.relpath(files.figure_path(plot.name), Path(files.report or "").parent)
    return linked_image(plot, quote(Path(path).as_posix()))
