"""The PDF, as Poppler reads it."""

import shutil
import subprocess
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
