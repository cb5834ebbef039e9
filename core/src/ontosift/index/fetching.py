"""The fetch stage, and the only use of the network: an organism's name becomes an index."""

import hashlib
import logging
import re
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ontosift.base.errors import DataError, UsageError
from ontosift.files.opening import StrPath
from ontosift.index.model import Index
from ontosift.index.options import AnnotationFilters
from ontosift.index.organisms import CURRENT_URL, GENE_INFO_URL, RELEASES_URL, find_organism
from ontosift.index.preparation import prepare

log = logging.getLogger("ontosift")

_DAY = 24 * 60 * 60
_TIMEOUT = 60  # seconds without a byte


def fetch(
    organism: str,
    release: str | None = None,
    *,
    cache: StrPath | None = None,
    go_url: str | None = None,
    ncbi_url: str = GENE_INFO_URL,
    relations: str | Sequence[str] = AnnotationFilters.relations,
    evidence: str | Sequence[str] = (),
    exclude_evidence: str | Sequence[str] = (),
    exclude_qualifiers: str | Sequence[str] = (),
) -> Index:
    """Download an organism's ontology, annotations and gene ids, and prepare an index.

    `release` is the date of a GO release; the default is the current one. Downloads stay in
    `cache`: those of a dated release for good, the others for a day. `go_url` is a mirror of the
    release's folder, and `ncbi_url` one of NCBI's GENE_INFO. The filters are those of `prepare`.
    """
    import platformdirs

    found = find_organism(organism)
    if release is not None and not re.fullmatch(r"\d{4}-\d\d-\d\d", release):
        raise UsageError(f"--release takes a date such as 2025-03-16; {RELEASES_URL} lists them")
    go_url = go_url or (f"{RELEASES_URL}/{release}" if release else CURRENT_URL)
    urls = [
        f"{go_url.rstrip('/')}/ontology/go-basic.obo",
        f"{go_url.rstrip('/')}/{found.gaf_path(release)}",
        f"{ncbi_url.rstrip('/')}/{found.gene_info_path()}",
    ]
    folder = Path(
        cache or platformdirs.user_cache_dir("ontosift"), "downloads", release or "current"
    )
    paths = [_download(url, folder, keep=release is not None) for url in urls]
    try:
        index = prepare(
            paths[0],
            paths[1],
            id_map=paths[2],
            taxon=found.taxa,
            relations=relations,
            evidence=evidence,
            exclude_evidence=exclude_evidence,
            exclude_qualifiers=exclude_qualifiers,
        )
    except DataError as error:
        # A login page or a damaged copy must not be served from the cache ever after.
        for path in paths:
            if str(error).startswith(str(path)):
                path.unlink(missing_ok=True)
        raise
    fetched = {
        "organism": found.species,
        "release": release or "current",
        # Without any password: an index and its run records get shared.
        "urls": [_public(url) for url in urls],
    }
    return replace(index, provenance=index.provenance | {"fetched": fetched})


def _public(text: str) -> str:
    return re.sub(r"//[^/\s]*@", "//", text)


def _download(url: str, folder: Path, keep: bool) -> Path:
    import pooch

    base, _, name = url.rpartition("/")
    path = folder / hashlib.sha256(base.encode()).hexdigest()[:12] / name
    if path.is_file() and (keep or time.time() - path.stat().st_mtime < _DAY):
        log.info(f"Using {path}.")
        return path
    log.info(f"Downloading {_public(url)}")
    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=_TIMEOUT)
    try:
        path.unlink(missing_ok=True)
        pooch.retrieve(url, None, name, path.parent, downloader=downloader)
    except (OSError, ValueError) as error:  # those of requests are among these
        cause = _public(" ".join(str(error).split()))
        if getattr(getattr(error, "response", None), "status_code", None) in (403, 404):
            cause = f"the server has no such file; {RELEASES_URL} lists the dates for --release"
        raise DataError(f"cannot download {_public(url)}: {cause}") from error
    return path
