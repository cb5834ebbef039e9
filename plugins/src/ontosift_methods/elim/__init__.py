"""The plugin for elim."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ontosift import Kind, Method, hookimpl, option
from ontosift_methods.citations import ALEXA_2006

if TYPE_CHECKING:
    from ontosift import Scorer, Universe


@dataclass(frozen=True)
class Elim(Method):
    """Tests each term without the genes of its significant descendants."""

    name = "elim"
    kind = Kind.CONDITIONAL_P_VALUE
    citation = ALEXA_2006
    takes = "either"
    needs_graph = True

    cutoff: float | Literal["bonferroni"] = option(
        0.01,
        help="A term with a p-value this small takes its genes from its ancestors. "
        "bonferroni is the paper's 0.01 divided by the number of terms.",
        minimum=0,
        maximum=1,
    )

    def prepare(self, universe: Universe) -> Scorer:
        from ontosift_methods.elim.scorer import ElimScorer

        return ElimScorer(
            0.01 / universe.term_count if self.cutoff == "bonferroni" else self.cutoff
        )


@hookimpl
def ontosift_method() -> type[Method]:
    return Elim
