import itertools
import re
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

import ontosift
from ontosift import report
from ontosift.reporting.hierarchy import Hierarchy
from ontosift.reporting.sections.graph import lay_out, subgraph
from ontosift.reporting.wording import wrapped

NAMES = ["<script>alert(1)</script>", "=1+1", "$a^{b$ & $c$", "../x", '<r>a\'b; "c"</r>', "细胞"]


def files_in(folder):
    return {file.name for file in folder.iterdir() if not file.name.startswith(".")}


@pytest.fixture(scope="module")
def ranked_results(human, example):
    return ontosift.enrich(human, scores=example.scores, score_order="low", namespace="MF")


@pytest.fixture(scope="module")
def gsea_results(human, expression):
    """Its scores have ties, and some are of unannotated genes or of unknown ids."""
    scores = expression.log2FoldChange.rename(lambda name: name.replace("ZNF", "unknown"))
    return ontosift.enrich(
        human, scores=scores, method="sift,gsea", namespace="CC", max_size=300, name="flu"
    )


def assert_curves_peak_at_es(results, index):
    curves = {n: f for n, f in report(results, index).figures.items() if n.startswith("running")}
    rows = results.query("method.str.startswith('gsea') and significant")
    assert curves
    for figure in curves.values():
        axes = figure.axes[0]
        row = rows[rows.name == axes.get_title("left").replace("\n", " ")].iloc[0]
        ranks, sums = axes.lines[0].get_data()
        assert sums[abs(sums).argmax()] == pytest.approx(row.es, abs=2e-4)
        assert ranks[-1] == row.background_size
        assert axes.texts[0].get_text().startswith(f"NES = {row.nes:.2f}, adjusted p = ")


def test_a_running_score_peaks_at_the_table_s_es(gsea_results, human, example):
    assert (gsea_results.query("significant").es < 0).any()
    assert_curves_peak_at_es(gsea_results, human)
    p_values = pd.read_csv(example.scores, sep="\t", index_col=0).iloc[:, 0] ** 4
    options = {"score_order": "low", "method": "gsea:power=0.5", "namespace": "CC", "max_size": 300}
    results = ontosift.enrich(human, scores=p_values, **options)
    assert_curves_peak_at_es(results, human)


def test_a_collection_s_barcodes_lie_among_all_ranked_genes(human, example, tmp_path):
    scores = pd.read_csv(example.scores, sep="\t", index_col=0).iloc[:, 0].sort_values()
    genes = scores.index
    (tmp_path / "sets.gmt").write_text(
        "".join(
            f"{n}\t\t" + "\t".join(part) + "\n"
            for n, part in (("a", genes[:40]), ("b", genes[-40:]))
        )
    )
    results = ontosift.enrich(None, sets=tmp_path / "sets.gmt", scores=scores, score_order="low")
    axes = report(results, ontosift.prepare(sets=tmp_path / "sets.gmt")).figures["barcodes"].axes[0]
    assert axes.lines[1].get_xdata().max() < 1  # percent; among the sets' genes it would be 50


def test_the_network_links_genes_to_their_findings_and_colours_them(
    table_results, expression, human
):
    figures = report(table_results, human).figures
    up, down = figures["network-flu_up"], figures["network-flu_down"]
    assert [each.get_text() for each in up.texts] == [each.get_text() for each in down.texts]
    axes, rows = down.axes[0], table_results.query("study == 'flu.down' and significant")
    boxes, genes = axes.texts[: len(axes.patches)], axes.texts[len(axes.patches) :]
    dots = axes.collections[0]
    symbol_at = {
        tuple(at): gene.get_text() for at, gene in zip(dots.get_offsets(), genes, strict=True)
    }
    members = dict(zip(rows.name.str.replace(" ", ""), rows.symbols.str.split(", "), strict=True))
    for box, links in zip(boxes, axes.patches, strict=True):
        own = members[re.sub(r"\s", "", box.get_text().rpartition("\n")[0])]
        linked = {symbol_at[tuple(end)] for end in links.get_path().vertices[3::4]}
        assert linked == set(own) & set(symbol_at.values()) != set()
    changes = expression.log2FoldChange[list(symbol_at.values())]
    reds = dots.get_facecolor()[np.argsort(changes), 0]
    assert (np.diff(reds) >= 0).all() and reds[0] < reds[-1]


def shown_texts(figure):
    texts = [*figure.texts, *(text for each in figure.legends for text in each.findobj(Text))]
    for axes in figure.axes:
        texts += [each for each in axes.get_children() if isinstance(each, Text)]
        for number, axis in enumerate([axes.xaxis, axes.yaxis] * axes.axison):
            low, high = sorted(axis.get_view_interval())
            ticks = axis.get_ticklabels()
            texts += [axis.label, *(t for t in ticks if low <= t.get_position()[number] <= high)]
    return [text for text in texts if text.get_text()]


def test_no_label_is_clipped_or_overlaps(
    table_results, cluster_results, ranked_results, gsea_results, human
):
    figures = [
        *report(table_results, human).figures.values(),
        report(cluster_results, human).figures["dotplot"],
        report(ranked_results, human).figures["barcodes"],
        report(gsea_results, human).figures["running-flu_down-1"],
    ]
    for figure in figures:
        figure.set_dpi(300)  # coarse pixels widen the letters
        figure.draw(renderer := FigureCanvasAgg(figure).get_renderer())
        boxes = [(text, text.get_window_extent(renderer)) for text in shown_texts(figure)]
        assert boxes
        for text, box in boxes:
            assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), text
        for (first, box), (second, other) in itertools.combinations(boxes, 2):
            assert not box.padded(-4).overlaps(other.padded(-4)), (first, second)


def test_dots_stand_at_their_values_on_a_scale_that_up_and_down_share(table_results, human):
    figures = report(table_results, human).figures
    up, down = (figures[f"dotplot-flu_{side}"].axes[0] for side in ("up", "down"))
    assert up.get_xlim() == down.get_xlim()
    assert up.collections[0].get_clim() == down.collections[0].get_clim()
    folds = table_results.query("study == 'flu.up'").set_index("name").fold_enrichment
    names = {tick.get_position()[1]: tick.get_text() for tick in up.get_yticklabels()}
    for x, y in up.collections[0].get_offsets():
        assert x == pytest.approx(folds[re.sub(r"(?<=[-/])\n", "", names[y]).replace("\n", " ")])


def test_a_ranking_has_no_enrichment_at_one(ranked_results, human):
    [line] = report(ranked_results, human).figures["dotplot"].axes[0].lines
    assert list(line.get_xdata()) == [1, 1]
    unnamed = ranked_results.copy()
    unnamed.attrs = {}
    assert not report(unnamed, human).figures["dotplot"].axes[0].lines


def test_files_are_the_same_whatever_matplotlib_s_settings(leukemia_results, human, tmp_path):
    def written(folder):
        files = {"pdf": folder / "pdf", "figures": folder}
        report(leukemia_results.head(5), human).save(folder / "page", **files)
        return {file.name: file.read_bytes() for file in folder.iterdir()}

    with matplotlib.rc_context({"axes.facecolor": "black", "savefig.bbox": "tight"}):
        first = written(tmp_path / "a")
    assert first == written(tmp_path / "b")


def test_a_page_s_ids_differ_and_many_lists_share_their_figures(
    table_results, cluster_results, page_of
):
    ids = [each["id"] for _, each in page_of(table_results).tags if "id" in each]
    assert len(ids) == len(set(ids))
    assert [tag for tag, _ in page_of(cluster_results).tags].count("svg") == 2


@given(st.lists(st.from_regex(r"[a-z]{1,30}", fullmatch=True), min_size=1, max_size=4))
def test_labels_break_only_between_words(words):
    lines = wrapped(" ".join(words), 15, 130).split("\n")
    assert " ".join(lines).split() == words
    assert all(len(line) <= 15 or " " not in line for line in lines)


def test_a_term_has_the_genes_that_its_universe_gives_it(human):
    hierarchy, universe = Hierarchy(human), ontosift.build_universe(human, "CC")
    for term in range(0, universe.term_count, 7):
        genes = human.annotation_gene[hierarchy.annotations(universe.index_terms[term])]
        assert set(genes) == set(universe.index_genes[universe.term_genes.row(term)])


def test_an_edited_figure_is_saved_and_shown(leukemia_results, human, tmp_path, read_page):
    made = report(leukemia_results, human)
    assert list(made.figures) == ["dotplot", "network", "graph-BP", "graph-CC"]
    made.figures["dotplot"].suptitle("my own title")
    made.figures["dotplot"].axes[0].set_xlim(1, 5000)
    made.save(tmp_path / "page", figures=tmp_path / "f")
    assert "5,000" in (tmp_path / "f" / "dotplot.svg").read_text()
    assert "my own title" in read_page("page").text
    assert "my own title" in (tmp_path / "f" / "dotplot.svg").read_text()


def test_a_rerun_removes_only_the_figures_that_it_wrote(leukemia_results, human, tmp_path):
    report(leukemia_results, human).save(figures=tmp_path)
    (tmp_path / "graph-MF.svg").write_text("mine")
    (tmp_path / "dotplot-final.svg").write_bytes((tmp_path / "dotplot.svg").read_bytes())
    (tmp_path / "network.svg").write_text(
        (tmp_path / "network.svg").read_text() + "<!-- edited -->"
    )
    report(leukemia_results.head(1), human).save(figures=tmp_path, figure_format="pdf")
    assert files_in(tmp_path) == {
        "dotplot.pdf",
        "graph-BP.pdf",
        "network.pdf",
        "graph-MF.svg",
        "dotplot-final.svg",
        "network.svg",
    }


@pytest.mark.parametrize(("file_format", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_plain_page_shows_the_figure_files(
    leukemia_results, human, tmp_path, read_page, file_format, start
):
    report(leukemia_results.head(2), human).save(
        tmp_path / "page", figures=tmp_path / "my #1", figure_format=file_format, style="plain"
    )
    tags = read_page("page").tags
    assert not {tag for tag, _ in tags} & {"script", "style", "svg", "link", "title", "details"}
    assert not any("style" in attributes for _, attributes in tags)
    tag, attribute = ("img", "src") if file_format == "png" else ("a", "href")
    urls = {attributes[attribute] for name, attributes in tags if name == tag}
    for name in ("dotplot", "graph-BP"):
        assert f"my%20%231/{name}.{file_format}" in urls
        assert (tmp_path / "my #1" / f"{name}.{file_format}").read_bytes().startswith(start)


def test_names_stay_text(leukemia_results, human, tmp_path, read_page, read_sheet):
    rows = leukemia_results.iloc[[0, 1] * len(NAMES)].copy()
    rows["study"] = [name for name in NAMES for _ in range(2)]
    rows["name"] = [f"{name} term" for name in NAMES[:1] + NAMES[2:3]] * len(NAMES)
    rows["genes"] = rows["symbols"] = NAMES * 2
    rows.attrs = {}
    report(rows, human).save(tmp_path / "page", figures=tmp_path / "f", xlsx=tmp_path / "book")
    page = read_page("page")
    assert [tag for tag, _ in page.tags].count("script") == 2  # the table's data, and the code
    assert all(name in page.text for name in NAMES)
    labels = set(ElementTree.parse(tmp_path / "f" / "dotplot.svg").getroot().itertext())
    assert labels >= {*NAMES, *rows.name}
    for column in ("study", "name", "genes", "symbols"):
        assert list(read_sheet("book", "All results")[column]) == list(rows[column])

    two = rows.head(4).assign(study=["../X", "../X", "细x", "细x"])
    report(two, human).save(figures=tmp_path / "two")
    assert {"graph-1_X-BP.svg", "graph-2_x-BP.svg"} < files_in(tmp_path / "two")


@given(st.data())
def test_thinned_graph_keeps_exactly_the_ancestry(human, data):
    hierarchy = Hierarchy(human)
    annotated = st.integers(0, len(human.annotation_term) - 1).map(human.annotation_term.item)
    terms = data.draw(st.lists(annotated, min_size=1, max_size=8, unique=True))
    most = data.draw(st.integers(8, 60))
    kept, edges = subgraph(hierarchy, terms, (), most)
    assert set(terms) <= set(kept) and len(kept) <= most

    def reached(term):
        parents = [parent for parent, child in edges if child == term]
        return set(parents).union(*map(reached, parents))

    for term in kept:
        assert reached(term) == hierarchy.ancestors(term) & set(kept)


@pytest.mark.parametrize("seed", range(8))
def test_boxes_keep_apart_and_parents_lie_above(seed):
    rng = np.random.default_rng(seed)
    sizes = {7 * node: tuple(rng.uniform(15, 70, 2)) for node in range(60)}
    links = {(7 * int(rng.integers(child)), 7 * child) for child in [*range(3, 60), *range(30, 60)]}
    layout = lay_out(sizes, sorted(links))
    assert set(layout.routes) == links
    assert all(layout.centres[parent][1] < layout.centres[child][1] for parent, child in links)
    for a, b in itertools.combinations(sizes, 2):
        assert (
            np.abs(np.subtract(layout.centres[a], layout.centres[b]))
            >= np.add(sizes[a], sizes[b]) / 2
        ).any()
