"""The compiled writer against Python's formatting."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ontosift.base.rows import Rows
from ontosift.results.kernels.text import LONGEST_NUMBER, SLACK, as_words, pack_lines, write_rows

NO_LISTS = Rows(np.zeros(1, np.int64), np.zeros(0, np.int32))


def written(values, texts=(), lists=NO_LISTS):
    lines, out = pack_lines(texts), np.empty(len(values) * 400 + SLACK, np.uint8)
    cells, is_text = np.array([values], np.float64), np.array([bool(texts)])
    end = write_rows(pack_lines(["x"]), cells, is_text, lines, lists, lines, out, as_words(out))
    return [line.split("\t")[1:] for line in out[:end].tobytes().decode().split("\n")[:-1]]


def test_numbers_are_written_as_python_writes_them():
    rng = np.random.default_rng(0)
    edges = [
        m * 10.0**e for e in range(-322, 308) for m in (1, 0.999999996, 0.99999999, 1.00000001, 5)
    ]
    values = [0, 7, 10, 99999999, 10**8, 5e-324, 1.7e308, *edges, *rng.integers(1, 10**6, 2000)]
    values += [*10 ** rng.uniform(-320, 308, 20000), *-(10 ** rng.uniform(-6, 9, 20000))]
    expected = [[f"{value:.8g}"] for value in values]
    assert written(values) == expected
    assert max(len(text) for [text] in expected) < LONGEST_NUMBER
    assert written([np.nan, -0.0]) == [[""], ["0"]]


@given(
    st.lists(
        st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=20), min_size=1, max_size=3
    )
)
def test_texts_and_lists_are_copied_whole(texts):
    count = len(texts)
    lists = Rows(np.array([0, 0, count]), np.arange(count, dtype=np.int32))
    assert written([0, count - 1], texts, lists) == [[texts[0], ""], [texts[-1], ", ".join(texts)]]


def test_white_space_cannot_break_a_row():
    assert written([0, 1], [" a\tb\n", "c\rd"]) == [["a b"], ["c d"]]
