"""Galaxy's `methods.xml`: the macros that list the methods, their options and their citations."""

from collections.abc import Sequence
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from ontosift import DataError, Method, Option
from ontosift.scoring.settings import DEFAULT_METHOD
from ontosift_tools.method_options import flag_for

_NOTICE = " Written by `ontosift generate galaxy` from the installed methods. Do not edit. "
_NUMBER = {int: r"[-+]?\d+", float: r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"}


def update(text: str, methods: Sequence[type[Method]]) -> str:
    """The whole file, anew."""
    if text.strip() and _NOTICE not in text:
        raise DataError("that is not a generated file; name the Galaxy tools' methods.xml")
    macros = Element("macros")
    macros.append(Comment(_NOTICE))
    _add_tables(macros, methods)
    for statistic, default in (("fisher", DEFAULT_METHOD), ("ks", "elim")):
        able = [method for method in methods if method.can_use(statistic)]
        able.sort(key=lambda method: method.name != default)
        _add_choice(SubElement(macros, "xml", name=f"{statistic}_method"), able)
    citations = SubElement(macros, "xml", name="method_citations")
    for doi in dict.fromkeys(method.citation.doi for method in methods if method.citation.doi):
        SubElement(citations, "citation", type="doi").text = doi
    indent(macros, "    ")
    return tostring(macros, "unicode") + "\n"


def _add_tables(macros: Element, methods: Sequence[type[Method]]) -> None:
    """For the command: each option, its flag if it is free text, and its default."""
    lines = [
        f"#silent $declared.append({(method.name, each.name, flag, _default(each))!r})"
        for method in methods
        for each in method.options()
        for flag in [flag_for(method.name, each) if each.type is str else ""]
    ]
    SubElement(macros, "token", name="@DECLARE_OPTIONS@").text = "\n".join(["", *lines, ""])
    summaries = [f"- **{method.name}**: {method.summary()}" for method in methods]
    SubElement(macros, "token", name="@METHOD_HELP@").text = "\n".join(["", *summaries, ""])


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
            section.extend(_parameter(method.name, each) for each in method.options())
    select[0].set("selected", "true")


def _parameter(method: str, option: Option) -> Element:
    label = option.name.replace("_", " ")
    param = Element("param", name=option.name, argument=flag_for(method, option))
    if option.type is bool and not option.choices and not option.optional:
        param.attrib |= {"type": "boolean", "truevalue": "true", "falsevalue": "false"}
        param.set("checked", _default(option))
    elif option.type in (None, bool):
        param.set("type", "select")
        for word in (*(("true", "false") if option.type else ()), *option.choices):
            selected = {"selected": "true"} if word == _default(option) else {}
            SubElement(param, "option", {"value": word, **selected}).text = word
    elif option.type is str or option.choices:
        param.attrib |= {"type": "text", "value": _default(option)}
        _add_text_rules(param, option)
    else:
        param.attrib |= {"type": "integer" if option.type is int else "float"}
        param.set("value", _default(option))
        for bound, value in (("min", option.minimum), ("max", option.maximum)):
            if value is not None:
                param.set(bound, str(int(value) if option.type is int else value))
    if option.optional:
        param.set("optional", "true")
    param.attrib |= {"label": label.capitalize() if len(label) > 1 else label, "help": option.help}
    return param


def _add_text_rules(param: Element, option: Option) -> None:
    # The command quotes the value, so Galaxy need not change any character of it.
    SubElement(param, "sanitizer", sanitize="false")
    pattern, expected = ".+", "text on one line"
    if option.type in _NUMBER:
        pattern, expected = "|".join([_NUMBER[option.type], *option.choices]), option.expected
    rule = SubElement(param, "validator", type="regex", message=f"Enter {expected}")
    rule.text = f"^({pattern}){'?' if option.optional else ''}$"


def _default(option: Option) -> str:
    """The default as Galaxy prints it."""
    if option.default is None:
        return ""
    if isinstance(option.default, bool):
        return str(option.default).lower()
    is_float = option.type is float and not isinstance(option.default, str)
    return str(float(option.default) if is_float else option.default)
