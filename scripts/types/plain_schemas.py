"""Restates one of our JSON Schemas in the few keywords that code generators understand.

Every object gets a name, and is a list of bases with properties of its own. A choice between
objects becomes a oneOf of whole ones. Nulls, placeholders and conditions between fields are left
out. A default moves to the description, because generators take a field with one as required.
"""

import json
from dataclasses import dataclass, field
from typing import Any

Schema = dict[str, Any]

COMPONENTS = "#/components/schemas/"
BOUNDS = ("minimum", "exclusiveMinimum", "maximum", "minLength", "pattern", "minItems", "maxItems")
ANNOTATIONS = {"description", "default", "examples", "$comment"}


def reference(name: str) -> Schema:
    return {"$ref": COMPONENTS + name}


def target(schema: Schema) -> str:
    return str(schema["$ref"]).rpartition("/")[2]


def references(schema: object) -> list[str]:
    """The names of the schemas that it refers to, at any depth."""
    if isinstance(schema, dict):
        return [target(schema)] if "$ref" in schema else references(list(schema.values()))
    if isinstance(schema, list):
        return [name for item in schema for name in references(item)]
    return []


def capitalized(name: str) -> str:
    return name[:1].upper() + name[1:]


def choice(options: list[Schema]) -> Schema:
    flat: list[Schema] = [inner for option in options for inner in option.get("anyOf", [option])]
    unique = [option for i, option in enumerate(flat) if option not in flat[:i]]
    return unique[0] if len(unique) == 1 else {"anyOf": unique}


@dataclass
class Shape:
    """An object, or one of the alternatives of one."""

    label: str = ""
    bases: list[str] = field(default_factory=list)
    properties: Schema = field(default_factory=dict)
    required: list[str] = field(default_factory=list)

    def schema(self) -> Schema:
        schema: Schema = {"type": "object"}
        if self.bases:
            schema["allOf"] = [reference(base) for base in self.bases]
        if self.required:
            schema["required"] = self.required
        if self.properties:
            schema["properties"] = self.properties
        return schema


class PlainSchemas:
    """`named` has each schema after its bases. `prefix` starts all names but the root's."""

    def __init__(self, source: Schema, root: str, prefix: str = "") -> None:
        self.named: dict[str, Schema] = {}
        self._definitions: dict[str, Schema] = source["$defs"]
        self._prefix = prefix
        self._converted: dict[str, Schema | None] = {}
        self._objects: dict[str, Schema] = {}
        self._value(source, root)

    def _name(self, word: str) -> str:
        return self._prefix + capitalized(word)

    def _define(self, name: str, schema: Schema) -> Schema:
        if self.named.setdefault(name, schema) != schema:
            raise ValueError(f"two different schemas are named {name}")
        return reference(name)

    def _definition(self, key: str) -> Schema | None:
        """A plain number or string is given itself, and anything else by its name."""
        if key not in self._converted:
            source, name = self._definitions[key], self._name(key)
            self._converted[key] = reference(name)  # It may lead back to itself.
            plain = self._value(source, name + "Object" if is_choice(source) else name)
            if plain is None or (is_scalar(plain) and "enum" not in plain):
                self._converted[key] = plain
            elif plain != reference(name):
                self._define(name, described(plain, source))
        return self._converted[key]

    def _merged(self, source: Schema) -> Schema:
        """With the keywords of all that it refers to, and without a placeholder's string."""
        if "$ref" not in source:
            return source
        own = {key: value for key, value in source.items() if key != "$ref"}
        if target(source) == "placeholder":
            return own | {"type": [kind for kind in types_of(own) if kind != "string"]}
        return self._merged(self._definitions[target(source)]) | own

    def _value(self, source: Schema, name: str) -> Schema | None:
        """None if only a placeholder fits. `name` is for an object that is written in place."""
        if "$ref" in source and source.keys() <= ANNOTATIONS | {"$ref"}:
            return self._definition(target(source))
        source = self._merged(source)
        if "const" in source or "enum" in source:
            values = [one for one in source.get("enum") or [source["const"]] if one is not None]
            return {"type": "string" if isinstance(values[0], str) else "integer", "enum": values}
        if is_choice(source):
            options = [self._value(option, name) for option in source["anyOf"]]
        elif "type" in source:
            options = [self._typed(kind, source, name) for kind in types_of(source)]
        else:
            return {}
        kept = [option for option in options if option is not None]
        return choice(kept) if kept else None

    def _needed(self, source: Schema, name: str) -> Schema:
        plain = self._value(source, name)
        if plain is None:
            raise ValueError(f"no value fits {name}")
        return plain

    def _typed(self, kind: str, source: Schema, name: str) -> Schema:
        if kind == "object":
            return self._object(source, name)
        plain = {"type": kind} | {key: source[key] for key in BOUNDS if key in source}
        if "prefixItems" in source:
            # Generators require every one of prefixItems, so each length is a choice of its own.
            items = [self._needed(item, name + "Item") for item in source["prefixItems"]]
            sizes = range(source["minItems"], len(items) + 1)
            return choice(
                [plain | {"prefixItems": items[:n], "minItems": n, "maxItems": n} for n in sizes]
            )
        if kind == "array":
            plain["items"] = self._needed(source.get("items", {}), name + "Item")
        return plain

    def _object(self, source: Schema, name: str) -> Schema:
        others = source.get("unevaluatedProperties")
        if others is not False:  # Its keys are the user's.
            values = [others] if others else source.get("patternProperties", {}).values()
            options = [self._needed(one, name + "Item") for one in filter(restricts_values, values)]
            return {"type": "object", "additionalProperties": choice(options) if options else True}
        while self._objects.setdefault(name, source) != source:
            name += "Options"
        shapes = self._shapes(source, name)
        closed = [shape.schema() | {"unevaluatedProperties": False} for shape in shapes]
        if len(shapes) == 1:
            return self._define(name, described(closed[0], source))
        options = [self._define(shape.label + name, one) for shape, one in zip(shapes, closed)]
        return self._define(name, described({"oneOf": options}, source))

    def _shapes(self, source: Schema, name: str) -> list[Shape]:
        if "$ref" in source:
            key = target(source)
            if "anyOf" in self._definitions[key]:
                return self._shapes(self._definitions[key], name)
            return [Shape(capitalized(key), [self._base(key)])]
        own = Shape(required=source.get("required", []), properties=self._properties(source))
        own.label = capitalized(own.properties.get("type", {}).get("enum", [""])[0])
        options = list(source.get("anyOf", []))
        for part in source.get("allOf", []):
            if "anyOf" in self._definitions[target(part)]:
                options.append(part)
            else:
                own.bases.append(self._base(target(part)))
        if not options:
            return [own]
        if own.properties:
            self._define(name + "Fields", own.schema())
            own.bases = [name + "Fields"]
        shapes = [shape for option in options for shape in self._shapes(option, "Drawn" + name)]
        for shape in shapes:
            shape.bases = own.bases + shape.bases
        return shapes

    def _base(self, key: str) -> str:
        name = self._name(key.removesuffix("Fields")) + "Fields"
        if name not in self._objects:
            source = self._objects[name] = self._definitions[key]
            (shape,) = self._shapes(source, name)
            self._define(name, described(shape.schema(), source))
        return name

    def _properties(self, source: Schema) -> Schema:
        # A template's `if` and `each` are written as patterns that match one key.
        keyed = {key.strip("^$"): one for key, one in source.get("patternProperties", {}).items()}
        properties = {}
        for key, value in (source.get("properties", {}) | keyed).items():
            value = {} if value is True else value
            name = self._name(key) + ("Options" if key in self._definitions else "")
            properties[key] = described(self._needed(value, name), value)
        return properties


def types_of(source: Schema) -> list[str]:
    kinds = source["type"]
    return [kind for kind in ([kinds] if isinstance(kinds, str) else kinds) if kind != "null"]


def is_choice(source: Schema) -> bool:
    """Between values. An object's anyOf is a choice between sets of fields."""
    return "anyOf" in source and "type" not in source


def is_scalar(plain: Schema) -> bool:
    return plain.get("type") in ("number", "integer", "boolean", "string")


def restricts_values(source: Schema | bool) -> bool:
    return isinstance(source, dict) and not source.keys() <= ANNOTATIONS


def described(plain: Schema, source: Schema) -> Schema:
    sentences = [source["description"]] if "description" in source else []
    if "default" in source:
        sentences.append(f"Default: {json.dumps(source['default'])}.")
    return plain | {"description": " ".join(sentences)} if sentences else plain
