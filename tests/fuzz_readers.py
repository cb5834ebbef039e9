"""Damage small files at random and read them: only ontosift's own errors may come out.

usage: python tests/fuzz_readers.py SEED ROUNDS
"""

import bz2
import contextlib
import gzip
import json
import logging
import lzma
import random
import sys
import tempfile
from pathlib import Path

import ontosift
from ontosift.index.matching import GeneMatcher
from ontosift.index.readers.ontologies import subset_mask
from ontosift.studies.options import StudyInputs
from ontosift.studies.reading import read_studies
from small_files import gaf, gaf_row, go, obo, stanza, workbook, write

PIECES = [
    *(bytes([byte]) for byte in b"\t\n\r\0\"',;|#!:.-<[]{} \xff\\"),
    *(
        word.encode()
        for word in ("NA", "inf", "nan", "1e999", "²", "٣", "ß", "\u2028", "null", "[]")
    ),
    *(b"gene", b"padj", b"GO:0000001", b"\xef\xbb\xbf", b"\xff\xfe", b"\t" * 20, b"9" * 5000),
]


def damaged(data, rng):
    for _ in range(rng.choice([1, 1, 2, 4, 10])):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 3, 10, 60, len(data)])
        copied = data[rng.randrange(len(data) + 1) :][: rng.randrange(80)]
        data = (
            data[:start]
            + rng.choice([b"", rng.choice(PIECES), rng.randbytes(1), copied])
            + data[end:]
        )
    return data


def targets():
    """Pairs of a sound file's content and a function that reads such a file."""
    rows = gaf(*(gaf_row(f"g{i}", 1 + i % 3, synonyms=f"s{i}") for i in range(8)))
    terms = obo(stanza(11, f"alt_id: {go(12)}", f"relationship: part_of {go(1)}", "subset: slim"))
    index = ontosift.prepare(write("o", terms), write("a", rows))
    isoforms = ontosift.prepare("o", write("t", f"t1\t{go(1)}\nt2\t{go(2)}\n"))
    ontosift.save_index(index, "index")
    matcher = GeneMatcher(index)

    def study(role, ranked=False):
        def read(path):
            inputs = StudyInputs(**{role: path})
            for group in read_studies(inputs, matcher, ranked=ranked).groups:
                for each in group.lists:
                    matcher.match(each.ids)

        return read

    cells = [["gene", "logFC", "PValue", "FDR", "cluster"]]
    cells += [[f"g{i}", i - 3.5, i / 9, i / 8, i % 2] for i in range(8)]
    table = "".join(",".join(map(str, row)) + "\n" for row in cells)
    book = Path(workbook("book", results=cells)).read_bytes()
    galaxy = "".join(f"g{i}\t9.5\t{i - 3}\t0.1\t2\t{i / 9}\t{i / 8}\n" for i in range(8))
    gmt = "one\tR-HSA-1001\tg1\tg2\ntwo\tR-HSA-1002\tg2\tg3\tg4\n"
    gpi = "DB\tP1\tg1\tname\ts\tprotein\ttaxon:9606\t\tE:x1\t\nDB:P2\tg2\tn\t\tPR:1\ttaxon:1\n"
    graph = {
        "nodes": [{"id": go(n), "lbl": "x", "meta": {"subsets": ["s"]}} for n in (1, 2, 3)],
        "edges": [{"sub": go(n), "pred": "is_a", "obj": go(1)} for n in (2, 3)],
    }
    ontologies = [terms, json.dumps({"graphs": [graph]})]
    annotations = [
        rows,
        gmt,
        f"DB\tP1\tenables\t{go(1)}\tR:1\tECO:0000314\t\t\t2024\tDB\t\t\n" * 3,
        f"9606\t7157\t{go(1)}\tIDA\t-\tname\t-\tProcess\n" * 3,
        f"#query\tgoid\tGOs\na\t0000001\t{go(2)},{go(3)}\nb\t2\t-\n",
    ]
    id_maps = [
        gpi,
        "gene\ttranscript\talias\ng1\tt1\tx|y\ng1\tt2\t\ng2\tt3\tz\n",
        "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\n9606\t1\tg1\t-\tt1\tE:x1\n",
        '1\tx\texon\t1\t2\t.\t+\t.\tgene_id "g1"; transcript_id "t1"; db_xref "GeneID:1";\n' * 2,
    ]
    wide = "gene,FC.a,FDR.a,gene,FC.b,FDR.b,day\n" + "".join(
        f"g{i % 8},{2.0 ** (i % 5 - 2)},{i / 16},g{-i % 8},{i - 7.5},{i / 17},d{i // 8}\n"
        for i in range(16)
    )
    clustered = "".join(f"g{i}\tc{i % 2}\t{i < 4}\n" for i in range(8))
    readers = [
        ([wide], study("table")),
        ([wide, table, clustered, "a,b\ng1,g2\ng3,g4\ng5,\n"], study("lists")),
        ([clustered, "gene\tmodule\tDE\n" + clustered], study("genes")),
        (["g1\t-1\ng2\t2\ng1\t3\n"], study("scores", ranked=True)),
        ([table, galaxy, book], study("table")),
        ([table], study("table", ranked=True)),
        (["gene\ng1\ng2\n", "g1, g2\ng3, g4\n", table, book], study("genes")),
        (["gene;score\ng1;0,5\ng2;NA\ng3;2\n"], study("scores", ranked=True)),
        ([gmt], study("lists")),
        ([gmt], lambda path: ontosift.prepare(None, path)),
        (annotations, lambda path: ontosift.prepare("o", path)),
        (annotations[:1], lambda path: ontosift.prepare("o", ["t", path], taxon=9606)),
        (ontologies, lambda path: ontosift.prepare(path, "a")),
        (ontologies, lambda path: subset_mask(index.ontology, path)),
        (
            id_maps,
            lambda path: [ontosift.prepare(index=each, id_map=path) for each in (index, isoforms)],
        ),
        ([Path("index").read_bytes()], ontosift.load_index),
    ]
    return [
        (sound.encode() if isinstance(sound, str) else sound, read)
        for files, read in readers
        for sound in files
    ]


def fuzz(seed, rounds):
    """Works in the current folder. Returns how many files were accepted and refused."""
    rng, choices, refused = random.Random(seed), targets(), 0
    for _ in range(rounds):
        data, read = rng.choice(choices)
        if rng.random() < 0.05:
            data = rng.choice([gzip.compress, bz2.compress, lzma.compress])(data)
        data = damaged(data, rng)
        try:
            read(write("damaged", data))
        except ontosift.OntosiftError:
            refused += 1
        except BaseException as error:
            error.add_note(f"The file was {data[:2000]!r}")
            raise
    return rounds - refused, refused


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    logging.disable()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        print("{:,} accepted, {:,} refused, no crash".format(*fuzz(*map(int, sys.argv[1:]))))
