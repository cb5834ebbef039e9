"""Regions go to the nearest gene's start, and the genes' territories are allowed for."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ontosift
from ontosift import OntosiftError
from ontosift.studies.territories import Territories
from ontosift.testing import toy_index
from small_files import workbook, write

INDEX = toy_index(gene_count=200)
GENES = INDEX.genes
# Gene n starts at base 10,000 (n + 1), counted from 0. Odd genes run backwards.
STARTS = {gene: 10_000 * (n + 1) for n, gene in enumerate(GENES)}
PEAKS = [["chr1", STARTS[gene] + 100, STARTS[gene] + 300] for gene in GENES[:20]]
RUN = {"regions": "peaks.bed", "gene_positions": "genes.gtf"}


def text(rows, separator="\t"):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def features(rows_of, chromosome="1"):
    lines = []
    for n, (gene, start) in enumerate(STARTS.items()):
        first, strand = (start - 1998, "-") if n % 2 else (start + 1, "+")
        for kind, begin, end, about in rows_of(n, gene):
            place = [first + begin, first + end, ".", strand, "."]
            lines.append([chromosome, "toy", kind, *place, about])
    return text(lines)


def gene_rows(n, gene):
    return [("gene", 0, 1999, f'gene_id "E{n}"; gene_name "{gene}";')]


def rows_without_ids(n, gene):
    return [("gene", 0, 1999, f'gene_id "nan"; havana_gene "H{n}"; gene_name "{gene}";')]


def exon_rows(n, gene):
    about = f'gene_id "{gene}"; transcript_id "T{n}";'
    return [("exon", 1500, 1999, about), ("exon", 0, 200, about)]


def gff3_rows(n, gene):
    return [
        ("biological_region", 900, 950, "logic_name=cpg"),
        ("gene", 0, 1999, f"ID=gene:E{n};Name={gene}"),
        ("mRNA", 500, 1500, f"ID=transcript:T{n};Parent=gene:E{n}"),
    ]


@pytest.fixture(autouse=True)
def files(in_empty_folder):
    write("genes.gtf", features(gene_rows))
    write("peaks.bed", text(PEAKS))
    ontosift.save_index(INDEX, "index.npz")


def mapped(cli, *options, regions="peaks.bed", genes="genes.gtf"):
    inputs = ["--index", "index.npz", "--regions", regions, "--gene-positions", genes]
    done = cli("enrich", *inputs, "--mapping", "m.tsv", "-o", "r.tsv", *options)
    assert done.code == 0, done.err
    return pd.read_csv("m.tsv", sep="\t")


def record():
    return json.loads(Path("r.tsv.run.json").read_text())


@given(
    st.lists(st.tuples(st.sampled_from("12"), st.integers(0, 99)), min_size=1, max_size=8),
    st.integers(1, 40),
)
def test_the_nearest_start_and_the_territories_are_those_of_a_plain_search(starts, reach):
    rows = [[c, ".", "gene", s + 1, 200, ".", "+", ".", f'gene_id "{c}:{s}";'] for c, s in starts]
    genes = Territories(write("few.gtf", text(rows)))
    for chromosome in "12":
        own = sorted({start for name, start in starts if name == chromosome})
        found, distances = genes.nearest([f"chr{chromosome}"] * 100, np.arange(100))
        if not own:
            assert (found == -1).all()
            continue
        nearest = [min(own, key=lambda start, b=base: abs(start - b)) for base in range(100)]
        assert [genes.ids[n] for n in found] == [f"{chromosome}:{start}" for start in nearest]
        assert distances.tolist() == [base - start for base, start in enumerate(nearest)]
        counts = np.bincount(found[abs(distances) <= reach])
        for gene in np.unique(found)[:-1]:  # where the last territory ends is not known
            assert abs(genes.lengths(reach)[gene] - counts[gene]) <= 1


@pytest.mark.parametrize("rows_of", [gene_rows, rows_without_ids, exon_rows, gff3_rows])
def test_a_gtf_or_gff3_gives_each_gene_s_start_on_its_strand(cli, rows_of):
    table = mapped(cli, genes=write("genes", features(rows_of)))
    assert table.gene.tolist() == GENES[:20]
    assert table.distance.tolist() == [200, -200] * 10
    assert table.region[0] == "chr1:10100-10300"


HEADER = ["seqnames", "start", "end"]
NUMBERED = [[n, row[0][3:], *row[1:]] for n, row in enumerate(PEAKS, 1)]
LAYOUTS = {
    "narrowPeak": text([*row, "p", 0, ".", 5.5, -1, 3.2, 40] for row in PEAKS),
    "track lines": "browser position chr1\ntrack name=a\n"
    + text(PEAKS[:9])
    + "track name=b\n"
    + text(PEAKS[9:]),
    "spaces": text(PEAKS, " "),
    "R's row names": text([HEADER, *NUMBERED]),
    "R's CSV": text([["", *HEADER], *NUMBERED], ","),
    "an id first": text([["PeakID", "Chr", "Start", "End"], *NUMBERED]),
    "another order": text([["end", "chr", "start"], *([b, c, a] for c, a, b in PEAKS)]),
    "joined": text([HEADER, *PEAKS[:9], HEADER, *PEAKS[9:]]),
    "R's exponents": text([c, f"{a:.3e}", b] for c, a, b in PEAKS),
}


@pytest.mark.parametrize("layout", [*LAYOUTS, "workbook"])
def test_regions_are_read_as_users_save_them(cli, layout):
    if layout in LAYOUTS:
        name = write("saved", LAYOUTS[layout])
    else:
        name = workbook("saved.xlsx", peaks=[HEADER, *PEAKS])
    table = mapped(cli, regions=name)
    assert (table.gene.tolist(), set(abs(table.distance))) == (GENES[:20], {200})


def test_the_mapping_says_why_a_region_has_no_gene(cli):
    write("peaks.bed", text([*PEAKS, ["chrUn", 5, 9], ["chr1", 503_000, 503_002]]))
    table = mapped(cli, "--max-distance", 1000)
    assert table.status.tolist()[-2:] == ["unknown_chromosome", "too_far"]
    counts = record()["studies"][0]["regions"]
    assert (counts["regions"], counts["assigned"]) == (22, 20)
    assert counts["kilobases"]["under 1"] == pytest.approx([20 / 21, 0.2], abs=0.002)


def test_background_regions_give_the_background_and_the_covariate(cli):
    more = [["chr1", STARTS[gene], STARTS[gene] + 9] for gene in GENES[:100]]
    mapped(cli, "--background", write("open.bed", text(PEAKS + more)))
    assert record()["backgrounds"][0]["genes"] == 100
    assert record()["studies"][0]["results"][0]["covariates"] == ["number of background regions"]


@pytest.mark.parametrize("titles", [["a", "b", "c"], ["chr", "start", "end"]])
def test_a_background_of_genes_narrows_the_genome(cli, titles):
    rows = [[gene, 1, 5 + n, 9 + n] for n, gene in enumerate(GENES[:120])]
    mapped(cli, "--background", write("counts.tsv", text([["gene", *titles], *rows])))
    assert record()["backgrounds"][0]["genes"] == 120
    assert record()["studies"][0]["results"][0]["covariates"] == ["territory"]


def test_a_file_without_peaks_is_a_result(cli):
    assert mapped(cli, regions=write("none.bed", "")).empty
    assert "none has no gene" in record()["warnings"][0]


def test_a_method_that_ignores_territory_says_so_everywhere(cli):
    mapped(cli, "--method", "sift,classic", "--report", "r.html")
    [warning] = record()["warnings"]
    assert warning.startswith("classic does not allow for territory")
    page = Path("r.html").read_text()
    for words in ("Where the regions lie", "classic did not allow", "bias by territory"):
        assert words in page
    term = pd.read_csv("r.tsv", sep="\t").term[0]
    told = ontosift.explain(INDEX, term, method="classic", **RUN)
    assert "classic does not allow for territory" in " ".join(told.split())
    mapped(cli, "--method", "sift,goseq")
    assert not record()["warnings"]
    assert all("territory" in each["covariates"] for each in record()["studies"][0]["results"])


def test_a_batch_takes_regions_for_each_sample():
    other = RUN | {"regions": write("b.bed", text(PEAKS[:15])), "max_distance": 500}
    ontosift.batch(INDEX, [RUN | {"output": "a.tsv"}, other | {"output": "b.tsv"}])
    ontosift.merge(["a.tsv", "b.tsv"], "r.tsv")
    counts = [study["regions"] for study in record()["studies"]]
    assert [(each["regions"], each["max_distance"]) for each in counts] == [(20, None), (15, 500)]


NCBI_NAMES = features(gene_rows, "NC_000001.11")
# What is wrong in a run, and its message. The remedy is the run as it was.
FAULTS = {
    "a BED as genes": ({"genes": text(PEAKS), "background": "all"}, "go with regions="),
    "no positions": (RUN | {"gene_positions": None}, "needs gene_positions="),
    "a BED as positions": (RUN | {"gene_positions": text(PEAKS)}, "give a GTF or a GFF3"),
    "other chromosomes": (RUN | {"gene_positions": NCBI_NAMES}, "same assembly.*'NC_000001.11'"),
    "genes as regions": (RUN | {"regions": text(zip(GENES))}, "give a BED"),
    "a backward region": (RUN | {"regions": text([*PEAKS, [1, 9, 5]])}, "line 21: a region needs"),
    "a cut line": (RUN | {"regions": text([*PEAKS, [1, 9]])}, "line 21: a region needs"),
    "unknown background": (RUN | {"background": "x\ny\n"}, "has no gene of genes.gtf"),
    "a column": (RUN | {"gene_column": "4"}, "no effect on regions="),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_and_its_remedy_works(fault):
    options, message = FAULTS[fault]
    options = {key: write(key, v) if "\n" in str(v) else v for key, v in options.items()}
    with pytest.raises(OntosiftError, match=message):
        ontosift.enrich(INDEX, **options)
    assert ontosift.enrich(INDEX, **RUN).attrs["run"]["studies"][0]["genes"]["ids"] == 20


def test_real_peaks_find_their_cause_and_random_ones_only_without_territory(real_data, human):
    folder = real_data / "real" / "regions"
    rng = np.random.default_rng(0)
    places = zip(rng.integers(1, 13, 6000), rng.integers(0, 130_000_000, 6000), strict=True)
    random = write("random.bed", text([number, base, base + 200] for number, base in places))
    options = {"gene_positions": folder / "hg19_starts.gtf.gz", "namespace": "BP"}
    regions = [folder / "e2f4.bed.gz", folder / "cbx7.bed.gz"]
    first = ontosift.enrich(human, regions=regions, **options).groupby("study").name.first()
    assert first.tolist() == ["inner ear morphogenesis", "DNA replication"]
    found = ontosift.enrich(human, regions=random, **options)
    assert not found.significant.any()
    ontosift.report(found, human).save("r.html")
    assert "catch more regions by chance" in Path("r.html").read_text()
    assert ontosift.enrich(human, regions=random, covariates="none", **options).significant.any()
