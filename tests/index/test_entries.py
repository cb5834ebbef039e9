"""Which entries of a GAF or GPI are genes, which are one gene, and when RNAs count."""

import random

import pytest

import ontosift
from ontosift.index.matching import GeneMatcher
from small_files import gaf, gaf_row, go, members, pairs, prepared, write


def entry(database, accession, symbol, term, kind="protein", **more):
    row = gaf_row(symbol, term, accession=accession, **more)
    return database + row.removeprefix("DB").replace("\tprotein\t", f"\t{kind}\t")


def genes_of(index, *ids):
    return [
        index.genes[gene] if gene >= 0 else None for gene in GeneMatcher(index).match(ids).genes
    ]


PROTEINS = [f"P{n}" for n in range(400)]
RNAS = [f"URS{n:010X}_9606" for n in range(400)]


@pytest.fixture
def half_proteins():
    """As in the human GAF, the other entries have terms of their own."""
    rows = [entry("UniProtKB", f"Q{n}", name, 1 + n % 4) for n, name in enumerate(PROTEINS)]
    rows += [entry("RNAcentral", name, name, 5 + n % 2, "miRNA") for n, name in enumerate(RNAS)]
    rows += [entry("ComplexPortal", f"CPX-{n}", f"P{n}", 7, "protein_complex") for n in range(99)]
    return prepared(gaf(*rows))


def classic(index, **options):
    return ontosift.enrich(index, method="classic", **{"background": "all"} | options)


def test_a_complex_is_no_gene_and_lends_none_its_terms(half_proteins):
    assert (len(half_proteins.genes), members(half_proteins, 7)) == (800, set())
    assert half_proteins.provenance["rows"]["dropped"] == {"entry is a complex, not a gene": 99}


def test_random_proteins_are_not_enriched_for_being_proteins(half_proteins):
    lists = {str(n): [*random.Random(n).sample(PROTEINS, 150), RNAS[n]] for n in range(10)}
    table = classic(half_proteins, lists=lists)
    assert set(table.background_size) == {400}
    assert table.significant.sum() <= 2  # each list has a chance of 5%
    assert classic(half_proteins, lists=lists, background=PROTEINS + RNAS).significant.sum() > 20


@pytest.mark.parametrize("threads", [1, 2])
def test_a_list_of_rnas_calls_for_them_whatever_its_neighbours(half_proteins, threads):
    lists = {"a": PROTEINS[:40], "b": RNAS[:80:2], "c": PROTEINS[40:80], "d": RNAS[1:80:2]}
    table = classic(half_proteins, lists=lists, threads=threads)
    sizes = table.groupby("study", sort=False).background_size.first()
    assert list(sizes.items()) == [("a", 400), ("b", 800), ("c", 400), ("d", 800)]
    assert list(table[table.significant].term) == [go(5), go(6)]


def test_types_are_saved(half_proteins):
    ontosift.save_index(half_proteins, "index")
    assert ontosift.load_index("index").rnas.tolist() == [False] * 400 + [True] * 400


def test_two_loci_of_one_symbol_stay_apart():
    index = prepared(
        gaf(
            entry("UniProtKB", "Q1", "PAP1", 1, synonyms="PAP1|At1g56650|F25P12.92"),
            entry("UniProtKB", "Q2", "PAP1", 2, synonyms="PAP1|At3g16500"),
            entry("UniProtKB", "Q3", "At3g16500", 3, synonyms="At3g16500"),
            entry("TAIR", "locus:4", "ONLY", 4, synonyms="AT5G00010|PAP1"),
            entry("UniProtKB", "Q5", "AT5G00010", 5),
            entry("MGI", "MGI:6", "Twin", 6),
            entry("MGI", "MGI:7", "Twin", 7),
        )
    )
    genes = ["AT1G56650", "AT3G16500", "AT3G16500", "ONLY", "ONLY", "MGI:6", "MGI:7"]
    assert pairs(index) == {(gene, go(term)) for term, gene in enumerate(genes, 1)}
    assert genes_of(index, "PAP1", "Twin", "AT5G00010", "Q3") == [None, None, "ONLY", "AT3G16500"]


def test_two_accessions_of_a_human_gene_count_once():
    rows = (
        entry("UniProtKB", "P1", "CHN2", 1),
        entry("UniProtKB", "A2", "CHN2", 2, synonyms="hCG_123456"),
    )
    assert prepared(gaf(*rows)).genes == ["CHN2"]


def test_rgd_numbers_are_not_entrez_ids():
    rows = (
        entry("RGD", "3889", "Tp53", 1, taxon=10116),
        entry("RGD", "24842", "Other", 2, taxon=10116),
    )
    info = (
        "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\n10116\t24842\tTp53\t-\t-\tRGD:3889\n"
    )
    index = prepared(gaf(*rows), id_map=write("info", info))
    assert genes_of(index, "24842", "3889", "RGD:24842") == ["Tp53", None, "Other"]


def test_a_gpi_s_parents_lead_to_the_gene():
    entries = [
        ("RGD:1", "Abc", "SO:0001217", "", "RGD:1"),
        ("PR:Q1", "rABC", "PR:000000001", "RGD:1", ""),
        ("PR:Q1-2", "rABC/iso:2", "PR:000000001", "", "PR:Q1"),
        ("UniProtKB:H4", "H4", "PR:000000001", "RGD:8|RGD:9", "UniProtKB:H4"),
        ("RNAcentral:URS1", "URS1", "SO:0000276", "HGNC:5", "RNAcentral:URS1"),
        ("RNAcentral:URS2", "URS2", "SO:0000276", "HGNC:5", "RNAcentral:URS2"),
        ("RGD:7", "Abc:H4", "GO:0032991", "", "RGD:7"),
    ]
    gpi = "!gpi-version: 2.0\n" + "".join(
        f"{id_}\t{symbol}\t\t\t{kind}\tNCBITaxon:10116\t{encoder}\t{parent}\t\t\t\n"
        for id_, symbol, kind, encoder, parent in entries
    )
    gpad = "".join(
        f"{id_}\t\tRO:0002331\t{go(term)}\tPMID:1\tECO:0000314\t\t\t2024-01-01\tDB\t\t\n"
        for term, (id_, *_) in enumerate(entries, 1)
    )
    index = prepared(gpad, gpi)
    genes = ["Abc", "Abc", "Abc", "H4", "URS1", "URS1"]
    assert pairs(index) == {(gene, go(term)) for term, gene in enumerate(genes, 1)}
    assert index.rnas.tolist() == [False, False, True]
    assert genes_of(index, "Q1-2", "HGNC:5", "1") == ["Abc", "URS1", None]
