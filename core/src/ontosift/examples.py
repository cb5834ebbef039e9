"""The bundled leukemia data. `data/README.md` has its sources and licences."""

from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parent / "data"


class ExampleData(NamedTuple):
    """B-cell against T-cell leukemia, with the human annotation of January 2019."""

    human_index: Path = _FOLDER / "human_2019.npz"
    study: Path = _FOLDER / "leukemia_study.txt"  # the genes that differ most
    background: Path = _FOLDER / "leukemia_background.txt"  # all genes on the chip
    scores: Path = _FOLDER / "leukemia_scores.tsv"  # each gene's p-value


def example_data() -> ExampleData:
    """The paths of the bundled files."""
    return ExampleData()
