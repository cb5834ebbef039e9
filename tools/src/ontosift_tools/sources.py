"""The options that say where an index comes from, shared by `prepare` and its users."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from ontosift import UsageError
from ontosift.index.options import AnnotationFilters
from ontosift_tools.params import CommaList, option_group

if TYPE_CHECKING:
    from ontosift import Index

filter_options = option_group(
    click.option(
        "--relations",
        type=CommaList(),
        default=",".join(AnnotationFilters.relations),
        show_default=True,
        help="The links along which annotations propagate; add regulates for its family.",
    ),
    click.option(
        "--evidence", type=CommaList(), default="", help="Keep only these evidence codes."
    ),
    click.option(
        "--exclude-evidence", type=CommaList(), default="", help="Drop these codes too, besides ND."
    ),
    click.option(
        "--exclude-qualifiers",
        type=CommaList(),
        default="",
        help="Drop rows with these relations too, besides NOT; for example contributes_to.",
    ),
)
raw_source_options = option_group(
    click.option("--ontology", metavar="FILE", help="An OBO or OBO Graphs file; a GMT needs none."),
    click.option(
        "--annotations",
        metavar="FILE",
        multiple=True,
        help="A GAF, GPAD, gene2go or GMT, or any table of genes and their term ids. "
        "Repeat it to merge files.",
    ),
    click.option(
        "--id-map",
        metavar="FILE",
        multiple=True,
        help="Other ids of the genes: a table of equivalent ids, NCBI gene_info, a GPI or a GTF.",
    ),
    click.option(
        "--taxon",
        type=CommaList(),
        metavar="N",
        default="",
        help="The organism's NCBI number, for files that hold several, such as gene2go.",
    ),
    click.option(
        "--annotation-gene-column",
        metavar="TITLE|N",
        help="In a table of annotations, the genes' column.  [default: the first]",
    ),
    click.option(
        "--annotation-term-column",
        metavar="TITLE|N",
        help="And the terms' column.  [default: all others]",
    ),
    filter_options,
)
source_options = option_group(
    click.option("--index", metavar="FILE", help="An index from prepare; or give the next two."),
    raw_source_options,
)


@dataclass(frozen=True)
class Sources:
    """The values of `source_options`."""

    ontology: str | None
    annotations: tuple[str, ...]
    relations: tuple[str, ...]
    evidence: tuple[str, ...]
    exclude_evidence: tuple[str, ...]
    exclude_qualifiers: tuple[str, ...]
    index: str | None = None
    id_map: tuple[str, ...] = ()
    taxon: tuple[str, ...] = ()
    annotation_gene_column: str | None = None
    annotation_term_column: str | None = None

    def files(self) -> list[str]:
        paths = (self.index, self.ontology, *self.annotations, *self.id_map)
        return [path for path in paths if path]

    def load(self) -> Index:
        import ontosift
        from ontosift.index.id_mapping import with_id_maps
        from ontosift.index.readers.taxa import taxon_numbers

        filters = AnnotationFilters(
            self.relations, self.evidence, self.exclude_evidence, self.exclude_qualifiers
        )
        if self.index is not None:
            columns = self.annotation_gene_column or self.annotation_term_column
            if self.ontology or self.annotations or columns or filters != AnnotationFilters():
                raise UsageError(
                    "an --index is already prepared: it takes no other sources or filters"
                )
            if self.taxon and not self.id_map:
                raise UsageError("with an --index, --taxon only picks the rows of an --id-map")
            index = ontosift.load_index(self.index)
            return with_id_maps(index, self.id_map, taxon_numbers(self.taxon))
        if not self.annotations:
            raise UsageError("give --ontology and --annotations, or an --index made from them")
        return ontosift.prepare(
            self.ontology,
            self.annotations,
            id_map=self.id_map,
            taxon=self.taxon,
            annotation_gene_column=self.annotation_gene_column,
            annotation_term_column=self.annotation_term_column,
            relations=self.relations,
            evidence=self.evidence,
            exclude_evidence=self.exclude_evidence,
            exclude_qualifiers=self.exclude_qualifiers,
        )
