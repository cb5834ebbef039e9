"""Each message about a matrix or its samples that names a remedy: the remedy is followed."""

import numpy as np
import pandas as pd
import pytest
from xlsxwriter import Workbook

import ontosift
from ontosift import OntosiftError
from small_experiment import CHANGED, INDEX, NAMES, SHEET, cells_of, changes_in, counts, table_of
from small_files import write

COUNTS = counts()
CELLS = cells_of(COUNTS)
CHANGES = changes_in(COUNTS)
RIGHT = {"scores": CHANGES, "matrix": COUNTS, "samples": SHEET, "compare": "group=a,b"}
OF_CELLS = {"matrix": CELLS, "samples": None, "sample_column": "sample"}
WITH_A_NINTH = pd.concat([SHEET, pd.DataFrame([["z", "a", "w"]], columns=SHEET.columns)])
TWINS = CELLS.copy()
TWINS.obs_names = ["cell"] * CELLS.n_obs


def paired(names):
    return {"samples": SHEET.assign(pair=list(names)), "block": "pair"}


# What is wrong, the message, and what its remedy changes.
COMPARING = [
    ({"score_order": "high"}, "give signed values, without", {"score_order": None}),
    ({"compare": ["group=a,b"] * 2}, "once for each contrast", {"compare": "group=a,b"}),
    ({"compare": "group=b,a"}, "is it compare='group=a,b'", {"compare": "group=a,b"}),
    ({"compare": "group=a"}, "as group=A,B; 'group' has 'a', 'b'", {"compare": "group=a,b"}),
    ({"matrix": COUNTS[:300]}, "give the matrix of all genes", {"matrix": COUNTS}),
    ({"matrix": COUNTS.T}, "transpose it", {"matrix": COUNTS}),
    ({"samples": None}, "give samples=", {"samples": SHEET}),
    ({"samples": SHEET[1:]}, "give each a row, or drop its column: 'a0'", {"samples": SHEET}),
    ({"samples": SHEET[:7]}, "or drop its column: 'b3'", {"matrix": COUNTS[NAMES[:7]]}),
    ({"samples": WITH_A_NINTH}, "drop their rows: 'z'", {"samples": SHEET}),
    (
        {"samples": WITH_A_NINTH, "matrix": COUNTS.assign(z=0)},
        "drop the samples that are all 0: 'z'",
        {"samples": SHEET, "matrix": COUNTS},
    ),
    (paired(["", *"xyzwxyz"]), "fill in 'pair' for 'a0'", paired("wxyzwxyz")),
    (paired("wwxxyyzz"), "confounded.*name another block=, or none", {"block": None}),
    (paired("stuvvxyz"), "no replicate; name another block=", paired("wxyzwxyz")),
    (OF_CELLS | {"sample_column": None}, "with sample_column=", OF_CELLS),
]


def findings(**options):
    results = ontosift.enrich(INDEX, **options)
    return set(results["term"][results["significant"] & (results["direction"] == "up")])


@pytest.mark.parametrize(("wrong", "message", "remedy"), COMPARING, ids=[c[1] for c in COMPARING])
def test_samples_confirm_the_changed_term_after_the_remedy(wrong, message, remedy):
    with pytest.raises(OntosiftError, match=message):
        findings(**RIGHT | wrong)
    assert findings(**RIGHT | wrong | remedy) == {CHANGED}


def test_a_group_of_one_runs_without_its_samples():
    with pytest.raises(OntosiftError, match="leave out matrix=, samples= and compare="):
        findings(**RIGHT | {"samples": SHEET.assign(group=list("acccbbbb"))})
    assert CHANGED in findings(scores=CHANGES)


def test_cells_that_share_names_are_renamed():
    with pytest.raises(OntosiftError, match="call obs_names_make_unique"):
        findings(**RIGHT | OF_CELLS | {"matrix": TWINS})
    TWINS.obs_names_make_unique()
    assert findings(**RIGHT | OF_CELLS | {"matrix": TWINS}) == {CHANGED}


def test_a_gene_that_is_missing_in_a_cell_is_dropped():
    cells = CELLS.copy()
    cells.X = cells.X.toarray()
    cells.X[0, 0] = np.nan
    with pytest.raises(OntosiftError, match="drop such genes"):
        findings(**RIGHT | OF_CELLS | {"matrix": cells})
    assert findings(**RIGHT | OF_CELLS | {"matrix": cells[:, 1:]}) == {CHANGED}


NOTHING = ontosift.enrich(INDEX, table=table_of(COUNTS), alpha=1e-300)
ONE = {"matrix": COUNTS, "terms": CHANGED}
SCORING = [
    ({"matrix": None}, "give matrix=", ONE),
    ({"terms": "T:9"}, "check the id", ONE),
    ({"results": NOTHING}, "cannot be combined with results=", {"results": None}),
    ({"results": NOTHING, "terms": None}, "name some terms=", ONE | {"results": None}),
    ({"min_size": 900}, "check min_size= and max_size=", {"min_size": 5}),
    ({"matrix": COUNTS.rename(columns={"a1": "a0"})}, "its own name", ONE),
]


@pytest.mark.parametrize(("wrong", "message", "remedy"), SCORING, ids=[c[1] for c in SCORING])
def test_a_term_is_scored_after_the_remedy(wrong, message, remedy):
    with pytest.raises(OntosiftError, match=message):
        ontosift.score(INDEX, **ONE | wrong)
    scores = ontosift.score(INDEX, **ONE | wrong | remedy)[CHANGED]
    assert (scores > 0).tolist() == [True] * 4 + [False] * 4


def test_a_matrix_gets_a_header_and_a_file_of_its_own():
    with Workbook("two.xlsx") as book:
        for name in ("counts", "notes"):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["gene", *NAMES])
            sheet.write_row(1, 0, [COUNTS.index[0], *range(8)])
    headless = write("headless.tsv", COUNTS.to_csv(sep="\t", header=False))
    for path, message in (headless, "name its samples"), ("two.xlsx", "save one as its own file"):
        with pytest.raises(OntosiftError, match=message):
            ontosift.score(INDEX, path)
    scores = ontosift.score(INDEX, write("counts.tsv", COUNTS.to_csv(sep="\t")))
    pd.testing.assert_frame_equal(scores, ontosift.score(INDEX, COUNTS))
