"""The options that say which of a report's files are wanted."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal, NamedTuple

from ontosift.base.errors import UsageError, named
from ontosift.base.option_groups import OptionGroup
from ontosift.base.options import input_file, option, output_file
from ontosift.files.opening import StrPath
from ontosift.files.outputs import Outputs, check_outputs

FigureFormat = Literal["svg", "pdf", "png"]
ReportStyle = Literal["interactive", "plain"]


@dataclass(frozen=True)
class SavedRun(OptionGroup):
    """The files that a report is made from later."""

    results: StrPath | None = input_file(help="A table that enrich wrote.", label="Results")
    record: StrPath | None = input_file(
        help="Its run record.", label="Run record", default_text="RESULTS.run.json"
    )
    index: StrPath | None = input_file(help="The index that enrich used.", label="Index")


@dataclass(frozen=True)
class ReportFiles(OptionGroup):
    """The files for people to read."""

    report: StrPath | None = output_file(help="A report, as one HTML page.")
    findings: StrPath | None = output_file(help="A short table of the findings.")
    pdf: StrPath | None = output_file(help="The report as a PDF.")
    xlsx: StrPath | None = output_file(help="The results as a spreadsheet.")
    figures: StrPath | None = output_file(help="A folder for a file of each figure.", metavar="DIR")
    figure_format: FigureFormat = option(
        "svg", help="The format of the figures' files.", label="Figures' format"
    )
    report_style: ReportStyle = option(
        "interactive",
        help="A plain page has no script or style, and shows the files of `figures`.",
        label="Page's style",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.figures is not None and Path(self.figures).is_file():
            raise UsageError(f"{self.figures} is a file; {named('figures')} takes a folder")
        if (kind := Path(self.report or "").suffix.lower()[1:]) in ("pdf", "xlsx"):
            raise UsageError(f"{self.report} would hold an HTML page; give it to {named(kind)}")

    @property
    def _single_files(self) -> tuple[StrPath | None, ...]:
        return self.report, self.findings, self.pdf, self.xlsx

    @property
    def wanted(self) -> bool:
        return any(path is not None for path in (*self._single_files, self.figures))

    def figure_path(self, name: str) -> Path:
        return Path(self.figures or "", f"{name}.{self.figure_format}")

    def open(self, outputs: Outputs) -> Destination:
        """Call it before the work, so that a bad path fails at once."""
        check_outputs(folder=self.figures)
        streams = [None if path is None else outputs.open(path) for path in self._single_files]
        return Destination(self, outputs, streams)


class Destination(NamedTuple):
    files: ReportFiles
    outputs: Outputs
    streams: list[IO[bytes] | None]  # of the page, the findings, the PDF and the spreadsheet
