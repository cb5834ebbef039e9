"""The plugin for combined."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontosift import Kind, Method, UsageError, get_method, hookimpl, make_method, option
from ontosift_methods.citations import ALEXA_2006

if TYPE_CHECKING:
    from ontosift import Scorer, Universe


@dataclass(frozen=True)
class Combined(Method):
    """Takes the geometric mean of several methods' p-values: all.M of Alexa et al."""

    name = "combined"
    kind = Kind.CONDITIONAL_P_VALUE
    citation = ALEXA_2006
    needs_graph = True

    methods: str = option(
        "classic,elim,weight,weight:ratio=log",
        help="The methods to combine, between commas, each as NAME or NAME:OPTION=VALUE.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        self._members()

    def prepare(self, universe: Universe) -> Scorer:
        from ontosift_methods.combined.scorer import CombinedScorer

        return CombinedScorer([member.prepare(universe) for member in self._members()])

    def _members(self) -> list[Method]:
        members = []
        for spec in map(str.strip, self.methods.split(",")):
            name = spec.partition(":")[0]
            if name == self.name or not _gives_fisher_p_values(get_method(name)):
                raise UsageError(f"combined: {name} cannot be combined; choose p-value methods")
            members.append(make_method(spec))
        return members


def _gives_fisher_p_values(method: type[Method]) -> bool:
    return method.kind in (Kind.P_VALUE, Kind.CONDITIONAL_P_VALUE) and method.takes != "ranking"


@hookimpl
def ontosift_method() -> type[Method]:
    return Combined
