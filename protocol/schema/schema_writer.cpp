#include "protocol/schema/schema_writer.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>
#include <utility>

#include "protocol/fields/basic_kinds.hpp"

namespace offstage::protocol {
namespace {

using Schema = nlohmann::ordered_json;

// 1 and not 1.0.
Schema plainNumber(double value) {
  return value == std::floor(value) ? Schema(static_cast<int64_t>(value)) : Schema(value);
}

// The member's own default, or null if a user could not write it.
Schema defaultOfMember(const Row& row) {
  if (!row.memberDefault || row.isRequired) return nullptr;
  const Kind& kind = row.kind;
  const double value = row.memberDefault();
  if (kind.scalar == Kind::Scalar::None) return nullptr;
  if (kind.scalar == Kind::Scalar::Boolean) return value != 0;
  if (kind.scalar != Kind::Scalar::Choice) {
    return kind.range.holds(value) ? plainNumber(value) : Schema();
  }
  for (size_t i = 0; i < kind.choiceCount; ++i) {
    if (kind.choiceAt(i).value == value) return kind.choiceAt(i).name;
  }
  return nullptr;
}

// Puts a value on one line if it fits, so that a change to a field is a change of a line or two.
void appendSchema(std::string& text, const Schema& value, size_t indent) {
  constexpr size_t kLongestLine = 150;
  const std::string flat = value.dump();
  if (!value.is_structured() || indent + flat.size() <= kLongestLine) {
    text += flat;
    return;
  }
  text += value.is_object() ? '{' : '[';
  const char* separator = "\n";
  for (const auto& [key, item] : value.items()) {
    text.append(std::exchange(separator, ",\n")).append(indent + 2, ' ');
    if (value.is_object()) text.append(Schema(key).dump()).append(": ");
    appendSchema(text, item, indent + 2);
  }
  text.append("\n").append(indent, ' ').append(value.is_object() ? "}" : "]");
}

class SchemaWriter {
 public:
  explicit SchemaWriter(const SchemaOutline& outline) : outline_(outline) {}

  std::string write();

 private:
  Schema& definition(std::string_view name);  // It moves when another is added.
  Schema schemaOf(const Kind& kind);
  Schema referenceTo(std::string_view name);
  Schema parse(std::string_view text, const Kind& kind);
  void resolveNames(Schema& schema, const Kind& kind);
  Schema keywordsOf(const Kind& kind);
  Schema scalarKeywordsOf(const Kind& kind);
  Schema schemaOfField(const Row& row);
  Schema schemaOfPart(const FieldTable& table);
  Schema schemaOfObject(const FieldTable& table);
  void addTable(const FieldTable& table, Schema& object);
  Schema withLink(Schema property, const FieldTable& table) const;

  const SchemaOutline& outline_;
  Schema definitions_;
  std::set<std::string> referred_;
};

Schema& SchemaWriter::definition(std::string_view name) { return definitions_[std::string(name)]; }

Schema SchemaWriter::referenceTo(std::string_view name) {
  referred_.emplace(name);
  return {{"$ref", "#/$defs/" + std::string(name)}};
}

Schema SchemaWriter::parse(std::string_view text, const Kind& kind) {
  Schema schema = Schema::parse(text);
  resolveNames(schema, kind);
  return schema;
}

void SchemaWriter::resolveNames(Schema& schema, const Kind& kind) {
  if (schema.is_structured()) {
    for (Schema& item : schema) resolveNames(item, kind);
    // "$ref": "@NAME" has just become a reference inside a reference.
    if (schema.contains("$ref") && schema["$ref"].is_object()) {
      schema["$ref"] = Schema(schema["$ref"].at("$ref"));
    }
  } else if (schema == "@item") {
    schema = schemaOf(*kind.item);
  } else if (schema == "@object") {
    schema = schemaOfObject(*kind.table);
  } else if (schema.is_string() && schema.get<std::string>().starts_with('@')) {
    schema = referenceTo(schema.get<std::string>().substr(1));
  }
}

Schema SchemaWriter::schemaOf(const Kind& kind) {
  if (kind.name.empty()) return keywordsOf(kind);
  if (!definitions_.contains(kind.name)) {
    definition(kind.name) = nullptr;  // A kind may lead back to itself.
    Schema keywords = keywordsOf(kind);
    definition(kind.name) = std::move(keywords);
  }
  return referenceTo(kind.name);
}

Schema SchemaWriter::keywordsOf(const Kind& kind) {
  Schema schema = Schema::object();
  if (!kind.description.empty()) schema["description"] = kind.description;
  schema.update(scalarKeywordsOf(kind));
  if (!kind.schema.empty()) {
    schema.update(parse(kind.schema, kind));
  } else if (kind.table) {
    schema.update(schemaOfObject(*kind.table));
  }
  return schema;
}

Schema SchemaWriter::scalarKeywordsOf(const Kind& kind) {
  if (kind.scalar == Kind::Scalar::None) return Schema::object();
  if (kind.scalar == Kind::Scalar::Boolean) return referenceTo("boolean");
  if (kind.scalar == Kind::Scalar::Choice) {
    Schema names;
    for (size_t i = 0; i < kind.choiceCount; ++i) names.push_back(kind.choiceAt(i).name);
    names.push_back(nullptr);
    return {{"enum", names}};
  }
  Schema schema = referenceTo(kind.scalar == Kind::Scalar::Integer ? "integer" : "anyNumber");
  const bool statesLargest = outline_.boundsNumbers && !kind.name.empty();
  const Range& range = kind.range;
  if (statesLargest || range.min > -kLargestNumber) {
    schema[range.excludesMin ? "exclusiveMinimum" : "minimum"] = plainNumber(range.min);
  }
  if (statesLargest || range.max < kLargestNumber) schema["maximum"] = plainNumber(range.max);
  return schema;
}

Schema SchemaWriter::schemaOfField(const Row& row) {
  Schema schema = schemaOf(row.kind);
  const Schema fallback = row.fallback.empty() ? defaultOfMember(row) : Schema::parse(row.fallback);
  if (!fallback.is_null()) schema["default"] = fallback;
  if (!row.example.empty()) schema["examples"] = Schema::array({Schema::parse(row.example)});
  if (!row.description.empty()) schema["description"] = row.description;
  return schema;
}

// Some of an object's fields, with no word on what others it may have.
Schema SchemaWriter::schemaOfPart(const FieldTable& table) {
  const bool named = !table.name.empty();
  if (named && definitions_.contains(table.name)) return referenceTo(table.name);
  if (named) definition(table.name) = nullptr;  // A table may lead back to itself.
  Schema part = Schema::object();
  addTable(table, part);
  if (!named) return part;
  definition(table.name) = std::move(part);
  return referenceTo(table.name);
}

Schema SchemaWriter::schemaOfObject(const FieldTable& table) {
  Schema object{{"type", Schema::array({"object", "null"})}};
  object["allOf"].push_back(referenceTo("notes"));
  if (table.takesDirectives) object["allOf"].push_back(referenceTo("directives"));
  if (table.name.empty()) {
    addTable(table, object);
  } else {
    object["allOf"].push_back(schemaOfPart(table));
  }
  object["unevaluatedProperties"] = false;
  return object;
}

Schema SchemaWriter::withLink(Schema property, const FieldTable& table) const {
  if (outline_.linksToManual && !table.manual.empty()) {
    std::string section(table.manual.substr(0, table.manual.find(' ')));
    property["manual"] = section.erase(section.find(".md"), 3);
  }
  return property;
}

void SchemaWriter::addTable(const FieldTable& table, Schema& object) {
  if (!table.description.empty()) object["description"] = table.description;
  if (!table.type.empty()) {
    object["required"].push_back("type");
    object["properties"]["type"] = withLink({{"const", table.type}}, table);
  }
  for (const Row& row : table.rows()) {
    if (row.included && row.included->name.empty()) {
      addTable(*row.included, object);
    } else if (row.included) {
      object["allOf"].push_back(schemaOfPart(*row.included));
    }
    for (const Variant& variant : row.variants) {
      object["anyOf"].push_back(schemaOfPart(*variant.table));
    }
    if (row.isRequired) object["required"].push_back(row.name);
    if (!row.name.empty())
      object["properties"][std::string(row.name)] = withLink(schemaOfField(row), table);
  }
  if (!table.schema.empty()) object.merge_patch(parse(table.schema, {}));
}

std::string SchemaWriter::write() {
  definitions_ = parse(outline_.definitions, {});
  Schema root = schemaOf(*outline_.root);
  for (const Kind* kind : outline_.otherKinds) schemaOf(*kind);
  for (const Kind* kind : kBasicKinds) {
    if (referred_.contains(std::string(kind->name))) schemaOf(*kind);
  }
  for (const std::string& name : referred_) {
    if (!definitions_.contains(name)) throw std::logic_error("No kind is named " + name);
  }
  Schema schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                {"$comment", "Generated from the tables of fields by `ninja -C build schemas`."},
                {"title", outline_.title}};
  root["type"] = "object";
  schema.update(root);
  schema["$defs"] = definitions_;
  std::string text;
  appendSchema(text, schema, 0);
  return text + '\n';
}

}  // namespace

std::string writeSchema(const SchemaOutline& outline) { return SchemaWriter(outline).write(); }

}  // namespace offstage::protocol
