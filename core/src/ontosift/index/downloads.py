"""Downloads, and the cache that keeps them."""

import hashlib
import logging
import re
import time
from datetime import date
from pathlib import Path

import requests
from requests.exceptions import ChunkedEncodingError

from ontosift import __version__
from ontosift.base.errors import DataError
from ontosift.base.progress import progress_bar
from ontosift.files.outputs import staged_outputs

log = logging.getLogger("ontosift")

_DAY = 24 * 60 * 60
_TIMEOUT = 60  # seconds without a byte
_PAUSES = (1, 4, 16)  # seconds before each further try
_WORTH_RETRYING = (408, 429, 500, 502, 503, 504)
_BREAKS = (requests.ConnectionError, requests.Timeout, ChunkedEncodingError)


class NoSuchDownloadError(DataError):
    """The server lacks the file, or does not give it."""


class _PassingError(DataError):
    """A failure that a later try may not meet."""


def public(text: str) -> str:
    """Without any password: an index and its run records get shared."""
    return re.sub(r"//[^/\s]*@", "//", text)


def download(url: str, folder: Path, *, for_good: bool) -> Path:
    """The cached copy, which lasts a day or for good. It is replaced only by a whole new one."""
    base, _, name = url.rpartition("/")
    path = folder / hashlib.sha256(base.encode()).hexdigest()[:12] / name
    if path.is_file() and (for_good or time.time() - path.stat().st_mtime < _DAY):
        log.info(f"Using {path}.")
        return path
    log.info(f"Downloading {public(url)}")
    try:
        _retrieve_patiently(url, path)
    except _PassingError as error:
        if not path.is_file():
            raise
        log.warning(f"{error}; using the copy of {date.fromtimestamp(path.stat().st_mtime)}.")
    return path


def _retrieve_patiently(url: str, path: Path) -> None:
    for pause in _PAUSES:
        try:
            return _retrieve(url, path)
        except _PassingError as error:
            log.info(f"Trying again in {pause} s: {error}")
            time.sleep(pause)
    return _retrieve(url, path)


def _retrieve(url: str, path: Path) -> None:
    failed = f"cannot download {public(url)}"
    headers = {"User-Agent": f"ontosift/{__version__}"}
    with staged_outputs() as outputs, progress_bar(path.name, "MB") as advance:
        try:
            with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT) as response:
                _check_status(response, failed)
                draft = outputs.open_verbatim(path)
                for block in response.iter_content(1_000_000):
                    draft.write(block)
                    advance(1)
        except requests.RequestException as error:
            kind = _PassingError if isinstance(error, _BREAKS) else DataError
            raise kind(f"{failed}: {public(' '.join(str(error).split()))}") from error
        draft.seek(0)
        if draft.read(1000).lstrip().startswith(b"<"):
            raise DataError(f"{failed}: the server sent an HTML page, such as one to log in")


def _check_status(response: requests.Response, failed: str) -> None:
    if response.status_code == 404:
        raise NoSuchDownloadError(f"{failed}: the server has no such file")
    if response.status_code == 403:
        raise NoSuchDownloadError(
            f"{failed}: the server refused (403); it may block this network, or lack the file"
        )
    if not response.ok:
        kind = _PassingError if response.status_code in _WORTH_RETRYING else DataError
        raise kind(f"{failed}: {response.status_code} {response.reason}")
