"""Indexes as released versions wrote them, from one made-up rat GAF."""

from pathlib import Path

import pytest

import ontosift
from ontosift.index.matching import GeneMatcher
from small_files import go, pairs

DATA = Path(__file__).parents[1] / "data"
RNAS = {f"URS{n:010X}_10116" for n in range(10)}


@pytest.mark.parametrize("path", ["format-1/rat.npz", "format-2/index.npz"])
def test_every_format_opens_under_today_s_rules(path):
    index = ontosift.load_index(DATA / path)
    proteins = {(f"Gene{n}", go(1 + n % 2)) for n in range(20)}
    assert {pair for pair in pairs(index) if pair[1].startswith("GO:")} == proteins | {
        (rna, go(3)) for rna in RNAS
    }
    assert {gene for gene, is_rna in zip(index.genes, index.rnas, strict=True) if is_rna} == RNAS
    assert ontosift.build_universe(index, "BP").gene_count == 20
    found = GeneMatcher(index).match(["RGD:2003", "2003", "CPX-1", "CPX-532"]).genes
    assert found.tolist() == [index.genes.index("Gene3"), -1, -1, -1]


def test_format_2_keeps_its_sets():
    index = ontosift.load_index(DATA / "format-2/index.npz")
    assert {("Gene7", "first"), ("New", "second")} <= pairs(index)
    assert index.namespaces == ["BP", "sets"]
