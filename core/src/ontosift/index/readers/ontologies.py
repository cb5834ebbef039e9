"""Ontologies, as OBO or OBO Graphs JSON, and their slims."""

import json
import os
import re
from collections import defaultdict
from typing import Any

import numpy as np

from ontosift.base.arrays import Mask
from ontosift.base.errors import DataError, UsageError, named
from ontosift.files.opening import StrPath, read_text
from ontosift.index.ontology import Ontology, Term

# The parser gets only what is used: a typo elsewhere does no harm, and it has a third of the work.
_USED = re.compile(
    r"\n(\[\w+\]|name: *\S.*|relationship: *\S+ +\S+"
    r"|(?:id|is_a|namespace|alt_id|is_obsolete|replaced_by|subset|default-namespace): *\S+)"
)
_RELATION_NAMES = {
    "BFO:0000050": "part_of",
    "RO:0002211": "regulates",
    "RO:0002212": "negatively_regulates",
    "RO:0002213": "positively_regulates",
}
_TAGS = {"hasOBONamespace": "namespace", "hasAlternativeId": "alt_id", "IAO:0100001": "replaced_by"}

_Stanza = defaultdict[str, list[str]]  # a term's values, by their OBO tags


def parse_ontology(text: str, path: StrPath) -> tuple[list[Term], str]:
    """An ontology's terms, and its release."""
    first = text[:1000].lstrip()[:1]
    if not first:
        raise DataError("the ontology file is empty", place=path)
    if first == "<":
        raise DataError("this is an HTML or XML page, not an OBO or OBO Graphs file", place=path)
    stanzas, release = _obo_graphs(text, path) if first == "{" else _obo(f"\n{text}", path)
    if not stanzas:
        raise DataError("no ontology terms found; expected an OBO or OBO Graphs file", place=path)
    return [_term(id_, values) for id_, values in stanzas.items()], release


def subset_mask(ontology: Ontology, subset: str | None) -> Mask | None:
    """The terms of a subset that the ontology declares, or of a file: an ontology, or term ids."""
    if subset is None:
        return None
    if subset in ontology.subsets:
        terms = ontology.subsets[subset]
    elif not os.path.exists(subset):  # noqa: PTH110
        has = ", ".join(sorted(ontology.subsets)) or "none"
        raise UsageError(
            f"{named('subset', subset)} is neither a file nor a subset; the index has {has}"
        )
    else:
        terms = [ontology.number_of[id_] for id_ in _ids_in(subset) if id_ in ontology.number_of]
        if not terms:
            raise DataError(
                f"no term of the index, such as {ontology.ids[0]}, is in it", place=subset
            )
    return np.isin(np.arange(len(ontology.ids)), terms)


def _ids_in(path: str) -> list[str]:
    text = read_text(path)
    if text[:1000].lstrip().startswith("{") or "[Term]" in text:
        return [term.id for term in parse_ontology(text, path)[0]]
    # A whole line may be the name of a gene set.
    return [*map(str.strip, text.splitlines()), *re.findall(r"[\w:.-]+", text)]


def _term(id_: str, values: _Stanza) -> Term:
    parents = [("is_a", parent) for parent in values["is_a"]]
    for relation, _, parent in (link.partition(" ") for link in values["relationship"]):
        parents.append((_RELATION_NAMES.get(relation, relation), parent))
    return Term(
        id=id_,
        name=next(iter(values["name"]), ""),
        namespace=next(iter(values["namespace"] or values["default-namespace"]), ""),
        obsolete="true" in values["is_obsolete"],
        parents=parents,
        alt_ids=values["alt_id"],
        replaced_by=set(values["replaced_by"]),
        subsets=set(values["subset"]),
    )


def _obo(text: str, path: StrPath) -> tuple[dict[str, _Stanza], str]:
    import fastobo

    try:
        document = fastobo.loads("\n".join([*_USED.findall(text), ""]))
    except SyntaxError as error:
        raise DataError(f"not valid OBO, at {str(error.text).strip()!r}", place=path) from error
    header = [clause for clause in document.header if clause.raw_tag() == "default-namespace"]
    stanzas: dict[str, _Stanza] = {}  # a term may have several
    for frame in document:
        if isinstance(frame, fastobo.term.TermFrame):
            values = stanzas.setdefault(str(frame.id), defaultdict(list))
            for clause in (*header, *frame):
                values[clause.raw_tag()].append(clause.raw_value())
    release = re.search(r"\ndata-version:(.*)", text) or re.search(r"\ndate:(.*)", text)
    return stanzas, release[1].strip() if release else ""


def _obo_graphs(text: str, path: StrPath) -> tuple[dict[str, _Stanza], str]:
    # Not through fastobo, which fails on the extracts that have edges to undeclared relations.
    try:
        graph = json.loads(text)["graphs"][0]
        classes = (node for node in graph["nodes"] if node.get("type", "CLASS") == "CLASS")
        stanzas = {_short_id(node["id"]): _stanza_of(node) for node in classes}
        for edge in graph.get("edges", ()):
            child, relation, parent = (_short_id(edge[key]) for key in ("sub", "pred", "obj"))
            if child in stanzas:
                stanzas[child]["relationship"].append(f"{relation} {parent}")
        version = (graph.get("meta") or {}).get("version") or ""
        return stanzas, next(iter(re.findall(r"\d{4}-\d\d-\d\d", version)), version)
    except ValueError as error:
        raise DataError(f"the JSON is truncated or damaged ({error})", place=path) from error
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise DataError("this JSON is not in the OBO Graphs format", place=path) from error


def _stanza_of(node: dict[str, Any]) -> _Stanza:
    meta, values = node.get("meta") or {}, _Stanza(list)
    for each in meta.get("basicPropertyValues", ()):
        values[_TAGS.get(_short_id(each["pred"]), "")].append(_short_id(each.get("val", "")))
    values["name"] = [str(node.get("lbl") or "")]
    values["is_obsolete"] = ["true"] if meta.get("deprecated") else []
    values["subset"] = list(map(_short_id, meta.get("subsets", ())))
    return values


def _short_id(iri: str) -> str:
    """`http://purl.obolibrary.org/obo/GO_0005737` is `GO:0005737`; `...go#goslim_pir` a name."""
    if "#" in iri:
        return iri.rpartition("#")[2]
    _, slash, name = iri.rpartition("/")
    return name.replace("_", ":", 1) if slash else name
