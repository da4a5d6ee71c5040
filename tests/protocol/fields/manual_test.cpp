#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "protocol/base/scanner.hpp"
#include "protocol/fields/field_index.hpp"
#include "protocol/read/document_fields.hpp"
#include "protocol/read/drawables/drawable_types.hpp"
#include "protocol/sheet/sheet_job_fields.hpp"
#include "protocol/templates/comparison.hpp"
#include "tests/source_files.hpp"

// A field counts as documented only in the cells that its table's `manual` names, because words
// such as "size" and "fill" are all over the manual.
namespace offstage {
namespace {

using Words = std::set<std::string, std::less<>>;

// The words between backticks.
Words codeWordsIn(std::string_view text) {
  Words words;
  bool inCode = false;
  for (Scanner scanner(text); !scanner.atEnd(); scanner.skip(1)) {
    const std::string_view word = scanner.takeUntil("` ,.:{}[]()\"");
    if (inCode) words.emplace(word);
    if (scanner.rest().starts_with('`')) inCode = !inCode;
  }
  return words;
}

std::string anchorOfHeading(std::string_view line) {
  std::string anchor;
  for (const char c : line.substr(line.find(' ') + 1)) {
    anchor += c == ' ' ? '-' : static_cast<char>(std::tolower(c));
  }
  return anchor;
}

// `where` is the part of TableInfo::manual after its '#'.
Words fieldsListedIn(const std::string& page, std::string_view where) {
  Scanner scanner(where);
  const std::string_view section = scanner.takeUntil(" ");
  scanner.skipSpaces();
  const std::string_view key = scanner.rest();
  Words fields;
  bool inSection = false;
  std::istringstream lines(page);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('#')) inSection = anchorOfHeading(line) == section;
    if (!inSection || !line.starts_with('|')) continue;
    const size_t endOfFirstCell = line.find('|', 1);
    Words first = codeWordsIn(line.substr(0, endOfFirstCell));
    if (key.empty()) fields.merge(first);
    if (!key.empty() && first.contains(key)) fields.merge(codeWordsIn(line.substr(endOfFirstCell)));
  }
  return fields;
}

std::vector<ListedField> allFields() {
  std::vector<ListedField> fields;
  for (const Kind* root : {&kDocument, &kParam, &kComparison, &kSheetJob}) {
    for (const ListedField& field : listFields(*root)) fields.push_back(field);
  }
  return fields;
}

// `removed` is first taken out of the pages.
std::set<std::string> undocumentedFields(std::string_view removed = {}) {
  std::set<std::string> missing;
  std::set<const FieldTable*> seen;
  for (const ListedField& field : allFields()) {
    if (!seen.insert(field.table).second) continue;
    Scanner manual(field.table->manual);
    std::string page = sourceFile("docs/reference/" + std::string(manual.takeUntil("#")));
    if (const size_t at = page.find(removed); at != std::string::npos)
      page.erase(at, removed.size());
    manual.skip(1);
    const Words listed = fieldsListedIn(page, manual.rest());
    for (const Row& row : field.table->rows()) {
      if (row.name.empty() || listed.contains(row.name)) continue;
      missing.insert(std::string(field.table->manual) + " lacks " + std::string(row.name));
    }
  }
  return missing;
}

TEST(Manual, ListsEveryField) { EXPECT_THAT(undocumentedFields(), testing::IsEmpty()); }

TEST(Manual, ListsEveryDrawableType) {
  const Words listed = fieldsListedIn(sourceFile("docs/reference/drawables.md"), "types");
  for (const Variant& type : kDrawableTypes) {
    if (type.table == &kGroupFields) continue;  // It draws nothing, and is on the page of scenes.
    EXPECT_TRUE(listed.contains(type.table->type)) << type.table->type;
  }
}

TEST(Manual, IsNotSatisfiedByTheSameWordElsewhere) {
  EXPECT_THAT(undocumentedFields("| `size` | 16 |"),
              testing::ElementsAre("drawables.md#text lacks size"));
  EXPECT_THAT(undocumentedFields("`size` (1)"),
              testing::ElementsAre("drawables.md#types points lacks size"));
  // There, "cover" is a value of "fit".
  const Words ofImage = fieldsListedIn(sourceFile("docs/reference/drawables.md"), "image");
  EXPECT_TRUE(ofImage.contains("fit"));
  EXPECT_FALSE(ofImage.contains("cover"));
}

TEST(FieldTable, DescribesEveryField) {
  for (const auto& [parent, table, row] : allFields()) {
    EXPECT_FALSE(row->description.empty() && row->kind.description.empty())
        << parent << '.' << row->name;
  }
}

}  // namespace
}  // namespace offstage
