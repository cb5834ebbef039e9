"""The contract between ontosift and a scoring method.

A plugin is a module that implements the hook `ontosift_method`, registered under the method's
name in the entry-point group `ontosift.methods.v1`. The module is imported to print help, so it
should import numerical libraries inside `Method.prepare`, not at its top.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, ClassVar, Protocol

import pluggy

from ontosift.base.options import Option, declared_options
from ontosift.scoring.settings import Correction, Statistic

if TYPE_CHECKING:
    from numpy.random import Generator

    from ontosift.base.arrays import Floats, Mask
    from ontosift.scoring.study import Study
    from ontosift.scoring.universe import Universe

ENTRY_POINT_GROUP = "ontosift.methods.v1"

hookspec = pluggy.HookspecMarker("ontosift")
hookimpl = pluggy.HookimplMarker("ontosift")


@hookspec(firstresult=True)
def ontosift_method() -> type[Method] | None:
    """Return the method's class."""


class Kind(Enum):
    """What a method's scores mean. The engine ranks and corrects by this alone."""

    P_VALUE = "p-value"
    """`Scores.log_p`: each term is tested on its own."""
    CONDITIONAL_P_VALUE = "conditional p-value"
    """`Scores.log_p`: a term's test depends on other terms."""
    SELECTION = "selection"
    """`Scores.chosen`: the chosen terms rank by their classic p-value, the others not at all."""
    POSTERIOR = "posterior"
    """`Scores.posterior`, and optionally `Scores.signals`."""


@dataclass(frozen=True)
class Citation:
    """The paper to cite for a method."""

    text: str
    doi: str = ""


@dataclass(frozen=True)
class Signal:
    """One of `terms` is at work, with this probability. The first term is the lead."""

    terms: tuple[int, ...]
    probability: float


@dataclass(frozen=True, eq=False)
class Scores:
    """A method's answer for one study: the array of its kind, with an entry for every term.

    `log_p` holds natural logarithms. Without `signals`, each term with a posterior of 0.5 or more
    is a signal of its own. `diagnostics` go into the run record, and `warnings` to the user.
    """

    log_p: Floats | None = None
    chosen: Mask | None = None
    posterior: Floats | None = None
    signals: Sequence[Signal] | None = None
    diagnostics: Mapping[str, bool | int | float | str] = field(default_factory=dict)
    warnings: Sequence[str] = ()


class Scorer(Protocol):
    """Scores studies in one universe.

    It may also have `score_batch(studies, rngs) -> Sequence[Scores]`, which the engine then
    prefers; a study's scores must not depend on the others in its batch.
    """

    def score(self, study: Study, rng: Generator) -> Scores:
        """Score every term. All randomness comes from `rng`. The study is never empty."""


@dataclass(frozen=True)
class Method(ABC):
    """Base of a method: a frozen dataclass whose fields, declared with `option`, are its options.

    The first line of the subclass's docstring describes the method to users.
    """

    name: ClassVar[str]
    """The same as the entry point's name."""
    kind: ClassVar[Kind]
    citation: ClassVar[Citation]
    statistics: ClassVar[tuple[Statistic, ...]] = ("fisher",)
    """`fisher` if it takes a gene list, `ks` if it takes gene scores, or both."""
    needs_graph: ClassVar[bool] = False
    """True if it makes no sense on flat gene sets."""
    default_correction: ClassVar[Correction | None] = None
    """Set it if the kind's default (`bonferroni` for a selection, else `bh`) is too lenient."""

    def __post_init__(self) -> None:
        for declared in self.options():
            declared.check(getattr(self, declared.name), self.name)

    @abstractmethod
    def prepare(self, universe: Universe) -> Scorer:
        """Do the work that does not depend on the study. It runs once for each universe."""

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        return declared_options(cls)

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").strip().partition("\n")[0]
