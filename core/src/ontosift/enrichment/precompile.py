"""Filling the cache of machine code ahead of the first real run."""

import logging
from pathlib import Path

from ontosift.enrichment.analysis import Workspace
from ontosift.enrichment.engine import read_groups
from ontosift.enrichment.request import Request
from ontosift.examples import example_data
from ontosift.index.storage import load_index
from ontosift.scoring.plugins import get_method, method_names

log = logging.getLogger("ontosift")


def compile_methods() -> Path | None:
    """Run every installed method once, so that numba compiles it. Return the cache's folder."""
    from ontosift.base.kernels.jit import cache_root

    example = example_data()
    index = load_index(example.human_index)
    listed: dict[str, object] = {"genes": example.study, "background": example.background}
    ranked: dict[str, object] = {"scores": example.scores, "score_order": "low"}
    inputs = {"list": [listed], "ranking": [ranked], "either": [listed, ranked]}
    for name in method_names():
        if (method := get_method(name)).needs_matrix:  # the example has no samples
            continue
        log.info("Compiling %s", name)
        covariates = example.scores if method.needs_covariates else None
        options = {"index": index, "method": name, "namespace": "CC", "covariates": covariates}
        for given in inputs[method.takes]:
            request = Request.pick(options | given)
            for lists, _, score in read_groups(request, Workspace(request))[1]:
                score(list(lists))
    return cache_root()
