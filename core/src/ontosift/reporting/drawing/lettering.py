"""Measuring and wrapping labels, so that each gets the room that it needs."""

import functools
import re
import textwrap
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from unicodedata import east_asian_width

from PIL import ImageFont

from ontosift.reporting.wording import shortened


def font_file(bold: bool) -> Path:
    """DejaVu Sans, from matplotlib's folder: importing matplotlib would take half a second."""
    package = find_spec("matplotlib")
    assert package and package.origin
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / name


def text_width(lines: Sequence[str], size: float, bold: bool = False) -> float:
    return size * max(sum(_letter_width(letter, bold) for letter in line) for line in lines)


@functools.cache
def _letter_width(letter: str, bold: bool) -> float:
    return 1.0 if east_asian_width(letter) in "WF" else _font(bold).getlength(letter) / 1000


@functools.cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), 1000)


def wrapped(text: str, width: int, most_lines: int) -> list[str]:
    """The lines of a label. A name that is too long loses its middle."""
    # A long word widens the label rather than break, unless it is a whole phrase in itself.
    width = min(max([width, *map(len, re.split(r"[\s-]", text))]), width + 8)
    room = width * most_lines
    while len(lines := textwrap.wrap(shortened(text, room), width)) > most_lines:
        room -= 3
    return lines or [""]
