"""The fetch stage, and the only use of the network: an organism's name becomes an index."""

import hashlib
import logging
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from itertools import compress
from pathlib import Path
from typing import Any

import platformdirs
import requests

from ontosift import __version__
from ontosift.base.errors import DataError, UsageError, named, named_command
from ontosift.base.option_groups import takes
from ontosift.base.progress import progress_bar
from ontosift.files.opening import paused_collector, read_text
from ontosift.files.outputs import staged_outputs
from ontosift.index.additions import apply_id_map, with_collection
from ontosift.index.contents import Collection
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
_DAY = 24 * 60 * 60
_TIMEOUT = 60  # seconds without a byte
_PAUSES = (1, 4, 16)  # seconds before each further try
_ABSENT = {
    403: "the server refused (403); it may block this network, or lack the file",
    404: "the server has no such file",
}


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
        if not found.pathway_paths(option):
            raise UsageError(
                f"there are no {DATABASES[option].namespace} sets of {found.species}; leave out "
                f"{named(option)}, or fetch human and give {named('orthologs')} to "
                f"{named_command('enrich')}"
            )
    fetcher = _Fetcher(asked, found)
    index = fetcher.go_index(options)
    for option in wanted:
        index = fetcher.with_database(index, option)
    return replace(index, provenance=index.provenance | {"fetched": fetcher.record})


class _AbsentError(DataError):
    """The server lacks the file, or does not give it."""


class _Fetcher:
    def __init__(self, asked: FetchOptions, organism: Organism) -> None:
        self._asked, self._organism = asked, organism
        cache = asked.cache or os.environ.get("ONTOSIFT_DOWNLOADS")
        self._cache = Path(cache or platformdirs.user_cache_dir("ontosift"), "downloads")
        self._release = asked.release or self._current_release()
        self.record: dict[str, Any] = {
            "organism": organism.species,
            "release": self._release or "current",
            "urls": [],
            "missing_ids": [],
        }

    def _current_release(self) -> str | None:
        """The name of its folder, which is not the date in its ontology."""
        url = f"{(self._asked.go_url or CURRENT_URL).rstrip('/')}/metadata/date.txt"
        try:
            found = _DATE.search(read_text(_download(url, self._cache, None)))
        except _AbsentError as error:
            log.warning(f"{error}. The index will not record its release.")
            return None
        return found[0] if found else None

    @contextmanager
    def _files(self, base: str, names: list[str], release: str | None) -> Iterator[list[Path]]:
        """Downloads to read. If that fails, they must not be served from the cache ever after."""
        urls = [f"{base.rstrip('/')}/{name}" for name in names]
        paths = [_download(url, self._cache, release) for url in urls]
        try:
            yield paths
        except DataError as error:
            for url, path in zip(urls, paths, strict=True):
                # Files without a release must fit each other, so they go together.
                if release is None or str(error).startswith(str(path)):
                    path.unlink(missing_ok=True)
                error.place = error.place.replace(str(path), _public(url))
            raise
        self.record["urls"] += map(_public, urls)

    def go_index(self, filters: dict[str, Any]) -> Index:
        asked, organism, release = self._asked, self._organism, self._release
        go_url = asked.go_url or (f"{RELEASES_URL}/{release}" if release else CURRENT_URL)
        names = ["ontology/go-basic.obo", organism.annotation_path(release, "gaf")]
        try:
            with self._files(go_url, names, release) as (ontology, gaf):
                files = {"ontology": ontology, "annotations": gaf, "taxon": organism.taxa}
                index = index_from(Sources.pick(filters | files))
        except _AbsentError as error:
            remedy = f"give {named('release')} a date that {RELEASES_URL} lists"
            raise DataError(f"{error.problem}; {remedy}", place=error.place) from error
        # An index is of use without these, and early releases have no GPI.
        for ids, base, name, dated in (
            (_NCBI_IDS, asked.ncbi_url, organism.gene_info_path(), asked.release),
            (_GPI_IDS, go_url, organism.annotation_path(release, "gpi"), release),
        ):
            try:
                with self._files(base, [name], dated) as [path], paused_collector():
                    index = apply_id_map(index, read_id_map(path, list(map(str, organism.taxa))))
            except DataError as error:
                self.record["missing_ids"].append(ids)
                log.warning(
                    f"The index will lack {ids}; {named_command('prepare')} can add them from a "
                    f"copy of that file, given as {named('id_map')}. The cause: {error}."
                )
        return index

    def with_database(self, index: Index, option: str) -> Index:
        database, mirror = DATABASES[option], f"{option}_url"
        if database.needs_entrez_ids and _NCBI_IDS in self.record["missing_ids"]:
            raise DataError(
                f"{database.namespace} names genes by Entrez ids, and NCBI's did not come; "
                f"try again later, give {named('ncbi_url')}, or leave out {named(option)}"
            )
        log.info(f"{database.namespace}'s terms of use apply: {database.terms_of_use}")
        names = self._organism.pathway_paths(option)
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
    return with_collection(matcher, namespace, pathways)


def _download(url: str, cache: Path, release: str | None) -> Path:
    """The cached copy, which only a whole new one replaces. Without a release, it lasts a day."""
    base, _, name = url.rpartition("/")
    path = cache / (release or "current") / hashlib.sha256(base.encode()).hexdigest()[:12] / name
    if path.is_file() and (release or time.time() - path.stat().st_mtime < _DAY):
        log.info(f"Using {path}.")
        return path
    try:
        with staged_outputs() as outputs:
            outputs.open_verbatim(path).write(_retrieve(url))
    except DataError as error:
        if not path.is_file():
            raise
        log.warning(f"{error}; using the copy of {date.fromtimestamp(path.stat().st_mtime)}.")
    return path


def _retrieve(url: str) -> bytearray:
    """urllib3's own retries would not cover a download that breaks off."""
    headers, place = {"User-Agent": f"ontosift/{__version__}"}, _public(url)
    for pause in (0, *_PAUSES):
        time.sleep(pause)
        log.info(f"Downloading {place}")
        content = bytearray()
        try:
            with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT) as response:
                if response.status_code in _ABSENT:
                    raise _AbsentError(_ABSENT[response.status_code], place=place)
                response.raise_for_status()
                with progress_bar(Path(place).name, "MB") as advance:
                    for block in response.iter_content(1_000_000):
                        content += block
                        advance(1)
        except requests.RequestException as error:
            cause = _public(" ".join(str(error).split()))
            continue
        if content[:1000].lstrip().startswith(b"<"):
            raise DataError("the server sent an HTML page, such as one to log in", place=place)
        return content
    raise DataError(f"cannot download it: {cause}", place=place)


def _public(text: str) -> str:
    """Without any password: an index and its run records get shared."""
    return re.sub(r"//[^/\s]*@", "//", text)
