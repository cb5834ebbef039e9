"""The stages' settings and their defaults, free of numerical imports so that help can show them."""

from dataclasses import dataclass
from typing import Literal, get_args

from ontosift.base.errors import UsageError

DEFAULT_METHOD = "mgsa"
DEFAULT_PADJ_CUTOFF = 0.05

Statistic = Literal["fisher", "ks"]
Correction = Literal["bh", "by", "bonferroni", "holm", "permutation", "none"]


@dataclass(frozen=True)
class Settings:
    """Everything but the genes and the methods that decides an enrichment's result."""

    namespaces: tuple[str, ...] = ()  # none means all
    min_size: int = 5
    max_size: int | None = None
    keep_unannotated: bool = False
    statistic: Statistic = "fisher"
    correction: Correction | None = None  # None leaves it to each method
    permutations: int = 1000
    alpha: float = 0.05
    seed: int = 0
    top: int | Literal["all"] = 100
    subset: str | None = None  # a subset of the ontology by name, or a file of terms

    def __post_init__(self) -> None:
        rules = {
            "--min-size must be 1 or more": self.min_size >= 1,
            "--max-size must not be under --min-size": (
                self.max_size is None or self.max_size >= self.min_size
            ),
            "--statistic must be fisher or ks": self.statistic in get_args(Statistic),
            f"--correction must be one of {', '.join(get_args(Correction))}": (
                self.correction in (None, *get_args(Correction))
            ),
            "--permutations must be 1 or more": self.permutations >= 1,
            "--alpha must be above 0 and at most 1": 0 < self.alpha <= 1,
            "--seed must be 0 or more": self.seed >= 0,
            "--top must be 0 or more, or 'all'": (
                self.top == "all" or (isinstance(self.top, int) and self.top >= 0)
            ),
        }
        for rule, holds in rules.items():
            if not holds:
                raise UsageError(rule)
