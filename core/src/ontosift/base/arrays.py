"""Array types and helpers shared by the numerical modules."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Offsets = NDArray[np.int64]
Bases = NDArray[np.int64]  # places on a chromosome
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Words = NDArray[np.uint64]

_Array = TypeVar("_Array", bound=NDArray[Any])


def read_only(array: _Array) -> _Array:
    """Freeze an array, so that no method can spoil it for the next."""
    array.flags.writeable = False
    return array


def picked(texts: Sequence[str], places: Ints | Offsets) -> list[str]:
    """`take`, for texts that are in no array."""
    return [texts[place] for place in places.tolist()]
