"""The options that choose the methods, and all else that decides their results."""

import os
from dataclasses import dataclass
from typing import Any, Literal

from ontosift.base.errors import UsageError, named
from ontosift.base.option_groups import OptionGroup
from ontosift.base.options import option

DEFAULT_METHOD = "sift"
DEFAULT_PADJ_CUTOFF = 0.05

Statistic = Literal["fisher", "ks"]
Correction = Literal["bh", "by", "bonferroni", "holm", "permutation", "none"]


@dataclass(frozen=True)
class MethodOptions(OptionGroup):
    """Which methods run: their names, or `Method` objects."""

    method: Any = option(
        None,
        objects=True,
        metavar="A,B,...",
        label="Find terms by",
        help="Installed methods. NAME:OPTION=VALUE runs a variant under that label.",
        default_text=DEFAULT_METHOD,
    )


@dataclass(frozen=True)
class Settings(OptionGroup):
    """Everything but the genes and the methods that decides an enrichment's result."""

    namespaces: tuple[str, ...] = option(
        (),
        name="namespace",
        label="Parts to analyse",
        help="For GO: BP, MF, CC. The word all-sets adds every collection of gene sets.",
        default_text="all in the index",
    )
    min_size: int = option(
        5,
        minimum=1,
        label="Smallest term to test",
        help="Test only terms with at least this many background genes.",
    )
    max_size: int | None = option(
        None,
        minimum=1,
        label="Largest term to test",
        help="Test only terms with at most this many background genes.",
    )
    keep_unannotated: bool = option(
        False,
        label="Count genes without annotations",
        help="Also count the background's genes that have no annotation in the namespace.",
    )
    statistic: Statistic = option(
        "fisher", help="The test.", default_text="fisher; ks with `scores` or `score_column`"
    )
    correction: Correction | None = option(
        None,
        label="Correction",
        help="For testing many terms.",
        default_text="the method's, mostly bh",
        choice_labels={
            "bh": "Benjamini-Hochberg",
            "by": "Benjamini-Yekutieli",
            "permutation": "Permutation (slow)",
        },
    )
    permutations: int = option(1000, minimum=1, help="Random lists for `correction=permutation`.")
    alpha: float = option(
        0.05, above=0, maximum=1, label="Error rate", help="The error rate allowed."
    )
    seed: int = option(0, minimum=0, label="Random seed", help="Fixes all randomness.")
    top: int | Literal["all"] = option(
        100,
        minimum=0,
        label="Also list terms down to this rank",
        help="Write the significant terms, those that rank within this number and, for sift, those "
        "that the plain test calls; 0 for the significant ones alone.",
    )
    subset: str | None = option(
        None,
        metavar="NAME|FILE",
        label="GO slim",
        help="Test only the terms of a slim, such as goslim_generic.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.max_size is not None and self.max_size < self.min_size:
            raise UsageError(f"{named('max_size')} must not be under {named('min_size')}")

    @property
    def ranked(self) -> bool:
        """Are studies tested as rankings? The option says so by naming the classic test."""
        return self.statistic == "ks"

    @property
    def correction_of_samples(self) -> Correction:
        """The run's, unless it is one that only lists of genes allow."""
        return "bh" if self.correction in (None, "permutation") else self.correction

    def files(self) -> dict[str, str | os.PathLike[str]]:
        is_file = self.subset is not None and os.path.isfile(self.subset)  # noqa: PTH113
        return {"subset": str(self.subset)} if is_file else {}
