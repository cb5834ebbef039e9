"""The options that say where results go."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from ontosift.base.option_groups import OptionGroup
from ontosift.base.options import output_file
from ontosift.files.opening import StrPath
from ontosift.files.outputs import STDOUT, Outputs, is_stream


def record_path_for(results: StrPath) -> Path:
    """Where the record goes unless it is given a path: `results.tsv.run.json`."""
    return Path(f"{results}.run.json")


class ResultStreams(NamedTuple):
    table: IO[bytes] | None = None
    record: IO[bytes] | None = None
    mapping: IO[bytes] | None = None


@dataclass(frozen=True)
class ResultFiles(OptionGroup):
    """The results table, and the files that go with it."""

    output: StrPath = output_file(STDOUT, help="The table.", default_text="stdout")
    record: StrPath | None = output_file(help="The run record.", default_text="OUTPUT.run.json")
    mapping: StrPath | None = output_file(help="Also write what became of every input id.")

    def paths(self) -> tuple[StrPath | None, ...]:
        beside = None if is_stream(self.output) else record_path_for(self.output)
        return self.output, self.record or beside, self.mapping

    def open(self, outputs: Outputs) -> ResultStreams:
        """Call it before the work, so that a bad path fails at once."""
        return ResultStreams(*(outputs.open(path) if path else None for path in self.paths()))
