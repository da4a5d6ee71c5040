#include "protocol/schema/schemas.hpp"

#include <fmt/core.h>

#include "protocol/read/document_fields.hpp"
#include "protocol/read/drawables/drawable_types.hpp"
#include "protocol/schema/schema_writer.hpp"
#include "protocol/sheet/sheet_job_fields.hpp"
#include "protocol/templates/comparison.hpp"
#include "protocol/templates/param.hpp"

namespace offstage::protocol {
namespace {

// A value of a document may be a template's placeholder. Nothing here refers to "vertexFields", but
// release 1.0.0 had it, and a user's own schema may.
constexpr std::string_view kDocumentDefinitions = R"(
  "notes": {"properties": {"$schema": {"description": "Ignored."},
                           "$comment": {"description": "Ignored."}}},
  "directives": {"patternProperties": {
    "^if$": {"anyOf": [{"type": "string"}, "@comparison"],
             "description": "In a template: the param that keeps this, !param, or a comparison."},
    "^each$": {"type": ["string", "null"],
               "description": "In a template: the list that repeats this."}}},
  "placeholder": {"$comment": "In a template, {{name}} may stand for a value of another type.",
                  "pattern": "^\\{\\{[^{}]+\\}\\}$"},
  "boolean": {"$ref": "@placeholder", "type": ["boolean", "string", "null"]},
  "integer": {"$ref": "@placeholder", "type": ["integer", "string", "null"]},
  "anyNumber": {"$ref": "@placeholder", "type": ["number", "string", "null"]},
  "array": {"$ref": "@placeholder", "type": ["array", "string", "null"]},
  "numbers": {"$ref": "@array", "items": "@number"},
  "vertexFields": {"properties": {"indices": {"$ref": "#/$defs/triangles/properties/indices"},
                                  "uvs": {"$ref": "#/$defs/triangles/properties/uvs"},
                                  "src": "@source"}}
)";

constexpr std::string_view kSheetJobDefinitions = R"({
  "notes": {"properties": {"$schema": true, "$comment": true}},
  "boolean": {"type": ["boolean", "null"]},
  "integer": {"type": ["integer", "null"]},
  "anyNumber": {"type": ["number", "null"]},
  "numbers": {"type": ["array", "null"], "items": {"type": "number"}}
})";

std::string documentSchemaText(bool linksToManual) {
  std::string sized;
  for (const FieldTable* table : kTypesThatNeedASize) {
    sized += fmt::format(R"({}"{}")", sized.empty() ? "" : ", ", table->type);
  }
  return writeSchema({
      .title = "offstage document",
      .root = &kDocument,
      .otherKinds = {&kParam, &kComparison},
      .definitions = fmt::format(R"({{{}, "typeThatNeedsASize": {{"enum": [{}]}}}})",
                                 kDocumentDefinitions, sized),
      .boundsNumbers = true,
      .linksToManual = linksToManual,
  });
}

}  // namespace

std::string writeDocumentSchema() { return documentSchemaText(false); }

std::string writeLinkedDocumentSchema() { return documentSchemaText(true); }

std::string writeSheetJobSchema() {
  return writeSchema({
      .title = "offstage sheet job",
      .root = &kSheetJob,
      .definitions = std::string(kSheetJobDefinitions),
  });
}

}  // namespace offstage::protocol
