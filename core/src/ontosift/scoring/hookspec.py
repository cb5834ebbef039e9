"""The contract between ontosift and its plugins: scoring methods, and layouts of tables.

A method's plugin is a module that implements the hook `ontosift_method`, registered under the
method's name in the entry-point group `ontosift.methods.v1`. The module is imported to print help,
so it should import numerical libraries inside `Method.prepare`, not at its top.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple, Protocol

import pluggy

from ontosift.base.options import Option, declared_options
from ontosift.scoring.settings import Correction

if TYPE_CHECKING:
    from numpy.random import Generator

    from ontosift.base.arrays import Floats, Ints, Mask
    from ontosift.base.rows import Rows
    from ontosift.scoring.study import Study
    from ontosift.scoring.universe import Universe

METHOD_GROUP = "ontosift.methods.v1"
LAYOUT_GROUP = "ontosift.layouts.v1"

Takes = Literal["list", "ranking", "either"]

hookspec = pluggy.HookspecMarker("ontosift")
hookimpl = pluggy.HookimplMarker("ontosift")


@hookspec
def ontosift_method() -> type[Method] | None:
    """Return the method's class."""


@hookspec
def ontosift_layouts() -> Sequence[object] | None:
    """Return the layouts of a tool's tables. The entry-point group is `ontosift.layouts.v1`."""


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
    FINDINGS = "findings"
    """`Scores.evidence` and `Scores.groups`. A group's lead is a finding if it is also
    `Study.significant`, by `Scores.log_p` if there is one and else by the classic test."""


@dataclass(frozen=True)
class Citation:
    """The paper to cite for a method."""

    text: str
    doi: str = ""


class Column(NamedTuple):
    """A column of numbers that a method adds to the results table."""

    name: str
    help: str


class Signal(NamedTuple):
    """One of `terms` is at work, with this probability. The first term is the lead."""

    terms: tuple[int, ...]
    probability: float


@dataclass(frozen=True, eq=False)
class Scores:
    """A method's answer for one study: what its kind needs, and any of the rest.

    Every array has an entry for each term.
    """

    log_p: Floats | None = None
    """Natural logarithms."""
    chosen: Mask | None = None
    posterior: Floats | None = None
    signals: Sequence[Signal] | None = None
    """Without them, each term with a posterior of 0.5 or more is a signal of its own."""
    diagnostics: Mapping[str, bool | int | float | str] = field(default_factory=dict)
    """For the run record."""
    warnings: Sequence[str] = ()
    """For the user."""
    evidence: Floats | None = None
    """Higher is stronger."""
    groups: Sequence[Sequence[int] | Ints] | None = None
    """Related terms, the best group first, each with its lead first. They share a `signal`."""
    effect: Floats | None = None
    """The size of the effect that `Method.effect` names; NaN where there is none."""
    direction: Ints | None = None
    """1 if the term's genes lean the study's way, -1 if the other way, 0 if neither."""
    genes: Rows | None = None
    """The genes behind each term, where they are not simply its study genes."""
    columns: Mapping[str, Floats] = field(default_factory=dict)
    """The values of `Method.columns`, by name; NaN for an empty cell."""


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
    takes: ClassVar[Takes] = "list"
    needs_graph: ClassVar[bool] = False
    """True if it makes no sense on flat gene sets."""
    keeps_unannotated: ClassVar[bool] = False
    """True if its universe is the whole background, with the genes that no term has."""
    reads_covariates: ClassVar[bool] = False
    """True if it allows for `Study.covariates`; a run without such a method has none."""
    needs_covariates: ClassVar[bool] = False
    """True if it not only reads them, but cannot do without."""
    needs_matrix: ClassVar[bool] = False
    """True if it reads `Study.samples.matrix`; a run without a matrix is refused."""
    needs_rng: ClassVar[bool] = True
    """False if it draws no random number. Its scorer may then get None for `rng`."""
    default_correction: ClassVar[Correction | None] = None
    """Set it if the kind's default (`bonferroni` for a selection, else `bh`) is too lenient."""
    sentence: ClassVar[str] = ""
    """For a paper's methods paragraph. It may use `{method}`, `{alpha}` and `{correction}`."""
    effect: ClassVar[str] = ""
    """What `Scores.effect` measures, such as "log2 odds ratio"."""
    columns: ClassVar[tuple[Column, ...]] = ()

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
