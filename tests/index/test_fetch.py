"""`fetch`, against a server on loopback. No test reaches the real hosts."""

import hashlib
import os
from pathlib import Path

import pytest

import ontosift
from mirror import DATE, FILES, GAF, GENE_INFO, GENES, GPI, OBO, mirror
from ontosift.index import downloads, fetching
from ontosift.index.organisms import ORGANISMS, find_organism
from small_files import go, pairs

ALWAYS = 4  # tries


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloads, "_PAUSES", (0,) * (ALWAYS - 1))
    with mirror() as running:
        running.url = f"http://me:secret@127.0.0.1:{running.server_port}"
        yield running


@pytest.fixture
def fetch(cli, server):
    mirrors = ["--go-url", f"{server.url}/go", "--ncbi-url", f"{server.url}/ncbi"]

    def run(*args, organism="human"):
        return cli(
            "fetch", "--organism", organism, *mirrors, "--cache", "cache", "-o", "index", *args
        )

    return run


def age_the_cache():
    for path in Path("cache").rglob("*.*"):
        os.utime(path, (0, 0))


def cached():
    return sorted(each.read_bytes() for each in Path("cache").rglob("*") if each.is_file())


def test_an_index_with_ids_release_and_checksums(fetch, server):
    server.faults[GAF] = [302]
    done = fetch("--exclude-evidence", "IEA")
    assert done.code == 0
    index = ontosift.load_index("index")
    assert pairs(index) == {("TP53", go(1))}
    assert {"7157", "ENSG00000141510", "ENSG00000136997", "HGNC:7553"} <= set(index.aliases)
    about = index.provenance
    assert about["ontology"]["release"] == "releases/2024-01-17"
    assert about["fetched"]["release"] == "2026-08-05"
    files = about["ontology"], *about["annotations"], *about["id_maps"]
    served = [hashlib.sha256(FILES[path]).hexdigest() for path in (OBO, GAF, GENE_INFO, GPI)]
    assert [each["sha256"] for each in files] == served
    assert "secret" not in f"{about}{done.err}"
    assert server.agents == {f"ontosift/{ontosift.__version__}"}


def test_the_current_release_comes_from_the_folder_that_its_date_names(server, monkeypatch):
    monkeypatch.setattr(fetching, "CURRENT_URL", f"{server.url}/go")
    monkeypatch.setattr(fetching, "RELEASES_URL", f"{server.url}/old")
    for path in (OBO, GAF, GPI):
        monkeypatch.setitem(FILES, path.replace("/go/", "/old/2026-08-05/"), FILES[path])
    where = {"cache": "cache", "ncbi_url": f"{server.url}/ncbi"}
    recorded = ontosift.fetch("human", **where).provenance["fetched"]
    assert [path for path in server.asked if path.startswith("/go/")] == [DATE]
    assert ontosift.fetch("human", recorded["release"], **where).provenance["fetched"] == recorded


def test_only_what_has_no_release_expires(fetch, server):
    assert fetch().code == fetch().code == 0
    assert len(server.asked) == 5
    age_the_cache()
    assert fetch().code == 0
    assert server.asked[5:] == [DATE, GENE_INFO]


def test_an_early_release_has_another_layout_and_no_gpi(fetch):
    done = fetch("--release", "2017-01-01")
    assert (done.code, pairs(ontosift.load_index("index"))) == (0, {("TP53", go(3))})
    assert "goa_human.gpi.gz: the server has no such file" in done.err


@pytest.mark.parametrize("fault", [503, 429, "cut"])
def test_a_passing_failure_is_tried_again(fetch, server, fault):
    server.faults[GAF] = [fault] * (ALWAYS - 1)
    assert (fetch().code, server.asked.count(GAF)) == (0, ALWAYS)


@pytest.mark.parametrize(("fault", "code"), [(503, 0), ("cut", 0), ("page", 1), (403, 1)])
def test_a_failing_server_never_costs_the_cached_file(fetch, server, fault, code):
    fetch()
    before = cached()
    age_the_cache()
    server.faults[GENE_INFO] = [fault] * ALWAYS
    done = fetch()
    assert (done.code, cached()) == (code, before)
    assert ("using the copy of 19" in done.err) == (code == 0)


@pytest.mark.parametrize(
    ("path", "fault", "message"),
    [
        (GAF, 404, "HUMAN-uniprot.gaf.gz: the server has no such file"),
        (GAF, 403, "refused (403); it may block this network"),
        (GENE_INFO, 503, "gene_info.gz: 503"),
        (OBO, "cut", "go-basic.obo: "),
        (OBO, "page", "HTML"),
    ],
)
def test_a_failed_download_leaves_nothing_behind(fetch, server, path, fault, message):
    server.faults[path] = [fault] * ALWAYS
    done = fetch()
    assert (done.code, Path("index").exists(), "secret" in done.err) == (1, False, False)
    assert message in done.err.splitlines()[-1]
    assert set(cached()) <= set(FILES.values())
    server.faults.clear()
    assert fetch().code == 0


def test_a_damaged_download_is_not_kept(fetch, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(FILES, GAF, FILES[GAF][:-20])
        assert "truncated" in fetch().err
    assert fetch().code == 0


def test_reactome_comes_with_its_hierarchy(fetch, server):
    assert fetch("--reactome", "--reactome-url", f"{server.url}/reactome").code == 0
    table = ontosift.enrich(
        "index", GENES[:8], background="all", namespace="reactome", method="classic,elim", top="all"
    ).set_index(["method", "name"])
    sizes = {"Left": 8, "Right": 8, "Top": 16, "Other top": 24, "pathway": 40}
    assert table.term_size["classic"].to_dict() == sizes
    assert list(table[table.significant].index) == [
        ("classic", "Left"),
        ("classic", "Top"),
        ("elim", "Left"),
    ]


@pytest.mark.parametrize(
    ("organism", "args"),
    [("yeti", []), ("human", ["--release", "../../x"]), ("ecoli", ["--reactome"])],
)
def test_a_bad_request_asks_no_server(fetch, server, organism, args):
    assert (fetch(*args, organism=organism).code, server.asked) == (2, [])


def test_e_coli_comes_from_the_file_with_b_numbers(fetch, server):
    fetch(organism="ecoli")
    assert server.asked[-1] == "/go/annotations/gaf/ECOLI-uniprot.gaf.gz"


@pytest.mark.parametrize("name", ["Mouse", "Mus musculus", "M. musculus", "mus_musculus", "10090"])
def test_an_organism_has_several_names(name):
    assert find_organism(name) is ORGANISMS["mouse"]


def test_a_bad_output_path_is_found_before_any_download(fetch):
    Path("index").mkdir()
    done = fetch()
    assert "index is a folder" in done.err and not Path("cache").exists()
