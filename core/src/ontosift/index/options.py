"""The options that say where an index comes from, free of numerical imports."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontosift.base.errors import UsageError
from ontosift.base.naming import named
from ontosift.base.option_groups import OptionGroup
from ontosift.base.options import Option, input_file, option
from ontosift.index.organisms import GENE_INFO_URL, ORGANISMS

if TYPE_CHECKING:
    from ontosift.files.opening import StrPath
    from ontosift.index.model import Index


@dataclass(frozen=True)
class Sources(OptionGroup):
    """An index that is already prepared, or the files and filters to prepare one from."""

    index: Index | StrPath | None = input_file(
        objects=True, help="An index from prepare; or give `ontology` and `annotations`."
    )
    ontology: StrPath | None = input_file(help="An OBO or OBO Graphs file; a GMT needs none.")
    annotations: tuple[StrPath, ...] = input_file(
        many=True,
        help="A GAF, GPAD, gene2go or GMT, or any table of genes and their term ids. "
        "Several files are merged.",
    )
    id_map: tuple[StrPath, ...] = input_file(
        many=True,
        label="Gene id map",
        help="Other ids of the genes: a table of equivalent ids, NCBI gene_info, a GPI or a GTF.",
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
        help="In a table of annotations, the genes' column.",
        default_text="the first",
    )
    annotation_term_column: str | None = option(
        None,
        metavar="TITLE|N",
        label="Column of the annotation's terms",
        help="In a table of annotations, the terms' column.",
        default_text="all others",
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
        if self.index is None:
            if not self.annotations:
                raise UsageError(
                    f"give {named('ontology')} and {named('annotations')}, "
                    f"or an {named('index')} made from them"
                )
            return
        for each in self.without("index", "id_map", "taxon"):
            if getattr(self, each.name) != each.default:
                raise UsageError(
                    f"an {named('index')} is already prepared: it takes no {named(each.name)}"
                )
        if self.taxon and not self.id_map:
            raise UsageError(
                f"with an {named('index')}, {named('taxon')} only picks the rows of an "
                f"{named('id_map')}"
            )

    def load(self) -> Index:
        """Read the index, or prepare it."""
        if self.index is None:
            from ontosift.index.preparation import build_index

            return build_index(self)
        from ontosift.index.id_mapping import with_id_maps
        from ontosift.index.storage import load_index

        index = load_index(self.index) if isinstance(self.index, str | os.PathLike) else self.index
        return with_id_maps(index, self.id_map, self.taxon)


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
