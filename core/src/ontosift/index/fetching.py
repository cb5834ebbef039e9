"""The fetch stage, and the only use of the network: an organism's name becomes an index."""

import hashlib
import logging
import os
import re
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from ontosift.base.errors import DataError, UsageError
from ontosift.base.naming import named
from ontosift.base.option_groups import takes
from ontosift.index.model import Index
from ontosift.index.options import FetchOptions, Sources
from ontosift.index.organisms import CURRENT_URL, RELEASES_URL, find_organism

log = logging.getLogger("ontosift")

_DAY = 24 * 60 * 60
_TIMEOUT = 60  # seconds without a byte


@takes(FetchOptions, Sources.filters())
def fetch(organism: str, release: str | None = None, **options: Any) -> Index:
    """Download an organism's ontology, annotations and gene ids, and prepare an index.

    The keywords are the options of `ontosift fetch`. Downloads stay in `cache`: those of a dated
    release for good, the others for a day.
    """
    import platformdirs

    asked = FetchOptions.pick(options)
    found = find_organism(organism)
    if release is not None and not re.fullmatch(r"\d{4}-\d\d-\d\d", release):
        raise UsageError(f"{named('release')} takes a date such as 2025-03-16; see {RELEASES_URL}")
    go_url = asked.go_url or (f"{RELEASES_URL}/{release}" if release else CURRENT_URL)
    urls = [
        f"{go_url.rstrip('/')}/ontology/go-basic.obo",
        f"{go_url.rstrip('/')}/{found.gaf_path(release)}",
        f"{asked.ncbi_url.rstrip('/')}/{found.gene_info_path()}",
    ]
    cache = asked.cache or os.environ.get("ONTOSIFT_DOWNLOADS")
    folder = Path(
        cache or platformdirs.user_cache_dir("ontosift"), "downloads", release or "current"
    )
    paths = [_download(url, folder, keep=release is not None) for url in urls]
    files = dict(zip(("ontology", "annotations", "id_map"), paths, strict=True))
    try:
        index = Sources.pick(options | files | {"taxon": found.taxa}).load()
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
            cause = f"the server has no such file; {RELEASES_URL} lists the releases"
        raise DataError(f"cannot download {_public(url)}: {cause}") from error
    return path
