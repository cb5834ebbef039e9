import itertools
import sys

import numpy as np
import pytest

from ontosift.reporting.layout import lay_out


@pytest.mark.parametrize("system_libraries", [True, False])
def test_boxes_keep_apart_and_parents_lie_above(system_libraries, monkeypatch):
    if not system_libraries:
        monkeypatch.setitem(sys.modules, "pygraphviz", None)
    rng = np.random.default_rng(0)
    sizes = {7 * node: tuple(rng.uniform(15, 70, 2)) for node in range(60)}
    links = {(7 * int(rng.integers(child)), 7 * child) for child in [*range(1, 60), *range(30, 60)]}
    layout = lay_out(sizes, sorted(links))
    assert set(layout.curves) == links
    assert all(layout.centres[parent][1] > layout.centres[child][1] for parent, child in links)
    for a, b in itertools.combinations(sizes, 2):
        assert (
            np.abs(layout.centres[a] - layout.centres[b]) >= np.add(sizes[a], sizes[b]) / 2
        ).any()
