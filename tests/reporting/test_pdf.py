from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages

from ontosift.reporting.blocks import Paragraph, Picture, Table, read_blocks

DATA = Path(__file__).parents[2] / "galaxy" / "test-data"


def test_a_page_becomes_blocks_without_the_table_of_every_term():
    page = """<h1>a &lt;b&gt;</h1><table><tr><td><b>x</b><div class="muted">or y</div></td></tr>
        </table><section id="table"><p>left out</p></section>
        <section><img src="f.png" width="9"><ol><li>one</li></ol></section>"""
    assert read_blocks(page) == [
        Paragraph("h1", text="a <b>"),
        Table([[[Paragraph("td", bold=True, text="x"), Paragraph("div", True, text="or y")]]]),
        Picture("f.png", 9),
        Paragraph("li", text="1. one"),
    ]


def test_the_pdf_has_the_findings_within_its_margins(cli, monkeypatch):
    texts, save = [], PdfPages.savefig

    def read_page(pages, figure):
        figure.set_dpi(300)  # coarse pixels widen the letters
        for text in figure.axes[0].texts:
            box = text.get_window_extent().transformed(figure.transFigure.inverted())
            assert 0.05 < box.x0 <= box.x1 < 0.95 and 0.04 < box.y0 <= box.y1 < 0.96, text
            texts.append(text.get_text())
        save(pages, figure)

    monkeypatch.setattr(PdfPages, "savefig", read_page)
    lists = (DATA / "clusters.gmt").read_text().replace("immune", "$x$<b>" + "long" * 60)
    Path("lists").write_text(lists + "nothing\t\tGene001\n")
    index = ["--index", DATA / "index.npz"]
    options = ["--background=all", "--namespace=BP", "--method=classic,elim"]
    assert cli("enrich", *index, "--lists=lists", *options, "-o", "terms").code == 0
    assert cli("pdf", *index, "--results=terms", "-o", "report").code == 0
    assert Path("report").read_bytes().startswith(b"%PDF")
    assert {"DNA replication", "B cell activation", "Methods, for your paper"} <= set(texts)
    assert any("$x$<b>" in text for text in texts)
