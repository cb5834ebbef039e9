"""The index on disk: one `.npz` without pickles. Numbers are arrays; all else is JSON."""

import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import numpy as np

from ontosift.base import limits
from ontosift.base.arrays import Ints
from ontosift.base.errors import DataError
from ontosift.base.naming import named_command
from ontosift.files.opening import StrPath
from ontosift.files.outputs import staged_outputs
from ontosift.index.model import AliasKind, Index
from ontosift.index.ontology import Ontology

FORMAT_VERSION = 1
_VERSION_KEY = "ontosift_index_format"
# RuntimeError covers an unknown compression, a password, and JSON nested too deep.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, LookupError, TypeError, ValueError,
    AttributeError, RuntimeError,
)  # fmt: skip


def save_index(index: Index, path: StrPath, *, inputs: Iterable[StrPath] = ()) -> None:
    """Write an index, whole or not at all, and never over one of `inputs`."""
    arrays: dict[str, Any] = {_VERSION_KEY: np.array(FORMAT_VERSION, np.int32)}
    for prefix, part in (("ontology.", index.ontology), ("", index)):
        for field in fields(part):
            value = getattr(part, field.name)
            if isinstance(value, np.ndarray):
                arrays[prefix + field.name] = value
            elif not isinstance(value, Ontology):
                text = json.dumps(value, separators=(",", ":"))
                arrays[prefix + field.name] = np.frombuffer(text.encode(), np.uint8)
    with staged_outputs(inputs) as outputs:
        np.savez_compressed(outputs.open(path), **arrays)


def load_index(path: StrPath) -> Index:
    """Read and check an index written by `prepare`."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.INDEX_SIZE:
                raise DataError(
                    f"{path}: unpacked, the index is over the limit of "
                    f"{limits.INDEX_SIZE / 1e6:,.0f} MB"
                )
            version = int(_read_entry(archive, _VERSION_KEY))
            if version > FORMAT_VERSION:
                raise DataError(
                    f"{path}: the index has format {version}, and this ontosift reads up to "
                    f"{FORMAT_VERSION}; upgrade ontosift"
                )
            ontology = Ontology(
                **{f.name: _read_entry(archive, f"ontology.{f.name}") for f in fields(Ontology)}
            )
            rest = {f.name: _read_entry(archive, f.name) for f in fields(Index)[1:]}
        index = Index(ontology, **rest)
        _check(index)
    except OSError as error:
        raise DataError(f"{path}: cannot read the index: {error.strerror or error}") from error
    except _DAMAGE as error:
        raise DataError(
            f"{path}: not an ontosift index, or a damaged one; "
            f"make one with {named_command('prepare')}"
        ) from error
    return index


def _read_entry(archive: zipfile.ZipFile, name: str) -> Any:
    # Read whole, so that the checksum is tested before a damaged header is believed.
    data = io.BytesIO(archive.read(f"{name}.npy"))
    np.lib.format.read_magic(data)
    shape, _, dtype = np.lib.format.read_array_header_1_0(data)
    array = np.frombuffer(data.getbuffer(), dtype, offset=data.tell()).reshape(shape)
    return json.loads(array.tobytes()) if array.dtype == np.uint8 else array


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
        (index.alias_gene, aliases, len(index.genes)),
        (index.alias_kind, aliases, max(AliasKind) + 1),
        (index.annotation_gene, annotations, len(index.genes)),
        (index.annotation_term, annotations, terms),
        (index.annotation_evidence, annotations, len(index.evidence_codes)),
    ]
    for column, length, bound in columns:
        if np.shape(column) != (length,) or np.asarray(column).dtype != np.int32:
            raise ValueError("a column has the wrong shape")
        if length and not 0 <= column.min() <= column.max() < bound:
            raise ValueError("a number is out of range")
    if len(ontology.names) != terms or np.shape(ontology.obsolete) != (terms,):
        raise ValueError("the terms are incomplete")
    texts = (ontology.ids, ontology.names, ontology.namespaces, index.genes, index.aliases)
    if any(set(map(type, text)) - {str} for text in (*texts, index.evidence_codes)):
        raise ValueError("a name is not text")
    for numbers in (ontology.redirects.values(), *ontology.subsets.values()):
        if not all(type(number) is int and 0 <= number < terms for number in numbers):
            raise ValueError("a term is out of range")
    if ontology.obsolete.dtype != np.bool_ or not isinstance(index.provenance, dict):
        raise ValueError("a part has the wrong type")
    if (ontology.depth[ontology.edge_child] <= ontology.depth[ontology.edge_parent]).any():
        raise ValueError("the graph is not ordered")
