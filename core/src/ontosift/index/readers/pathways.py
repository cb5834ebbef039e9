"""The databases of pathways that `fetch` can add: their layouts and their terms of use."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ontosift.base.errors import DataError
from ontosift.files.opening import lines_of, open_text
from ontosift.index.contents import Collection
from ontosift.index.ontology import Term
from ontosift.index.organisms import Organism

_REACTOME_TERMS = "https://reactome.org/license"
_KEGG_TERMS = "https://www.kegg.jp/kegg/legal.html (academic use only; others need a licence)"
_MSIGDB_TERMS = "https://www.gsea-msigdb.org/gsea/msigdb_license_terms.jsp"
_KEGG_PREFIX = re.compile(r"^[a-z-]+:")


class Database(NamedTuple):
    namespace: str
    terms_of_use: str
    read: Callable[[Sequence[Path], Organism], Collection]
    needs_entrez_ids: bool = True


def _read_reactome(files: Sequence[Path], organism: Organism) -> Collection:
    """Each file has all species. The top pathways get a root, since methods never choose one."""
    pathways, relations, genes = files
    names = {id_: name for id_, name, own, *_ in _rows(pathways, 3) if own == organism.species}
    parents, members = defaultdict(list), defaultdict(list)
    for parent, child, *_ in _rows(relations, 2):
        if parent in names:
            parents[child].append(("part_of", parent))
    for gene, pathway, *_ in _rows(genes, 6):
        if pathway in names:
            members[pathway].append(gene)
    top = [("part_of", "Reactome")]
    terms = [Term(id_, name, parents=parents.get(id_, top)) for id_, name in names.items()]
    return Collection(genes, "Reactome", [Term("Reactome", "pathway"), *terms], members)


def _read_kegg(files: Sequence[Path], _: Organism) -> Collection:
    """Its genes are Entrez ids or locus tags such as Dmel_CG3481, by organism and by year."""
    pathways, conversions, links = files
    # A name ends with " - " and the species.
    names = {id_: name.rsplit(" - ", 1)[0] for id_, name in _kegg_pairs(pathways)}
    entrez_id, members = dict(_kegg_pairs(conversions)), defaultdict(list)
    for pathway, gene in _kegg_pairs(links):
        if pathway in names:
            members[pathway].append(entrez_id.get(gene, gene))
    source = f"KEGG PATHWAY (downloaded {date.fromtimestamp(links.stat().st_mtime)})"
    return Collection(links, "KEGG", [Term(id_, names[id_]) for id_ in members], members, source)


def _kegg_pairs(path: Path) -> Iterator[tuple[str, str]]:
    """Without the prefixes in `path:hsa04110` and `hsa:7157`."""
    for first, second, *_ in _rows(path, 2):
        yield _KEGG_PREFIX.sub("", first), _KEGG_PREFIX.sub("", second)


def _read_hallmarks(files: Sequence[Path], _: Organism) -> Collection:
    members = {id_: genes for id_, _, *genes in _rows(files[0], 3)}
    terms = [Term(id_, id_.removeprefix("HALLMARK_").replace("_", " ")) for id_ in members]
    return Collection(files[0], "GMT", terms, members)


def _rows(path: Path, columns: int) -> Iterator[list[str]]:
    with open_text(path) as stream:
        for number, line in enumerate(lines_of(stream, path), 1):
            cells = line.split("\t")
            if len(cells) >= columns:
                yield cells
            elif line.strip():
                raise DataError(f"not a row of {columns} columns", place=f"{path}, line {number}")


# By the option that asks for each.
DATABASES = {
    "reactome": Database("Reactome", _REACTOME_TERMS, _read_reactome),
    "kegg": Database("KEGG", _KEGG_TERMS, _read_kegg),
    "hallmark": Database("Hallmark", _MSIGDB_TERMS, _read_hallmarks, False),
}
