"""The results table's columns: one schema for every method."""

from collections.abc import Iterable
from typing import NamedTuple

GENE_SEPARATOR = ", "  # with the space, since symbols such as ARG5,6 hold a comma


class ResultRow(NamedTuple):
    """A row of the full table. A column that does not apply is None."""

    study: str
    method: str
    namespace: str
    term: str
    name: str
    rank: int
    score: float
    significant: bool
    p_value: float
    log10_p: float
    p_adjusted: float
    posterior: float | None
    signal: int | None
    signal_probability: float | None
    hits: int | None
    term_size: int
    study_size: int | None
    background_size: int
    fold_enrichment: float | None
    genes: tuple[str, ...]
    direction: str
    effect: float | None
    unexplained: bool | None
    symbols: tuple[str, ...]
    # Only the table of a run with samples has these.
    sample_difference: float | None = None
    sample_p_value: float | None = None
    sample_p_adjusted: float | None = None

    @property
    def label(self) -> str:
        return self.name or self.term

    @property
    def depleted(self) -> bool:
        """Significant for holding fewer study genes than chance would give it?"""
        few = self.fold_enrichment is not None and self.fold_enrichment < 1
        # Only classic looks for those; a method that allows for bias may call one enriched.
        return few and self.significant and self.method.partition(":")[0] == "classic"

    @property
    def effect_alone(self) -> bool:
        """Does the method's own effect size stand in place of the fold enrichment?"""
        return self.fold_enrichment is None and self.effect is not None

    @property
    def probability(self) -> float | None:
        """That of the term's signal, or else the term's own."""
        return self.posterior if self.signal_probability is None else self.signal_probability


class ColumnType(NamedTuple):
    """A column's type in a row and in a DataFrame."""

    python_type: type
    dtype: str

    @property
    def is_text(self) -> bool:
        return self.dtype == "str"


_NUMBER = ColumnType(float, "float64")
_TYPE_OF_HINT = {
    str: ColumnType(str, "str"),
    tuple[str, ...]: ColumnType(tuple, "str"),
    bool: ColumnType(bool, "bool"),
    bool | None: ColumnType(bool, "boolean"),
    int: ColumnType(int, "Int64"),
    int | None: ColumnType(int, "Int64"),
}
_HINTS = ResultRow.__annotations__
_TYPES = {name: _TYPE_OF_HINT.get(hint, _NUMBER) for name, hint in _HINTS.items()}

COLUMNS, SAMPLE_COLUMNS = ResultRow._fields[:-3], ResultRow._fields[-3:]
FORMAT_1_COLUMNS = COLUMNS[: COLUMNS.index("direction")]
BRIEF_COLUMNS = (
    *("study", "method", "namespace", "term", "score", "significant"),
    *("posterior", "signal", "signal_probability"),
)
ALWAYS_FILLED = [name for name, hint in _HINTS.items() if hint in (int, float, bool)]


def full_columns(declared: Iterable[str]) -> tuple[str, ...]:
    """The header of a full table. The methods' own columns stand before the long last one."""
    return *COLUMNS[:-1], *dict.fromkeys(declared), COLUMNS[-1]


def type_of(column: str) -> ColumnType:
    """A column that a method declares holds numbers."""
    return _TYPES.get(column, _NUMBER)
