"""What a row's cells look like, whatever a method or a user puts in them."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ontosift.results.model import Results, as_texts
from ontosift.results.writing import format_rows


def written(row_count, **columns):
    text = format_rows(Results(row_count, {"study": "5% %s", **columns})).decode()
    rows = [line.split("\t") for line in text.split("\n")[:-1]]
    assert [row[0] for row in rows] == ["5% %s"] * row_count
    return [row[1:] for row in rows]


def test_numbers_have_eight_digits_and_a_missing_one_is_empty():
    values = [-0.0, 7, 1 / 3, 10**8, 2.5e-310, np.inf, -np.inf]
    texts = [["0.0"], ["7.0"], ["0.33333333"], ["1e+08"], ["2.5e-310"], ["inf"], ["-inf"]]
    assert written(7, effect=np.array(values)) == texts
    assert written(8, effect=np.array([*values, np.nan])) == [*texts, [""]]


@given(st.lists(st.floats(allow_nan=False), min_size=1, max_size=20))
def test_any_number_is_rounded_to_eight_digits(values):
    numbers = [float(cell) for [cell] in written(len(values), effect=np.array(values))]
    assert numbers == [float(f"{number:.8g}") for number in numbers]
    np.testing.assert_allclose(numbers, values, rtol=5.000001e-8)


def test_counts_and_flags_may_be_missing_in_some_rows_or_in_all():
    columns = {"signal": np.array([2, np.nan]), "unexplained": np.array([np.nan, 1])}
    columns |= {"term": "T", "hits": np.nan, "study_size": 7.0, "significant": 0.0}
    rest = ["T", "", "7", "false"]
    assert written(2, **columns) == [["2", "", *rest], ["", "true", *rest]]


LETTERS = st.characters(categories=["L", "N", "P", "S"], exclude_characters='"')


@given(st.lists(st.text(LETTERS, max_size=20), min_size=1, max_size=3))
def test_texts_are_copied_whole(texts):
    cells = written(len(texts), term=as_texts(texts), hits=1.0, genes=as_texts(texts))
    assert cells == [[text, "1", text] for text in texts]


def test_neither_white_space_nor_a_quote_can_break_a_row():
    assert written(3, term=as_texts([" a\tb\n", "c\rd", '5"'])) == [["a b"], ["c d"], ['"5"""']]
