"""Galaxy's `methods.xml`, with a field for each declared option, and the workflows that fill it."""

import json
import re
from collections.abc import Sequence
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from ontosift import DataError, Method
from ontosift.base.errors import Naming, using_names
from ontosift.base.option_groups import options_in
from ontosift.base.options import Option
from ontosift.index.options import FetchOptions, Sources
from ontosift.scoring.settings import DEFAULT_METHOD, Settings
from ontosift.studies.options import StudyInputs
from ontosift_tools.flags import as_flag, flag_for
from ontosift_tools.galaxy_forms import FIELD_GROUPS, IN_GALAXY, field_name

_NOTICE = "Written by `ontosift generate galaxy`"
_NUMBER = {int: r"[-+]?\d+", float: r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"}
_WORKFLOW_LINE = re.compile(r"(?m)^( +\w+): .*(  # generated for (\w+))$")


def update(text: str, methods: Sequence[type[Method]]) -> str:
    """The whole file, anew."""
    if text.strip() and _NOTICE not in text:
        raise DataError("that is not a generated file; name the Galaxy tools' methods.xml")
    macros = Element("macros")
    macros.append(Comment(f" {_NOTICE} from the options and the installed methods. Do not edit. "))
    options = {each.name: each for each in options_in(Sources, FetchOptions, StudyInputs, Settings)}
    with using_names(Naming(lambda n, value: field_name(options[n], value), IN_GALAXY.command)):
        _add_fields(macros, list(options.values()))
    _add_method_tables(macros, methods)
    for statistic, unable in (("fisher", "ranking"), ("ks", "list")):
        able = [method for method in methods if method.takes != unable]
        able.sort(key=lambda method: method.name != DEFAULT_METHOD)
        _add_choice(SubElement(macros, "xml", name=f"{statistic}_method"), able)
    citations = SubElement(macros, "xml", name="method_citations")
    for doi in dict.fromkeys(method.citation.doi for method in methods if method.citation.doi):
        SubElement(citations, "citation", type="doi").text = doi
    indent(macros, "    ")
    return tostring(macros, "unicode") + "\n"


def update_workflow(text: str, methods: Sequence[type[Method]]) -> str:
    """Write each line that ends in `# generated for GROUP` anew.

    Galaxy offers no form to run a workflow that lacks a value for any field of its tools.
    """

    def line(found: re.Match[str]) -> str:
        options = FIELD_GROUPS[found[3]]
        state = {each.name: None if each.file else _printed_default(each) for each in options}
        return f"{found[1]}: {json.dumps(state)}{found[2]}"

    if not _WORKFLOW_LINE.search(text):
        raise DataError("this is not one of ontosift's Galaxy workflows")
    return _WORKFLOW_LINE.sub(line, text)


def _add_token(macros: Element, name: str, lines: Sequence[str]) -> None:
    SubElement(macros, "token", name=f"@{name}@").text = "\n".join(["", *lines, ""])


def _add_fields(macros: Element, options: Sequence[Option]) -> None:
    """The stages' fields, and for the command each one's kind and the text that means unchanged."""
    lines = []
    for each in options:
        kind = "file" if each.file else "switch" if each.type is bool else "value"
        kind = "lines" if each.repeated and not each.file else kind
        unchanged = "None" if each.many and not each.default else _printed_default(each)
        lines.append(f"#silent $fields.update({ ({each.name: (kind, unchanged)})!r})")
        SubElement(macros, "token", name=f"@LABEL:{each.name}@").text = each.label
    _add_token(macros, "DECLARE_FIELDS", lines)
    for name, group in FIELD_GROUPS.items():
        SubElement(macros, "xml", name=f"{name}_fields").extend(map(_stage_field, group))


def _add_method_tables(macros: Element, methods: Sequence[type[Method]]) -> None:
    """For the command: each option, its flag if it is free text, and its default."""
    lines = [
        f"#silent $declared.append({(method.name, each.name, flag, _printed_default(each))!r})"
        for method in methods
        for each in method.options()
        for flag in [flag_for(method.name, each) if each.type is str else ""]
    ]
    _add_token(macros, "DECLARE_OPTIONS", lines)
    _add_token(macros, "METHOD_HELP", [f"- **{each.name}**: {each.summary()}" for each in methods])


def _add_choice(macro: Element, methods: Sequence[type[Method]]) -> None:
    choice = SubElement(macro, "conditional", name="choice")
    select = SubElement(choice, "param", argument="--method", type="select", label="Find terms by")
    for method in methods:
        entry = SubElement(select, "option", value=method.name)
        entry.text = f"{method.name}: {method.summary().rstrip('.')}"
        when = SubElement(choice, "when", value=method.name)
        if method.options():
            title = f"Options of {method.name}"
            section = SubElement(when, "section", name="options", title=title, expanded="false")
            for each in method.options():
                section.append(_field(each, name=each.name, argument=flag_for(method.name, each)))
    select[0].set("selected", "true")


def _stage_field(option: Option) -> Element:
    param = _field(option, argument=as_flag(option.name))
    if option.type is bool:
        param.attrib |= {"truevalue": as_flag(option.name), "falsevalue": ""}
    return param


def _field(option: Option, **identity: str) -> Element:
    param = Element("param", identity)
    if option.file:
        formats = (
            "@MATRIX_FORMATS@" if option.name == "matrix" else "@TABLE_FORMATS@,@GENE_FORMATS@"
        )
        param.attrib |= {"type": "data", "format": formats, "optional": "true"}
        param.set("multiple", str(option.many).lower())
    elif option.type is bool and not option.choices and not option.optional:
        param.attrib |= {"type": "boolean", "truevalue": "true", "falsevalue": "false"}
        param.set("checked", _printed_default(option))
    elif _is_select(option):
        _add_choices(param, option)
    elif option.type is str or option.choices or option.many:
        _add_text_rules(param, option)
    else:
        param.attrib |= {"type": "integer" if option.type is int else "float"}
        param.set("value", _printed_default(option))
        lowest = option.above if option.minimum is None else option.minimum
        for bound, value in (("min", lowest), ("max", option.maximum)):
            if value is not None:
                param.set(bound, str(int(value) if option.type is int else value))
    if (option.optional or option.many) and not _is_select(option):
        param.set("optional", "true")
    param.attrib |= {"label": option.label, "help": option.description}
    if param.get("area"):
        param.set("help", f"{option.description} Give each its own line.")
    return param


def _is_select(option: Option) -> bool:
    return (option.type in (None, bool) or bool(option.choice_labels)) and not option.many


def _add_choices(param: Element, option: Option) -> None:
    param.set("type", "select")
    unset = ["default"] if option.optional else []
    switch = ["true", "false"] if option.type is bool else []
    for word in (*unset, *switch, *(option.choices or option.choice_labels)):
        selected = {"selected": "true"} if word == _printed_default(option) else {}
        SubElement(param, "option", {"value": word, **selected}).text = option.choice_label(word)


def _add_text_rules(param: Element, option: Option) -> None:
    param.attrib |= {"type": "text", "value": _printed_default(option)}
    # The command quotes the value, so Galaxy need not change any character of it.
    SubElement(param, "sanitizer", sanitize="false")
    pattern, expected = r"[^\t\r\n]{1,200}", "at most 200 characters, on one line"
    if option.repeated:
        param.set("area", "true")
        pattern, expected = r"[^\t]{1,10000}", "one on each line"
    elif option.type in _NUMBER and not option.many:
        pattern, expected = "|".join([_NUMBER[option.type], *option.choices]), option.expected
    rule = SubElement(param, "validator", type="regex", message=f"Enter {expected}")
    rule.text = f"^({pattern}){'' if _printed_default(option) else '?'}$"


def _printed_default(option: Option) -> str:
    """The default as Galaxy prints it."""
    if option.many:
        return ",".join(map(str, option.default))
    if option.default is None:
        return "default" if _is_select(option) else ""
    if isinstance(option.default, bool):
        return str(option.default).lower()
    is_float = option.type is float and not isinstance(option.default, str)
    return str(float(option.default) if is_float else option.default)
