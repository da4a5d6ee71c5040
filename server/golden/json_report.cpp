#include <nlohmann/json.hpp>

#include "renderer/support/base64.hpp"
#include "server/base/info.hpp"
#include "server/golden/reports.hpp"

namespace offstage::server {
namespace {

using Record = nlohmann::ordered_json;

enum class Pictures { LeftOut, Embedded };

Record recordOf(const FrameOutcome& frame, Pictures pictures) {
  Record record{{"golden", frame.golden.empty() ? Record() : Record(frame.golden)},
                {"diff", frame.diffJson.empty() ? Record() : Record::parse(frame.diffJson)},
                {"stats", Record::parse(toJson(frame.stats))}};
  if (pictures == Pictures::LeftOut) return record;
  const auto embed = [&](const char* name, const std::string& png) {
    if (png.empty()) return;
    record["pictures"][name] = "data:image/png;base64," + renderer::encodeBase64(png);
  };
  embed("actual", frame.pictures.actual);
  embed("expected", frame.pictures.expected);
  embed("diff", frame.pictures.diff);
  return record;
}

Record recordOf(const TestOutcome& test, Pictures pictures) {
  Record problems = Record::array();
  for (const auto& [headline, details] : test.problems) {
    problems.push_back({{"message", headline}, {"details", details}});
  }
  Record frames = Record::array();
  for (const FrameOutcome& frame : test.frames) frames.push_back(recordOf(frame, pictures));
  return {{"name", test.name},       {"status", nameOf(test.verdict)},
          {"seconds", test.seconds}, {"problems", std::move(problems)},
          {"notes", test.notes},     {"frames", std::move(frames)}};
}

std::string reportText(const SuiteOutcome& suite, Pictures pictures) {
  Record report{{"version", 1}, {"release", productVersion()}};
  for (const Verdict verdict :
       {Verdict::Passed, Verdict::Updated, Verdict::Failed, Verdict::Broken}) {
    report[std::string(nameOf(verdict))] = suite.count(verdict);
  }
  report["seconds"] = suite.seconds;
  report["unusedGoldens"] = suite.unusedGoldens;
  Record& tests = report["tests"] = Record::array();
  for (const TestOutcome& test : suite.tests) tests.push_back(recordOf(test, pictures));
  return report.dump(-1, ' ', false, Record::error_handler_t::replace);
}

// In a script element only "<" can start markup, and JSON has it only inside strings.
std::string escapedForScriptElement(std::string_view json) {
  std::string text;
  for (size_t at = 0; (at = json.find('<')) != json.npos; json.remove_prefix(at + 1)) {
    text.append(json.substr(0, at)).append("\\u003c");
  }
  return text.append(json);
}

}  // namespace

std::string jsonReport(const SuiteOutcome& suite) {
  return reportText(suite, Pictures::LeftOut) + '\n';
}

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
  fill("/* report.json */", escapedForScriptElement(reportText(suite, Pictures::Embedded)));
  return page;
}

}  // namespace offstage::server
