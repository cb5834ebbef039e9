"""Exports that hold more than they seem to: rankings as lists, and pathways beside genes."""

import random
import shlex

import pytest

import ontosift
from ontosift import DataError
from ontosift_tools.flags import as_flag
from small_files import groups_of, workbook, write

GENES = [f"G{letter}{n}" for letter in "ABCDEF" for n in range(10)]
INDEX = ontosift.prepare(sets={"all": GENES})
RANKINGS = {name: random.Random(name).sample(GENES, len(GENES)) for name in ("nk", "mono", "dc")}
TESTED = [[gene, (-1) ** n * n / 30, 0.001 if n > 53 else 0.6] for n, gene in enumerate(GENES)]
UP, DOWN = set(GENES[54::2]), set(GENES[55::2])


def studies(**inputs):
    return {each.name: set(each.ids) for g in groups_of(INDEX, **inputs) for each in g.lists}


def csv(rows):
    return write("file.csv", "".join(",".join(map(str, cells)) + "\n" for cells in rows))


@pytest.mark.parametrize(
    "rows",
    [
        [list(RANKINGS), *zip(*RANKINGS.values(), strict=True)],
        [["cluster", "gene"], *([n, gene] for n, genes in RANKINGS.items() for gene in genes)],
    ],
    ids=["columns", "long"],
)
def test_whole_rankings_are_no_lists_until_they_are_cut(rows):
    with pytest.raises(DataError, match=r"are rankings.*top_genes"):
        studies(lists=csv(rows))
    assert studies(lists=csv(rows), top_genes=5) == {n: set(g[:5]) for n, g in RANKINGS.items()}


@pytest.mark.parametrize(
    "titles",
    [["Name", "Direction.KO", "FDR.KO", "NGenes.KO"], ["pathway", "trend", "padj", "NES"]],
)
def test_a_sheet_of_tested_pathways_is_passed_over(titles):
    pathways = [titles, *([f"pathway {n}", "Up", 0.01 * n, n] for n in range(1, 30))]
    path = workbook("de.xlsx", pathways=pathways, genes=[["gene", "logFC", "FDR"], *TESTED])
    assert studies(table=path) == {"de.up": UP, "de.down": DOWN}
    with pytest.raises(DataError, match="rows are terms"):
        studies(table=path, sheet="pathways")


def test_a_contrast_may_run_into_the_title_of_its_fold_changes():
    titles = ["gene", "ColdlogFC", "Cold.FDR", "Heatlog2FC", "Heat.FDR"]
    path = csv([titles, *([gene, fold, p, -fold, p] for gene, fold, p in TESTED)])
    assert studies(table=path, name="x") == {
        "x.Cold.up": UP,
        "x.Cold.down": DOWN,
        "x.Heat.up": DOWN,
        "x.Heat.down": UP,
    }


@pytest.mark.parametrize("title", ["#CpGs", "cell state", "name(s)"])
def test_a_title_in_a_remedy_can_be_pasted_into_a_shell(title):
    words = shlex.shlex(as_flag("cluster_column", title), posix=True, punctuation_chars=True)
    assert list(words) == ["--cluster-column", title]
