"""What all figures share: their look, and files whose bytes depend only on their content."""

import hashlib
import io
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import matplotlib
from matplotlib.figure import Figure

from ontosift.files.outputs import Outputs

# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000", "#F0E442")

_SVG_METADATA = dict.fromkeys(["Date", "Creator", "Format", "Type"])
_NO_DATE = {"svg": _SVG_METADATA, "pdf": {"CreationDate": None}, "png": {}}
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "font.size": 8.5,
    "legend.fontsize": 7.5,
    "legend.frameon": False,
    "legend.columnspacing": 1,
    # Labels are measured in the first, which matplotlib ships; the second is as wide.
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial", "Helvetica"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
}


@contextmanager
def figure_style() -> Iterator[None]:
    """Draw inside this: it keeps users' names, a `$` included, as text."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()  # so that a matplotlibrc changes no file
        matplotlib.rcParams.update(_STYLE)
        # A browser draws such letters of an SVG in another font.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def save_figure(figure: Figure, stream: IO[bytes], file_format: str) -> None:
    """Write a figure as svg, pdf or png. Text stays text in the first two."""
    with figure_style():
        # The ids in an SVG come from this, so figures with different labels can share a page.
        matplotlib.rcParams["svg.hashsalt"] = f"ontosift{figure.get_label()}"
        figure.savefig(stream, format=file_format, dpi=300, metadata=_NO_DATE[file_format])


def write_figures(figures: Mapping[Path, Figure], outputs: Outputs) -> None:
    """Write the figures of one folder, and remove those that an earlier run left there.

    A list of checksums tells which they are, so that one that a user has edited is never removed.
    """
    entries = []
    for path, figure in figures.items():
        save_figure(figure, content := io.BytesIO(), path.suffix[1:])
        outputs.open(path).write(content.getvalue())
        entries.append(_entry(path, content.getvalue()))
    listing = path.with_name(".ontosift-figures")
    earlier = listing.read_text(errors="replace").splitlines() if listing.is_file() else []
    stale = {entry.partition("  ")[2] for entry in earlier} - {path.name for path in figures}
    for file in listing.parent.glob("*"):
        if file.name in stale and file.is_file() and _entry(file, file.read_bytes()) in earlier:
            outputs.remove(file)
    outputs.open(listing).write("\n".join([*entries, ""]).encode())


def _entry(path: Path, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {path.name}"
