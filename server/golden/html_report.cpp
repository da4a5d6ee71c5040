#include "server/golden/reports.hpp"

namespace offstage::server {
namespace {

// In a script element only "<" can start markup, and JSON has it only inside strings.
std::string escapedForScriptElement(std::string_view json) {
  std::string text;
  for (size_t at = 0; (at = json.find('<')) != json.npos; json.remove_prefix(at + 1)) {
    text.append(json.substr(0, at)).append("\\u003c");
  }
  return text.append(json);
}

}  // namespace

std::string htmlReport(const SuiteOutcome& suite) {
  std::string page =
#include "report.html.inc"
      ;
  const auto fill = [&](std::string_view marker, std::string_view text) {
    page.replace(page.find(marker), marker.size(), text);
  };
  fill("/* report.css */",
#include "report.css.inc"
  );
  fill("/* report.js */",
#include "report.js.inc"
  );
  fill("/* report.json */", escapedForScriptElement(jsonReport(suite, Pictures::Embedded)));
  return page;
}

}  // namespace offstage::server
