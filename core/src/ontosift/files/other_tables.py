"""Tables that are easily taken for genes or gene sets: results of enrichment, and regions."""

import re

from ontosift.base.errors import DataError
from ontosift.files.cells import is_decimal, plain
from ontosift.files.tables import TITLE_ROWS, Table

# A header that fits each of a row's patterns, by `plain` titles.
_RESULTS = [
    ("study", "namespace", "term"),
    ("generatio", "bgratio"),
    ("ratioinstudy", "ratioinpop"),
    ("setsize", "enrichmentscore"),
    ("term(id)?", "pophits|overlap|expected|intersectionsize|foldenrichment|oddsratio|termsize"),
    ("pathway|term|name", "nes|leadingedge"),
    ("ngenes.*", "direction.*"),
]
_TERM = r"(go|kegg|reactome|enriched)?(terms?|pathways?|genesets?)(ids?|names?|description)?|goid"
_P_VALUE = r"(adj(usted)?)?[pq](val(ue)?)?(adj(ust(ed)?)?)?|fdr"
_ONE_GENE = r".*(gene|symbol|geneid|genename|protein|ensembl(id)?|entrez(id)?|qpid|query)"
_REGION = re.compile(
    r"(?i)((chr|scaffold|contig|N[CTW]_)\S*|\d\d?[LR]?|[IVX]+|[YZW]|MT)\t(\d{1,10})\t(\d{1,10})\b"
)


def holds_results(table: Table) -> bool:
    rows = (cells[:50] for cells in table.first_rows[:TITLE_ROWS] if cells[1:])
    return any(_heads_results(cells) for cells in rows if not any(map(is_decimal, cells)))


def refuse_results(table: Table) -> None:
    if holds_results(table):
        raise DataError(
            "this is a table of enrichment results, whose rows are terms; "
            "give the genes or gene sets that were analysed",
            place=table.source,
        )


def _heads_results(cells: list[str]) -> bool:
    titles = "\n".join(map(plain, cells))

    def has(pattern: str) -> bool:
        return bool(re.search(f"(?m)^({pattern})$", titles))

    tests_terms = has(_TERM) and has(_P_VALUE) and not has(_ONE_GENE)
    return tests_terms or any(all(map(has, patterns)) for patterns in _RESULTS)


def holds_regions(table: Table) -> bool:
    """Do its rows start as a BED file's do, with a chromosome, a start and an end?"""
    found = (_REGION.match("\t".join(cells[:3])) for cells in table.first_rows)
    regions = [each for each in found if each and int(each[3]) <= int(each[4]) > 0]
    rows = [cells for cells in table.first_rows if not re.match("#|track|browser", cells[0])]
    return len(regions) >= max(1, len(rows))
