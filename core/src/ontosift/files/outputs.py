"""Outputs that appear whole or not at all."""

import os
import re
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from ontosift.base.errors import DataError, UsageError
from ontosift.files.opening import StrPath

STDOUT = "-"
_DESCRIPTOR = re.compile(r"(?:/dev|/proc/\d+(?:/task/\d+)?)/fd/(\d+)")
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

    def open(self, path: StrPath) -> IO[bytes]:
        """A readable, seekable stand-in for `path`, which takes its place on success."""
        if is_stream(path):
            spool = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            self._copies.append((spool, path))
            return spool
        target = Path(os.path.realpath(path))
        if str(target) in self._taken:
            raise UsageError(f"{path} is also {self._taken[str(target)]}; choose another path")
        if target.is_dir():
            raise UsageError(f"{path} is a folder; name a file")
        self._taken[str(target)] = "another output"
        draft = target.with_name(f".ontosift-{secrets.token_hex(6)}.part")
        _drafts.add(draft)
        self._cleanup.callback(_drafts.discard, draft)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            stream = draft.open("xb+")
        except OSError as error:
            raise DataError(f"{path}: cannot write it: {error.strerror}") from error
        self._cleanup.callback(draft.unlink, missing_ok=True)
        self._renames.append((self._cleanup.enter_context(stream), target))
        if target.exists():
            shutil.copymode(target, draft)
        return stream

    def remove(self, path: Path) -> None:
        """Have a file removed on success, unless it is an input or an output."""
        self._removals.append(path)

    def publish(self) -> None:
        # Every write that can still fail comes before the first rename.
        for stream, _ in self._renames:
            stream.close()
        for stream, target in self._renames:
            Path(stream.name).replace(target)
        for stale in self._removals:
            if os.path.realpath(stale) not in self._taken:
                stale.unlink(missing_ok=True)
        for spool, path in self._copies:
            spool.seek(0)
            if str(path) == STDOUT:  # which a caller may have replaced
                shutil.copyfileobj(spool, sys.stdout.buffer)
                sys.stdout.buffer.flush()
                continue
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
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DataError(f"cannot write the output: {error.strerror or error}") from error
