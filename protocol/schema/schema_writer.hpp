#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <string_view>

#include "protocol/fields/table.hpp"

namespace offstage::protocol {

using Schema = nlohmann::ordered_json;

// Turns kinds and tables into one JSON Schema. Those with a name go under $defs.
class SchemaWriter {
 public:
  // Whether the named kinds of number state kLargestNumber.
  enum class Numbers { Bounded, Unbounded };

  // `definitions` gives "notes", "boolean", "integer" and "anyNumber", which the writer refers to.
  SchemaWriter(std::string_view definitions, Numbers numbers);

  Schema schemaOf(const Kind& kind);
  // Makes it if it is new. The reference lasts until the next call to this writer.
  Schema& definition(std::string_view name);
  // The text. Throws if something refers to a name that nothing defines.
  std::string finish(std::string_view title, Schema root);

 private:
  Schema referenceTo(std::string_view name);
  Schema parse(std::string_view text, const Kind& kind);
  void resolveNames(Schema& schema, const Kind& kind);
  Schema keywordsOf(const Kind& kind);
  Schema scalarKeywordsOf(const Kind& kind);
  Schema schemaOfField(const Row& row);
  Schema schemaOfPart(const FieldTable& table);
  Schema schemaOfObject(const FieldTable& table);
  void addTable(const FieldTable& table, Schema& object);

  Numbers numbers_;
  Schema definitions_;
  std::set<std::string> referred_;
};

}  // namespace offstage::protocol
