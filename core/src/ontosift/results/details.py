"""What a record keeps of a study's genes, so that a report can be made without the inputs."""

import operator
import zlib
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Floats, Ints, Mask
from ontosift.index.model import Index
from ontosift.results.record import GeneDetails, RunRecord, StudyRecord
from ontosift.studies.gene_values import GeneValues

_NUMBER, _VALUE = np.dtype("<i4"), np.dtype("<f4")


class StudyGenes(NamedTuple):
    """A study by the index's numbers. `background` has an entry for each gene.

    So has the ranking, which goes on with the genes that counted though the index lacks them.
    """

    ids: list[str]  # as the user spelled them
    genes: Ints  # for each id; -1 if it counted though the index lacks it
    fold_changes: Floats | None  # for each id, log2
    background: Mask
    signed: Floats | None  # high in the study's direction; NaN outside the ranking.
    ranked_changes: Floats | None  # for each gene of a ranking that was tested, log2
    covariates: Mapping[str, Floats]


def numberings_of(index: Index) -> list[int]:
    """Checksums of how the index numbers its genes: as it is, then without each last collection."""
    added = [each["genes"] - each["known"] for each in index.provenance.get("sets", ())]
    counts = accumulate(reversed(added), operator.sub, initial=len(index.genes))
    return [zlib.crc32("\n".join(index.genes[:n]).encode(errors="replace")) for n in counts]


def pack_details(
    genes: Ints, values: GeneValues, background: Mask | None, ranked: bool
) -> GeneDetails:
    """With `background`, the ranking and the covariates of its genes are kept too."""
    details = GeneDetails(genes=genes.astype(_NUMBER).tobytes())
    if values.fold_changes is not None:
        details.fold_changes = _pack(values.fold_changes[genes])
        if ranked and background is not None:  # any gene may lead a term
            details.ranked_changes = _pack(values.fold_changes[background])
    if background is not None:
        details.signed = (
            _pack_ranking(values.signed[background]) if values.signed is not None else b""
        )
        details.covariates = {name: _pack(v[background]) for name, v in values.covariates.items()}
    return details


def _pack(values: Floats) -> bytes:
    largest = np.finfo(_VALUE).max
    return values.clip(-largest, largest).astype(_VALUE).tobytes()


def unpack_backgrounds(record: RunRecord, index: Index) -> list[Mask]:
    """The genes of each background of the run; none if the index has other genes."""
    if numberings_of(index)[0] not in record.gene_numberings:
        return []
    return [np.unpackbits(np.frombuffer(b.members, np.uint8)) > 0 for b in record.backgrounds]


def _pack_ranking(values: Floats) -> bytes:
    """In double precision if single would lose its ends, as it does of very small p-values."""
    sizes, limits = abs(values[values != 0]), np.finfo(_VALUE)
    extreme = ((sizes < limits.tiny) | (sizes > limits.max)).any()
    return values.astype("<f8" if extreme else _VALUE).tobytes()


def unpack_details(record: RunRecord, index: Index) -> dict[str, StudyGenes]:
    """The studies whose genes the record keeps, by name; none if the index has other genes."""
    masks = unpack_backgrounds(record, index)
    return {
        study.name: _unpack(study, study.details, masks[study.background], len(index.genes))
        for study in record.studies
        if masks and study.details
    }


def _unpack(study: StudyRecord, details: GeneDetails, members: Mask, gene_count: int) -> StudyGenes:
    def spread(packed: bytes) -> Floats:
        values = np.full(len(members), np.nan)
        values[members] = np.frombuffer(packed, f"<f{len(packed) // members.sum()}")
        return values

    genes = np.frombuffer(details.genes, _NUMBER)
    folds = np.frombuffer(details.fold_changes, _VALUE).astype(np.float64)
    return StudyGenes(
        ids=study.used_ids or [],
        genes=np.where(genes < gene_count, genes, -1).astype(np.int32),
        fold_changes=folds if details.fold_changes else None,
        background=members[:gene_count],
        signed=spread(details.signed) if details.signed else None,
        ranked_changes=spread(details.ranked_changes) if details.ranked_changes else None,
        covariates={name: spread(each)[:gene_count] for name, each in details.covariates.items()},
    )
