"""Outputs that appear whole or not at all."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from ontosift.base.errors import DataError, UsageError
from ontosift.files.opening import StrPath

STDOUT = "-"
_DESCRIPTOR = re.compile(r"(?:/dev|/proc/\d+(?:/task/\d+)?)/fd/(\d+)")
_COMPRESSIONS: dict[str, Any] = {".gz": "gz", ".bz2": "bz2", ".xz": "xz"}
_drafts: set[Path] = set()


def is_stream(path: StrPath) -> bool:
    """Is this an open descriptor, a pipe or a device, which cannot be replaced by renaming?"""
    target = Path(path)
    special = target.exists() and not target.is_file() and not target.is_dir()
    return special or str(path) == STDOUT or _descriptor(path) is not None


def _descriptor(path: StrPath) -> int | None:
    """The descriptor that a path such as /dev/stdout names. Opening it anew would undo `>>`."""
    link = Path(path)
    for _ in range(40):  # links may form a loop
        link = Path(os.path.realpath(link.parent), link.name)
        if found := _DESCRIPTOR.fullmatch(str(link)):
            return int(found[1])
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return None


def _is_protected(file: Path) -> bool:
    """A rename would replace it all the same. The mode counts too, as root may write anything."""
    return file.exists() and not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK))


def discard_drafts() -> None:
    """Remove this process's unfinished outputs, if it is to end without unwinding."""
    for draft in _drafts:
        draft.unlink(missing_ok=True)


class Outputs:
    """The files of one command. Get one from `staged_outputs`."""

    def __init__(self, cleanup: ExitStack, inputs: Iterable[StrPath]) -> None:
        self._cleanup = cleanup
        self._taken = {os.path.realpath(path): "an input" for path in inputs}
        self._renames: list[tuple[IO[bytes], Path]] = []
        self._removals: list[Path] = []
        self._copies: list[tuple[IO[bytes], StrPath]] = []
        self._packings: list[tuple[IO[bytes], IO[bytes], str]] = []

    def open(self, path: StrPath) -> IO[bytes]:
        """A readable, seekable stand-in for `path`, which takes its place on success.

        It is then compressed if the name ends in .gz, .bz2 or .xz.
        """
        stream = self.open_verbatim(path)
        if (suffix := Path(path).suffix.lower()) not in _COMPRESSIONS:
            return stream
        folder = None if is_stream(path) else Path(stream.name).parent
        plain = self._cleanup.enter_context(tempfile.TemporaryFile(dir=folder))  # noqa: SIM115
        self._packings.append((plain, stream, suffix))
        return plain

    def open_verbatim(self, path: StrPath) -> IO[bytes]:
        """As `open`, for bytes that stay as they are."""
        if is_stream(path):
            spool = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            self._copies.append((spool, path))
            return spool
        target = self._claim(path)
        stream = self._draft_for(target.parent, path)
        self._renames.append((stream, target))
        if target.exists():
            shutil.copymode(target, stream.name)
        return stream

    def _draft_for(self, folder: Path, path: StrPath) -> IO[bytes]:
        """A hidden file in the folder, or above it: a run that fails makes no folder either."""
        try:
            nearest = next(each for each in (folder, *folder.parents) if each.exists())
            _drafts.add(draft := nearest / f".ontosift-{os.urandom(6).hex()}.part")
            self._cleanup.callback(_drafts.discard, draft)
            stream = draft.open("xb+")
        except OSError as error:
            raise DataError(f"cannot write it: {error.strerror}", place=path) from error
        self._cleanup.callback(draft.unlink, missing_ok=True)
        return self._cleanup.enter_context(stream)

    def _claim(self, path: StrPath) -> Path:
        target = Path(os.path.realpath(path))
        if str(target) in self._taken:
            raise UsageError(f"{path} is also {self._taken[str(target)]}; choose another path")
        if target.is_dir():
            raise UsageError(f"{path} is a folder; name a file")
        if _is_protected(target):
            problem = "the file is write-protected; choose another path, or make it writable"
            raise DataError(problem, place=path)
        for folder in map(str, target.parents):  # it may not exist until the outputs appear
            if self._taken.setdefault(folder, "the folder of another output") == "another output":
                raise UsageError(f"{folder} is also the folder of {path}; choose another path")
        self._taken[str(target)] = "another output"
        return target

    def remove(self, path: Path) -> None:
        """Have a file removed on success, unless it is an input, an output or protected."""
        self._removals.append(path)

    def close_files(self) -> None:
        """Finish the files that were opened so far. They still appear only with all others."""
        while self._packings:
            from xopen import xopen

            plain, packed, suffix = self._packings.pop()
            plain.seek(0)
            # It writes neither a name nor a time, so equal content gives equal bytes.
            with plain, xopen(packed, "wb", threads=0, format=_COMPRESSIONS[suffix]) as packer:
                shutil.copyfileobj(plain, packer)
        for stream, _ in self._renames:
            stream.close()

    def publish(self) -> None:
        # Every write that can still fail comes before the first rename.
        self.close_files()
        for _, target in self._renames:
            target.parent.mkdir(parents=True, exist_ok=True)
        for spool, path in self._copies:
            with suppress(BrokenPipeError):  # a reader such as `head` has all that it wants
                _send(spool, path)
        for stream, target in self._renames:
            Path(stream.name).replace(target)
        for stale in self._removals:
            if os.path.realpath(stale) not in self._taken and not _is_protected(stale):
                stale.unlink(missing_ok=True)


def _send(spool: IO[bytes], path: StrPath) -> None:
    spool.seek(0)
    if str(path) == STDOUT:  # which a caller may have replaced
        shutil.copyfileobj(spool, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return
    descriptor = _descriptor(path)
    with open(path if descriptor is None else os.dup(descriptor), "wb") as device:  # noqa: PTH123
        shutil.copyfileobj(spool, device)


@contextmanager
def staged_outputs(inputs: Iterable[StrPath] = ()) -> Iterator[Outputs]:
    """Write files that all appear when the block succeeds, and never over one of `inputs`."""
    try:
        with ExitStack() as cleanup:
            outputs = Outputs(cleanup, inputs)
            yield outputs
            outputs.publish()
    except OSError as error:
        raise DataError(f"cannot write the output: {error.strerror or error}") from error


def check_outputs(
    *files: StrPath | None, folder: StrPath | None = None, inputs: Iterable[StrPath] = ()
) -> None:
    """Fail now, and make nothing, if outputs could not be written after the work."""
    with staged_outputs(inputs) as outputs:
        for path in filter(None, files):
            if not is_stream(path):
                outputs._draft_for(outputs._claim(path).parent, path)
        if folder is not None:
            outputs._draft_for(Path(os.path.realpath(folder)), folder)
