import itertools

import numpy as np
import pytest

from ontosift.reporting.drawing.layout import lay_out


@pytest.mark.parametrize("seed", range(8))
def test_boxes_keep_apart_and_parents_lie_above(seed):
    rng = np.random.default_rng(seed)
    sizes = {7 * node: tuple(rng.uniform(15, 70, 2)) for node in range(60)}
    links = {(7 * int(rng.integers(child)), 7 * child) for child in [*range(3, 60), *range(30, 60)]}
    layout = lay_out(sizes, sorted(links))
    assert set(layout.routes) == links
    assert all(layout.centres[parent][1] < layout.centres[child][1] for parent, child in links)
    for a, b in itertools.combinations(sizes, 2):
        assert (
            np.abs(np.subtract(layout.centres[a], layout.centres[b]))
            >= np.add(sizes[a], sizes[b]) / 2
        ).any()
