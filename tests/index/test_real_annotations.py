"""Files as users have them. Each count is made again here, by other means than the reader's."""

import gzip
import json
import re
from functools import cache
from pathlib import Path

import pytest

import ontosift
from ontosift.index.readers.id_maps import read_id_map
from small_files import pairs, write


@pytest.fixture(scope="module")
def formats(real_data):
    return real_data / "data" / "formats"


@cache
def rows_of(path):
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode()
    return [line.split("\t") for line in text.splitlines() if line and line[0] not in "#!"]


def ontology_of(terms):
    """Just these terms, so that none is moved or dropped."""
    return write("terms.obo", "".join(f"[Term]\nid: {term}\n\n" for term in sorted(terms)))


# The header's rows, the gene's column, the terms' columns, and what separates the terms.
ANNOTATIONS = {
    "blast2go.annot": (0, 0, [1], ","),
    "eggnog_v2.1.emapper.annotations": (0, 0, [9], ","),
    "eggnog_v2_noheader.emapper.annotations": (0, 0, [9], ","),
    "goatools_id2gos.txt.gz": (0, 0, [1], ";"),
    "gomwu_amil_iso2go.tab.gz": (1, 0, [1], ";"),
    "interproscan_ecoli_K12.tsv.gz": (0, 0, [13], "|"),
    "ncbi_gene2go_head.tsv": (0, 1, [2], ","),
    "pannzer_GO.out": (1, 0, [2], ","),
    "topgo_geneid2go.map": (0, 0, [1], ", "),
    "trinotate_report.xls": (0, 0, [12, 13, 14], "`"),
    "truncated-pombase.gaf": (0, 2, [4], ","),
    "truncated-pombase.gpad": (0, 1, [3], ","),
    "uniprot_yeast_go_bp.tsv.gz": (1, 0, [3], "["),
}


@pytest.mark.parametrize("name", ANNOTATIONS)
def test_annotation_files(formats, name):
    skip, gene, columns, separator = ANNOTATIONS[name]
    rows, prefix = rows_of(formats / name)[skip:], "GO:" if "pannzer" in name else ""
    expected = {
        (row[gene], (prefix + piece)[:10])
        for row in rows
        for column in columns
        for piece in "".join(row[column : column + 1]).split(separator)
        if (prefix + piece).startswith("GO:") and "ND" not in row[3:4]
    }
    index = ontosift.prepare(ontology_of({term for _, term in expected}), formats / name)
    assert pairs(index) == expected
    assert set(index.genes) == {row[gene] for row in rows}


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("ReactomePathways.gmt", 1),
        ("enrichr_GO_BP_2021.gmt", 0),
        ("msigdb_h.all.v7.0.symbols.gmt", 0),
    ],
)
def test_gene_sets(formats, name, column):
    expected = {(gene, row[column]) for row in rows_of(formats / name) for gene in row[2:] if gene}
    assert pairs(ontosift.prepare(None, formats / name)) == expected


def test_gpi_1(formats):
    path = formats / "truncated-pombase.gpi"
    assert read_id_map(path).gene_of == {row[1]: row[2] or row[1] for row in rows_of(path)}


def test_gpi_2_gives_a_gene_its_proteins_and_transcripts(formats):
    rows = rows_of(formats / "mgi.truncated.gpi2")
    gene_of = read_id_map(formats / "mgi.truncated.gpi2").gene_of
    symbols = {row[0]: row[1] for row in rows if row[4] == "SO:0001217"}
    expected = {
        row[0].partition(":")[2]: symbols[gene]
        for row in rows
        if (gene := row[6] or row[0]) in symbols
    }
    assert len(expected) > len(symbols) and expected.items() <= gene_of.items()


def test_hpo(real_index, real_data):
    index = real_index("hpo")
    rows = rows_of(real_data / "data" / "annotations" / "goatools_hpo.annotation.tab.gz")
    seizures = [gene for gene, terms in rows if "HP:0001250" in terms]
    assert len(index.genes) == len(rows)
    table = ontosift.enrich(index, seizures[:100], background="all", method="elim")
    assert table.term[0] == "HP:0001250"


def test_gaf_1(real_data):
    path = real_data / "data" / "annotations" / "gene_association.sgd.2003-03-07.gz"
    rows = [row for row in rows_of(path) if row[6] != "ND" and row[3] != "NOT"]
    index = ontosift.prepare(ontology_of({row[4] for row in rows}), path)
    assert pairs(index) == {(row[2], row[4]) for row in rows}


@pytest.mark.parametrize("name", ["go-nucleus.json", "go-truncated-pombase.json"])
def test_obo_graphs(real_data, name):
    path = real_data / "data" / "ontology" / name
    ontology = ontosift.prepare(path, write("map", "gene\tGO:0005634\n")).ontology
    links = zip(ontology.edge_child, ontology.edge_parent, strict=True)
    found = {(ontology.ids[child], ontology.ids[parent]) for child, parent in links}
    expected = {
        (edge["sub"][-10:].replace("_", ":"), edge["obj"][-10:].replace("_", ":"))
        for edge in json.loads(path.read_text())["graphs"][0]["edges"]
        if edge["pred"] == "is_a" or edge["pred"].endswith("0000050")
    }

    def from_nucleus(edges):
        return {edge for edge in edges if edge[0] == "GO:0005634" and edge[1].startswith("GO")}

    assert from_nucleus(found) == from_nucleus(expected) != set()
    assert {edge for edge in found if edge[0][:3] == edge[1][:3] == "GO:"} <= expected


def test_a_slim_file(real_data, human, example):
    path = real_data / "data" / "ontology" / "goslim_generic.obo"
    ids = re.findall(r"(?m)^id: (GO:\d+)", Path(path).read_text())
    table = ontosift.enrich(
        human, example.study, background="all", subset=path, method="classic", top="all"
    )
    current = {human.ontology.ids[human.ontology.number_of[id_]] for id_ in ids}
    assert set(table.term) <= current
    assert len(table) > 0.9 * len(ids)
