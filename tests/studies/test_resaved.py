"""A file that was saved or typed in another way is read like the clean one, or refused."""

import pandas as pd
import pytest

import ontosift
from ontosift import DataError
from small_experiment import CHANGED, INDEX, NAMES, SHEET, changes_in, counts
from small_files import groups_of, workbook, write

COUNTS = counts()
GENES = list(COUNTS.index[:6])
GROUPED = "gene,group\n" + "".join(f"{gene},{'ab'[n // 3]}\n" for n, gene in enumerate(GENES))


def lists_of(**inputs):
    return {e.name: list(e.ids) for group in groups_of(INDEX, **inputs) for e in group.lists}


@pytest.mark.parametrize("text", [f"Upregulated\n{GROUPED}", f"```csv\n{GROUPED}```\n"])
def test_a_header_is_found_below_a_word_or_a_code_fence(text):
    with pytest.raises(DataError, match="cluster_column"):
        lists_of(genes=write("x", text))
    assert lists_of(genes="x", cluster_column="group") == {"x.a": GENES[:3], "x.b": GENES[3:]}


def test_a_code_fence_is_no_gene():
    assert lists_of(genes=write("x", "\n".join(["```", *GENES, "```"]))) == {"x": GENES}


@pytest.mark.parametrize("option", ["genes", "lists"])
def test_clusters_without_any_gene_are_refused(option):
    with pytest.raises(DataError, match="no gene ids"):
        lists_of(**{option: write("x", "cluster,gene\n" + "liver,\nheart,\n" * 3)})


def scores_of(matrix):
    return ontosift.score(INDEX, matrix, terms=CHANGED)[CHANGED].to_dict()


def sheet_of(frame):
    return workbook("m.xlsx", counts=[["gene", *NAMES], *frame.itertuples()])


def test_a_workbook_s_text_may_group_thousands_and_its_numbers_may_not():
    large = 3 * COUNTS
    assert (large > 999).any().all()
    typed = large.map(lambda count: f"{count:,}".replace(",", "."))
    assert scores_of(sheet_of(typed)) == scores_of(large)
    numbers = large.where(large < 1000, (large | 1) / 1000)
    assert scores_of(sheet_of(numbers)) == scores_of(numbers)


@pytest.mark.parametrize("first", [NAMES[0], "myeloid", "ALBINO"])
def test_a_matrix_with_its_genes_last_keeps_its_first_sample(first):
    counts = COUNTS.rename(columns={NAMES[0]: first})
    path = write("m.csv", counts.assign(gene=counts.index).to_csv(index=False))
    assert scores_of(path) == scores_of(counts)


@pytest.mark.parametrize("title", ["HGNC ID", "hgnc_id", "ProbeID", "Spot No."])
def test_a_matrix_s_first_numbers_may_be_ids_that_repeat(title):
    frame = COUNTS.reset_index(names="symbol")
    frame.insert(0, title, [900_000 + row // 2 for row in range(len(frame))])
    assert scores_of(write("m.csv", frame.to_csv(index=False))) == scores_of(COUNTS)


@pytest.mark.parametrize("title", ["", "X", "S.No", "Entrez", "HGNC ID", "ID_REF", "Array spot"])
def test_a_matrix_s_first_numbers_may_be_no_sample(title):
    frame = COUNTS.reset_index(names="symbol")
    frame.insert(0, title, range(1, len(frame) + 1))
    assert scores_of(write("m.csv", frame.to_csv(index=False))) == scores_of(COUNTS)


def test_where_no_counts_repeat_the_first_column_is_asked_about():
    counts = COUNTS.mul(len(COUNTS)).add(range(len(COUNTS)), axis=0)
    genes_last = counts.assign(gene=counts.index)
    with pytest.raises(DataError, match="ids or a sample; title it ID, or put the genes first"):
        scores_of(write("m.csv", genes_last.to_csv(index=False)))
    assert scores_of(write("m.csv", counts.to_csv())) == scores_of(counts)
    titled = genes_last.rename(columns={NAMES[0]: "ID"})
    assert scores_of(write("m.csv", titled.to_csv(index=False))) == scores_of(counts[NAMES[1:]])


def compared(groups, pair):
    samples = SHEET.assign(group=groups.split())
    inputs = {"scores": changes_in(COUNTS), "matrix": COUNTS, "samples": samples}
    return ontosift.enrich(INDEX, **inputs, compare=f"group={pair}")


@pytest.mark.parametrize(
    "above,row",
    [
        ('"group"', '"{}" "{}"'),  # R's write.table, which gives the row names no title
        ("group", "{}\t{}"),
        ("# Samples, second run\nsample,group", "{},{}"),
        ("#sample,group", "{},{}"),
        ("My samples\nsample,group", "{},{}"),
    ],
)
def test_a_sample_sheet_s_header_stands_above_its_samples(above, row):
    groups = "ko ko ko ko wt wt wt wt"
    sheet = write("sheet", "\n".join([above, *map(row.format, NAMES, groups.split())]))
    inputs = {"scores": changes_in(COUNTS), "matrix": COUNTS, "samples": sheet}
    found = ontosift.enrich(INDEX, **inputs, compare="group=ko,wt")
    pd.testing.assert_frame_equal(found, compared(groups, "ko,wt"))


@pytest.mark.parametrize("typed", ["KO", "ko."])
def test_a_group_that_is_typed_in_two_ways_loses_no_sample(typed):
    with pytest.raises(DataError, match="write each group in one way, or name them apart"):
        compared(f"ko ko ko {typed} wt wt wt wt", "ko,wt")
    whole = compared("ko ko ko ko wt wt wt wt", "ko,wt")
    apart = compared("ko ko ko other wt wt wt wt", "ko,wt")
    assert not whole["sample_p_value"].equals(apart["sample_p_value"])
    pd.testing.assert_frame_equal(compared("AA AA AA Aa aa aa aa aa", "AA,aa"), apart)


@pytest.mark.parametrize("start", ["NA", "", "about 5"])
def test_a_damaged_first_region_is_no_title(start):
    gtf = "".join(
        f'1\tx\tgene\t{1000 * n + 1}\t{1000 * n + 9}\t.\t+\t.\tgene_id "{gene}";\n'
        for n, gene in enumerate(COUNTS.index)
    )
    bed = write("x.bed", f"My peaks\n1\t{start}\t9\n1\t1000\t1009\n1\t2000\t2009\n")
    with pytest.raises(DataError, match="line 2: a region needs"):
        ontosift.enrich(INDEX, regions=bed, gene_positions=write("g.gtf", gtf))
