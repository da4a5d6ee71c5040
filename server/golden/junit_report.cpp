#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "server/base/log.hpp"
#include "server/golden/reports.hpp"

namespace offstage::server {
namespace {

void setAttribute(pugi::xml_node node, const char* name, std::string_view text) {
  node.append_attribute(name) = printable(text).c_str();
}

void addTotals(pugi::xml_node node, const SuiteOutcome& suite) {
  setAttribute(node, "name", "offstage");
  node.append_attribute("tests") = suite.tests.size() + suite.problems.size();
  node.append_attribute("failures") = suite.count(Verdict::Failed);
  node.append_attribute("errors") = suite.count(Verdict::Broken) + suite.problems.size();
  setAttribute(node, "time", fmt::format("{:.3f}", suite.seconds));
}

void addTestCase(pugi::xml_node parent, const TestOutcome& test) {
  pugi::xml_node node = parent.append_child("testcase");
  setAttribute(node, "name", test.name);
  setAttribute(node, "classname", "offstage");
  setAttribute(node, "time", fmt::format("{:.3f}", test.seconds));
  if (!test.succeeded()) {
    pugi::xml_node failure =
        node.append_child(test.verdict == Verdict::Broken ? "error" : "failure");
    setAttribute(failure, "message", test.problems.front().finding.headline);
    std::string text;
    for (const Problem& problem : test.problems) text += terminalText(problem.finding);
    failure.text() = text.c_str();
  }
  std::string notes;
  for (const std::string& note : test.notes) notes += terminalText(Finding{note});
  if (!notes.empty()) node.append_child("system-out").text() = notes.c_str();
}

}  // namespace

std::string junitReport(const SuiteOutcome& suite) {
  pugi::xml_document document;
  pugi::xml_node all = document.append_child("testsuites");
  const pugi::xml_node tests = all.append_child("testsuite");
  addTotals(all, suite);
  addTotals(tests, suite);
  for (const TestOutcome& test : suite.tests) addTestCase(tests, test);
  // JUnit has no place for a problem of the run but a test of its own.
  for (const std::string& problem : suite.problems) {
    addTestCase(tests, {problem, Verdict::Broken, 0, {{Problem::Kind::Error, {problem}}}});
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace offstage::server
