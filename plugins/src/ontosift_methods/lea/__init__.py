"""The plugin for lea."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontosift import Kind, Method, hookimpl
from ontosift_methods.citations import TOPGO

if TYPE_CHECKING:
    from ontosift import Scorer, Universe


@dataclass(frozen=True)
class Lea(Method):
    """Tests each term without the genes of its better children and grandchildren."""

    name = "lea"
    kind = Kind.CONDITIONAL_P_VALUE
    citation = TOPGO
    takes = "either"
    needs_graph = True

    def prepare(self, universe: Universe) -> Scorer:
        from ontosift_methods.lea.scorer import LeaScorer

        return LeaScorer()


@hookimpl
def ontosift_method() -> type[Method]:
    return Lea
