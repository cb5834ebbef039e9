"""The fetch stage, and the only use of the network: an organism's name becomes an index."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Any

import platformdirs

from ontosift.base.errors import DataError, UsageError, named, named_command
from ontosift.base.option_groups import takes
from ontosift.files.opening import paused_collector, read_text
from ontosift.index.downloads import NoSuchDownloadError, download, public
from ontosift.index.gene_sets import Collection, with_collection
from ontosift.index.id_mapping import apply_id_map
from ontosift.index.loading import index_from
from ontosift.index.matching import GeneMatcher
from ontosift.index.model import Index
from ontosift.index.options import FetchOptions, Sources
from ontosift.index.organisms import CURRENT_URL, RELEASES_URL, Organism, find_organism
from ontosift.index.readers.id_maps import read_id_map
from ontosift.index.readers.pathways import DATABASES

log = logging.getLogger("ontosift")

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_NCBI_IDS = "the Entrez ids, Ensembl ids, locus tags and synonyms that only NCBI's gene_info has"
_GPI_IDS = "the Ensembl, HGNC, UniProt and other ids that only GO's GPI has"


@takes(FetchOptions, Sources.filters())
def fetch(organism: str, release: str | None = None, **options: Any) -> Index:
    """Download an organism's ontology, annotations and gene ids, and prepare an index.

    The keywords are the options of `ontosift fetch`.
    """
    asked = FetchOptions.pick(options | {"organism": organism, "release": release})
    found = find_organism(asked.organism)
    if asked.release is not None and not _DATE.fullmatch(asked.release):
        raise UsageError(f"{named('release')} takes a date such as 2025-03-16; see {RELEASES_URL}")
    wanted = list(filter(asked.has, DATABASES))
    for option in wanted:
        if not DATABASES[option].files(found):
            raise UsageError(
                f"there are no {DATABASES[option].namespace} sets of {found.species}; leave out "
                f"{named(option)}, or fetch human and give {named('orthologs')} to "
                f"{named_command('enrich')}"
            )
    fetcher = _Fetcher(asked, found)
    index = fetcher.go_index(options)
    for option in wanted:
        index = fetcher.with_database(index, option)
    return replace(index, provenance=index.provenance | {"fetched": fetcher.describe()})


class _Fetcher:
    """Downloads of a dated release stay in the cache for good, and others for a day."""

    def __init__(self, asked: FetchOptions, organism: Organism) -> None:
        self._asked, self._organism = asked, organism
        cache = asked.cache or os.environ.get("ONTOSIFT_DOWNLOADS")
        self._cache = Path(cache or platformdirs.user_cache_dir("ontosift"), "downloads")
        self._urls: list[str] = []
        self._missing_ids: list[str] = []
        self._release = asked.release or self._current_release()

    def describe(self) -> dict[str, Any]:
        return {
            "organism": self._organism.species,
            "release": self._release or "current",
            "urls": list(map(public, self._urls)),
            "missing_ids": self._missing_ids,
        }

    def _current_release(self) -> str | None:
        """The name of its folder, which is not the date in its ontology."""
        url = f"{(self._asked.go_url or CURRENT_URL).rstrip('/')}/metadata/date.txt"
        try:
            path = download(url, self._cache / "current", for_good=False)
        except NoSuchDownloadError as error:
            log.warning(f"{error}. The index will not record its release.")
            return None
        found = _DATE.search(read_text(path))
        return found[0] if found else None

    @contextmanager
    def _files(self, base: str, names: list[str], release: str | None) -> Iterator[list[Path]]:
        """Downloads to read. If that fails, they must not be served from the cache ever after."""
        urls = [f"{base.rstrip('/')}/{name}" for name in names]
        folder = self._cache / (release or "current")
        paths = [download(url, folder, for_good=release is not None) for url in urls]
        try:
            yield paths
        except DataError as error:
            for url, path in zip(urls, paths, strict=True):
                # Files without a release must fit each other, so they go together.
                if release is None or str(error).startswith(str(path)):
                    path.unlink(missing_ok=True)
                error.place = error.place.replace(str(path), public(url))
            raise
        self._urls += urls

    def go_index(self, filters: dict[str, Any]) -> Index:
        asked, organism, release = self._asked, self._organism, self._release
        go_url = asked.go_url or (f"{RELEASES_URL}/{release}" if release else CURRENT_URL)
        names = ["ontology/go-basic.obo", organism.annotation_path(release, "gaf")]
        try:
            with self._files(go_url, names, release) as (ontology, gaf):
                files = {"ontology": ontology, "annotations": gaf, "taxon": organism.taxa}
                index = index_from(Sources.pick(filters | files))
        except NoSuchDownloadError as error:
            remedy = f"give {named('release')} a date that {RELEASES_URL} lists"
            raise DataError(f"{error.problem}; {remedy}", place=error.place) from error
        gene_info, gpi = organism.gene_info_path(), organism.annotation_path(release, "gpi")
        index = self._with_ids(index, _NCBI_IDS, asked.ncbi_url, gene_info, asked.release)
        return self._with_ids(index, _GPI_IDS, go_url, gpi, release)

    def _with_ids(self, index: Index, ids: str, base: str, name: str, release: str | None) -> Index:
        """An index is of use without them, and early releases have no GPI."""
        try:
            with self._files(base, [name], release) as [path], paused_collector():
                return apply_id_map(index, read_id_map(path, list(map(str, self._organism.taxa))))
        except DataError as error:
            self._missing_ids.append(ids)
            log.warning(
                f"The index will lack {ids}; {named_command('prepare')} can add them from a copy "
                f"of that file, given as {named('id_map')}. The cause: {error}."
            )
            return index

    def with_database(self, index: Index, option: str) -> Index:
        database, mirror = DATABASES[option], f"{option}_url"
        if database.needs_entrez_ids and _NCBI_IDS in self._missing_ids:
            raise DataError(
                f"{database.namespace} names genes by Entrez ids, and NCBI's did not come; "
                f"try again later, give {named('ncbi_url')}, or leave out {named(option)}"
            )
        log.info(f"{database.namespace}'s terms of use apply: {database.terms_of_use}")
        names = database.files(self._organism)
        try:
            with self._files(getattr(self._asked, mirror), names, None) as files:
                pathways = database.read(files, self._organism)
                return _with_known_genes(index, pathways, database.namespace)
        except DataError as error:
            raise DataError(
                f"cannot add {database.namespace}; try again later, give {named(mirror)}, or "
                f"leave out {named(option)}. The cause: {error.problem}",
                place=error.place,
            ) from error


def _with_known_genes(index: Index, pathways: Collection, namespace: str) -> Index:
    """A host's pathways also list the genes of its viruses and bacteria."""
    matcher, listed = GeneMatcher(index), len(pathways.gene_ids())
    for genes in pathways.members.values():
        genes[:] = compress(genes.copy(), matcher.match(genes).genes >= 0)
    known = len(pathways.gene_ids())
    told = f"the index knows {known:,} of its {listed:,} genes"
    if known <= 0.1 * listed:
        raise DataError(told, place=pathways.path)
    log.info(f"{namespace}: {told}, and keeps those.")
    return with_collection(matcher, pathways, namespace)
