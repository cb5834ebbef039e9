"""What all figures share: their look, and files whose bytes depend only on their content."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import matplotlib
from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000", "#F0E442")

_NO_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 9,
    "font.family": "sans-serif",
    # Labels are measured in the first, which matplotlib ships; its stand-ins are narrower.
    "font.sans-serif": ["DejaVu Sans", "Arial", "Helvetica"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "svg.hashsalt": "ontosift",
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
}


@contextmanager
def figure_style() -> Iterator[None]:
    """Draw inside this: it keeps users' names, a `$` included, as text."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # A browser draws such letters of an SVG in another font.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def save_figure(figure: Figure, stream: IO[bytes], file_format: str) -> None:
    """Write a figure as svg, pdf or png. Text stays text in the first two."""
    with figure_style():
        figure.savefig(stream, format=file_format, dpi=300, metadata=_NO_DATE[file_format])
