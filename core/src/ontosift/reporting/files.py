"""Which of a report's files are wanted, free of numerical imports so that help can show them."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Literal, NamedTuple, get_args

from ontosift.base.errors import UsageError

if TYPE_CHECKING:
    from ontosift.files.opening import StrPath
    from ontosift.files.outputs import Outputs

FigureFormat = Literal["svg", "pdf", "png"]
ReportStyle = Literal["interactive", "plain"]


@dataclass(frozen=True)
class ReportFiles:
    report: StrPath | None = None
    figures: StrPath | None = None
    figure_format: FigureFormat = "svg"
    xlsx: StrPath | None = None
    report_style: ReportStyle = "interactive"

    def __post_init__(self) -> None:
        if self.figure_format not in get_args(FigureFormat):
            raise UsageError("--figure-format must be svg, pdf or png")
        if self.report_style not in get_args(ReportStyle):
            raise UsageError("--report-style must be interactive or plain")
        if self.figures is not None and Path(self.figures).is_file():
            raise UsageError(f"{self.figures} is a file; --figures takes a folder")

    @property
    def wanted(self) -> bool:
        return any(path is not None for path in (self.report, self.figures, self.xlsx))

    def figure_path(self, name: str) -> Path:
        return Path(self.figures or "", f"{name}.{self.figure_format}")

    def open(self, outputs: Outputs) -> Destination:
        """Call it before the work, so that a bad path fails at once."""
        page, workbook = (None if p is None else outputs.open(p) for p in (self.report, self.xlsx))
        return Destination(self, outputs, page, workbook)


class Destination(NamedTuple):
    files: ReportFiles
    outputs: Outputs
    page: IO[bytes] | None
    workbook: IO[bytes] | None
