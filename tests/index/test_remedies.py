"""A refused index names a remedy, and following it gives the right one."""

import pytest

import ontosift
from ontosift import DataError, OntosiftError, UsageError
from ontosift.base import limits
from small_files import gaf, gaf_row, go, members, obo, pairs, stanza, write

HUMAN = ["CD3D", "CD3E", "LCK", "ZAP70"]
MOUSE = [gene.capitalize() for gene in HUMAN]
ROWS = [gaf_row(gene, term) for gene, term in zip(HUMAN, (1, 1, 2, 11), strict=True)]
RIGHT = {("CD3D", go(1)), ("CD3E", go(1)), ("LCK", go(2)), ("ZAP70", go(11))}
MOUSE_ROWS = [gaf_row(gene, 1, taxon=10090) for gene in MOUSE]
FILES = {
    "go.obo": obo(stanza(11, f"relationship: part_of {go(2)}", parent=go(12)), stanza(12)),
    "cut.obo": obo(stanza(11, parent=go(12))),
    "human.gaf": gaf(*ROWS),
    "mouse.gaf": gaf(*MOUSE_ROWS),
    "both.gaf": gaf(*ROWS, *MOUSE_ROWS),
    "plain.tsv": "".join(f"{gene}\t{term}\n" for gene, term in sorted(RIGHT)),
    "genes.gpi": "!gpi-version: 1.2\nDB\tacc_LCK\tLCK\ta name\t\tprotein\ttaxon:9606\t\t\t\n",
    "ids.tsv": "".join(f"id_{gene}\t{gene}\n" for gene in HUMAN),
    "orthologs.tsv": "".join(map("{}\t{}\n".format, MOUSE, HUMAN)),
    "one.gmt": "first\tna\tLCK\n",
    "ONE.txt": "second\tna\tCD3D\n",
    "two.gmt": "second\tna\tCD3D\n",
    "slim.txt": go(1),
    "foreign.txt": "HP:0000001",
}
WHOLE = {"ontology": "go.obo", "annotations": "human.gaf"}
WITH_SETS = {("LCK", "first"), ("CD3D", "second")}


@pytest.fixture(autouse=True)
def files():
    for name, content in FILES.items():
        write(name, content)
    ontosift.save_index(ontosift.prepare(**WHOLE), "human.npz")


# The options of prepare, the message, the options that follow it, and the annotations.
PREPARING = [
    ({}, "give ontology= and annotations=", WHOLE, RIGHT),
    ({"ontology": "go.obo"}, "or an index= made from them", {"index": "human.npz"}, RIGHT),
    (
        {"sets": "one.gmt", "evidence": "IDA"},
        "evidence= is for annotations=",
        WHOLE | {"sets": "one.gmt", "evidence": "IDA"},
        RIGHT | {("LCK", "first")},
    ),
    (
        {"index": "human.npz", "annotations": "one.gmt"},
        "takes no annotations=, only sets=",
        {"index": "human.npz", "sets": "one.gmt"},
        RIGHT | {("LCK", "first")},
    ),
    ({"index": "human.gaf"}, r"make one with ontosift.prepare\(\)", {"index": "human.npz"}, RIGHT),
    (WHOLE | {"ontology": "cut.obo"}, "is the file complete", WHOLE, RIGHT),
    (
        WHOLE | {"annotations": "genes.gpi"},
        "give annotations=; a GPI only names",
        WHOLE | {"annotations": ["genes.gpi", "human.gaf"]},
        RIGHT,
    ),
    (
        WHOLE | {"annotations": "plain.tsv", "evidence": "IDA"},
        "evidence= needs evidence codes",
        WHOLE | {"annotations": "plain.tsv"},
        RIGHT,
    ),
    (
        {"sets": ["one.gmt", "ONE.txt"]},
        "rename the file",
        {"sets": ["one.gmt", "two.gmt"]},
        WITH_SETS,
    ),
]


@pytest.mark.parametrize(("wrong", "message", "mended", "expected"), PREPARING)
def test_a_remedy_of_prepare(wrong, message, mended, expected):
    with pytest.raises(OntosiftError, match=message):
        ontosift.prepare(**wrong)
    assert pairs(ontosift.prepare(**mended)) == expected


@pytest.mark.parametrize(
    ("relation", "message"),
    [("has_part", "points down the graph"), ("BFO:0000050", "takes names such as is_a, part_of")],
)
def test_a_refused_relation_can_be_part_of(relation, message):
    with pytest.raises(UsageError, match=message):
        ontosift.prepare(**WHOLE, relations=relation)
    assert members(ontosift.prepare(**WHOLE, relations="part_of"), 2) == {"LCK", "ZAP70"}


def test_one_taxon_is_within_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "ANNOTATION_ROWS", len(ROWS))
    with pytest.raises(DataError, match="choose one organism with taxon="):
        ontosift.prepare("go.obo", "both.gaf")
    assert pairs(ontosift.prepare("go.obo", "both.gaf", taxon=9606)) == RIGHT


def test_an_organism_that_fetch_lacks_can_be_prepared():
    with pytest.raises(UsageError, match=r"give its annotation to ontosift.prepare\(\)"):
        ontosift.fetch("yeti")
    write("yeti.gaf", gaf(gaf_row("fur", 1, taxon=12345)))
    assert pairs(ontosift.prepare("go.obo", "yeti.gaf")) == {("fur", go(1))}


# The genes and options of enrich, the message, and the options that follow it.
ENRICHING = [
    (
        HUMAN,
        {"namespace": "process"},
        "no namespace 'process'; the index has BP",
        {"namespace": "BP"},
    ),
    (HUMAN, {"subset": "goslim"}, "is neither a file nor a subset", {"subset": "slim.txt"}),
    (
        HUMAN,
        {"subset": "foreign.txt"},
        f"no term of the index, such as {go(1)}",
        {"subset": "slim.txt"},
    ),
    ([f"id_{gene}" for gene in HUMAN], {}, "or give id_map=", {"id_map": "ids.tsv"}),
    (MOUSE, {}, "another species.*orthologs=", {"orthologs": "orthologs.tsv"}),
    (
        MOUSE,
        {},
        "give its own annotation",
        {"index": None, "ontology": "go.obo", "annotations": "mouse.gaf"},
    ),
]


@pytest.mark.parametrize(("genes", "wrong", "message", "mended"), ENRICHING)
def test_a_remedy_of_enrich(genes, wrong, message, mended):
    usual = {"index": "human.npz", "background": "all", "method": "classic", "min_size": 1}
    with pytest.raises(OntosiftError, match=message):
        ontosift.enrich(genes=genes[:2], **usual | wrong)
    table = ontosift.enrich(genes=genes[:2], **usual | mended)
    assert table.set_index("term").hits[go(1)] == 2
