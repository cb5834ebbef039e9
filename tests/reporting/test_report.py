import itertools
import json
import os
import pty
import re
import subprocess
import sys
import warnings
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from python_calamine import CalamineWorkbook

import ontosift
from ontosift import read_results, report
from ontosift.reporting.subgraph import Hierarchy
from ontosift.testing import toy_index

NAMES = ["<script>alert(1)</script>", "=1+1", "$a^{b$ & $c$", "../x", '<r>a\'b; "c"</r>', "细胞"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self._words = [], []
        self.feed(path.read_text())
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        if self.cdata_elem is None:
            self._words.append(data)


@pytest.fixture
def leukemia(example):
    return (
        "enrich", "--index", example.human_index, "--genes", example.study,
        "--background", example.background,
    )  # fmt: skip


@pytest.fixture(scope="module")
def results(human, example):
    return ontosift.enrich(
        human, example.study, background=example.background, method="elim,gengo", namespace="BP"
    )


def save(tmp_path, *sources):
    report(*sources).save(tmp_path / "page.html")
    return Page(tmp_path / "page.html")


def read_sheet(path, name):
    book = CalamineWorkbook.from_path(path)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # on merged cells
        return book.get_sheet_by_name(name).to_python()


def test_page_says_what_was_found(results, human, tmp_path):
    text = save(tmp_path, results, human).text
    found = results[results.significant & (results.method == "elim")]
    explained = {gene for genes in found.genes for gene in genes.split(", ")}
    assert f"{len(found)} findings explain {len(explained)} of the 978 genes" in text
    assert "B cell receptor signaling pathway 18 of 30 4.9\N{MULTIPLICATION SIGN}" in text
    assert f"Genes that no finding explains {978 - len(explained)} genes" in text
    assert "The methods side by side" in text
    for fact in ("release 2019-01-27", "cutoff = 0.01", "10.1093/nar/gkn434", "7,949 genes"):
        assert fact in text.partition("Methods, for your paper")[2]


def test_unexplained_genes_are_named_from_the_record(results, human, example, tmp_path):
    record = json.loads(json.dumps(results.attrs["run"]))
    genes = example.study.read_text().split()
    found = results[results.significant & (results.method == "elim")]
    left = set(genes) - {gene for genes in found.genes for gene in genes.split(", ")}
    text = save(tmp_path, results, human, record).text
    assert ", ".join(sorted(left)) in text
    assert "cannot be named" not in text
    del record["studies"][0]["used_ids"]
    assert "cannot be named" in save(tmp_path, results, human, record).text


def test_signals_show_their_alternatives(results, human, tmp_path):
    signals = results[results.method == "elim"].head(3).copy()
    signals["significant"] = [False, True, False]
    signals["posterior"] = [0.5, 0.4, 0.6]
    signals["signal"], signals["signal_probability"] = [1, 1, 2], [0.9, 0.9, 0.6]
    signals.attrs.clear()
    other, lead, tentative = signals.name
    text = save(tmp_path, signals, human).text
    assert re.search(rf"1 finding explains .*?{lead} or {other} \d+ of \d+ \S+ 90%", text)
    assert re.search(rf"{tentative} possible \d+ of \d+ \S+ 60%", text)
    assert "made without the run record" in text


def test_report_repeats_what_enrich_wrote(cli, leukemia, example, tmp_path):
    done = cli(*leukemia, "--namespace", "CC", "-o", "r.dat", "--report", "a/page",
               "--figures", "a", "--xlsx", "a/book")  # fmt: skip
    assert done.code == 0
    done = cli("report", "--results", "r.dat", "--index", example.human_index, "-o", "b/page",
               "--figures", "b", "--xlsx", "b/book")  # fmt: skip
    assert done == (0, "", "")
    first, second = ({f.name: f.read_bytes() for f in (tmp_path / d).iterdir()} for d in "ab")
    assert sorted(first) == ["book", "dotplot.svg", "graph-CC.svg", "page"]
    assert sorted(first) == sorted(second)
    # A saved table keeps eight digits, so only what a reader sees is the same.
    assert Page(tmp_path / "a/page").text == Page(tmp_path / "b/page").text
    before, after = (read_sheet(tmp_path / folder / "book", "All results") for folder in "ab")
    assert [pytest.approx(row) for row in before] == after


def test_one_list_stays_under_2_mb_with_every_row(cli, leukemia, tmp_path):
    done = cli(*leukemia, "--method", "classic,elim", "--top", "all", "-o", "r", "--report", "p")
    assert done.code == 0
    assert (tmp_path / "r").stat().st_size > 2e6 > (tmp_path / "p").stat().st_size
    assert re.search(r"holds the best [\d,]+ of the 20,\d{3} rows", Page(tmp_path / "p").text)


@pytest.mark.parametrize(("file_format", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_plain_page_shows_the_figure_files(human, example, tmp_path, file_format, start):
    found = ontosift.enrich(
        human, example.study, background=example.background, method="gengo", namespace="MF"
    )
    report(found, human).save(
        tmp_path / "page", figures=tmp_path / "my #1", figure_format=file_format, style="plain"
    )
    tags = Page(tmp_path / "page").tags
    assert not {tag for tag, _ in tags} & {"script", "style", "svg", "link", "title", "details"}
    assert not any("style" in attributes for _, attributes in tags)
    tag, attribute = ("img", "src") if file_format == "png" else ("a", "href")
    urls = {attributes[attribute] for name, attributes in tags if name == tag}
    for name in ("dotplot", "graph-MF"):
        assert f"my%20%231/{name}.{file_format}" in urls
        assert (tmp_path / "my #1" / f"{name}.{file_format}").read_bytes().startswith(start)


def test_names_stay_text(results, human, tmp_path):
    rows = results[results.significant & (results.method == "elim")].head(2)
    rows = rows.iloc[[0, 1] * len(NAMES)].copy()
    rows["study"] = [name for name in NAMES for _ in range(2)]
    rows["name"] = [f"{name} term" for name in NAMES[:1] + NAMES[2:3]] * len(NAMES)
    rows["genes"] = NAMES * 2
    rows.attrs.clear()
    report(rows, human).save(tmp_path / "page", figures=tmp_path / "f", xlsx=tmp_path / "book")
    page = Page(tmp_path / "page")
    assert [tag for tag, _ in page.tags].count("script") == 2  # the table's data, and the code
    assert all(name in page.text for name in NAMES)
    labels = set(ElementTree.parse(tmp_path / "f" / "dotplot.svg").getroot().itertext())
    assert labels >= {*NAMES, *rows.name}
    sheet = read_sheet(tmp_path / "book", "All results")
    cells = [(row[0], row[4], row[-1]) for row in sheet[1:]]
    assert cells == list(zip(rows.study, rows.name, rows.genes, strict=True))

    report(rows[rows.study.isin(NAMES[2:4])], human).save(figures=tmp_path / "two")
    names = sorted(file.name for file in (tmp_path / "two").iterdir())
    assert names == ["dotplot.svg", "graph-_a_b_c_-BP.svg", "graph-_x-BP.svg"]


def test_spreadsheet_has_every_value_and_gene(results, human, tmp_path):
    rows = results.copy()
    rows.loc[0, "genes"] = ", ".join(f"ENSG{number:011d}" for number in range(4000))
    report(rows, human).save(xlsx=tmp_path / "book")
    header, *cells = read_sheet(tmp_path / "book", "All results")
    assert header[:20] == list(rows.columns)
    assert [row[8] for row in cells] == pytest.approx(list(rows.p_value), rel=1e-12, abs=0)
    assert [", ".join(filter(None, row[19:])) for row in cells] == list(rows.genes)
    assert len(read_sheet(tmp_path / "book", "Significant")) == 1 + rows.significant.sum()


def assert_labels_are_clear(figure):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    labels = [text for axes in figure.axes for text in axes.texts]
    for axes in figure.axes[1:]:
        low, high = axes.get_xlim()
        labels += [t for t in axes.get_xticklabels() if low <= t.get_position()[0] <= high]
        labels += [axes.xaxis.label]
    boxes = [(t, Text.get_window_extent(t, canvas.get_renderer())) for t in labels if t.get_text()]
    assert len(boxes) > 5
    for text, box in boxes:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), text
    # Slanted labels are parallel, and only their upright frames overlap.
    upright = [(text, box.padded(-1)) for text, box in boxes if not text.get_rotation()]
    for (first, box), (second, other) in itertools.combinations(upright, 2):
        assert not box.overlaps(other), (first, second)


def test_no_label_is_clipped_or_overlaps(results, human, example):
    figures = report(results, human).figures
    assert 30 <= len(figures["graph-BP"].axes[0].patches) <= 60 + 3  # the key has up to three
    genes = example.study.read_text().split()
    lists = {f"a cluster with quite a long name {n}": genes[n::2] for n in range(4)}
    clusters = ontosift.enrich(human, lists=lists, background="all", method="elim", namespace="BP")
    for figure in [*figures.values(), report(clusters, human).figures["dotplot"]]:
        assert_labels_are_clear(figure)


@given(st.data())
def test_thinned_graph_keeps_exactly_the_ancestry(human, data):
    hierarchy = Hierarchy(human.ontology)
    annotated = st.integers(0, len(human.annotation_term) - 1).map(human.annotation_term.item)
    terms = data.draw(st.lists(annotated, min_size=1, max_size=8, unique=True))
    most = data.draw(st.integers(8, 60))
    kept, edges = hierarchy.subgraph(terms, (), most)
    assert set(terms) <= set(kept) and len(kept) <= most

    def reached(term):
        parents = [edge.parent for edge in edges if edge.child == term]
        return set(parents).union(*map(reached, parents))

    for term in kept:
        assert reached(term) == hierarchy.ancestors(term) & set(kept)


@pytest.mark.parametrize("method", ["mgsa", "gengo"])
def test_nothing_found_gives_every_output_and_says_so(cli, example, tmp_path, method):
    (tmp_path / "few.txt").write_text("TP53\nALB\nnobody\n")
    done = cli("enrich", "--index", example.human_index, "--genes", "few.txt", "--background",
               "all", "--namespace", "CC", "--method", method, "--top", 0, "-o", "r",
               "--report", "page", "--figures", "f", "--xlsx", "book")  # fmt: skip
    assert done.code == 0
    text = Page(tmp_path / "page").text
    for sentence in ("No finding.", "no term to plot", "no graph", "has no rows", "1 not recog"):
        assert sentence in text
    assert (tmp_path / "f" / "dotplot.svg").exists() and (tmp_path / "book").exists()


def test_ranked_genes_and_depleted_terms(human, example, tmp_path):
    ranked = ontosift.enrich(human, scores=example.scores, score_order="low", namespace="MF")
    assert "no list of genes to explain" in save(tmp_path, ranked, human).text
    depleted = ontosift.enrich(
        human, example.study, background="all", method="classic:direction=depleted", namespace="MF"
    )
    text = save(tmp_path, depleted, human).text
    assert f"{depleted.name[0]} depleted" in text and "explain 0 of" in text


def test_bad_inputs_are_one_line_and_write_nothing(cli, leukemia, example, tmp_path):
    run = *leukemia, "--namespace", "CC", "--method", "elim"
    cli(*run, "-o", "r")
    cli(*run, "--name", "other", "--brief", "-o", "brief")
    (tmp_path / "cut").write_bytes((tmp_path / "r").read_bytes()[:200])
    ontosift.save_index(toy_index(), tmp_path / "toy")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for options, cause in {
        ("--results", "brief"): "without --brief",
        ("--results", "cut"): "cut, line 2",
        ("--results", "r.run.json"): "not a results table",
        ("--record", "r"): "not a run record",
        ("--record", "brief.run.json"): "record of the same run",
        ("--index", "toy"): "the index that enrich used",
        ("-o", "r"): "also an input",
        ("--figures", "cut"): "takes a folder",
    }.items():
        done = cli("report", "--results", "r", "--index", example.human_index, "-o", "p", *options)
        assert done.code and cause in done.err and done.err.count("\n") == 1, options
    assert cli(*run, "--brief", "--report", "p").code == 2
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_terminal_gets_a_summary_without_heavy_imports(cli, leukemia, tmp_path):
    arguments = [*map(str, leukemia), "--namespace", "BP", "--method", "elim", "-o", "r"]
    assert "B cell" not in cli(*arguments).err
    script = (
        "import sys; from ontosift_tools.cli import main; main(sys.argv[1:]);"
        "print(*{'pandas', 'matplotlib', 'reportlab'} & set(sys.modules))"
    )
    screen, terminal = pty.openpty()
    heavy = subprocess.check_output(
        [sys.executable, "-c", script, *arguments],
        stderr=terminal,
        env=os.environ | {"COLUMNS": "80"},
    )
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen), os.close(terminal)
    assert not heavy.strip()
    assert f"(elim): {read_results(tmp_path / 'r').significant.sum()} findings" in shown
    assert re.search(r"BP GO:0050853 +B cell receptor signaling pathway +18 of 30 +4\.9", shown)
    assert max(map(len, shown.partition("(elim)")[2].splitlines())) <= 80


def test_a_table_s_choices_and_warnings_reach_the_page(cli, example, tmp_path):
    study = set(example.study.read_text().split())
    genes = [*example.background.read_text().split(), "2-Sep"]
    rows = [
        f"{gene.capitalize()},{(-1) ** n * (2 if gene in study else 0.01)},"
        f"{0.001 if gene in study or gene == '2-Sep' else 0.9}\n"
        for n, gene in enumerate(genes)
    ]
    (tmp_path / "t.csv").write_text("gene,log2FoldChange,padj\n" + "".join(rows))
    inputs = (
        "--index",
        example.human_index,
        "--table",
        "t.csv",
        "--name",
        "größe",
        "--method",
        "elim",
    )
    assert cli("enrich", *inputs, "--namespace", "CC", "--padj-cutoff", 0.01, "-o", "r").code == 0
    assert cli("report", "--results", "r", "--index", example.human_index, "-o", "page").code == 0
    text = Page(tmp_path / "page").text
    for words in ("größe.down: Cell", "p-value under 0.01", "by a spreadsheet"):
        assert words in text
    explained = cli("explain", *inputs, "--study", "größe.up", "--keep-unannotated", "GO:0042613")
    assert "In größe.up" in explained.out and "größe.down" not in explained.out


def test_flat_sets_have_a_dot_plot_and_no_graph(tmp_path):
    index = toy_index(flat=True)
    genes = [index.genes[gene] for gene in index.annotation_gene[index.annotation_term == 7]]
    found = report(ontosift.enrich(index, genes, background="all"), index)
    assert list(found.figures) == ["dotplot"]
    found.save(tmp_path / "page")
    text = Page(tmp_path / "page").text
    assert "1 finding explains" in text and "term 7" in text and "have no hierarchy" in text
