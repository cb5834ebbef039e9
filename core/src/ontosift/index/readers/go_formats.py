"""The formats with fixed columns: GAF 1.0 to 2.2, GPAD 1.1 to 2.0, NCBI gene2go and TAIR's."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from ontosift.base.errors import DataError
from ontosift.files.opening import StrPath
from ontosift.index.annotations import Annotation, Annotations
from ontosift.index.entries import Entry
from ontosift.index.readers.taxa import check_one_taxon, no_such_taxon, several_taxa

_TERM_ID = re.compile(r"[A-Za-z][A-Za-z_]*:\w+")
_GAF_COLUMNS = 15
_GPAD_COLUMNS = 10
_GENE2GO_COLUMNS = 8
_TAIR_COLUMNS = 10

# After the Evidence and Conclusion Ontology's gaf-eco-mapping.txt.
_ECO_NUMBERS = {
    "EXP": [269], "IDA": [314], "IPI": [353], "IMP": [315], "IGI": [316], "IEP": [270],
    "HTP": [6056], "HDA": [7005], "HMP": [7001], "HGI": [7003], "HEP": [7007],
    "IBA": [318], "IBD": [319], "IKR": [320], "IRD": [321],
    "ISS": [250, 31], "ISO": [266], "ISA": [247], "ISM": [255], "IGC": [317, 354], "RCA": [245],
    "TAS": [304], "NAS": [303], "IC": [305], "ND": [307],
    "IEA": [7669, 501, 256, 265, 322, 323, 363, 364, 366, 7322],
}  # fmt: skip
_EVIDENCE = {f"ECO:{n:07d}": code for code, numbers in _ECO_NUMBERS.items() for n in numbers}
_RELATIONS = {
    "RO:0002327": "enables",
    "RO:0002326": "contributes_to",
    "RO:0002331": "involved_in",
    "RO:0002263": "acts_upstream_of",
    "RO:0004034": "acts_upstream_of_positive_effect",
    "RO:0004035": "acts_upstream_of_negative_effect",
    "RO:0002264": "acts_upstream_of_or_within",
    "RO:0004032": "acts_upstream_of_or_within_positive_effect",
    "RO:0004033": "acts_upstream_of_or_within_negative_effect",
    "RO:0001025": "located_in",
    "RO:0002432": "is_active_in",
    "RO:0002325": "colocalizes_with",
    "BFO:0000050": "part_of",
}


def format_of(cells: Sequence[str]) -> str | None:
    """The format that a row has, if it is one of these."""
    cells = [cell.strip(' "') for cell in cells[:_GAF_COLUMNS]]
    if len(cells) >= 9 and _TERM_ID.fullmatch(cells[4]) and re.fullmatch(r"[A-Z]{2,4}", cells[6]):
        is_gaf = len(cells[8]) == 1 or (len(cells) > 12 and "taxon:" in cells[12].lower())
        return "GAF" if is_gaf else None
    if len(cells) >= 6 and _TERM_ID.fullmatch(cells[3]) and cells[5].startswith("ECO:"):
        return "GPAD"
    if len(cells) >= 5 and (cells[0] + cells[1]).isdecimal() and cells[2].startswith("GO:"):
        return "gene2go" if re.fullmatch(r"[A-Z]{2,4}|-", cells[3]) else None
    if len(cells) >= 10 and cells[5].startswith("GO:") and cells[7] in ("P", "F", "C"):
        return "TAIR" if re.fullmatch(r"[A-Z]{2,4}", cells[9]) else None
    return None


def _check_is_remark(line: str, number: int, kind: str, columns: int, path: StrPath) -> None:
    if line.strip() and not line.lstrip('"').startswith(("!", "#")):
        raise DataError(
            f"{path}, line {number}: {line.count(chr(9)) + 1} columns where a {kind} has at least "
            f"{columns}; is the file truncated?"
        )


def gaf_rows(
    lines: Iterable[tuple[int, str]], into: Annotations, taxa: Collection[str], path: StrPath
) -> Iterator[Annotation]:
    """Which entries are one gene is settled once all are known."""
    entries: dict[str, Entry] = {}
    seen: Counter[str] = Counter()
    start = middle = "\0"  # the last row's cells that describe its entry
    entry: Entry | None = None
    for number, line in lines:
        if entry and line.startswith(start) and middle in line:  # as most rows do
            cells = line.split("\t", 7)
            if len(cells) > 7 and cells[4]:
                yield entry, cells[4], cells[6], cells[3]
                continue
        cells = line.split("\t", _GAF_COLUMNS - 1)
        if len(cells) < _GAF_COLUMNS or line[0] == "!" or not cells[4]:
            if len(cells) < _GAF_COLUMNS:
                _check_is_remark(line, number, "GAF", _GAF_COLUMNS, path)
            continue
        start, middle = "\t".join([*cells[:3], ""]), "\t".join(["", *cells[10:13], ""])
        entry = entries.get(key := start + middle)
        if entry is None:
            taxon = cells[12].partition("|")[0].rpartition(":")[2].strip(' "')
            seen[taxon] += 1
            if taxa and taxon not in taxa:
                continue
            entry = entries[key] = Entry(*[cell.strip(' "') for cell in cells[:3] + cells[10:12]])
            into.taxa[taxon] += 1
            if not taxa and len(entries) % 500_000 == 0:
                check_one_taxon(seen, path)
        yield entry, cells[4], cells[6], cells[3]
    if not taxa:
        check_one_taxon(seen, path)
    elif seen and not entries:
        raise no_such_taxon(taxa, seen, path)


def gpad_rows(lines: Iterable[tuple[int, str]], path: StrPath) -> Iterator[Annotation]:
    """A GPAD's gene is an accession until a GPI names it."""
    for number, line in lines:
        cells = line.split("\t", _GPAD_COLUMNS - 1)
        if len(cells) < _GPAD_COLUMNS or line[0] == "!":
            _check_is_remark(line, number, "GPAD", _GPAD_COLUMNS, path)
            continue
        if ":" in cells[0]:  # 2.0
            database, _, accession = cells[0].partition(":")
            qualifier = f"{cells[1]} {_RELATIONS.get(cells[2], cells[2])}"
        else:
            database, accession, qualifier = cells[:3]
        if cells[3]:
            entry = Entry(database.strip(' "'), accession.strip(' "'), "", "", "")
            yield entry, cells[3], _EVIDENCE.get(cells[5], cells[5]), qualifier


def tair_rows(lines: Iterable[tuple[int, str]], path: StrPath) -> Iterator[Annotation]:
    """ATH_GO_GOSLIM. Its later columns cite other terms as evidence."""
    for number, line in lines:
        cells = line.split("\t")
        if len(cells) < _TAIR_COLUMNS or line[0] == "!":
            _check_is_remark(line, number, "TAIR file", _TAIR_COLUMNS, path)
        elif cells[5]:
            yield cells[0].strip(' "'), cells[5], cells[9], cells[3]


def gene2go_rows(
    lines: Iterator[tuple[int, str]], into: Annotations, taxa: Collection[str], path: StrPath
) -> Iterator[Annotation]:
    """The file has every organism; only the rows of `taxa` are split and kept."""
    seen: Counter[str] = Counter()
    passing = "\0"  # how the rows of the organism that is being passed over begin
    for number, line in lines:
        if line.startswith(passing):
            continue
        cells = line.split("\t")
        if len(cells) < _GENE2GO_COLUMNS or not cells[0].isdecimal():
            if len(cells) < _GENE2GO_COLUMNS:
                _check_is_remark(line, number, "gene2go", _GENE2GO_COLUMNS, path)
            continue
        seen[cells[0]] += 1
        if taxa and cells[0] not in taxa:
            passing = f"{cells[0]}\t"
        elif not taxa and len(seen) > 1:
            others = (rest.partition("\t")[0] for _, rest in islice(lines, 2_000_000))
            raise several_taxa(seen + Counter(filter(str.isdecimal, others)), path)
        else:
            yield cells[1], cells[2], cells[3].strip("-"), cells[4].strip("-")
    kept = {taxon: count for taxon, count in seen.items() if not taxa or taxon in taxa}
    if seen and not kept:
        raise no_such_taxon(taxa, seen, path)
    into.taxa.update(kept)
