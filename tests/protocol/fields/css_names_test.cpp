#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <regex>
#include <sstream>

#include "protocol/fields/css_name_table.hpp"
#include "protocol/fields/field_index.hpp"
#include "protocol/read/document_fields.hpp"
#include "tests/protocol/outcome.hpp"
#include "tests/source_files.hpp"

namespace offstage {
namespace {

constexpr std::string_view kTextNode = R"("type": "text", "text": "")";
constexpr std::string_view kRectNode = R"("type": "rect")";

// What the error says between the object's name and the list of its keys.
std::string adviceOf(const std::string& document) {
  const std::string detail = detailOf(document);
  const size_t start = detail.find_first_of("(;");
  return start == std::string::npos ? "" : detail.substr(start, detail.find(". Allowed") - start);
}

std::string adviceFor(std::string_view node, std::string_view key) {
  return adviceOf(withNode(fmt::format(R"({}, "{}": 1)", node, key)));
}

TEST(CssNames, LeadToOurFields) {
  const std::array<std::string_view, 3> cases[] = {
      {kTextNode, "textDecoration", "decoration"},
      {kTextNode, "text-decoration-line", "decoration"},
      {kTextNode, "color", "fill"},
      {kTextNode, "backgroundColor", "background"},
      {kTextNode, "WebkitLineClamp", "maxLines"},
      {kTextNode, "line-height", "lineHeight"},
      {kRectNode, "backgroundColor", "fill"},
      {kRectNode, "right", "inset.right"},
      {kRectNode, "grayscale", "filter"},
      {kRectNode, "blur", "filter"},
      {kRectNode, "padding", "layout.padding"},
      {kRectNode, "gap", "layout.gap"},
      {kRectNode, "borderTopLeftRadius", "radius"},
      {kRectNode, "borderWidth", "border"},
      {kRectNode, "boder", "border"},
      {kRectNode, "borders", "border"},
      {kRectNode, "anchors", "anchor"},
  };
  for (const auto& [node, key, field] : cases) {
    EXPECT_THAT(adviceFor(node, key),
                testing::StartsWith(fmt::format("(did you mean \"{}\"?)", field)));
  }
  EXPECT_EQ(adviceOf(withNode(R"("layout": {"justifyContent": 1})")),
            R"((did you mean "justify"?))");
  EXPECT_EQ(adviceOf(withNode(R"("type": "rect", "shadow": {"fill": 1})")),
            R"((did you mean "color"?))");
  EXPECT_EQ(adviceOf(withNode(R"("type": "div")")), R"((did you mean "rect"?))");
}

TEST(CssNames, SayWhereAFieldBelongs) {
  EXPECT_THAT(adviceFor(kRectNode, "weight"), testing::StartsWith(R"(; use "weight" on a text)"));
  EXPECT_EQ(adviceFor(kTextNode, "borderRadius"), R"(; use "radius" on a rect or an image)");
  EXPECT_EQ(adviceOf(withEntries(R"({"type": "text", "text": "", "alignItems": 1})")),
            R"(; use "layout.align" on a node in a scene)");
}

TEST(CssNames, DoNotLeadToAFieldThatDoesSomethingElse) {
  constexpr std::string_view kQrNode = R"("type": "qr", "text": "a")";
  for (const std::string_view node :
       {kQrNode, std::string_view(R"("type": "image", "src": "a")")}) {
    EXPECT_THAT(adviceFor(node, "backgroundColor"), testing::StartsWith("; put it in a rect"));
  }
  EXPECT_EQ(adviceFor(kQrNode, "size"), R"((did you mean "width"?))");
  EXPECT_EQ(adviceFor(kTextNode, "baseline"), R"(; use "baseline" on a span)");
  EXPECT_THAT(adviceFor(kTextNode, "padding"), testing::HasSubstr("put it in a node"));
  for (const char* mask : {R"("none")", R"--("url(a.png)")--", R"({"type": "ellipse"})"}) {
    EXPECT_THAT(detailOf(withNode(fmt::format(R"("mask": {})", mask))),
                testing::HasSubstr(R"({"node": ...})"));
  }
}

TEST(CssNames, OfValuesLeadToOurs) {
  const auto adviceForValue = [](std::string_view member) {
    return adviceOf(withNode(fmt::format("{}, {}", kTextNode, member)));
  };
  EXPECT_EQ(adviceForValue(R"("case": "capitalize")"), R"((did you mean "title"?))");
  EXPECT_EQ(adviceForValue(R"("overflow": "hidden")"), R"((did you mean "clip"?))");
  EXPECT_EQ(adviceForValue(R"("case": "hidden")"), "");
}

TEST(CssNames, SayWhatIsNotSupported) {
  for (const char* key : {"float", "order", "textIndent", "borderImageSource", "cursor", "tw"}) {
    EXPECT_THAT(adviceFor(kRectNode, key), testing::StartsWith("; it is not supported")) << key;
  }
}

TEST(CssNames, AnUnrelatedWordGetsNoSuggestion) {
  for (const char* key : {"hint", "upscale", "night", "filler2", "stripe", "task", "q"}) {
    EXPECT_EQ(adviceFor(kRectNode, key), "") << key;
  }
  EXPECT_EQ(adviceOf(withFields(R"("output": {"margin": 1})")), "");
}

TEST(CssNames, NameOnlyFieldsThatExist) {
  const std::vector<ListedField> fields = listFields(kDocument);
  for (const CssNames& group : cssNameTable()) {
    for (const CssName& name : group.rows) {
      const auto isNamed = [&](const ListedField& field) {
        return name.field == field.row->name ||
               name.field == fmt::format("{}.{}", field.parent, field.row->name);
      };
      EXPECT_TRUE(name.field.empty() || std::ranges::any_of(fields, isNamed)) << name.field;
    }
  }
}

// A property is the first word between backticks, in the first cell of a row.
TEST(CssNames, AreAllThatTheManualLists) {
  const std::regex property(R"((?:^\| |, )`([a-z-]+)[`:])");
  std::istringstream page(sourceFile("docs/guides/css.md"));
  int checked = 0;
  for (std::string line; std::getline(page, line);) {
    if (!line.starts_with("| `")) continue;
    const std::string cell = line.substr(0, line.find('|', 1));
    for (std::sregex_iterator at(cell.begin(), cell.end(), property), end; at != end; ++at) {
      const std::string key = (*at)[1];
      const auto error = errorIn(withNode(fmt::format(R"({}, "{}": 1)", kRectNode, key)));
      if (!error || error->code != ErrorCode::UnknownKey) continue;
      EXPECT_NE(adviceFor(kRectNode, key), "") << key;
      ++checked;
    }
  }
  EXPECT_GT(checked, 50);
}

}  // namespace
}  // namespace offstage
