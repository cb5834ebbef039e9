"""The index on disk: one `.npz` without pickles. Numbers are arrays; all else is JSON."""

import io
import lzma
import re
import zipfile
import zlib
from dataclasses import Field, fields, replace
from typing import Any, get_origin

import msgspec
import numpy as np

from ontosift.base import limits
from ontosift.base.arrays import Ints
from ontosift.base.errors import DataError, named_command
from ontosift.files.opening import StrPath, open_bytes
from ontosift.files.outputs import staged_outputs
from ontosift.index.model import AliasKind, GeneType, Index
from ontosift.index.ontology import Ontology

FORMAT_VERSION = 2
_VERSION_KEY = "ontosift_index_format"
_RAT = "10116"
_TYPED = re.compile(r"(?P<complex>CPX-\d+)|URS[\dA-F]{10}_\d+")
# RuntimeError covers an unknown compression, a password, and JSON nested too deep.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, LookupError, TypeError, ValueError,
    AttributeError, RuntimeError, MemoryError, msgspec.MsgspecError,
)  # fmt: skip


def save_index(index: Index, path: StrPath) -> None:
    """Write an index, whole or not at all."""
    arrays: dict[str, Any] = {_VERSION_KEY: np.array(FORMAT_VERSION, np.int32)}
    for prefix, part in (("ontology.", index.ontology), ("", index)):
        for field in fields(part):
            value = getattr(part, field.name)
            if isinstance(value, np.ndarray):
                arrays[prefix + field.name] = value
            elif not isinstance(value, Ontology):
                arrays[prefix + field.name] = np.frombuffer(msgspec.json.encode(value), np.uint8)
    with staged_outputs() as outputs:
        np.savez_compressed(outputs.open(path), **arrays)


def load_index(path: StrPath) -> Index:
    """Read and check an index written by `prepare`."""
    try:
        with open_bytes(path) as stream, zipfile.ZipFile(stream) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.INDEX_SIZE:
                raise DataError(
                    f"unpacked, the index is over the limit of {limits.INDEX_SIZE / 1e6:,.0f} MB",
                    place=path,
                )
            version = int(_read_array(archive, _VERSION_KEY))
            if version > FORMAT_VERSION:
                raise DataError(
                    f"the index has format {version}, and this ontosift reads up to "
                    f"{FORMAT_VERSION}; upgrade ontosift",
                    place=path,
                )
            stored = [f for f in fields(Index)[1:] if version > 1 or f.name != "gene_type"]
            graph = {f.name: _read_field(archive, "ontology.", f) for f in fields(Ontology)}
            parts = {f.name: _read_field(archive, "", f) for f in stored}
        index = Index.of(Ontology(**graph), **parts)
        _check(index)
        return _from_format_1(index) if version == 1 else index
    except _DAMAGE as error:
        raise DataError(
            f"not an ontosift index, or a damaged one; make one with {named_command('prepare')}",
            place=path,
        ) from error


def _read_field(archive: zipfile.ZipFile, prefix: str, field: Field[Any]) -> Any:
    """JSON is checked against its field's type as it is read."""
    array = _read_array(archive, prefix + field.name)
    is_json = get_origin(field.type) in (list, dict)
    return msgspec.json.decode(array.data, type=field.type) if is_json else array


def _read_array(archive: zipfile.ZipFile, name: str) -> np.typing.NDArray[Any]:
    # Read whole, so that the checksum is tested before a damaged header is believed.
    return np.lib.format.read_array(io.BytesIO(archive.read(f"{name}.npy")))


def _check(index: Index) -> None:
    """Compiled code trusts these arrays, so a bad number here must not get further."""
    ontology = index.ontology
    terms, edges = len(ontology.ids), len(ontology.edge_child)
    aliases, annotations = len(index.aliases), len(index.annotation_gene)
    columns: list[tuple[Ints, int, int]] = [
        (ontology.namespace_of, terms, len(ontology.namespaces)),
        (ontology.depth, terms, terms),
        (ontology.edge_child, edges, terms),
        (ontology.edge_parent, edges, terms),
        (ontology.edge_relation, edges, len(ontology.relations)),
        (index.gene_type, len(index.genes), len(GeneType)),
        (index.alias_gene, aliases, len(index.genes)),
        (index.alias_kind, aliases, max(AliasKind) + 1),
        (index.annotation_gene, annotations, len(index.genes)),
        (index.annotation_term, annotations, terms),
        (index.annotation_evidence, annotations, len(index.evidence_codes)),
    ]
    for column, length, bound in columns:
        has_shape = column.shape == (length,) and column.dtype == np.int32
        if not has_shape or (length and not 0 <= column.min() <= column.max() < bound):
            raise ValueError("a column does not fit")
    obsolete = ontology.obsolete
    if len(ontology.names) != terms or obsolete.shape != (terms,) or obsolete.dtype != np.bool_:
        raise ValueError("the terms are incomplete")
    for numbers in (ontology.redirects.values(), *ontology.subsets.values()):
        if numbers and not 0 <= min(numbers) <= max(numbers) < terms:
            raise ValueError("a term is out of range")
    if (ontology.depth[ontology.edge_child] <= ontology.depth[ontology.edge_parent]).any():
        raise ValueError("the graph is not ordered")


def _from_format_1(index: Index) -> Index:
    """It kept no types, but ids give complexes and RNAs away. RGD's numbers get their prefix."""
    formats = {file["format"] for file in index.provenance.get("annotations", ())}
    if formats.isdisjoint(["GAF", "GPAD"]):
        return index
    accessions = np.flatnonzero(index.alias_kind == AliasKind.ACCESSION).tolist()
    ids = index.genes + [index.aliases[number] for number in accessions]
    genes = [*range(len(index.genes)), *index.alias_gene[accessions].tolist()]
    complexes, rnas, others = np.zeros((3, len(index.genes)), np.bool_)
    for place, (id_, gene) in enumerate(zip(ids, genes, strict=True)):
        if typed := _TYPED.fullmatch(id_):
            (complexes if typed["complex"] else rnas)[gene] = True
        elif place >= len(index.genes):
            others[gene] = True
    # A complex may have had a protein's symbol; SGD's have their own id as the symbol.
    complexes &= ~others | np.array([name.startswith("CPX-") for name in index.genes], np.bool_)
    aliases = index.aliases.copy()
    if _RAT in index.provenance.get("taxa", ()):
        for number in accessions:
            aliases[number] = re.sub(r"^(?=\d+$)", "RGD:", aliases[number])
    types = np.where(rnas & ~others, GeneType.RNA, GeneType.UNSTATED).astype(np.int32)
    return replace(index, aliases=aliases, gene_type=types).only_genes(~complexes)
