#include <nlohmann/json.hpp>

#include "server/golden/reports.hpp"

namespace offstage::server {
namespace {

using Record = nlohmann::ordered_json;

Record parsedOrNull(const std::string& json) {
  return json.empty() ? Record() : Record::parse(json);
}

Record numberOrNull(const std::optional<size_t>& number) {
  return number ? Record(*number) : Record();
}

Record nonEmptyOf(std::initializer_list<std::pair<const char*, std::string_view>> members) {
  Record record = Record::object();
  for (const auto& [key, text] : members) {
    if (!text.empty()) record[key] = text;
  }
  return record;
}

Record recordOf(const FrameOutcome& frame, Pictures pictures) {
  Record record{{"golden", frame.golden.empty() ? Record() : Record(frame.golden)},
                {"diff", parsedOrNull(frame.diffJson)},
                {"stats", parsedOrNull(frame.statsJson)}};
  if (pictures == Pictures::Marked) record["pictures"] = Record::object();
  return record;
}

Record recordOf(const TestOutcome& test, Pictures pictures) {
  Record problems = Record::array();
  for (const auto& [kind, finding, frame] : test.problems) {
    problems.push_back({{"message", finding.headline},
                        {"details", finding.details},
                        {"kind", Problem::kKindNames.at(static_cast<size_t>(kind))},
                        {"frame", numberOrNull(frame)}});
  }
  Record frames = Record::array();
  for (const FrameOutcome& frame : test.frames) frames.push_back(recordOf(frame, pictures));
  const auto& [document, expected, actual, expect] = test.paths;
  return {{"name", test.name},
          {"status", nameOf(test.verdict)},
          {"seconds", test.seconds},
          {"problems", std::move(problems)},
          {"notes", test.notes},
          {"files", nonEmptyOf({{"document", document},
                                {"expected", expected},
                                {"actual", actual},
                                {"expect", expect}})},
          {"accept", numberOrNull(test.accept)},
          {"frames", std::move(frames)}};
}

Record recordOf(const ShardMark& mark) {
  return {{"number", mark.shard.number}, {"count", mark.shard.count}, {"suite", mark.suite}};
}

}  // namespace

// The version stays while members are only added, so that programs which check it keep working.
std::string jsonReport(const SuiteOutcome& suite, Pictures pictures) {
  Record report{{"version", 1}, {"release", suite.release}};
  for (const Verdict verdict :
       {Verdict::Passed, Verdict::Updated, Verdict::Failed, Verdict::Broken}) {
    report[std::string(nameOf(verdict))] = suite.count(verdict);
  }
  report["seconds"] = suite.seconds;
  report["unusedGoldens"] = suite.unusedGoldens;
  report["problems"] = suite.problems;
  report["commands"] = suite.commands;
  report["shard"] = suite.shard ? recordOf(*suite.shard) : Record();
  Record& tests = report["tests"] = Record::array();
  for (const TestOutcome& test : suite.tests) tests.push_back(recordOf(test, pictures));
  return report.dump(-1, ' ', false, Record::error_handler_t::replace) + '\n';
}

}  // namespace offstage::server
