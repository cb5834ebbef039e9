"""The PDF, as Poppler reads it."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import pytest

import ontosift

DATA = Path(__file__).parents[2] / "galaxy" / "test-data"

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="install Poppler's pdftotext")


def read_pdf(path, *options):
    return subprocess.check_output(["pdftotext", *options, path, "-"], text=True)


def test_the_pdf_has_the_findings_within_its_margins(cli):
    lists = (DATA / "clusters.gmt").read_text().replace("immune", "细胞 세포 $x$<b>&" + "long" * 40)
    Path("lists").write_text(lists + "nothing\t\tGene001\n")
    index = ["--index", DATA / "index.npz"]
    options = ["--background=all", "--namespace=BP", "--method=classic,elim"]
    assert cli("enrich", *index, "--lists=lists", *options, "-o", "terms", "--pdf=first").code == 0
    assert cli("pdf", *index, "--results=terms", "-o", "report").code == 0
    assert Path("report").read_bytes() == Path("first").read_bytes()
    text = " ".join(read_pdf("report").split())
    table = ontosift.read_results("terms")
    for words in (*table.name[table.significant], "细胞 세포 $x$<b>&", "Methods, for your paper"):
        assert words in text
    boxes = ElementTree.fromstring(read_pdf("report", "-bbox")).findall(".//{*}word")
    assert all(40 < float(box.get("xMin")) < float(box.get("xMax")) < 555 for box in boxes)
    assert not re.search(r"\b(in|see) the table\b", text)


@pytest.mark.parametrize("count", [1, 5, 70])
def test_the_pdf_holds_every_finding(human, example, tmp_path, count):
    found = ontosift.enrich(human, example.study, background="all", method="classic", top=0)
    found = found.iloc[:: 1 if count == 1 else 7]
    rows = found.assign(study=[f"list {n % count}" for n in range(len(found))])
    rows.attrs = {}
    ontosift.report(rows, human).save(pdf=tmp_path / "report")
    # Without the pages' numbers.
    text = "".join(
        read_pdf(
            tmp_path / "report", "-raw", "-x", "0", "-y", "0", "-W", "600", "-H", "805"
        ).split()
    )
    assert len(rows) > 200
    assert rows.name.iloc[0][:20] in read_pdf(tmp_path / "report", "-l", "1")  # no empty first page
    assert [name for name in rows.name if name.replace(" ", "") not in text] == []


def test_no_heading_is_left_at_the_foot_of_a_page(leukemia_results, human, tmp_path):
    """Rows are dropped a few at a time, so that the pages break in ever other places."""
    for count in range(3, 30, 3):
        ontosift.report(leukemia_results.query(f"rank <= {count}"), human).save(
            pdf=tmp_path / "r.pdf"
        )
        xml = subprocess.check_output(["pdftohtml", "-xml", "-i", "-stdout", tmp_path / "r.pdf"])
        for page in ElementTree.fromstring(xml).iter("page"):
            lines = [each for each in page.iter("text") if int(each.get("top")) < 1210]
            last = max(lines, key=lambda each: int(each.get("top")))
            assert last.find("b") is None, (count, "".join(last.itertext()))


def test_a_collection_s_finding_has_its_own_line(cli, example, human, genes_in):
    genes = genes_in("type I interferon signaling pathway")
    Path("pathways.gmt").write_text(
        "\t".join(["MY_PATHWAY", "", *genes]) + "\n" + "\t".join(["OTHER", "", *human.genes[::5]])
    )
    options = ["--background=all", "--sets=pathways.gmt", "--pdf=report"]
    Path("genes").write_text("\n".join(genes[:30]))
    assert (
        cli("enrich", "--index", example.human_index, "--genes=genes", "-o", "r", *options).code
        == 0
    )
    assert re.search(rf"(?m)^ *MY_PATHWAY +30 of {len(genes)} +\d", read_pdf("report", "-layout"))


def test_the_pdf_has_the_edited_figures(leukemia_results, human, tmp_path):
    made = ontosift.report(leukemia_results.head(3), human)
    figure = made.figures["dotplot"]
    figure.axes[0].set_xlabel("my own 细胞")
    figure.add_axes((0, 0, 0.1, 0.1)).imshow([[0, 1], [2, 3]])
    made.save(pdf=tmp_path / "report")
    assert "my own 细胞" in read_pdf(tmp_path / "report")
    assert b"/Subtype /Image" in (tmp_path / "report").read_bytes()


def test_a_method_s_warning_reaches_the_page_and_the_pdf(human, example, tmp_path, read_page):
    @dataclass(frozen=True)
    class Worried(ontosift.Method):
        name, kind, citation = "worried", ontosift.Kind.P_VALUE, ontosift.Citation("Nobody")
        sentence = "Terms were fretted over by {method} at {alpha}."

        def prepare(self, universe):
            return self

        def score(self, study, rng):
            return ontosift.Scores(log_p=study.log_p, warnings=["it did not converge"])

    results = ontosift.enrich(
        human, example.study, background="all", method=Worried(), namespace="CC", alpha=1e-30
    )
    ontosift.report(results, human).save(tmp_path / "page", pdf=tmp_path / "report")
    for text in (read_page("page").text, " ".join(read_pdf(tmp_path / "report").split())):
        assert "it did not converge" in text and "fretted over by worried [3] at 1e-30" in text


def test_a_hormone_s_response_is_not_filed_under_blood_circulation(real_data):
    index = ontosift.prepare(
        real_data / "data" / "ontology" / "go-basic_2026-03-25.obo.gz",
        real_data / "data" / "annotations" / "human_symbol2go_2025-11.tsv.gz",
    )
    table = real_data / "real" / "tables" / "airway_dex.tsv.gz"
    results = ontosift.enrich(index, table=table, namespace="BP")
    ontosift.report(results, index).save(pdf="report")
    up = results.query("study == 'airway_dex.up'")
    text = read_pdf("report", "-layout").partition("airway_dex.down")[0]
    hormone = set(up.query("name == 'response to hormone'").genes.item().split(", "))
    assert any(
        2 * len(hormone.intersection(row.genes.split(", "))) >= len(hormone)
        and re.search(rf"(?m)^ *{re.escape(row.name)}( BP)? +{row.hits} of {row.term_size:,}", text)
        for row in up.query("term_size < 1000").itertuples()
    )
    assert "response to hormone" in text
