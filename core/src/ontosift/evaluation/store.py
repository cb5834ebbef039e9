"""Results of any size, kept in a temporary file and read back a list at a time."""

from collections import defaultdict
from itertools import count
from typing import IO, Any

import numpy as np
import pandas as pd

from ontosift.base.errors import UsageError, named
from ontosift.evaluation.inputs import RUN, Truth

SCORED_TERM = np.dtype(
    [
        ("score", "f8"),
        ("posterior", "f8"),
        ("signal_probability", "f8"),
        ("term", "i4"),
        ("signal", "i4"),
        ("significant", "?"),
    ]
)
ScoredTerms = np.typing.NDArray[np.void]


class ResultStore:
    """The scored terms of the truth's studies. Terms are numbers; the planted ones come first."""

    def __init__(self, spool: IO[bytes], truth: Truth) -> None:
        self._spool = spool
        self._stretches: dict[Any, list[tuple[int, int]]] = defaultdict(list)  # of each run's bytes
        self._planted_in: set[str] = set()
        self.namespaces: dict[str, set[str]] = defaultdict(set)  # of each method
        self.without_significance: set[str] = set()
        self.term_number: dict[str, int] = defaultdict(count().__next__)
        self.planted = [self.term_number[id_] for id_ in sorted(set().union(*truth.terms.values()))]

    def add(self, chunk: pd.DataFrame) -> None:
        rows = np.zeros(len(chunk), SCORED_TERM)
        rows["term"] = chunk["term"].map(self.term_number.__getitem__)
        for column in ("score", "posterior", "signal_probability"):
            rows[column] = chunk.get(column, np.nan)
        rows["signal"] = np.nan_to_num(chunk.get("signal", 0))
        rows["significant"] = chunk.get("significant", False)
        scored = (chunk["term"] != "").to_numpy() & ~np.isnan(rows["score"])
        self._planted_in.update(chunk["namespace"][rows["term"] < len(self.planted)])
        runs: Any = chunk.groupby(RUN, observed=True).indices
        for (method, study, namespace), places in runs.items():
            start, data = self._spool.tell(), rows.take(places[scored[places]]).data
            self._stretches[method, study, namespace].append((start, self._spool.write(data)))
            self.namespaces[method].add(namespace)
            if "significant" not in chunk:
                self.without_significance.add(method)

    def keep_namespaces(self, asked: str | None) -> None:
        """Rows of a namespace in which nothing was planted are neither right nor wrong."""
        for method, namespaces in self.namespaces.items():
            own = namespaces - {""}
            chosen = own & self._planted_in if len(own) > 1 else own
            if asked:
                chosen = {name for name in own if name.lower() == asked.lower()}
            if own and not chosen:
                raise UsageError(
                    f"the results of {method} are in {', '.join(sorted(own))}; "
                    f"say with {named('namespace')} in which of these the lists were simulated"
                )
            namespaces -= own - chosen

    def scored(self, method: str, study: str) -> ScoredTerms | None:
        """What a method scored for a study; None if it was not run on it."""
        parts = []
        for number, namespace in enumerate(sorted(self.namespaces[method])):
            for start, size in self._stretches.get((method, study, namespace), ()):
                self._spool.seek(start)
                parts.append(bytearray(self._spool.read(size)))
                # Each namespace numbers its signals from 1.
                np.frombuffer(parts[-1], SCORED_TERM)["signal"] += number << 20
        return np.frombuffer(bytearray().join(parts), SCORED_TERM) if parts else None
