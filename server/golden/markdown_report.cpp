#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "server/base/log.hpp"
#include "server/base/text_values.hpp"
#include "server/golden/reports.hpp"

// Users' text goes only into code spans and code blocks. There it is neither markup nor a mention,
// a link or a reference to an issue.
namespace offstage::server {
namespace {

// GitHub takes 65,536 characters in a comment. These leave room for what follows the tests.
constexpr size_t kMostTestBytes = 45'000;
constexpr size_t kMostDetailBytes = 20'000;
constexpr size_t kLongestAcceptCommand = 2000;
constexpr size_t kLongestMarkdownLine = 300;
constexpr size_t kMostListItems = 5;

std::string markdownLine(std::string_view text) {
  return shortened(printable(text), kLongestMarkdownLine);
}

// More backticks than the text has in a row.
std::string fenceAround(std::string_view text, size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != text.npos) fence += '`';
  return fence;
}

std::string codeSpan(std::string_view text) {
  const std::string line = markdownLine(text);
  const bool padded = line.find_first_of("` ") == 0 || line.find_last_of("` ") == line.size() - 1;
  return fmt::format("{0}{1}{2}{1}{0}", fenceAround(line, 1), padded ? " " : "", line);
}

std::string codeBlock(const std::vector<std::string>& lines, std::string_view margin) {
  std::string body;
  for (const std::string& line : lines) body += fmt::format("{}{}\n", margin, line);
  return fmt::format("{0}{1}\n{2}{0}{1}\n", margin, fenceAround(body, 3), body);
}

std::string markdownList(std::string_view title, const std::vector<std::string>& items) {
  if (items.empty()) return {};
  std::string text = fmt::format("\n{}\n\n", title);
  const size_t shown = std::min(items.size(), kMostListItems);
  for (size_t i = 0; i < shown; ++i) text += fmt::format("- {}\n", codeSpan(items[i]));
  if (shown < items.size()) text += fmt::format("- and {} more\n", items.size() - shown);
  return text;
}

std::string markdownItem(const TestOutcome& test, bool detailed) {
  constexpr size_t kMostProblems = 3;
  constexpr size_t kMostLines = 20;
  const std::string item = fmt::format("- **{}** {}", nameOf(test.verdict), codeSpan(test.name));
  if (test.problems.empty()) return item + '\n';
  if (!detailed) return fmt::format("{}: {}\n", item, codeSpan(test.problems[0].finding.headline));
  std::vector<std::string> lines;
  size_t shown = 0;
  for (; shown < std::min(test.problems.size(), kMostProblems) && lines.size() < kMostLines;
       ++shown) {
    const auto& [headline, details] = test.problems[shown].finding;
    lines.push_back(markdownLine(headline));
    for (const std::string& detail :
         std::span(details).first(std::min(details.size(), kMostLines))) {
      lines.push_back("  " + markdownLine(detail));
    }
  }
  if (shown < test.problems.size()) {
    lines.push_back("and " + countOf(test.problems.size() - shown, "more problem"));
  }
  return item + '\n' + codeBlock(lines, "  ");
}

std::string markdownOfTests(const SuiteOutcome& suite) {
  std::string text;
  size_t leftOut = 0;
  for (const Verdict verdict : {Verdict::Failed, Verdict::Broken, Verdict::Updated}) {
    for (const TestOutcome& test : suite.tests) {
      if (test.verdict != verdict) continue;
      if (text.size() < kMostTestBytes) {
        text += markdownItem(test, text.size() < kMostDetailBytes);
      } else {
        ++leftOut;
      }
    }
  }
  if (leftOut > 0) text += fmt::format("- and {} more, which the full report lists\n", leftOut);
  return text.empty() ? text : '\n' + text;
}

std::string shellWord(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=+./:,@%";
  if (!word.empty() && word.find_first_not_of(kPlain) == word.npos) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + '\'';
}

// Empty if it would be too long to read, or could not be typed.
std::string markdownOfCommands(const SuiteOutcome& suite) {
  std::map<size_t, std::string> commands;
  for (const TestOutcome& test : suite.tests) {
    if (!test.accept) continue;
    std::string& command = commands[*test.accept];
    if (command.empty()) {
      for (const std::string& word : suite.commands.at(*test.accept))
        command += shellWord(word) + ' ';
    }
    command += shellWord("--only=" + test.name) + ' ';
  }
  std::vector<std::string> lines;
  size_t bytes = 0;
  for (const auto& [index, command] : commands) {
    bytes += command.size();
    if (bytes > kLongestAcceptCommand || printable(command) != command) return {};
    lines.push_back(command.substr(0, command.size() - 1));
  }
  return lines.empty() ? "" : "\nTo accept these changes:\n\n" + codeBlock(lines, "");
}

std::string markdownHeading(const SuiteOutcome& suite) {
  const size_t bad = suite.count(Verdict::Failed) + suite.count(Verdict::Broken);
  const std::string tests = countOf(suite.tests.size(), "golden test");
  if (bad > 0) return fmt::format("{} of {} failed", bad, tests);
  if (!suite.problems.empty()) return "The run of golden tests failed";
  return suite.tests.empty() ? "No golden tests ran" : tests + ", none failed";
}

}  // namespace

std::string markdownReport(const SuiteOutcome& suite) {
  const std::string shard = suite.shard ? fmt::format(" in shard {}/{}", suite.shard->shard.number,
                                                      suite.shard->shard.count)
                                        : "";
  return fmt::format("### {}{}\n\n{}\n", markdownHeading(suite), shard, totalsOf(suite)) +
         markdownList("**The results are not whole:**", suite.problems) + markdownOfTests(suite) +
         markdownOfCommands(suite) + markdownList("No test uses:", suite.unusedGoldens);
}

}  // namespace offstage::server
