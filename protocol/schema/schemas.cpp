#include "protocol/schema/schemas.hpp"

#include "protocol/read/document_fields.hpp"
#include "protocol/read/drawable_types.hpp"
#include "protocol/schema/schema_writer.hpp"
#include "protocol/sheet/sheet_job_fields.hpp"
#include "protocol/templates/param.hpp"

namespace offstage::protocol {
namespace {

// Every value of a document may be a template's placeholder, and every number is bounded.
constexpr std::string_view kDocumentDefinitions = R"({
  "notes": {"properties": {"$schema": {"description": "Ignored."},
                           "$comment": {"description": "Ignored."}}},
  "directives": {"patternProperties": {
    "^if$": {"type": ["string", "null"],
             "description": "In a template: the param that keeps this, or !param."},
    "^each$": {"type": ["string", "null"],
               "description": "In a template: the list that repeats this."}}},
  "placeholder": {"$comment": "In a template, {{name}} may stand for a value of another type.",
                  "pattern": "^\\{\\{[^{}]+\\}\\}$"},
  "boolean": {"$ref": "@placeholder", "type": ["boolean", "string", "null"]},
  "integer": {"$ref": "@placeholder", "type": ["integer", "string", "null"]},
  "anyNumber": {"$ref": "@placeholder", "type": ["number", "string", "null"]},
  "array": {"$ref": "@placeholder", "type": ["array", "string", "null"]},
  "numbers": {"$ref": "@array", "items": "@number"}
})";

constexpr std::string_view kSheetJobDefinitions = R"({
  "notes": {"properties": {"$schema": true, "$comment": true}},
  "boolean": {"type": ["boolean", "null"]},
  "integer": {"type": ["integer", "null"]},
  "anyNumber": {"type": ["number", "null"]},
  "numbers": {"type": ["array", "null"], "items": {"type": "number"}}
})";

}  // namespace

std::string writeDocumentSchema() {
  SchemaWriter writer(kDocumentDefinitions, SchemaWriter::Numbers::Bounded);
  Schema& sized = writer.definition("typeThatNeedsASize")["enum"];
  for (const FieldTable* table : kTypesThatNeedASize) sized.push_back(table->type);
  writer.schemaOf(kParam);
  Schema root = writer.schemaOf(kDocument);
  // No table has this name, but release 1.0.0 had, and a user's own schema may refer to it.
  const Schema triangles = writer.definition("triangles").at("properties");
  for (const char* key : {"indices", "uvs", "src"}) {
    writer.definition("vertexFields")["properties"][key] = triangles.at(key);
  }
  return writer.finish("offstage document", std::move(root));
}

std::string writeSheetJobSchema() {
  SchemaWriter writer(kSheetJobDefinitions, SchemaWriter::Numbers::Unbounded);
  return writer.finish("offstage sheet job", writer.schemaOf(kSheetJob));
}

}  // namespace offstage::protocol
