"""The options of evaluate and robustness, free of numerical imports so that help can show them."""

from dataclasses import dataclass, replace
from typing import Any

from ontosift.base.errors import UsageError, named
from ontosift.base.option_groups import OptionGroup, options_in
from ontosift.base.options import Option, input_file, option
from ontosift.enrichment.options import RunOptions
from ontosift.index.options import Sources
from ontosift.scoring.settings import MethodOptions, Settings
from ontosift.studies.options import Genes, StudyInputs


@dataclass(frozen=True, eq=False)
class EvaluationOptions(OptionGroup):
    truth: tuple[Any, ...] = input_file(many=True, objects=True, help="From simulate, or your own.")
    incomplete: bool = option(
        False,
        label="The truth holds only accepted terms",
        help="For real experiments: is a true term, or a descendant, among the first findings?",
    )
    results: tuple[Any, ...] = input_file(
        many=True,
        objects=True,
        help="From enrich with `brief`, or any table with study, term and score (high first).",
    )
    index: Any = input_file(objects=True, help="Adds the scores that count parents and children.")
    namespace: str | None = option(
        None, help="Count only its rows.", default_text="that of the true terms"
    )
    merge_identical: bool = option(False, help="Count terms with the same genes as one.")
    background: Genes | None = input_file(
        objects=True, choices=("all",), help="For `merge_identical`: that of enrich."
    )
    absent_as_empty: bool = option(
        False, help="Take a list without rows as run with no finding, not as never run."
    )
    k: tuple[int, ...] = option(
        (),
        minimum=1,
        maximum=1000,
        help="Count the true terms among this many top terms.",
        default_text="5,10,25,50,75,100; 3,5 with `incomplete`",
    )
    resamples: int = option(1000, minimum=0, maximum=10_000, help="For bootstrap intervals.")
    seed: int = option(Settings.seed, minimum=0, label="Random seed", help="Fixes the resamples.")

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("truth", "results"):
            if not getattr(self, name):
                raise UsageError(f"{named(name)} must not be empty")
        if self.incomplete and self.index is None:
            raise UsageError(f"{named('incomplete')} needs {named('index')}, for the descendants")
        if self.incomplete and self.merge_identical:
            raise UsageError(f"give {named('incomplete')} or {named('merge_identical')}, not both")
        if self.merge_identical and (self.index is None or self.background is None):
            raise UsageError(
                f"{named('merge_identical')} needs {named('index')} "
                f"and the {named('background')} that enrich had"
            )
        if self.background is not None and not self.merge_identical:
            raise UsageError(f"{named('background')} serves only {named('merge_identical')}")

    @property
    def ks(self) -> list[int]:
        return sorted(set(self.k or ((3, 5) if self.incomplete else (5, 10, 25, 50, 75, 100))))


@dataclass(frozen=True)
class RobustnessOptions(OptionGroup):
    FOR_P_VALUES = (0.01, 0.001, 0.05, 0.1)

    cutoffs: tuple[float, ...] = option(
        (),
        help="A list is made at each; the first is the reference.",
        default_text=",".join(map(str, FOR_P_VALUES)),
    )
    sizes: tuple[int, ...] = option((), minimum=1, help="Or take this many of the best genes.")
    top: int = option(20, minimum=1, help="How many top terms to follow.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cutoffs and self.sizes:
            raise UsageError(f"give {named('cutoffs')} or {named('sizes')}, not both")


def _reworded(name: str, **words: Any) -> Option:
    return replace(*StudyInputs.only(name), **words)


# Those of enrich's options that each cutoff's list is run with.
_SETTINGS = Settings.only("namespace", "min_size", "max_size", "keep_unannotated", "seed")
SCORING_OPTIONS = options_in(MethodOptions, _SETTINGS, RunOptions.only("threads"))
ROBUSTNESS_OPTIONS = [
    *Sources.options(),
    _reworded("scores", help="Every gene and its score: one ranking."),
    _reworded("score_order", default_text="by the title, for p-values"),
    *StudyInputs.only("sheet", "gene_column"),
    _reworded("score_column", help="The title or number of the column with the scores."),
    *RobustnessOptions.options(),
    *SCORING_OPTIONS,
]
