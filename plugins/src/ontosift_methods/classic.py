from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import ontosift
from ontosift import Kind, Scores, option
from ontosift_methods import ALEXA_2006, BuiltIn


@dataclass(frozen=True)
class Classic(BuiltIn):
    """Tests each term on its own: the usual, redundant answer."""

    name = "classic"
    kind = Kind.P_VALUE
    citation = ALEXA_2006
    takes = "either"

    direction: Literal["enriched", "depleted"] = option(
        "enriched", help="Look for terms with more study genes than expected, or with fewer."
    )


def score(study: ontosift.Study, rng: object, direction: str) -> Scores:
    if direction == "depleted":  # which a term is just when the other genes are enriched in it
        reversed_scores = None if study.scores is None else -study.scores
        study = ontosift.Study(study.universe, ~study.mask, reversed_scores)
    return Scores(log_p=study.log_p)
