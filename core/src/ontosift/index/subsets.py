"""Restricting the tested terms to a slim."""

import os
import re

import numpy as np

from ontosift.base.arrays import Mask
from ontosift.base.errors import DataError, UsageError, named
from ontosift.files.opening import read_text
from ontosift.index.ontology import Ontology


def subset_mask(ontology: Ontology, subset: str | None) -> Mask | None:
    """The terms of a subset that the ontology declares, or of a file: an ontology, or term ids."""
    if subset is None:
        return None
    if subset in ontology.subsets:
        terms = ontology.subsets[subset]
    elif not os.path.exists(subset):  # noqa: PTH110
        has = ", ".join(sorted(ontology.subsets)) or "none"
        raise UsageError(
            f"{named('subset', subset)} is neither a file nor a subset; the index has {has}"
        )
    else:
        terms = [ontology.number_of[id_] for id_ in _ids_in(subset) if id_ in ontology.number_of]
        if not terms:
            raise DataError(
                f"no term of the index, such as {ontology.ids[0]}, is in it", place=subset
            )
    return np.isin(np.arange(len(ontology.ids)), terms)


def _ids_in(path: str) -> list[str]:
    from ontosift.index.readers.ontologies import parse_ontology

    text = read_text(path)
    if text[:1000].lstrip().startswith("{") or "[Term]" in text:
        return [term.id for term in parse_ontology(text, path)[0]]
    # A whole line may be the name of a gene set.
    return [*map(str.strip, text.splitlines()), *re.findall(r"[\w:.-]+", text)]
