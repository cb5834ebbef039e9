"""A built-in method refuses options that cannot work, and says which can."""

import pytest

import ontosift
from ontosift.testing import toy_index


@pytest.mark.parametrize(
    ("wrong", "message", "mended"),
    [
        ("combined:methods=classic,mgsa", "choose p-value", "combined:methods=classic,elim"),
        ("gengo:p=0.01:q=0.9", "p must be above q", "gengo:p=0.9:q=0.01"),
    ],
)
def test_mended_options_find_a_planted_term(wrong, message, mended):
    index = toy_index()
    namespace = index.namespaces[0]
    universe = ontosift.build_universe(index, namespace)
    planted = int((universe.term_sizes >= 20).argmax())
    genes = [universe.gene_ids[gene] for gene in universe.term_genes.row(planted)]
    with pytest.raises(ontosift.UsageError, match=message):
        ontosift.enrich(index, genes, background="all", method=wrong)
    table = ontosift.enrich(index, genes, background="all", namespace=namespace, method=mended)
    assert table.term[0] == universe.term_ids[planted]
