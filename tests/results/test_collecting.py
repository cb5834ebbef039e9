import numpy as np

from ontosift.results.collecting import Collector
from ontosift.results.model import ListColumn, Results


def test_parts_are_joined_whole_past_65_536_genes():
    lists = [[f"g{n}" for n in range(start, start + 40_000)] for start in (0, 30_000, 5)]
    collector = Collector(["study", "hits", "p_value", "genes"])
    for number, genes in enumerate(lists):
        numbers = {"hits": np.array([len(genes), np.nan]), "p_value": 1e-200}
        columns = {"study": f"s{number}", **numbers, "genes": ListColumn.of([genes, []])}
        collector.add([Results(2, columns)])
    results = collector.results()
    assert results.values("genes")[::2] == list(map(tuple, lists))
    assert results.values("hits") == [40_000, None] * 3
    assert results.values("p_value") == [1e-200] * 6
    assert results.take([4, 1]).values("study") == ["s2", "s0"]
