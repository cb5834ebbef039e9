"""`fetch`, against a server on loopback. No test reaches the real hosts."""

import gzip
import hashlib
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import ontosift
from ontosift.index.organisms import ORGANISMS, find_organism
from small_files import gaf, gaf_row, go, obo, pairs

OBO = "/go/ontology/go-basic.obo"
GAF = "/go/annotations/gaf/HUMAN-uniprot.gaf.gz"
OLDER_GAF = "/go/annotations/goa_human.gaf.gz"
GENE_INFO = "/ncbi/Mammalia/Homo_sapiens.gene_info.gz"
FILES = {
    OBO: obo().encode(),
    GAF: gzip.compress(gaf(gaf_row("TP53", 1), gaf_row("MYC", 2, evidence="IEA")).encode()),
    OLDER_GAF: gzip.compress(gaf(gaf_row("TP53", 3)).encode()),
    GENE_INFO: gzip.compress(
        b"#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\n"
        b"9606\t7157\tTP53\t-\t-\tEnsembl:ENSG00000141510\n"
    ),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        fault = self.server.faults.get(self.path)
        body = b"<html>Please log in</html>" if fault == "page" else FILES[self.path.rstrip("2")]
        self.send_response({"missing": 404, "moved": 302, "down": 503}.get(fault, 200))
        if fault == "moved":
            self.send_header("Location", f"{self.path}2")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.asked, running.faults = [], {}
        thread = threading.Thread(target=running.serve_forever, args=(0.01,))
        thread.start()
        yield running
        running.shutdown()
        thread.join()


@pytest.fixture
def fetch(cli, server):
    url = f"http://me:secret@127.0.0.1:{server.server_port}"
    mirrors = ["--go-url", f"{url}/go", "--ncbi-url", f"{url}/ncbi", "--cache", "cache"]
    return lambda *args: cli("fetch", "--organism", "human", *mirrors, "-o", "index", *args)


def test_an_index_with_ids_release_and_checksums(fetch, server):
    server.faults[GAF] = "moved"
    done = fetch("--exclude-evidence", "IEA")
    assert done.code == 0
    index = ontosift.load_index("index")
    assert pairs(index) == {("TP53", go(1))}
    assert {"7157", "ENSG00000141510"} <= set(index.aliases)
    about = index.provenance
    assert about["ontology"]["release"] == "releases/2024-01-17"
    recorded = [
        each["sha256"] for each in (about["ontology"], *about["annotations"], *about["id_maps"])
    ]
    assert recorded == [hashlib.sha256(FILES[p]).hexdigest() for p in (OBO, GAF, GENE_INFO)]
    assert "secret" not in f"{about}{done.err}"


@pytest.mark.parametrize(
    ("release", "term", "later"), [([], 1, 6), (["--release", "2024-01-17"], 3, 3)]
)
def test_only_the_current_release_expires(fetch, server, release, term, later):
    assert fetch(*release).code == fetch(*release).code == 0
    assert len(server.asked) == 3
    assert ("TP53", go(term)) in pairs(ontosift.load_index("index"))
    for path in Path("cache").rglob("*.*"):
        os.utime(path, (0, 0))
    assert fetch(*release).code == 0
    assert len(server.asked) == later


@pytest.mark.parametrize(
    ("path", "fault", "message"),
    [
        (GAF, "missing", "HUMAN-uniprot.gaf.gz: the server has no such file"),
        (GENE_INFO, "down", "gene_info.gz: 503"),
        (OBO, "cut", "go-basic.obo: "),
        (OBO, "page", "HTML"),
        (GENE_INFO, "page", "HTML"),
    ],
)
def test_a_failed_download_leaves_nothing_behind(fetch, server, path, fault, message):
    server.faults[path] = fault
    done = fetch()
    assert (done.code, Path("index").exists(), "secret" in done.err) == (1, False, False)
    assert message in done.err.splitlines()[-1]
    assert all(each.read_bytes() in FILES.values() for each in Path().rglob("*") if each.is_file())
    server.faults.clear()
    assert fetch().code == 0


@pytest.mark.parametrize("args", [["--organism", "yeti"], ["--release", "../../x"]])
def test_a_bad_request_asks_no_server(fetch, server, args):
    assert (fetch(*args).code, server.asked) == (2, [])


@pytest.mark.parametrize("name", ["Mouse", "Mus musculus", "M. musculus", "mus_musculus", "10090"])
def test_an_organism_has_several_names(name):
    assert find_organism(name) is ORGANISMS["mouse"]
