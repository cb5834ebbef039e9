"""Ontologies, as OBO or OBO Graphs JSON."""

import io
import json
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ontosift.base.errors import DataError
from ontosift.files.opening import StrPath, read_text
from ontosift.index.ontology import Term

_OBO_SYNTAX = re.compile(r"[\\!{]")  # an escape, a comment or a qualifier
_RELATION_NAMES = {
    "BFO:0000050": "part_of",
    "RO:0002211": "regulates",
    "RO:0002212": "negatively_regulates",
    "RO:0002213": "positively_regulates",
}


def read_ontology(path: StrPath, relations: Sequence[str]) -> tuple[list[Term], str]:
    """An ontology's terms, with at least their links by `relations`, and its release."""
    text = read_text(path)
    opening = text[:1000].lstrip()
    if not opening:
        raise DataError(f"{path}: the ontology file is empty")
    if opening.startswith("<"):
        raise DataError(f"{path}: this is an HTML or XML page, not an OBO or OBO Graphs file")
    if opening.startswith("{"):
        terms, release = read_obo_graphs(text, path)
    else:
        terms, release = _read_obo(f"\n{text}", relations, path)
    if not terms:
        raise DataError(f"{path}: no ontology terms found; expected an OBO or OBO Graphs file")
    return terms, release


def _read_obo(text: str, relations: Sequence[str], path: StrPath) -> tuple[list[Term], str]:
    from pronto.ontology import Ontology

    release = re.search(r"\ndata-version:(.*)", text) or re.search(r"\ndate:(.*)", text)
    text, names = _reduce_obo(text, relations)
    try:
        with warnings.catch_warnings(action="ignore"):
            ontology = Ontology(io.BytesIO(text.encode()), import_depth=0, threads=1)
    except SyntaxError as error:
        raise DataError(f"{path}: not valid OBO, at {(error.text or '').strip()!r}") from error
    except ValueError as error:
        raise DataError(f"{path}: not valid OBO: {error}") from error
    default_namespace = ontology.metadata.default_namespace or ""
    # Iterating over a term's relationships would look each up anew, which is slow.
    kinds = {name: ontology.get_relationship(f"_{i}") for i, name in enumerate(relations)}
    terms = []
    for term in ontology.terms():
        links, title = term.relationships, term.name or ""
        parents = [
            (name, parent)
            for name, kind in kinds.items()
            if (targets := links.get(kind))
            for parent in targets.ids
        ]
        terms.append(
            Term(
                term.id,
                names.get(title, title),
                term.namespace or default_namespace,
                term.obsolete,
                parents,
                term.alternate_ids,
                term.replaced_by.ids if term.obsolete else (),
                term.subsets,
            )
        )
    return terms, release[1].strip() if release else ""


def _reduce_obo(text: str, relations: Sequence[str]) -> tuple[str, dict[str, str]]:
    """Only what we use, and briefly: pronto's time goes by the character. Other typos do no harm.

    Relations are named by their position in `relations`. That includes is_a, which pronto then
    reads faster, and whose missing parents it leaves for us to name. Names with nothing to parse
    are numbered too, and come back beside the text.
    """
    text = re.sub(r"\n\[(?!Term\])[^\n]*(?:\n(?!\[)[^\n]*)*", "", text)
    one_word = "id|namespace|alt_id|is_obsolete|replaced_by|subset|default-namespace"
    links = {name: name for name in relations}
    links |= {id_: name for id_, name in _RELATION_NAMES.items() if name in relations}
    wanted = rf"(?:{one_word}|is_a):|relationship: +(?:{'|'.join(map(re.escape, links))}) "
    lines = re.findall(rf"\n(\[Term\]|name: *\S.*|(?:{wanted}) *\S+)", text)
    namespaces = Counter(line for line in lines if line.startswith("namespace:"))
    if namespaces and namespaces.total() == lines.count("[Term]"):  # no term needs the default
        [(commonest, _)] = namespaces.most_common(1)
        lines = [line for line in lines if line != commonest and not line.startswith("default-")]
        lines.insert(0, f"default-{commonest}")
    names = {}
    for number, line in enumerate(lines):
        if line.startswith("name:") and not _OBO_SYNTAX.search(line):
            names[f"_{number}"], lines[number] = line[5:], f"name: _{number}"
    text = "\n".join(["format-version: 1.4", *lines, ""])
    for link, name in links.items():
        tag = "is_a:" if link == "is_a" else f"relationship: +{re.escape(link)} "
        text = re.sub(f"\n{tag} *", f"\nrelationship: _{relations.index(name)} ", text)
    typedefs = (f"[Typedef]\nid: _{number}\n" for number in range(len(relations)))
    return text + "".join(typedefs), names


def read_obo_graphs(text: str, path: StrPath) -> tuple[list[Term], str]:
    # Not through pronto, which fails on the extracts that have edges to undeclared relations.
    try:
        graph = json.loads(text)["graphs"][0]
        parents: dict[str, list[tuple[str, str]]] = {}
        for edge in graph.get("edges", ()):
            relation = _short_id(edge["pred"])
            link = (_RELATION_NAMES.get(relation, relation), _short_id(edge["obj"]))
            parents.setdefault(_short_id(edge["sub"]), []).append(link)
        nodes = [node for node in graph["nodes"] if node.get("type", "CLASS") == "CLASS"]
        release = str((graph.get("meta") or {}).get("version", ""))
        dated = re.search(r"\d{4}-\d\d-\d\d", release)
        return [_graph_term(node, parents) for node in nodes], dated[0] if dated else release
    except json.JSONDecodeError as error:
        raise DataError(f"{path}, line {error.lineno}: the JSON is truncated or damaged") from error
    except (LookupError, TypeError, AttributeError, RecursionError, ValueError) as error:
        raise DataError(f"{path}: this JSON is not in the OBO Graphs format") from error


def _graph_term(node: dict[str, Any], parents: dict[str, list[tuple[str, str]]]) -> Term:
    meta = node.get("meta") or {}
    values: dict[str, list[str]] = {}
    for entry in meta.get("basicPropertyValues", ()):
        values.setdefault(_short_id(entry["pred"]), []).append(_short_id(entry["val"]))
    term_id = _short_id(node["id"])
    return Term(
        term_id,
        str(node.get("lbl", "")),
        values.get("hasOBONamespace", [""])[0],
        bool(meta.get("deprecated")),
        parents.get(term_id, ()),
        values.get("hasAlternativeId", ()),
        values.get("IAO:0100001", ()),
        [_short_id(subset) for subset in meta.get("subsets", ())],
    )


def _short_id(iri: str) -> str:
    """`http://purl.obolibrary.org/obo/GO_0005737` is `GO:0005737`; `...go#goslim_pir` a name."""
    if "#" in iri:
        return iri.rpartition("#")[2]
    return iri.rpartition("/")[2].replace("_", ":", 1) if "/" in iri else iri
