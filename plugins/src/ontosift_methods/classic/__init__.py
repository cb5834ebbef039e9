"""The plugin for classic."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ontosift import Kind, Method, hookimpl, option
from ontosift_methods.citations import ALEXA_2006

if TYPE_CHECKING:
    from ontosift import Scorer, Universe


@dataclass(frozen=True)
class Classic(Method):
    """Tests each term on its own: the usual, redundant answer."""

    name = "classic"
    kind = Kind.P_VALUE
    citation = ALEXA_2006
    takes = "either"

    direction: Literal["enriched", "depleted"] = option(
        "enriched", help="Look for terms with more study genes than expected, or with fewer."
    )

    def prepare(self, universe: Universe) -> Scorer:
        from ontosift_methods.classic.scorer import ClassicScorer

        return ClassicScorer(self.direction == "depleted")


@hookimpl
def ontosift_method() -> type[Method]:
    return Classic
