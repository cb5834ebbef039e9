"""AnnData: its cells as a matrix, and its marker genes as a table."""

import os
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

from ontosift.base.errors import DataError, UsageError, named
from ontosift.files.opening import is_path
from ontosift.samples.matrix import Matrix
from ontosift.studies.options import StudyInputs
from ontosift.studies.sources import named_sources

_HDF5 = b"\x89HDF"
_MARKER_COLUMNS = ("names", "scores", "logfoldchanges", "pvals", "pvals_adj")


def as_anndata(given: Any) -> Any:
    """The object itself, or that of an .h5ad file by any name; None for anything else."""
    if not is_path(given):
        return given if hasattr(type(given), "obs_names") else None
    if not (Path(given).is_file() and os.access(given, os.R_OK)):  # a pipe can be read only once
        return None
    try:
        with Path(given).open("rb") as stream:
            if stream.read(len(_HDF5)) != _HDF5:
                return None
        import anndata

        with warnings.catch_warnings(action="ignore"):  # of old formats, and repeated names
            return anndata.read_h5ad(given)
    except ImportError as error:
        raise UsageError("an .h5ad file needs anndata; pip install 'ontosift[anndata]'") from error
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise DataError(f"cannot read it as an .h5ad file ({error})", place=given) from error


def matrix_of_cells(adata: Any, source: str) -> Matrix:
    """Of its matrices with the most genes: the layer `counts`, or else `raw`, or else `X`."""
    found = [("layers['counts']", adata, adata.layers.get("counts"))]
    found += [("raw", adata.raw, adata.raw.X)] if adata.raw is not None else []
    found = [each for each in [*found, ("X", adata, adata.X)] if each[2] is not None]
    if not found or not adata.n_obs:
        raise DataError("it has no matrix of cells", place=source)
    name, owner, values = max(found, key=lambda each: each[1].n_vars)
    ids, names = owner.var_names.tolist(), adata.obs_names.tolist()
    return Matrix(source, ids, names, values, adata.obs, f", from {name}")


def with_markers(inputs: StudyInputs) -> tuple[StudyInputs, list[str]]:
    """If the table is an AnnData, its markers take its place, among the detected genes."""
    sources = named_sources(inputs, "table")
    adata = next((a for _, each in sources if (a := as_anndata(each)) is not None), None)
    if adata is None:
        return inputs, []
    if len(sources) > 1:
        raise UsageError(f"an AnnData must be the only {named('table')} of its run")
    import pandas as pd

    [(name, given)] = sources
    place = str(given) if is_path(given) else "the AnnData"
    if not (ranked := adata.uns.get("rank_genes_groups")):
        raise DataError("it has no markers; run scanpy's tl.rank_genes_groups first", place=place)
    from_raw = ranked.get("params", {}).get("use_raw", True) and adata.raw is not None
    tested = adata.raw if from_raw else adata
    detected = tested.var_names
    if tested.X is not None:
        detected = detected[Matrix(place, detected, adata.obs_names, tested.X).detections > 0]
    columns = [column for column in _MARKER_COLUMNS if column in ranked]
    table = pd.concat(
        pd.DataFrame({"group": group} | {column: ranked[column][group] for column in columns})
        for group in ranked["names"].dtype.names
    )
    table = table[table["names"].isin(detected)]
    notes = [f"Markers are from rank_genes_groups; {len(detected):,} genes were detected."]
    is_whole = len(ranked["names"]) >= len(detected)
    if "pvals_adj" not in columns:
        if is_whole and not inputs.top_genes:
            raise DataError(
                f"its markers have no p-values; choose each group's best with {named('top_genes')}",
                place=place,
            )
        table = table[table["scores"] > 0].rename(columns={"names": "gene", "group": "cluster"})
        table, is_whole = table[["gene", "cluster"]], False
        notes.append("They have no p-values, so each group's list is its genes of positive score.")
    if inputs.background is None and not is_whole:
        inputs = replace(inputs, background=detected.tolist())
    return replace(inputs, table=(table.reset_index(drop=True),), name=name), notes
