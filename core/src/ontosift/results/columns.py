"""The results table: one schema for every method, as text or as a DataFrame."""

from __future__ import annotations

import csv
import io
from typing import IO, TYPE_CHECKING

from ontosift.base.errors import DataError
from ontosift.files.opening import StrPath, open_bytes

if TYPE_CHECKING:
    import pandas as pd


DTYPES = {
    "study": "str",
    "method": "str",
    "namespace": "str",
    "term": "str",
    "name": "str",
    "rank": "Int64",
    "score": "float64",
    "significant": "bool",
    "p_value": "float64",
    "log10_p": "float64",
    "p_adjusted": "float64",
    "posterior": "float64",
    "signal": "Int64",
    "signal_probability": "float64",
    "hits": "Int64",
    "term_size": "Int64",
    "study_size": "Int64",
    "background_size": "Int64",
    "fold_enrichment": "float64",
    "genes": "str",
}
COLUMNS = tuple(DTYPES)
BRIEF_COLUMNS = (
    "study",
    "method",
    "namespace",
    "term",
    "score",
    "significant",
    "posterior",
    "signal",
    "signal_probability",
)
GENE_SEPARATOR = ", "  # with the space, since symbols such as ARG5,6 hold a comma


def header_line(brief: bool) -> bytes:
    return ("\t".join(BRIEF_COLUMNS if brief else COLUMNS) + "\n").encode()


def parse_results(stream: IO[bytes]) -> pd.DataFrame:
    """A full or brief table as a DataFrame. Only an empty number is missing: `NA` is a name."""
    import pandas as pd

    return pd.read_csv(
        stream,
        sep="\t",
        dtype=DTYPES,
        quoting=csv.QUOTE_NONE,
        keep_default_na=False,
        na_values={name: [""] for name, dtype in DTYPES.items() if dtype != "str"},
    )


def read_results(path: StrPath) -> pd.DataFrame:
    """Read a results table that `enrich` wrote."""
    with open_bytes(path) as stream:
        data = stream.read()
    try:
        if not data.removeprefix(b"\xef\xbb\xbf").startswith(b"study\tmethod\tnamespace\tterm\t"):
            raise ValueError("its header differs")
        return parse_results(io.BytesIO(data))
    except ValueError as error:
        cause = " ".join(str(error).split())
        raise DataError(f"{path}: not a results table of ontosift enrich ({cause})") from error
