"""The files that keep a kernel's machine code, in place of numba's own.

numba numbers its files in an index, without a lock: two nodes that start cold can take one number,
and then load each other's code. It also runs whatever a damaged file holds.
"""

import hashlib
import pickle
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

_DIGEST_BYTES = hashlib.sha256().digest_size


class CodeFiles:
    """A file for each key, which is the arguments' types, the CPU and the function's code."""

    def __init__(self, stem: Path) -> None:
        self._stem = stem

    def load(self, key: object) -> Any:
        """The code, or None if it has to be compiled."""
        try:
            content = self._path(key).read_bytes()
        except OSError:
            return None
        digest, pickled = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
        if hashlib.sha256(pickled).digest() != digest:
            return None
        if b"NRT_" in pickled:  # the code calls numba's runtime, which is slow to start
            rtsys.initialize(cpu_target.target_context)
        saved_key, code = pickle.loads(pickled)
        return code if saved_key == key else None

    def save(self, key: object, code: object) -> None:
        pickled, draft = dumps((key, code)), self._stem.with_name(f"{uuid.uuid4()}.part")
        with suppress(OSError):  # a full disk costs only time
            try:
                draft.write_bytes(hashlib.sha256(pickled).digest() + pickled)
                draft.replace(self._path(key))
            finally:
                draft.unlink(missing_ok=True)

    def _path(self, key: object) -> Path:
        return Path(f"{self._stem}.{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.code")


class KernelCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: object) -> None:
        super().__init__(function)
        self._cache_file = CodeFiles(Path(self.cache_path, self._impl.filename_base))

    def load_overload(self, sig: object, target_context: object) -> Any:
        """numba would first load all that it can compile, a quarter of a short run."""
        return self._load_overload(sig, target_context)
