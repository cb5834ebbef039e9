"""The run record: what it takes to repeat and to describe a run, saved as JSON."""

import json
from collections.abc import Mapping
from typing import IO, Any

import msgspec
from msgspec.structs import replace

from ontosift.base.errors import DataError
from ontosift.base.limits import LISTS_IN_DETAIL, RANKINGS_IN_DETAIL
from ontosift.files.opening import StrPath, open_text
from ontosift.scoring.hookspec import Citation, Kind
from ontosift.scoring.settings import Settings
from ontosift.studies.gene_lists import RegionCounts, TableReading

RECORD_FORMAT = 2


class _Entry(msgspec.Struct, kw_only=True, omit_defaults=True):
    def to_dict(self) -> dict[str, Any]:
        content: dict[str, Any] = _plain(self)
        return content


class MethodRecord(_Entry, kw_only=True):
    name: str
    package: str = msgspec.field(name="from")
    kind: Kind
    options: dict[str, Any]
    correction: str
    citation: Citation
    sentence: str = ""
    effect: str = ""  # what its column `effect` measures, if not the engine's default
    columns: dict[str, str] = {}  # its own, with their meaning


class AnswerRecord(_Entry, kw_only=True):
    """What one method made of one study in one namespace."""

    method: str
    namespace: str
    study_size: int
    significant: int
    ranked: bool = False  # it tested the ranking, so its rows' counts are of their leading genes
    covariates: list[str] = []  # those that the method allowed for
    own_test: bool = False  # its p-values are not the classic test's
    first_rows: dict[str, float] = {}  # p_adjusted by term: they tie a table to its record
    diagnostics: dict[str, Any] = {}
    warnings: list[str] = []
    vetoed: int = 0  # terms that its test calls, and that do not differ between the samples
    sample_scores: dict[str, list[float]] = {}  # of its first findings


class ComparisonRecord(_Entry, kw_only=True):
    """The samples that a study's findings were held against."""

    column: str
    groups: tuple[str, str]
    names: list[str]  # the first group's come first
    first_count: int
    block: str = ""
    sample_column: str = ""
    counts: bool  # or else logarithms
    genes: int = 0  # of the background, in the matrix
    agreement: float = 1.0  # the share of the study's surest genes that go the same way there

    @property
    def words(self) -> str:
        (first, second), others = self.groups, len(self.names) - self.first_count
        words = f"{self.first_count} samples of {first} against {others} of {second}"
        if self.sample_column:
            words += f", {'summed' if self.counts else 'averaged'} by {self.sample_column}"
        return f"{words}, in blocks by {self.block}" if self.block else words


class GeneDetails(_Entry, kw_only=True):
    """Packed arrays, which `details.py` writes and reads."""

    genes: bytes
    fold_changes: bytes = b""
    signed: bytes = b""
    ranked_changes: bytes = b""
    covariates: dict[str, bytes] = {}


class StudyRecord(_Entry, kw_only=True):
    name: str
    background: int  # its place among the run's backgrounds
    genes: dict[str, int]  # how many ids there were, and how many met each fate
    matched_by: dict[str, int]
    examples: dict[str, list[str]]  # a few ids of each fate
    direction: str = ""
    used_ids: list[str] | None = None
    details: GeneDetails | None = None
    regions: RegionCounts | None = None
    comparison: ComparisonRecord | None = None
    results: list[AnswerRecord]

    def as_number(self, number: int) -> "StudyRecord":
        """Without what a record keeps only of the first studies of a run."""
        if number >= LISTS_IN_DETAIL:
            return replace(self, used_ids=None, details=None)
        if number >= RANKINGS_IN_DETAIL and self.details:
            few = replace(self.details, signed=b"", ranked_changes=b"", covariates={})
            return replace(self, details=few)
        return self


class UniverseRecord(_Entry, kw_only=True):
    genes: int
    terms: int


class BackgroundRecord(_Entry, kw_only=True):
    """A background of `all` has no ids, and so nothing of what became of them."""

    ids: int | None = None
    genes: int
    status: dict[str, int] = {}
    matched_by: dict[str, int] = {}
    examples: dict[str, list[str]] = {}
    universes: dict[str, UniverseRecord]
    members: bytes = b""  # a bit for each gene of the index


class JobRecord(_Entry, kw_only=True):
    """What belongs to one call of enrich, even when its rows are merged with others."""

    inputs: dict[str, dict[str, str]] = {}
    table: TableReading | None = None
    tables: list[TableReading] = []  # all, if there were several; `table` is the first
    matched_by: dict[str, int] | None = None
    ranked_by: list[str] = []
    notes: list[str] = []  # how the inputs were read
    warnings: list[str] | None = None


class PartRecord(JobRecord, kw_only=True):
    studies: int


class RunRecord(JobRecord, kw_only=True):
    """The record of one job, or of several that were merged: those are its `parts`."""

    format: int
    versions: dict[str, str]
    options: Settings
    methods: dict[str, MethodRecord]
    index: dict[str, Any]  # the index's provenance
    gene_numberings: list[int] = []
    studies: list[StudyRecord]
    backgrounds: list[BackgroundRecord]
    totals: dict[str, int] = {}
    parts: list[PartRecord] = []

    @property
    def jobs(self) -> list[JobRecord]:
        return [*self.parts] or [self]

    def to_dict(self) -> dict[str, Any]:
        content = super().to_dict()
        content["options"]["namespaces"] = list(self.options.namespaces)  # as JSON gives it
        return content

    def section(self, key: str) -> Any:
        """One entry as JSON has it."""
        return _plain(getattr(self, key))


def read_record(path: StrPath) -> RunRecord:
    with open_text(path) as stream:
        try:
            content = json.load(stream)
        except ValueError:
            content = {}
    return record_from_dict(content, str(path))


def record_from_dict(content: Mapping[str, Any], source: str) -> RunRecord:
    try:
        record = msgspec.convert(content, RunRecord)
    except msgspec.ValidationError as error:
        raise DataError(f"not a run record of ontosift enrich ({error})", place=source) from error
    if record.format > RECORD_FORMAT:
        raise DataError(f"the record has format {record.format}; upgrade ontosift", place=source)
    return record


class RecordWriter:
    """Completes a record a study at a time, so that memory need not grow with their number."""

    _OPENING = ("format", "versions", "options", "methods", "index")

    def __init__(self, stream: IO[bytes] | None, record: RunRecord, keep_studies: bool) -> None:
        self._stream, self._record, self._keep_studies = stream, record, keep_studies
        self._separator = "\n"
        if stream:
            opening = json.dumps({key: record.section(key) for key in self._OPENING}, indent=2)
            stream.write(f'{opening[:-2]},\n  "studies": ['.encode())

    def add_study(self, study: StudyRecord) -> None:
        if self._keep_studies:
            self._record.studies.append(study)
        if self._stream:
            self._stream.write(f"{self._separator}    {json.dumps(study.to_dict())}".encode())
            self._separator = ",\n"

    def finish(self) -> None:
        if self._stream:
            content = replace(self._record, studies=[]).to_dict()
            for key in (*self._OPENING, "studies"):
                del content[key]
            self._stream.write(f"\n  ],{json.dumps(content, indent=2)[1:]}\n".encode())


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=lambda number: number.item())
