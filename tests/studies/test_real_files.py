"""Files as users have them. Each count is made again here, by other means than the reader's."""

import gzip
import json
import re
from functools import cache
from pathlib import Path

import pandas as pd
import pytest

import ontosift
from ontosift import DataError
from ontosift.index.matching import GeneMatcher
from ontosift.index.readers.id_maps import read_id_map
from small_files import groups_of, pairs, write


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


@pytest.mark.parametrize(
    ("name", "first"), [("truncated-pombase.gpi", 1), ("mgi.truncated.gpi2", 0)]
)
def test_gpi(formats, name, first):
    expected = {
        row[first].split(":", 1)[-1]: row[first + 1] or row[first]
        for row in rows_of(formats / name)
    }
    assert read_id_map(formats / name).gene_of == expected


@pytest.mark.parametrize("name", ["goatools_study.txt", "goatools_population.txt"])
def test_lists(formats, name):
    [group] = groups_of(genes=formats / name)
    assert group.lists[0].ids == (formats / name).read_text().split()


def test_scores(formats):
    frame = pd.read_csv(formats / "gomwu_heats.csv.gz").dropna()
    [group] = groups_of(scores=formats / "gomwu_heats.csv.gz", score_order="high")
    measured = group.lists[0].measured
    assert (measured.ids, list(measured.signed)) == (list(frame.gene), list(frame.logP))


@pytest.mark.parametrize(
    ("name", "gene", "padj", "fold"),
    [
        ("deseq2_human.csv.gz", "Unnamed: 0", "padj", "log2FoldChange"),
        ("deseq2_pasilla_shrunk.csv.gz", "gene", "padj", "log2FoldChange"),
        ("edger_human.csv.gz", "Unnamed: 0", "FDR", "logFC"),
    ],
)
def test_expression_tables(formats, name, gene, padj, fold):
    frame = pd.read_csv(formats / name, index_col=gene).dropna(subset=padj)
    [group] = groups_of(table=formats / name)
    assert group.background == list(frame.index)
    assert [each.ids for each in group.lists] == [
        list(frame.query(f"{padj} < 0.05 and {fold} {side} 0").index) for side in "><"
    ]


def test_seurat(formats):
    path = formats / "seurat_FindAllMarkers_mouse.csv.gz"
    with pytest.raises(DataError, match="give background="):
        list(groups_of(table=path))
    [group] = groups_of(table=path, background="all", name="x")
    chosen = pd.read_csv(path, keep_default_na=False).query("p_val_adj < 0.05")
    assert {each.name: each.ids for each in group.lists} == {
        f"x.{cluster}.up": list(part.gene) for cluster, part in chosen.groupby("cluster")
    }


def test_three_forms_of_one_table_give_one_result(real_data, formats, human):
    id_map = real_data / "data" / "annotations" / "human_idmap_orgHs_2022.tsv.gz"
    index = ontosift.Sources(human, id_map=id_map).load()
    text = gzip.decompress((formats / "deseq2_human.csv.gz").read_bytes()).decode()
    european = write("european", text.replace(",", ";").replace(".", ","))
    first, *others = [
        ontosift.enrich(index, table=table, name="x", method="classic", namespace="BP")
        for table in (
            formats / "deseq2_human.csv.gz",
            formats / "deseq2_galaxy_layout.tab.gz",
            european,
        )
    ]
    for other in others:
        pd.testing.assert_frame_equal(first, other)
    assert first.significant.any()

    links = pd.read_csv(id_map, sep="\t", dtype=str, keep_default_na=False)
    links = links[links.symbol.isin(human.genes) & (links.ensembl_id != "")]
    owners = links.groupby("ensembl_id").symbol.agg(set)
    genes = GeneMatcher(index).match(list(owners.index)).genes
    found = pd.Series([{index.genes[gene]} if gene >= 0 else None for gene in genes], owners.index)
    assert found[owners.map(len) > 1].isna().all()
    assert (found.dropna() == owners[found.notna()]).all()
    assert found.notna().mean() > 0.99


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
