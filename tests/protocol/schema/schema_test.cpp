#include <gtest/gtest.h>

#include "protocol/document_schema.hpp"
#include "protocol/schema/schemas.hpp"
#include "protocol/sheet/sheet_job.hpp"
#include "tests/protocol/schema/schema_walk.hpp"

namespace offstage {
namespace {

std::optional<Error> errorInJob(std::string_view text, const Limits& limits) {
  return errorIfAny([&] { readSheetJob(JsonTree(text, limits).root(), limits); });
}

TEST(Schema, IsWhatTheTablesGive) {
  constexpr const char* kRemedy = "Renew it with `ninja -C build schemas`";
  EXPECT_TRUE(documentSchema() == writeDocumentSchema()) << kRemedy;
  EXPECT_TRUE(sheetJobSchema() == writeSheetJobSchema()) << kRemedy;
}

TEST(Schema, AgreesWithTheReader) {
  EXPECT_EQ(SchemaWalk(Value::parse(documentSchema())).disagreements(), std::vector<std::string>{});
}

TEST(Schema, TakesAPlaceholderForANumberOrABoolean) {
  const Value schema = Value::parse(documentSchema());
  const Value flat = schema.flatten();
  Names refusing;
  for (const auto& [path, type] : flat.items()) {
    if (type != "number" && type != "integer" && type != "boolean") continue;
    const size_t keyword = path.rfind("/type");
    if (keyword == std::string::npos) continue;
    const Value& owner = schema.at(Pointer(path.substr(0, keyword)));
    if (owner.value("$ref", "") != "#/$defs/placeholder") refusing.insert(path.substr(0, keyword));
  }
  // Declarations are not expanded.
  const std::string param = "/$defs/param/anyOf/1/properties/";
  EXPECT_EQ(refusing,
            (Names{param + "optional", param + "min", param + "max", param + "maxLength"}));
}

TEST(Schema, OfASheetJobAgreesWithItsReader) {
  EXPECT_EQ(
      SchemaWalk(Value::parse(sheetJobSchema()), errorInJob).disagreementsFrom(Value::object()),
      std::vector<std::string>{});
}

TEST(Schema, TheWalkNoticesDrift) {
  Value schema = Value::parse(documentSchema());
  schema["$defs"]["shadow"]["properties"].erase("blur");
  schema["$defs"]["image"]["properties"]["fit"]["enum"].push_back("squash");
  schema["$defs"]["output"]["properties"]["quality"]["maximum"] = 99;
  Names subjects;
  for (const std::string& line : SchemaWalk(schema).disagreements()) {
    subjects.insert(line.substr(line.find(": ") + 2));
  }
  EXPECT_EQ(subjects, (Names{"only the reader has blur", "only the schema has squash", "maximum"}));
}

}  // namespace
}  // namespace offstage
