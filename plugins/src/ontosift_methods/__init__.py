"""The built-in methods. Each is a plugin like any other, and uses only ontosift's public API.

Defining a dataclass takes a millisecond, so sift and classic are declared apart from the `others`.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import ontosift
from ontosift import Citation, Kind, Method, hookimpl

ALEXA_2006 = Citation(
    "Alexa A, Rahnenführer J, Lengauer T (2006). Improved scoring of functional groups from gene "
    "expression data by decorrelating GO graph structure. Bioinformatics 22:1600-1607",
    "10.1093/bioinformatics/btl140",
)


class BuiltIn(Method):
    """A declaration that is its own plugin. The module with the method's name computes it.

    That module loads numpy, and so is imported on first use. It has `score(study, rng, **options)`
    or, if it keeps something for each universe, a class `Scorer(universe, **options)`.
    """

    needs_rng = False

    @classmethod
    @hookimpl
    def ontosift_method(cls) -> type[Method]:
        return cls

    def prepare(self, universe: ontosift.Universe) -> ontosift.Scorer:
        # Not type(self): a third party may derive its method from a built-in one.
        declared: type[BuiltIn] = next(c for c in type(self).__mro__ if BuiltIn in c.__bases__)
        options = {each.name: getattr(self, each.name) for each in declared.options()}
        module = import_module(f"{__name__}.{declared.name}")
        scorer: ontosift.Scorer = (
            module.Scorer(universe, **options)
            if hasattr(module, "Scorer")
            else SimpleNamespace(score=partial(module.score, **options))
        )
        return scorer


@dataclass(frozen=True)
class Sift(BuiltIn):
    """Gives a few specific findings, best first, and says which other terms each one explains."""

    name = "sift"
    kind = Kind.FINDINGS
    citation = Citation("The sift method, as described in the manual of ontosift")
    takes = "either"
    reads_covariates = True
    effect = "fold enrichment near the top of the ranking"
    sentence = (
        "Findings were chosen among the significant terms with {method}, which takes specific, "
        "well-supported terms one by one and discounts the genes that earlier findings explain."
    )
