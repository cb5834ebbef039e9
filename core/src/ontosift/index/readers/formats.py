"""The formats with fixed columns: how each is recognised, and its rows as lists of cells."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

from ontosift.base.errors import DataError
from ontosift.files.cells import cell_at, plain, whole_number
from ontosift.files.headers import titles_at
from ontosift.files.opening import StrPath
from ontosift.files.tables import Table
from ontosift.index.readers.taxa import TaxonChoice

Rows = Iterator[list[str]]

_TERM = r"[A-Za-z][A-Za-z_]*:\w+"
_CODE = r"[A-Z]{2,4}"
_TAXON = r"(?i)(ncbi)?taxon:(taxon:)?\d+"
_NUMBER = r"\d+"
_REMARKS = ("!", "#", '"!', '"#', "\t\t")  # the last is an empty row from a spreadsheet
_DATED = re.compile(r"(?im)^!+\s*(?:date.generated|generated|date)\s*:\s*(?:\$Date: )?(\S+)")
_TITLE_LINES = 5  # how many may stand above the first row of a text file
_TITLE_ROWS = 60
_WIDEST = 17


class Format(NamedTuple):
    """A file has this format if one of its first rows fits `pattern`, which is by column."""

    name: str
    pattern: dict[int, str]
    columns: int  # the fewest in a whole line
    version: str = ""
    titles: Sequence[str] = ()  # by these, columns that were moved are found again
    main_share: float = 0.9  # rows of a strain or a virus are usual in the file of one organism

    def fits(self, cells: Sequence[str]) -> bool:
        patterns = self.pattern.items()
        return all(re.fullmatch(each, cell_at(cells, at).strip()) for at, each in patterns)


FORMATS = [
    Format("GAF", {4: _TERM, 6: _CODE, 8: "[A-Za-z]"}, columns=15),
    Format("GAF", {4: _TERM, 6: _CODE, 12: f"{_TAXON}.*"}, columns=15),
    Format("GPAD", {0: ".+:.+", 3: _TERM, 5: "ECO:.*"}, columns=10, version="2"),
    Format("GPAD", {0: r"\D.*", 3: _TERM, 5: "ECO:.*"}, columns=10, version="1"),
    Format(
        "gene2go",
        {0: _NUMBER, 1: _NUMBER, 2: "GO:.*", 3: f"{_CODE}|-"},
        columns=8,
        titles=["taxid", "geneid", "goid", "evidence", "qualifier"],
        main_share=1,
    ),
    Format("TAIR", {5: "GO:.*", 7: "[PFC]", 9: _CODE}, columns=10),
    Format("GTF", {3: r"\d.*", 6: "[-+.?]", 8: '.*gene_id ".*|gene_id .*'}, columns=9),
    Format("GFF3", {3: r"\d.*", 6: "[-+.?]", 8: ".*=.*"}, columns=9),
    Format("GPI", {0: ".+:.+", 5: _TAXON}, columns=6, version="2"),
    Format("GPI", {5: _TAXON}, columns=6, version="1.1"),
    Format("GPI", {0: r"\D.*", 6: _TAXON}, columns=7, version="1.2"),
    Format(
        "gene_info",
        {0: _NUMBER, 1: _NUMBER, 14: r"\d{8}"},
        columns=15,
        titles=[
            *("taxid", "geneid", "symbol", "locustag", "synonyms", "dbxrefs", "chromosome"),
            *("maplocation", "description", "typeofgene", "symbolfromnomenclatureauthority"),
        ],
    ),
]


@dataclass
class FixedFile:
    """A file of a declared format. Its rows stream once, without remarks and blank lines."""

    format: str
    version: str
    rows: Rows
    taxa: TaxonChoice
    path: StrPath
    release: str = ""

    def __iter__(self) -> Rows:
        yield from self.rows
        self.taxa.check()


def as_fixed(table: Table, taxa: Collection[str] = ()) -> FixedFile | None:
    """The file, if it has a declared format: as it was published, or as a table of its cells.

    So a format keeps its rules, such as NOT, when a spreadsheet, R or pandas has saved it.
    """
    opening, path = table.opening, table.source
    places = (at for at, line in enumerate(opening) if line[:1] not in "!#")
    for place, declared in product(islice(places, _TITLE_LINES), FORMATS):
        if declared.fits(opening[place].split("\t")):
            choice = TaxonChoice(taxa, declared.main_share, path)
            rows = _split(islice(enumerate(table.lines, 1), place, None), declared, choice, path)
            dates = _DATED.findall("\n".join(opening[:place]))
            return FixedFile(declared.name, declared.version, rows, choice, path, *dates[:1])
    for declared, start, columns in _layouts(table):
        picked = (_picked(cells, columns) for _, cells in table.rows(start))
        rows = (cells for cells in picked if not cells[0].startswith(_REMARKS))
        choice = TaxonChoice(taxa, declared.main_share, path)
        return FixedFile(declared.name, declared.version, rows, choice, path)
    return None


def _split(
    lines: Iterable[tuple[int, str]], declared: Format, choice: TaxonChoice, path: StrPath
) -> Rows:
    skipped: tuple[str, ...] = _REMARKS
    for number, line in lines:
        if line.startswith(skipped):
            continue
        cells = line.split("\t")
        if len(cells) >= declared.columns:
            yield cells
            if cells[0] == choice.refused:  # NCBI's files hold every organism, one after another
                skipped = (f"{cells[0]}\t", *_REMARKS)
        elif line.startswith(">") and declared.name == "GFF3":  # its sequences follow
            return
        elif line.strip():
            raise DataError(
                f"{len(cells)} columns where a {declared.name} has at "
                f"least {declared.columns}; is the file truncated?",
                place=f"{path}, line {number}",
            )


def _layouts(table: Table) -> Iterator[tuple[Format, int, Sequence[int]]]:
    """The formats that fit, each with its first row and with where its columns are."""
    for place, cells in enumerate(table.first_rows[:_TITLE_ROWS]):
        titles = [plain(title).replace("xtaxid", "taxid") for title in titles_at(table, place)]
        for declared in FORMATS:
            if declared.titles and set(titles).issuperset(declared.titles[:6]):
                # A title that is missing points past the last.
                yield declared, place + 1, [[*titles, x].index(x) for x in declared.titles]
        for first, declared in product((0, 1), FORMATS):  # row numbers may come first
            columns = range(first, first + _WIDEST)
            if declared.fits(_picked(cells, columns)):
                yield declared, place, columns


def _picked(cells: Sequence[str], columns: Iterable[int]) -> list[str]:
    return [whole_number(cell_at(cells, column)) for column in columns]
