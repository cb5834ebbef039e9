"""The parts of `nextflow_schema.json` that come from the stages' and the methods' options."""

import json
from collections.abc import Sequence
from typing import Any

from ontosift import DataError, Method
from ontosift.base.errors import using_names
from ontosift.base.option_groups import options_in
from ontosift.base.options import Option
from ontosift.index.options import Sources
from ontosift.scoring.settings import MethodOptions, Settings
from ontosift.studies.options import StudyInputs
from ontosift_tools.flags import IN_NEXTFLOW

_Schema = dict[str, Any]

_TYPES: dict[type | None, str] = {bool: "boolean", int: "integer", float: "number", str: "string"}
_OWN_GROUPS = ("run_options", "benchmark_options")
_STAGE_GROUPS = {
    "index_options": ("Preparing an index", Sources.without("index", "allow_other_species")),
    "study_options": ("Samples: defaults for the samplesheet's columns", options_in(StudyInputs)),
    "analysis_options": (
        "Analysis",
        options_in(MethodOptions, Settings, Sources.only("allow_other_species")),
    ),
}
# Each row of the samplesheet has its own.
_COLUMNS_ONLY = ("genes", "table", "lists", "scores", "regions", "name")


def update(text: str, methods: Sequence[type[Method]]) -> str:
    """Keep the groups that are the pipeline's own, and write all others anew."""
    try:
        schema = json.loads(text)
        groups = {name: schema["$defs"][name] for name in _OWN_GROUPS}
    except (ValueError, KeyError, TypeError) as error:
        raise DataError("this is not the nextflow_schema.json of ontosift's pipeline") from error

    taken = [*_COLUMNS_ONLY, *(name for group in groups.values() for name in group["properties"])]
    for name, (title, options) in _STAGE_GROUPS.items():
        groups[name] = _group(title, [each for each in options if each.name not in taken])
    groups["analysis_options"]["properties"]["method"]["help_text"] = "\n".join(
        f"- `{method.name}`: {method.summary()}" for method in methods
    )
    for method in methods:
        if own := method.options():
            groups[f"method_{method.name}"] = _group(
                f"Method {method.name}", own, f"{method.name}_"
            )
    schema["$defs"] = groups
    schema["allOf"] = [{"$ref": f"#/$defs/{name}"} for name in groups]
    return json.dumps(schema, indent=2) + "\n"


def _group(title: str, options: Sequence[Option], prefix: str = "") -> _Schema:
    with using_names(IN_NEXTFLOW):
        properties = {prefix + each.name: _parameter(each) for each in options}
    return {"title": title, "type": "object", "properties": properties}


def _parameter(option: Option) -> _Schema:
    extras = {
        # The pipeline passes on what differs from the default, so it must know none that varies.
        "default": option.fixed_default,
        "only_with": list(option.only_with),
        "words": list(option.choices) if option.file else None,
    }
    given = {key: value for key, value in extras.items() if value not in (None, "", [])}
    return _kind(option) | {"description": option.description} | given


def _kind(option: Option) -> _Schema:
    if option.file or option.many:
        return {"type": "string", **({"format": "file-path"} if option.file else {})}
    kinds: list[_Schema] = []
    if option.type:
        bounds = {
            "minimum": option.minimum,
            "exclusiveMinimum": option.above,
            "maximum": option.maximum,
        }
        given = {key: bound for key, bound in bounds.items() if bound is not None}
        kinds.append({"type": _TYPES[option.type], **given})
    if option.choices:
        kinds.append({"type": "string", "enum": list(option.choices)})
    return kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
