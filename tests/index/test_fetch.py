"""`fetch`, against a server on loopback. No test reaches the real hosts."""

import gzip
import hashlib
import os
from pathlib import Path

import pytest

import ontosift
from mirror import (
    DATE,
    FILES,
    GAF,
    GENE_INFO,
    GENES,
    GPI,
    HALLMARKS,
    KEGG_LINKS,
    KEGG_NAMES,
    OBO,
    kegg_files,
    mirror,
)
from ontosift.index import fetching
from ontosift.index.organisms import ORGANISMS, find_organism
from small_files import go, pairs

ALWAYS = 4  # tries


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(fetching, "_PAUSES", (0,) * (ALWAYS - 1))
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


@pytest.fixture
def add(server):
    """The options that add a database from the mirror."""
    folders = {"reactome": "reactome", "kegg": "kegg", "hallmark": "msigdb"}
    return lambda name: [f"--{name}", f"--{name}-url", f"{server.url}/{folders[name]}"]


def serve_as(organism, monkeypatch):
    """The same genes, at another organism's addresses and with its taxon."""
    found = ORGANISMS[organism]
    paths = {f"/go/{found.annotation_path(None, 'gaf')}": GAF}
    for path, human in (paths | {f"/ncbi/{found.gene_info_path()}": GENE_INFO}).items():
        content = gzip.decompress(FILES[human]).replace(b"9606", b"%d" % found.taxa[0])
        monkeypatch.setitem(FILES, path, gzip.compress(content))


def age_the_cache():
    for path in Path("cache").rglob("*"):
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


@pytest.mark.parametrize("fault", [503, "cut", "page", 403])
def test_a_failing_server_never_costs_the_cached_file(fetch, server, fault):
    fetch()
    before = cached()
    age_the_cache()
    server.faults[GENE_INFO] = [fault] * ALWAYS
    done = fetch()
    assert (done.code, cached()) == (0, before)
    assert "using the copy of 19" in done.err and "7157" in ontosift.load_index("index").aliases


@pytest.mark.parametrize(
    ("path", "fault", "message"),
    [
        (GAF, 404, "HUMAN-uniprot.gaf.gz: the server has no such file"),
        (GAF, 403, "refused (403); it may block this network"),
        (GAF, 503, "gaf.gz: cannot download it: 503"),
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
    [
        ("yeti", []),
        ("human", ["--release", "../../x"]),
        ("ecoli", ["--reactome"]),
        ("rat", ["--hallmark"]),
        ("human", ["--kegg-url", "http://127.0.0.1/kegg"]),
    ],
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


def test_kegg_and_the_hallmarks_have_names_links_and_terms_of_use(fetch, add, server):
    done = fetch(*add("reactome"), *add("kegg"), *add("hallmark"))
    assert done.code == 0 and "secret" not in done.err
    assert "kegg/legal.html (academic use only" in done.err and "msigdb_license_terms" in done.err
    assert "KEGG: the index knows 40 of its 41 genes" in done.err
    assert sum(path.startswith("/kegg/") for path in server.asked) == 3  # its limit for a second
    table = ontosift.enrich("index", GENES[:8], background=GENES, method="classic", top="all")
    rows = table[table.namespace.isin(["KEGG", "Hallmark"])]
    assert list(zip(rows.term, rows.name, rows.term_size, rows.significant, strict=True)) == [
        ("hsa04110", "Cell cycle", 8, True),
        ("hsa00010", "Glycolysis - and back", 32, False),
        ("HALLMARK_E2F_TARGETS", "E2F TARGETS", 8, True),
        ("HALLMARK_HYPOXIA", "HYPOXIA", 32, False),
    ]
    ontosift.report(table, "index").save("page.html", style="plain")
    page = Path("page.html").read_text()
    for text in ("kegg.jp/pathway/hsa04110", "geneset/HALLMARK_E2F_TARGETS", "detail/R-HSA-2"):
        assert text in page
    assert "KEGG PATHWAY (downloaded 20" in page and "h.all.v2026.1.Hs" in page


@pytest.mark.parametrize(
    ("organism", "code", "species", "id_"),
    [
        ("fly", "dme", "Drosophila melanogaster (fruit fly)", "Dmel_CG{}"),
        ("worm", "cel", "Caenorhabditis elegans (nematode)", "CELE_F14B4.{}"),
        ("yeast", "sce", "Saccharomyces cerevisiae (budding yeast)", "YAL0{}W"),
        ("ecoli", "eco", "Escherichia coli K-12 MG1655", "b00{}"),
    ],
)
def test_keggs_own_gene_ids_are_converted(fetch, add, monkeypatch, organism, code, species, id_):
    serve_as(organism, monkeypatch)
    for path, content in kegg_files(code, species, [*map(id_.format, range(10, 50))]).items():
        monkeypatch.setitem(FILES, path, content)
    assert fetch(*add("kegg"), organism=organism).code == 0
    assert ontosift.gene_sets("index", namespace="KEGG")[f"{code}04110"] == GENES[:8]
    assert "Cell cycle" in ontosift.load_index("index").ontology.names


def test_the_mouse_has_hallmarks_of_its_own(fetch, add, monkeypatch):
    serve_as("mouse", monkeypatch)
    path = "/msigdb/2026.1.Mm/mh.all.v2026.1.Mm.symbols.gmt"
    monkeypatch.setitem(FILES, path, b"HALLMARK_HYPOXIA\tna\tG1\tG2\n")
    assert fetch(*add("hallmark"), organism="mouse").code == 0
    assert ontosift.gene_sets("index", namespace="Hallmark") == {"HALLMARK_HYPOXIA": ["G1", "G2"]}


@pytest.mark.parametrize(
    ("path", "fault", "lacking", "lost", "kept"),
    [
        (GENE_INFO, 403, "Entrez ids", "7157", "HGNC:7553"),
        (GENE_INFO, 503, "Entrez ids", "7157", "HGNC:7553"),
        (GPI, "page", "only GO's GPI", "HGNC:7553", "7157"),
        (GPI, "bad line", "only GO's GPI", "HGNC:7553", "7157"),
    ],
)
def test_an_id_map_that_fails_costs_only_its_ids(
    fetch, cli, server, monkeypatch, path, fault, lacking, lost, kept
):
    Path("sound.gz").write_bytes(FILES[path])
    with monkeypatch.context() as patch:
        if fault == "bad line":
            patch.setitem(FILES, path, FILES[path] + gzip.compress(b"DB:x\tX\n"))
        else:
            server.faults[path] = [fault] * ALWAYS
        done = fetch()
    server.faults.clear()
    index = ontosift.load_index("index")
    assert (done.code, lost in index.aliases, kept in index.aliases) == (0, False, True)
    fetched = index.provenance["fetched"]
    [missing] = fetched["missing_ids"]
    assert lacking in missing and f"will lack {missing}" in done.err and "--id-map" in done.err
    assert not any(url.endswith(path) for url in fetched["urls"])
    assert cli("prepare", "--index", "index", "--id-map", "sound.gz", "-o", "mended").code == 0
    assert lost in ontosift.load_index("mended").aliases
    assert fetch().code == 0 and lost in ontosift.load_index("index").aliases


def test_pathways_by_entrez_id_need_ncbi_and_the_hallmarks_do_not(fetch, add, server, monkeypatch):
    server.faults[GENE_INFO] = [403] * 3
    done = fetch(*add("kegg"))
    assert done.code == 1 and "give --ncbi-url, or leave out --kegg" in done.err
    assert fetch(*add("hallmark")).code == 0
    monkeypatch.setitem(FILES, GENE_INFO.replace("/ncbi/", "/other/"), FILES[GENE_INFO])
    assert fetch(*add("kegg"), "--ncbi-url", f"{server.url}/other").code == 0


@pytest.mark.parametrize(
    ("name", "path", "content", "cause"),
    [
        ("kegg", KEGG_LINKS, 403, "refused (403)"),
        ("kegg", KEGG_NAMES, b"\n", "knows 0 of its 0 genes"),
        ("kegg", KEGG_LINKS, b"path:hsa04110\thsa:100\nToo many requests\n", "not a row of 2"),
        ("hallmark", HALLMARKS, 404, "no such file"),
        ("hallmark", HALLMARKS, b"HALLMARK_X\tna\tA\tB\n", "knows 0 of its 2 genes"),
    ],
)
def test_each_remedy_for_a_database_that_fails(
    fetch, add, server, monkeypatch, name, path, content, cause
):
    for each, sound in list(FILES.items()):
        monkeypatch.setitem(FILES, f"/other{each}", sound)
    with monkeypatch.context() as patch:
        if isinstance(content, int):
            server.faults[path] = [content]
        else:
            patch.setitem(FILES, path, content)
        done = fetch(*add(name))
        assert (done.code, Path("index").exists()) == (1, False) and cause in done.err
        assert f"try again later, give --{name}-url, or leave out --{name}" in done.err
        *flags, url = add(name)
        assert fetch(*flags, url.replace(server.url, f"{server.url}/other")).code == 0
        assert fetch().code == 0
    assert fetch(*add(name)).code == 0


def test_a_release_is_named_by_its_date(fetch):
    assert "--release takes a date such as" in fetch("--release", "January 2017").err
    assert fetch("--release", "2017-01-01").code == 0
    assert ontosift.load_index("index").provenance["fetched"]["release"] == "2017-01-01"


def test_a_release_that_lacks_the_file_has_a_remedy(fetch, server):
    server.faults[GAF] = [404] * 2
    assert "give --release a date that" in fetch().err
    assert fetch("--release", "2017-01-01").code == 0


def test_an_organism_without_hallmarks_borrows_the_human_ones(fetch, add, monkeypatch):
    done = fetch(*add("hallmark"), organism="rat")
    assert "leave out --hallmark, or fetch human and give --orthologs" in done.err
    serve_as("rat", monkeypatch)
    assert fetch(organism="rat").code == fetch(*add("hallmark")).code == 0
    own = [f"Rat{number}" for number in range(len(GENES))]
    Path("pairs.tsv").write_text("".join(map("{}\t{}\n".format, own, GENES)))
    table = ontosift.enrich(
        "index", own[:8], background=own, orthologs="pairs.tsv", namespace="Hallmark", top=0
    )
    assert ontosift.gene_sets("index", table) == {"HALLMARK_E2F_TARGETS": GENES[:8]}
