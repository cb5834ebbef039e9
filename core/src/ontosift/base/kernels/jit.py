"""Compiling with numba, with a cache that also works on a read-only install without a home."""

import functools
import logging
import os
import pickle
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from llvmlite.binding import get_host_cpu_features, get_host_cpu_name
from numba.extending import is_jitted

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Filled when an image is built; a read-only install starts its own cache from a copy of it.
_INSTALLED_CACHE = Path(sys.prefix, "var", "cache", "ontosift")
_CORE = Path(__file__).parents[2]
_CORE_SOURCES = frozenset(_CORE / each for each in ("base/kernels", "scoring"))
_USER = os.getuid() if hasattr(os, "getuid") else 0

_sources_of: dict[object, frozenset[Path]] = {}


def kernel(function: _Function) -> _Function:
    """Compile a function with numba on first use, and keep the machine code for later runs."""
    file = Path(function.__code__.co_filename)
    # numba notices edits to a kernel's own file only, not to the kernels that it calls.
    imported = filter(is_jitted, function.__globals__.values())
    sources = _CORE_SOURCES.union([file.parent], *(_sources_of.get(k, ()) for k in imported))
    folder = _cache_folder(sources) if file.is_file() else None
    # numba reads this setting as it makes a cache, and offers no other way to name the folder.
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiled = numba.njit(function, nogil=True, error_model="numpy", cache=bool(folder))
    finally:
        numba.config.CACHE_DIR = before
    _sources_of[compiled] = sources
    return cast(_Function, compiled)


@functools.cache
def cache_root() -> Path | None:
    """The folder that keeps machine code: the first of the candidates that is ours to write."""
    for root in _cache_roots():
        with suppress(OSError):
            root.mkdir(0o755 if root == _INSTALLED_CACHE else 0o700, parents=True, exist_ok=True)
            # The cache holds code, so a folder that someone else owns is not to be trusted.
            if os.access(root, os.W_OK) and root.lstat().st_uid == _USER:
                return root
    return None


def _cache_roots() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, "ontosift")
    yield _INSTALLED_CACHE
    with suppress(RuntimeError):
        if (in_home := platformdirs.user_cache_path("ontosift") / "kernels").is_absolute():
            yield in_home
    with suppress(OSError):
        yield Path(tempfile.gettempdir(), f"ontosift-kernels-{_USER}")


@functools.cache
def _cache_folder(sources: frozenset[Path]) -> Path | None:
    """The folder for kernels that come from these folders of source, ready for use."""
    if (root := cache_root()) is None:
        return None
    files = sorted(file for folder in sources for file in folder.glob("*.py"))
    texts = _platform().encode(errors="replace"), b"".join(map(Path.read_bytes, files))
    folder = root / "-".join(f"{zlib.crc32(text):08x}" for text in texts)
    with suppress(OSError):
        _copy_installed_cache(folder)
    if not folder.exists():
        _announce_compiling()
    for file in folder.glob("*/*.nb[ci]"):
        with suppress(OSError):  # a crash can leave a file cut short, and numba would fail on it
            if not file.read_bytes().endswith(pickle.STOP):
                file.unlink()
    return folder


def _platform() -> str:
    """A home is shared by installs and nodes, and numba numbers a folder's files without a lock."""
    cpu, features = numba.config.CPU_NAME, numba.config.CPU_FEATURES
    features = get_host_cpu_features().flatten() if features is None else features
    return f"{sys.prefix} {sys.version} {numba.__version__} {cpu or get_host_cpu_name()} {features}"


def _copy_installed_cache(folder: Path) -> None:
    installed = _INSTALLED_CACHE / folder.name
    if installed.is_dir() and not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
            # Not copytree, which would make the copy of a read-only folder read-only too.
            for file in installed.glob("*/*"):
                copy = Path(draft, file.relative_to(_INSTALLED_CACHE))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
            Path(draft, folder.name).rename(folder)


@functools.cache
def _announce_compiling() -> None:
    logging.getLogger("ontosift").info(
        "Compiling for this machine; this takes a few seconds, on first use only."
    )
