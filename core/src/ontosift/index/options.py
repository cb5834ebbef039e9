"""The options that say where an index comes from, free of numerical imports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from ontosift.base.errors import UsageError, named
from ontosift.base.option_groups import OptionGroup
from ontosift.base.options import Option, input_file, option
from ontosift.index.organisms import GENE_INFO_URL, KEGG_URL, MSIGDB_URL, ORGANISMS, REACTOME_URL

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    import pandas as pd

    from ontosift.files.opening import StrPath
    from ontosift.index.model import Index

SetsInput: TypeAlias = "StrPath | Mapping[str, Iterable[str]] | pd.DataFrame"
SetLayout = Literal["gmt", "gmt-bare", "columns", "long", "matrix"]
LAYOUT_LABELS = {
    "gmt": "A line for each: name, description, genes",
    "gmt-bare": "A line for each: name, genes",
    "columns": "A column for each",
    "long": "A name and a gene on each row",
    "matrix": "A column of 0 and 1 for each",
}


@dataclass(frozen=True)
class Sources(OptionGroup):
    """An index that is already prepared, or the files and filters to prepare one from."""

    index: Index | StrPath | None = input_file(
        objects=True, help="An index from prepare; or give `ontology` and `annotations`."
    )
    ontology: StrPath | None = input_file(help="An OBO or OBO Graphs file.")
    annotations: tuple[StrPath, ...] = input_file(
        many=True,
        help="A GAF, GPAD, gene2go or GFF3, or a table of genes and their term ids. "
        "Several files are merged.",
    )
    sets: tuple[SetsInput, ...] = input_file(
        many=True,
        objects=True,
        label="Gene sets",
        help="Gene sets, as a GMT, a GMX, or a table of sets and genes. Each file "
        "is a namespace, named sets or, if there are several, after the file.",
    )
    id_map: tuple[StrPath, ...] = input_file(
        many=True,
        label="Gene id map",
        help="Other ids of the genes: a table of equivalent ids, gene_info, a GPI, GTF or GFF3.",
    )
    allow_other_species: bool = option(
        False,
        label="Allow genes of another species",
        help="Go on when genes seem to be of another species, and match them by their symbols.",
    )
    taxon: tuple[str, ...] = option(
        (),
        metavar="N",
        label="NCBI taxon",
        help="The organism's NCBI number, for files that hold several, such as gene2go.",
    )
    annotation_gene_column: str | None = option(
        None,
        metavar="TITLE|N",
        label="Column of the annotation's genes",
        help="In a table of annotations or sets, the genes' column.",
        default_text="the first",
    )
    annotation_term_column: str | None = option(
        None,
        metavar="TITLE|N",
        label="Column of the annotation's terms",
        help="In such a table, the column of the terms or sets.",
        default_text="all others",
    )
    set_layout: SetLayout | None = option(
        None,
        label="Layout of the gene sets",
        help="How the file of `sets`, or else of `annotations`, holds its sets.",
        default_text="the only one that fits",
        choice_labels=LAYOUT_LABELS,
    )
    annotation_sheet: str | None = option(
        None,
        label="Sheet of the annotation",
        help="In a workbook of annotations or sets, the sheet to read.",
        default_text="the only one that fits",
    )
    relations: tuple[str, ...] = option(
        ("is_a", "part_of"),
        help="The links along which annotations propagate; add regulates for its family.",
    )
    evidence: tuple[str, ...] = option(
        (), label="Evidence codes to keep", help="Keep only these evidence codes."
    )
    exclude_evidence: tuple[str, ...] = option(
        (), label="Evidence codes to drop", help="Drop these codes too, besides ND."
    )
    exclude_qualifiers: tuple[str, ...] = option(
        (),
        label="Qualifiers to drop",
        help="Drop rows with these relations too, besides NOT; for example contributes_to.",
    )

    @classmethod
    def filters(cls) -> list[Option]:
        """The options that choose among the links and annotations."""
        return cls.only("relations", "evidence", "exclude_evidence", "exclude_qualifiers")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.set_layout and len(self.sets or self.annotations) > 1:
            raise UsageError(
                f"{named('set_layout')} is for one file; prepare an {named('index')} with that "
                f"file, and give the others beside it as {named('sets')}"
            )
        if self.annotations and self.index is None:
            return
        if self.index is None and not self.sets:
            raise UsageError(
                f"give {named('ontology')} and {named('annotations')}, "
                f"or an {named('index')} made from them"
            )
        usable = ["index", "sets", "id_map", "taxon", "allow_other_species"]
        if self.sets:
            usable += ["annotation_gene_column", "annotation_term_column", "annotation_sheet"]
            usable += ["set_layout"]
        for each in self.without(*usable):
            if getattr(self, each.name) == each.default:
                continue
            if self.index is None:
                raise UsageError(f"{named(each.name)} is for {named('annotations')}")
            raise UsageError(
                f"an {named('index')} is already prepared: it takes no {named(each.name)}, "
                f"only {named('sets')} and {named('id_map')}"
            )


@dataclass(frozen=True)
class FetchOptions(OptionGroup):
    """What to download, from where, and where to keep it."""

    organism: str = option(
        "",
        metavar="NAME",
        help=f"{', '.join(ORGANISMS)}.",
        choice_labels={name: f"{name} ({each.species})" for name, each in ORGANISMS.items()},
    )
    release: str | None = option(
        None, metavar="DATE", help="A GO release.", default_text="the current one"
    )
    reactome: bool = option(
        False, label="Add Reactome", help="Add Reactome's pathways, as the namespace Reactome."
    )
    kegg: bool = option(
        False,
        label="Add KEGG",
        help="Add KEGG's pathways, as the namespace KEGG. KEGG's terms allow only academic use.",
    )
    hallmark: bool = option(
        False,
        label="Add the hallmark sets",
        help="Add MSigDB's hallmark sets of human or mouse, as the namespace Hallmark. "
        "MSigDB's terms of use apply.",
    )
    cache: str | None = option(
        None,
        metavar="DIR",
        help="Where downloads are kept.",
        default_text="$ONTOSIFT_DOWNLOADS, or your cache folder",
    )
    go_url: str | None = option(None, metavar="URL", help="A mirror of the GO release's folder.")
    ncbi_url: str = option(
        GENE_INFO_URL, metavar="URL", help="A mirror of NCBI's GENE_INFO folder."
    )
    reactome_url: str = option(
        REACTOME_URL, metavar="URL", only_with=("reactome",), help="A mirror of Reactome's files."
    )
    kegg_url: str = option(
        KEGG_URL, metavar="URL", only_with=("kegg",), help="A mirror of KEGG's API."
    )
    hallmark_url: str = option(
        MSIGDB_URL, metavar="URL", only_with=("hallmark",), help="A mirror of MSigDB's releases."
    )
