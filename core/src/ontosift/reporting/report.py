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
from ontosift.base.progress import progress_bar
from ontosift.files.opening import StrPath
from ontosift.files.outputs import staged_outputs
from ontosift.index.model import Index
from ontosift.index.storage import load_index
from ontosift.reporting.analysis import Analysis
from ontosift.reporting.content import Document, Plot, plots_in
from ontosift.reporting.formats.markup import Markup, tag
from ontosift.reporting.formats.page import Page, linked_image
from ontosift.reporting.formats.svg import as_svg
from ontosift.reporting.options import Destination, FigureFormat, ReportFiles, ReportStyle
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
    paths = [each for each in (results, index, record) if isinstance(each, str | os.PathLike)]
    if isinstance(results, str | os.PathLike):
        paths.append(record_path_for(results))
    loaded = load_results(results, record)
    return Report(
        Analysis(loaded, index if isinstance(index, Index) else load_index(index)), tuple(paths)
    )


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """Get one from `report`."""

    _analysis: Analysis
    _inputs: tuple[StrPath, ...] = ()

    @cached_property
    def _document(self) -> Document:
        return compose(self._analysis)

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """Matplotlib figures by name: `dotplot`, `graph-BP` and so on. `save` keeps edits."""
        return self._new_figures()

    def _new_figures(self) -> dict[str, Figure]:
        from ontosift.reporting.formats.figure import as_figure

        plots = plots_in(block for section in self._document.sections for block in section.blocks)
        return {plot.name: as_figure(plot.drawing) for plot in plots}

    @property
    def _lent_figures(self) -> dict[str, Figure]:
        """Those that the caller has asked for, and so may have edited."""
        return self.figures if "figures" in vars(self) else {}

    def save(
        self,
        page: StrPath | None = None,
        *,
        pdf: StrPath | None = None,
        xlsx: StrPath | None = None,
        figures: StrPath | None = None,
        figure_format: FigureFormat = "svg",
        style: ReportStyle = "interactive",
    ) -> None:
        """Write the files that are named: all of them or none."""
        with staged_outputs(self._inputs) as outputs:
            self.write(ReportFiles(page, pdf, xlsx, figures, figure_format, style).open(outputs))

    def write(self, destination: Destination) -> None:
        """Add the files to the outputs of a command."""
        files, outputs, page, pdf, workbook = destination
        if workbook is not None:
            from ontosift.reporting.formats.spreadsheet import write_workbook

            write_workbook(self._analysis, workbook)
        if pdf is not None:
            from ontosift.reporting.formats.pdf import write_pdf

            write_pdf(self._document, pdf)
        if files.figures is not None:
            from ontosift.files.figures import save_figure

            figures = self._lent_figures or self._new_figures()
            with progress_bar("Drawing", "figures", len(figures)) as advance:
                for name, figure in figures.items():
                    save_figure(figure, outputs.open(files.figure_path(name)), files.figure_format)
                    advance(1)
        if page is not None:
            plain = files.report_style == "plain"
            image_of = partial(_figure_file, files) if plain else self._svg
            page.write(Page(plain, image_of).render(self._document))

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
