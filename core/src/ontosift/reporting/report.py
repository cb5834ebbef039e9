"""The report of a run: a page, its figures and a spreadsheet."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from ontosift.base.errors import DataError
from ontosift.base.progress import progress_bar
from ontosift.files.opening import StrPath
from ontosift.files.outputs import staged_outputs
from ontosift.index.model import Index
from ontosift.index.storage import load_index
from ontosift.reporting.files import Destination, FigureFormat, ReportFiles, ReportStyle
from ontosift.reporting.findings import parse_rows, read_rows
from ontosift.reporting.run import Run, read_record
from ontosift.results.record import record_path_for

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from ontosift.reporting.plots import Plot


def report(
    results: pd.DataFrame | StrPath,
    index: Index | StrPath,
    record: Mapping[str, Any] | StrPath | None = None,
) -> Report:
    """The report of what `enrich` returned or wrote, with the index that it used.

    The run record is taken from the DataFrame, or from beside the file, unless it is given.
    """
    if isinstance(results, str | os.PathLike):
        rows = read_rows(results)
        if record is None and record_path_for(results).is_file():
            record = record_path_for(results)
    else:
        text = results.to_csv(sep="\t", index=False, quoting=csv.QUOTE_NONE)
        rows = list(parse_rows(text.split("\n"), "the DataFrame"))
        record = results.attrs.get("run") if record is None else record
    paths = [each for each in (results, index, record) if isinstance(each, str | os.PathLike)]
    run = Run(
        rows,
        read_record(record) if isinstance(record, str | os.PathLike) else record or {},
        index if isinstance(index, Index) else load_index(index),
    )
    return Report(run, tuple(paths))


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """Get one from `report`."""

    _run: Run
    _inputs: tuple[StrPath, ...] = ()

    @cached_property
    def _plots(self) -> list[Plot]:
        from ontosift.reporting.plots import plan_dot_plot, plan_graphs

        return [plan_dot_plot(self._run), *plan_graphs(self._run)]

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """Matplotlib figures by name: `dotplot`, `graph-BP` and so on. `save` keeps edits."""
        from ontosift.files.figures import figure_style

        with figure_style():
            return {plot.name: plot.draw() for plot in self._plots}

    def save(
        self,
        page: StrPath | None = None,
        *,
        figures: StrPath | None = None,
        figure_format: FigureFormat = "svg",
        xlsx: StrPath | None = None,
        style: ReportStyle = "interactive",
    ) -> None:
        """Write any of the page, a folder of figures and the spreadsheet: all of them or none."""
        with staged_outputs(self._inputs) as outputs:
            self.write(ReportFiles(page, figures, figure_format, xlsx, style).open(outputs))

    def write(self, destination: Destination) -> None:
        """Add the files to the outputs of a command."""
        files, outputs, page, workbook = destination
        if workbook is not None:
            from ontosift.reporting.spreadsheet import write_workbook

            write_workbook(self._run, workbook)
        if files.figures is not None:
            from ontosift.files.figures import save_figure

            with progress_bar("Drawing", "figures", len(self._plots)) as advance:
                for name, figure in self.figures.items():
                    stream = outputs.open(files.figure_path(name))
                    save_figure(figure, stream, files.figure_format)
                    advance(1)
        if page is not None:
            page.write(self._page(files))

    def _page(self, files: ReportFiles) -> bytes:
        from ontosift.files.figures import save_figure
        from ontosift.reporting.page import Picture, render_page

        plain, pictures = files.report_style == "plain", []
        for plot in self._plots:
            figure, svg, url = self.figures[plot.name], "", ""
            if not plain:
                save_figure(figure, stream := io.BytesIO(), "svg")
                svg = "<svg" + stream.getvalue().decode().partition("<svg")[2]
            elif files.figures is not None:
                folder = Path(files.report or "").parent
                url = quote(Path(os.path.relpath(files.figure_path(plot.name), folder)).as_posix())
            width = figure.get_figwidth() * 96
            pictures.append(Picture(plot.name, plot.title, plot.caption, svg, width, url))
        try:
            page = render_page(self._run, pictures, plain)
        except KeyError as error:
            raise DataError(f"the run record lacks {error}; was it edited?") from error
        # A sanitiser drops the declaration of the encoding.
        return page.encode("ascii" if plain else "utf-8", "xmlcharrefreplace")
