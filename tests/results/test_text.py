"""The compiled writer against Python's formatting."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ontosift.results.kernels.text import LONGEST_NUMBER
from ontosift.results.model import ListColumn, Results, TextColumn
from ontosift.results.writing import RowFormatter


def written(row_count, **columns):
    text = bytes(RowFormatter().format(Results(row_count, {"study": "x", **columns}))).decode()
    return [line.split("\t")[1:] for line in text.split("\n")[:-1]]


def test_numbers_are_written_as_python_writes_them():
    rng = np.random.default_rng(0)
    edges = [
        m * 10.0**e for e in range(-322, 308) for m in (1, 0.999999996, 0.99999999, 1.00000001, 5)
    ]
    values = [0, 7, 10, 99999999, 10**8, 5e-324, 1.7e308, *edges, *rng.integers(1, 10**6, 2000)]
    values += [*10 ** rng.uniform(-320, 308, 20000), *-(10 ** rng.uniform(-6, 9, 20000))]
    expected = [[f"{value:.8g}"] for value in values]
    assert written(len(values), score=np.array(values, float)) == expected
    assert max(len(text) for [text] in expected) < LONGEST_NUMBER
    assert written(2, score=np.array([np.nan, -0.0])) == [[""], ["0"]]


LETTERS = st.characters(categories=["L", "N", "P", "S"], exclude_characters='"')


@given(st.lists(st.text(LETTERS, max_size=20), min_size=1, max_size=3))
def test_texts_and_lists_are_copied_whole(texts):
    terms, genes = TextColumn.of([texts[0], texts[-1]]), ListColumn.of([[], texts])
    assert written(2, term=terms, genes=genes, more=ListColumn.of([texts[:1], []])) == [
        [texts[0], "", texts[0]],
        [texts[-1], ", ".join(texts), ""],
    ]


def test_white_space_cannot_break_a_row():
    assert written(2, term=TextColumn.of([" a\tb\n", "c\rd"])) == [["a b"], ["c d"]]
