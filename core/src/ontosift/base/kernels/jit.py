"""Compiling with numba, with a cache that also works on a read-only install without a home."""

import functools
import logging
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event

from ontosift.base.kernels import process
from ontosift.base.kernels.code_files import KernelCache

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Filled when an image is built; a read-only install starts its own cache from a copy of it.
_INSTALLED_CACHE = Path(sys.prefix, "var", "cache", "ontosift")
_CORE = Path(__file__).parents[2]


def kernel(function: _Function) -> _Function:
    """Compile a function with numba on first use, and keep the machine code for later runs."""
    return _compiled(function, counts_references=True)


def lean_kernel(function: _Function) -> _Function:
    """A kernel that makes no array and returns none, and so is quicker to compile and to call."""
    return _compiled(function, counts_references=False)


def _compiled(function: _Function, counts_references: bool) -> _Function:
    compiled = numba.njit(
        function, nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=counts_references
    )
    if folder := _cache_folder(Path(function.__code__.co_filename).parent):
        # numba reads this setting as it makes a cache, and offers no other way to name the folder.
        before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            compiled._cache = KernelCache(function)
        finally:
            numba.config.CACHE_DIR = before
    return cast(_Function, compiled)


@functools.cache
def cache_root() -> Path | None:
    """The folder that keeps machine code: the first of the candidates that is ours to write."""
    for root in _cache_roots():
        with suppress(OSError):
            root.mkdir(
                mode=0o700 if root != _INSTALLED_CACHE else 0o755, parents=True, exist_ok=True
            )
            # The cache holds code, so a folder that someone else owns is not to be trusted.
            if os.access(root, os.W_OK) and root.lstat().st_uid == _user_id():
                return root
    return None


@functools.cache
def _cache_folder(source_folder: Path) -> Path | None:
    if (root := cache_root()) is None:
        return None
    # A home folder is shared by installs and images, and each needs its own copy.
    install = f"{sys.prefix} {sys.version} {numba.__version__} {numba.config.CPU_NAME}"
    # numba notices edits to a kernel's own file only, not to the kernels that it calls.
    sources = _CORE.glob("*/kernels/*.py"), source_folder.glob("*.py")
    sums = zlib.crc32(os.fsencode(install)), *map(_checksum, sources)
    key = "-".join(f"{each:08x}" for each in sums)
    with suppress(OSError):
        _copy_installed_cache(key, root)
    return root / key


def _cache_roots() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, "ontosift")
    yield _INSTALLED_CACHE
    with suppress(RuntimeError):
        if (in_home := platformdirs.user_cache_path("ontosift") / "kernels").is_absolute():
            yield in_home
    with suppress(OSError):
        yield Path(tempfile.gettempdir(), f"ontosift-kernels-{_user_id()}")


def _copy_installed_cache(key: str, root: Path) -> None:
    if (_INSTALLED_CACHE / key).is_dir() and not (root / key).exists():
        with tempfile.TemporaryDirectory(dir=root) as draft:
            # Not copytree, which would make the copy of a read-only folder read-only too.
            for file in (_INSTALLED_CACHE / key).glob("*/*"):
                copy = Path(draft, file.relative_to(_INSTALLED_CACHE))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
            Path(draft, key).rename(root / key)


def _checksum(files: Iterable[Path]) -> int:
    return zlib.crc32(b"".join(file.read_bytes() for file in sorted(files)))


def _user_id() -> int:
    return os.getuid() if hasattr(os, "getuid") else 0


class _FirstCompile(event.Listener):  # type: ignore[misc]
    seen = False

    def on_start(self, compiling: Any) -> None:
        if not self.seen:
            self.seen = True
            _load_array_math()
            logging.getLogger("ontosift").info(
                "Compiling for this machine; this takes a few seconds, on first use only."
            )

    def on_end(self, compiling: Any) -> None:
        pass


def _load_array_math() -> None:
    """numba would import all of scipy.linalg, which is slow, only to speed up `convolve`."""
    blas = "scipy.linalg.cython_blas"
    if blas not in sys.modules:
        sys.modules[blas] = None  # type: ignore[assignment]
        try:
            import_module("numba.np.arraymath")
        finally:
            del sys.modules[blas]


if process.owned:
    event.register("numba:compile", _FirstCompile())
