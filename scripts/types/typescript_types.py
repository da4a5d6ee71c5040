"""Writes plain schemas as TypeScript types."""

import json
import re
import textwrap

from plain_schemas import Schema, target

LONGEST_TUPLE = 6
SCALARS = {"integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def options_of(schema: Schema) -> list[str]:
    if "$ref" in schema:
        return [target(schema)]
    if "enum" in schema:
        return [json.dumps(value) for value in schema["enum"]]
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return list(dict.fromkeys(text for option in options for text in options_of(option)))
    match schema.get("type"):
        case None:
            return ["unknown"]
        case list(kinds):
            return options_of({"anyOf": [schema | {"type": kind} for kind in kinds]})
        case "array":
            return [array_of(schema)]
        case "object":
            values = schema["additionalProperties"]
            return [f"{{ [key: string]: {type_of({} if values is True else values)} }}"]
        case "string":
            unit = re.search(r"(%|fr)\$$", schema.get("pattern", ""))
            return [f"`${{number}}{unit[1]}`" if unit else "string"]
    return [SCALARS[schema["type"]]]


def type_of(schema: Schema) -> str:
    return " | ".join(options_of(schema))


def array_of(schema: Schema) -> str:
    items = schema.get("prefixItems")
    if not items and schema.get("maxItems") == schema.get("minItems", 0) <= LONGEST_TUPLE:
        items = [schema["items"]] * schema["maxItems"]
    if items:
        return f"readonly [{', '.join(map(type_of, items))}]"
    item = type_of(schema["items"])
    return f"readonly ({item})[]" if " " in item else f"readonly {item}[]"


def comment(schema: Schema, indent: str) -> list[str]:
    text = schema.get("description", "").replace("*/", "*\\/")
    return [f"{indent}/** {text} */"] if text else []


def union_of(names: list[str], schemas: dict[str, Schema]) -> str:
    """Where `type` is left out, TypeScript would allow the keys of all the other members."""
    members = []
    for name in names:
        own = schemas[name]
        if "type" in own.get("properties", {}) and "type" not in own.get("required", []):
            keys = " | ".join(f"keyof {other}" for other in names if other != name)
            name = f"({name} & {{ [K in Exclude<{keys}, keyof {name}>]?: never }})"
        members.append(name)
    return " | ".join(members)


def declaration(name: str, schemas: dict[str, Schema]) -> list[str]:
    schema = schemas[name]
    if "properties" not in schema and "allOf" not in schema:
        body = union_of(options_of(schema), schemas) if "oneOf" in schema else type_of(schema)
        text = f"export type {name} = {body};"
        return textwrap.wrap(text, 100, subsequent_indent="  ", break_on_hyphens=False)
    bases = [target(base) for base in schema.get("allOf", [])]
    head = f"export interface {name} " + (f"extends {', '.join(bases)} " if bases else "")
    lines = []
    for key, value in schema.get("properties", {}).items():
        mark = "" if key in schema.get("required", []) else "?"
        lines += comment(value, "  ") + [f"  {key}{mark}: {type_of(value)};"]
    return [head + "{", *lines, "}"] if lines else [head + "{}"]


def write_typescript(schemas: dict[str, Schema], notice: str) -> str:
    blocks = [comment(one, "") + declaration(name, schemas) for name, one in schemas.items()]
    return "\n\n".join("\n".join(block) for block in [[f"// {notice}"], *blocks]) + "\n"
