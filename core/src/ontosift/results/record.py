"""The run record: a JSON file with what it takes to repeat and to describe a run."""

import dataclasses
import json
import platform
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

import numba
import numpy as np

from ontosift import __version__
from ontosift.enrichment.engine import Analysis, Outcome
from ontosift.files.opening import StrPath, describe_file
from ontosift.index.model import Index
from ontosift.scoring.hookspec import Method
from ontosift.scoring.plugins import method_owner
from ontosift.scoring.ranking import correction_for
from ontosift.scoring.settings import Settings
from ontosift.studies.background import PlacedList

RECORD_FORMAT = 1


def record_path_for(results: StrPath) -> Path:
    """Where the record goes unless it is given a path: `results.tsv.run.json`."""
    return Path(f"{results}.run.json")


def describe_run(
    index: Index, methods: Mapping[str, Method], settings: Settings, inputs: Mapping[str, StrPath]
) -> dict[str, Any]:
    return {
        "format": RECORD_FORMAT,
        "versions": {
            "ontosift": __version__,
            "python": platform.python_version(),
            "numpy": np.__version__,
            "numba": numba.__version__,
        },
        "options": dataclasses.asdict(settings),
        "methods": {
            label: {
                "name": method.name,
                "from": method_owner(method.name),
                "kind": method.kind.value,
                "options": dataclasses.asdict(method),
                "correction": correction_for(method, settings),
                "citation": dataclasses.asdict(method.citation),
            }
            for label, method in methods.items()
        },
        "inputs": {role: describe_file(path) for role, path in inputs.items()},
        "index": index.provenance,
    }


def describe_background(analysis: Analysis) -> dict[str, Any]:
    universes = {
        universe.namespace: {"genes": universe.gene_count, "terms": universe.term_count}
        for universe in analysis.universes
    }
    own = analysis.background.own_ids()
    fates = {"status": own.counts(), **_describe_ids(own)} if own else {}
    return {**analysis.background.counts, **fates, "universes": universes}


def _describe_ids(placed: PlacedList) -> dict[str, Any]:
    return {"matched_by": placed.matched_by(), "examples": placed.examples()}


def describe_study(outcome: Outcome, background_number: int, with_ids: bool) -> dict[str, Any]:
    results = [
        {
            "method": block.method,
            "namespace": block.study.universe.namespace,
            "study_size": block.study.size,
            "significant": int(np.count_nonzero(block.ranking.significant)) if block.ranking else 0,
            **({"diagnostics": dict(block.diagnostics)} if block.diagnostics else {}),
        }
        for block in outcome.blocks
    ]
    return {
        "name": outcome.name,
        "background": background_number,
        "genes": outcome.genes.counts(),
        **_describe_ids(outcome.genes),
        **({"used_ids": outcome.genes.used_ids()} if with_ids else {}),
        "results": results,
    }


def to_json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, indent=indent, default=lambda number: number.item())


class RecordWriter:
    """Writes a study at a time, so that memory does not grow with the number of lists."""

    def __init__(self, stream: IO[bytes], run: Mapping[str, Any]) -> None:
        self._stream, self._separator = stream, "\n"
        opening = to_json(run, indent=2).removesuffix("\n}")
        stream.write(f'{opening},\n  "studies": ['.encode())

    def add_study(self, study_json: str) -> None:
        self._stream.write(f"{self._separator}    {study_json}".encode())
        self._separator = ",\n"

    def finish(self, closing: Mapping[str, Any]) -> None:
        self._stream.write(f"\n  ],{to_json(closing, indent=2).removeprefix('{')}\n".encode())
