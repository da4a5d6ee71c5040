#include "server/golden/reports.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/namespaces.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

SuiteOutcome failuresOf(const std::string& text, size_t count) {
  SuiteOutcome suite;
  suite.commands = {{"offstage", "test", "my pictures", "--update"}};
  const Problem problem{Problem::Kind::Pixels, {text, std::vector(count > 1 ? 30 : 1, text)}};
  for (size_t i = 0; i < count; ++i) {
    suite.add({.name = text,
               .verdict = Verdict::Failed,
               .problems = {count > 1 ? 4U : 1U, problem},
               .accept = 0});
  }
  return suite;
}

TEST(Markdown, NamesStayText) {
  EXPECT_THAT(markdownReport(failuresOf("`a` <b> @c ```\n# it's", 1)),
              HasSubstr(R"(- **failed** ```` `a` <b> @c ```\x0a# it's ````
  ````
  `a` <b> @c ```\x0a# it's
    `a` <b> @c ```\x0a# it's
  ````
)"));
  EXPECT_THAT(markdownReport(failuresOf("it's", 1)),
              HasSubstr(R"(offstage test 'my pictures' --update '--only=it'\''s')"));
}

TEST(Markdown, FitsInACommentAndCountsWhatItLeavesOut) {
  for (const std::string& text : {std::string("a"), std::string(2000, '`')}) {
    SuiteOutcome suite = failuresOf(text, text.size() > 1 ? 100 : 3000);
    suite.problems = suite.unusedGoldens = std::vector(100, text);
    const std::string markdown = markdownReport(suite);
    EXPECT_LT(markdown.size(), 65'536);
    size_t listed = 0;
    for (size_t at = 0; (at = markdown.find("\n- **failed**", at + 1)) != markdown.npos;) ++listed;
    EXPECT_THAT(markdown, HasSubstr(fmt::format("- and {} more, ", suite.tests.size() - listed)));
  }
}

}  // namespace
}  // namespace offstage
