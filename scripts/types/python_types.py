"""Writes plain schemas as Python types."""

import json
import keyword
import textwrap
from graphlib import TopologicalSorter

from plain_schemas import Schema, references, target

SCALARS = {"integer": "int", "number": "float", "boolean": "bool", "string": "str", "null": "None"}
IMPORTS = """\
from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, Required, TypeAlias, TypedDict, Union"""


def options_of(schema: Schema) -> list[str]:
    if "$ref" in schema:
        return [target(schema)]
    if "enum" in schema:
        return [f"Literal[{', '.join(map(json.dumps, schema['enum']))}]"]
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return list(dict.fromkeys(text for option in options for text in options_of(option)))
    match schema.get("type"):
        case None:
            return ["object"]
        case list(kinds):
            return options_of({"anyOf": [schema | {"type": kind} for kind in kinds]})
        case "array":
            # Not a tuple, which a list that was pasted from JSON would not fit.
            items = schema.get("prefixItems") or [schema["items"]]
            return [f"Sequence[{type_of({'anyOf': items})}]"]
        case "object":
            values = schema["additionalProperties"]
            return [f"Mapping[str, {type_of({} if values is True else values)}]"]
    return [SCALARS[schema["type"]]]


def type_of(schema: Schema) -> str:
    options = options_of(schema)
    return "object" if "object" in options else " | ".join(options)


def class_of(name: str, schema: Schema) -> str:
    bases = [target(base) for base in schema.get("allOf", [])]
    plain, quoted = [], []
    for key, value in schema.get("properties", {}).items():
        text = type_of(value)
        text = f"Required[{text}]" if key in schema.get("required", []) else text
        if key.isidentifier() and not keyword.iskeyword(key):
            plain.append(f"    {key}: {text}")
        else:
            quoted.append(f"{key!r}: {text!r}")
    lines = []
    if quoted:  # Keys such as `from`, which a class cannot have.
        bases.append(f"_{name}")
        lines = [f"_{name} = TypedDict('_{name}', {{{', '.join(quoted)}}}, total=False)"]
    head = f"class {name}({', '.join(bases or ['TypedDict'])}, total=False):"
    return "\n".join(lines + ([head, *plain] if plain else [head + " ..."]))


def alias_of(name: str, schema: Schema) -> str:
    options = options_of(schema)
    value = options[0] if len(options) == 1 else f"Union[{', '.join(options)}]"
    text = f"{name}: TypeAlias = {value}"
    return "\n".join(textwrap.wrap(text, 100, subsequent_indent="    ", break_on_hyphens=False))


def write_python(schemas: dict[str, Schema], notice: str) -> str:
    classes = {name for name, one in schemas.items() if "properties" in one or "allOf" in one}
    # A class's annotations are not evaluated, but its bases and an alias's value are.
    needs = {
        name: references(schema.get("allOf") if name in classes else schema)
        for name, schema in schemas.items()
    }
    blocks = [
        (class_of if name in classes else alias_of)(name, schemas[name])
        for name in TopologicalSorter(needs).static_order()
    ]
    return "\n\n".join([f"# {notice}\n# flake8: noqa\n{IMPORTS}", *blocks]) + "\n"
