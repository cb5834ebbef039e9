"""The plugin for weight01."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontosift import Kind, Method, hookimpl
from ontosift_methods.citations import TOPGO

if TYPE_CHECKING:
    from ontosift import Scorer, Universe


@dataclass(frozen=True)
class Weight01(Method):
    """Tests each term without the genes of its children: topGO's default."""

    name = "weight01"
    kind = Kind.CONDITIONAL_P_VALUE
    citation = TOPGO
    takes = "either"
    needs_graph = True

    def prepare(self, universe: Universe) -> Scorer:
        from ontosift_methods.weight01.scorer import Weight01Scorer

        return Weight01Scorer()


@hookimpl
def ontosift_method() -> type[Method]:
    return Weight01
