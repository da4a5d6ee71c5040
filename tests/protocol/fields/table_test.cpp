#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/field_index.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/schema/schema_writer.hpp"
#include "tests/namespaces.hpp"

// One table that the product does not have, to show that its rows alone drive everything.
namespace offstage {
namespace {

struct Halo {
  double reach = 3;
  Color glow;
  Vec2 shift;
  std::string_view picture;
};

constexpr Row kHaloRows[] = {
    field<&Halo::reach>("reach", number({1, 9}), "How far it goes."),
    field<&Halo::glow>("glow", kColor).required(),
    field<&Halo::shift>("shift", kVector, "Moves it.").withTraits({.implied = {2, 0}}),
    field<&Halo::picture>("picture", kSource),
};
constexpr Table<Halo> kHaloFields{{.noun = "a halo"}, kHaloRows};
constexpr auto kHalo = object<kHaloFields>();

std::string outcomeOfHalo(std::string_view text) {
  const Limits limits;
  ReadContext context(limits);
  try {
    return std::to_string(readObject<kHaloFields>(JsonTree(text, limits).root(), context).reach);
  } catch (const Error& error) {
    return error.pointer + ": " + error.detail;
  }
}

TEST(FieldTable, DrivesTheReaderAndItsSuggestions) {
  EXPECT_EQ(outcomeOfHalo(R"({"glow": "red"})"), "3.000000");
  EXPECT_EQ(outcomeOfHalo(R"({"glow": "red", "reach": 5})"), "5.000000");
  EXPECT_EQ(outcomeOfHalo("{}"), R"(: Got a halo without "glow", which it needs)");
  EXPECT_EQ(outcomeOfHalo(R"({"glwo": "red"})"),
            R"(/glwo: Unknown key "glwo" in a halo (did you mean "glow"?). )"
            "Allowed: reach, glow, shift, picture");
}

TEST(FieldTable, ReportsTheMistakeInTheEarlierRow) {
  EXPECT_EQ(outcomeOfHalo(R"({"other": 1, "shift": 1, "reach": 10})"),
            "/reach: Expected a number from 1 to 9, but got 10");
}

TEST(FieldTable, DrivesTheSchema) {
  SchemaOutline outline{.root = &kHalo, .definitions = R"({"notes": {}, "numbers": {}})"};
  EXPECT_THROW(writeSchema(outline), std::logic_error);
  outline.definitions = R"({"notes": {}, "numbers": {}, "anyNumber": {}})";
  const auto schema = nlohmann::json::parse(writeSchema(outline));
  EXPECT_EQ(schema["required"], nlohmann::json::array({"glow"}));
  EXPECT_EQ(schema["properties"]["reach"],
            nlohmann::json::parse(R"({"$ref": "#/$defs/anyNumber", "minimum": 1, "maximum": 9,
                                      "default": 3, "description": "How far it goes."})"));
}

TEST(FieldTable, DrivesAnimationsAndTemplates) {
  const FieldIndex index(kHalo);
  EXPECT_TRUE(index.traitsOf("", "glow").colors);
  EXPECT_FALSE(index.traitsOf("", "picture").colors);
  EXPECT_EQ(index.traitsOf("", "shift").implied.size, 2);
  EXPECT_TRUE(index.namesAsset("picture"));
  EXPECT_TRUE(index.namesAsset("halo.picture"));
  EXPECT_FALSE(index.namesAsset("mypicture"));
}

}  // namespace
}  // namespace offstage
