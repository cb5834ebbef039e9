"""A refused input or option names a remedy, and following it reads the right genes."""

from pathlib import Path

import pandas as pd
import pytest

import ontosift
from ontosift import OntosiftError
from small_files import gaf, gaf_row, go, obo, pairs, prepared, workbook, write
from small_tables import GENES, INDEX, PLAIN, A, expected, titled

WHOLE = titled(gene="gene", **PLAIN)
SCORES = titled(gene="gene", z="stat")
CHANGED, FEW, OTHERS = expected(), GENES[:20], GENES[20:40]
RANKED = {"x.up": set(), "x.down": set()}
GTF = "".join(f'1\tx\tKIND\t1\t{99 + n}\t.\t+\t.\tgene_id "{g}";\n' for n, g in enumerate(GENES))
BED = "".join(f"chr1\t{n}\t{n + 9}\t{gene}\n" for n, gene in enumerate(GENES))
SIDE_BY_SIDE = pd.DataFrame({"a": FEW, "b": OTHERS})
LIST = {"genes": FEW, "background": GENES}


class Text(str):
    """The content of a file, where plain text is a word."""


def csv(frame):
    return Text(frame.to_csv(index=False))


def studies(options):
    """Each study's genes. Each `Text` is saved under its option's name."""
    given = {
        name: write(name, value) if isinstance(value, Text) else value
        for name, value in options.items()
    }
    own = {} if given.get("lists") is not None else {"name": "x"}
    record = ontosift.enrich(INDEX, **own | given).attrs["run"]
    return {study["name"]: set(study["used_ids"]) for study in record["studies"]}


# The options, the message, what is changed in the options, and the right studies.
REMEDIES = {
    "a GTF without exons": (
        LIST | {"covariates": Text(GTF.replace("KIND", "gene"))},
        "give a GTF with exons",
        {"covariates": Text(GTF.replace("KIND", "exon"))},
        {"x": set(FEW)},
    ),
    "too many covariates": (
        LIST | {"covariates": A.assign(length=A.z + 9)},
        "1 to 5 of numbers",
        {"covariates": A[["gene", "mean"]]},
        {"x": set(FEW)},
    ),
    **{
        f"a background of {name}": (
            {"genes": FEW, "background": file},
            "give the background as one column",
            {"background": Text("\n".join(GENES))},
            {"x": set(FEW)},
        )
        for name, file in {"regions": Text(BED), "two lists": csv(SIDE_BY_SIDE)}.items()
    },
    "a whole table as genes": (
        {"genes": WHOLE, "background": "all"},
        "give it as table=",
        {"genes": None, "table": WHOLE},
        CHANGED,
    ),
    "a ranking as genes": (
        {"genes": SCORES, "background": "all"},
        "or scores=",
        {"genes": None, "scores": SCORES},
        RANKED,
    ),
    "all genes of a table": (
        {"genes": WHOLE, "background": "all"},
        "to take all its genes, name the gene_column=",
        {"gene_column": "gene"},
        {"x": set(GENES)},
    ),
    "lists side by side": (
        {"genes": csv(SIDE_BY_SIDE), "background": "all"},
        "give it as lists=",
        {"genes": None, "lists": csv(SIDE_BY_SIDE)},
        {"a": set(FEW), "b": set(OTHERS)},
    ),
    "one list as many": (
        {"lists": Text("\n".join(FEW)), "background": "all"},
        "One list to study goes to genes=",
        {"lists": None, "genes": Text("\n".join(FEW))},
        {"x": set(FEW)},
    ),
    "one list as a table": (
        {"table": Text("\n".join(FEW)), "background": "all"},
        "for a plain list, use genes=",
        {"table": None, "genes": Text("\n".join(FEW))},
        {"x": set(FEW)},
    ),
    "results as genes": (
        {"genes": pd.DataFrame({"term": ["a"], "Overlap": ["3/9"]}), "background": "all"},
        "give the genes or gene sets that were analysed",
        {"genes": FEW},
        {"x": set(FEW)},
    ),
    "row numbers as genes": (
        {"genes": WHOLE[:20].index, "background": "all"},
        "give its column of genes",
        {"genes": WHOLE[:20].gene},
        {"x": set(FEW)},
    ),
    "no column of genes": (
        {"table": WHOLE.drop(columns="gene")},
        "name it with gene_column=",
        {"table": WHOLE.rename(columns={"gene": "what"}), "gene_column": "what"},
        CHANGED,
    ),
    "a title that two columns have": (
        {"table": csv(pd.concat([WHOLE, A.gene], axis=1)), "gene_column": "gene"},
        "give gene_column= a number",
        {"gene_column": 1},
        CHANGED,
    ),
    "a separator in a cell": (
        {"table": Text(csv(WHOLE.assign(note="a;b")).replace(";", ",", 1))},
        "must be in quotes",
        {"table": csv(WHOLE.assign(note="a,b"))},
        CHANGED,
    ),
    "the best genes of a ranking": (
        {"table": WHOLE, "statistic": "ks", "top_genes": 5},
        "top_genes= has no effect on a ranking; leave it out",
        {"top_genes": None},
        CHANGED,
    ),
    "a column of Python's ids": (
        LIST | {"gene_column": "gene"},
        "is for files and DataFrames; leave it out",
        {"gene_column": None},
        {"x": set(FEW)},
    ),
    "scores that are all alike": (
        {"table": WHOLE.assign(one=1), "score_column": "one", "score_order": "high"},
        "name a column that orders the genes with score_column=",
        {"score_column": "log2FoldChange"},
        {"x": set()},
    ),
    "a background of other ids than the scores": (
        {"scores": SCORES, "background": ["a", "b"]},
        "do both use the same kind of id",
        {"background": GENES},
        RANKED,
    ),
    "pooling scores in one order": (
        {"scores": SCORES, "pool_directions": True, "score_order": "high"},
        "needs signed scores, and no score_order=",
        {"score_order": None},
        {"x": set()},
    ),
    "gsea against all genes": (
        {"table": WHOLE, "method": "gsea", "background": "all"},
        "leave out background='all'",
        {"background": None},
        CHANGED,
    ),
}


@pytest.mark.parametrize("case", REMEDIES)
def test_the_remedy_reads_the_right_genes(case):
    options, message, remedy, right = REMEDIES[case]
    with pytest.raises(OntosiftError, match=message):
        studies(options)
    assert studies(options | remedy) == right


def test_two_files_with_one_stem():
    paths = [Path(write(name, "\n".join(ids))) for name, ids in {"a.1": FEW, "a.2": OTHERS}.items()]
    with pytest.raises(OntosiftError, match="give each file a name of its own"):
        studies({"genes": paths, "background": "all"})
    renamed = [paths[0], paths[1].rename("b.2")]
    assert studies({"genes": renamed, "background": "all"}) == {"x.a": {*FEW}, "x.b": {*OTHERS}}


def test_a_workbook_with_a_stray_cell():
    column = [[gene] for gene in FEW]
    far = [*column, *[[]] * 4000, [None] * 16_000 + ["x"]]
    with pytest.raises(OntosiftError, match="delete any stray cells"):
        studies({"genes": workbook("book", genes=far), "background": "all"})
    assert studies({"genes": workbook("book", genes=column), "background": "all"}) == {"x": {*FEW}}


ROWS = gaf(gaf_row("a", 1), gaf_row("b", 2))
ANNOTATED = {("a", go(1)), ("b", go(2))}
TERM_TABLE = f"a\t{go(1)}\nb\t{go(2)}\n"
REACTOME = ["one\tR-HSA-101\ta\tb\n", "two\tR-MMU-101\tc\td\te\n"]
# The same for an index, and the right annotations.
INDEX_REMEDIES = {
    "swapped files": (
        {"ontology": obo(), "annotations": obo()},
        "are ontology= and annotations= swapped",
        {"annotations": ROWS},
        ANNOTATED,
    ),
    "a cut GAF": (
        {"ontology": obo(), "annotations": ROWS[:-60]},
        "is the file truncated",
        {"annotations": ROWS},
        ANNOTATED,
    ),
    "terms without their ontology": (
        {"annotations": TERM_TABLE},
        "so it needs ontology=",
        {"ontology": obo()},
        ANNOTATED,
    ),
    "terms as sets": (
        {"annotations": TERM_TABLE},
        "give it as sets=",
        {"annotations": None, "sets": TERM_TABLE},
        ANNOTATED,
    ),
    "sets as terms": (
        {"ontology": obo(), "annotations": "gene\tpathway\na\tone\nb\tone\n"},
        "Give other kinds of sets as sets=",
        {"ontology": None, "annotations": None, "sets": "gene\tpathway\na\tone\nb\tone\n"},
        {("a", "one"), ("b", "one")},
    ),
    "Reactome's several species": (
        {"sets": "".join(REACTOME)},
        "keep the rows of one",
        {"sets": REACTOME[0]},
        {("a", "R-HSA-101"), ("b", "R-HSA-101")},
    ),
}


@pytest.mark.parametrize("case", INDEX_REMEDIES)
def test_the_remedy_gives_the_right_annotations(case):
    def annotations(files):
        return pairs(ontosift.prepare(**{n: write(n, text) for n, text in files.items() if text}))

    files, message, remedy, right = INDEX_REMEDIES[case]
    with pytest.raises(OntosiftError, match=message):
        annotations(files)
    assert annotations(files | remedy) == right


def test_a_taxon_by_its_name():
    with pytest.raises(OntosiftError, match="such as 9606 for human"):
        prepared(ROWS, taxon="human")
    assert pairs(prepared(ROWS, taxon="9606")) == ANNOTATED


def test_rows_without_a_gene_in_the_first_column(caplog):
    table = f"A1\ta\t{go(1)}\n\tb\t{go(2)}\n"
    prepared(table)
    assert "annotation_gene_column= names another" in caplog.text
    assert pairs(prepared(table, annotation_gene_column=2)) == ANNOTATED
