#include "server/golden/merge/read_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "protocol/base/error.hpp"
#include "server/base/text_values.hpp"

// Members that release 1.0.0 did not write are optional.
namespace offstage::server {
namespace {

using Stored = nlohmann::ordered_json;
using Texts = std::vector<std::string>;

[[noreturn]] void refuseReport(std::string_view why) {
  throw Error(ErrorCode::InvalidValue,
              fmt::format("it is no report of offstage test: {}", shortened(why, 200)));
}

template <typename T>
std::optional<T> optionalIn(const Stored& record, const char* key) {
  if (!record.contains(key) || record[key].is_null()) return std::nullopt;
  return record[key].get<T>();
}

std::optional<size_t> countIn(const Stored& record, const char* key) {
  if (!record.contains(key) || record[key].is_null()) return std::nullopt;
  if (!record[key].is_number_unsigned()) refuseReport(fmt::format("{} is no count", quote(key)));
  return record[key].get<size_t>();
}

std::string textIn(const Stored& record, const char* key) {
  return optionalIn<std::string>(record, key).value_or("");
}

std::string objectIn(const Stored& record, const char* key) {
  return record.contains(key) && record[key].is_object() ? record[key].dump() : "";
}

const Stored::array_t& itemsIn(const Stored& record, const char* key) {
  return record.at(key).get_ref<const Stored::array_t&>();
}

FrameOutcome readFrame(const Stored& record) {
  FrameOutcome frame{objectIn(record, "stats"), objectIn(record, "diff"), textIn(record, "golden")};
  if (!record.contains("pictures")) return frame;
  const auto picture = [&](const char* side) {
    std::string uri = textIn(record["pictures"], side);
    // It goes into the merged page as it is.
    const auto isDigit = [](unsigned char c) {
      return std::isalnum(c) || c == '+' || c == '/' || c == '=';
    };
    const bool isSound = uri.starts_with(kPictureUriStart) &&
                         std::all_of(uri.begin() + kPictureUriStart.size(), uri.end(), isDigit);
    return isSound ? uri : "";
  };
  frame.pictures = {picture("actual"), picture("expected"), picture("diff")};
  return frame;
}

Problem readProblem(const Stored& record) {
  const auto& names = Problem::kKindNames;
  // The last name stands for any that is not known.
  const auto* name = std::find(names.begin(), names.end() - 1, textIn(record, "kind"));
  return {static_cast<Problem::Kind>(name - names.begin()),
          {record.at("message").get<std::string>(), record.at("details").get<Texts>()},
          countIn(record, "frame")};
}

TestOutcome readTest(const Stored& record, size_t commands) {
  const auto* status = std::ranges::find(kVerdictNames, textIn(record, "status"));
  if (status == kVerdictNames.end()) refuseReport("a test has an unknown status");
  TestOutcome test{.name = record.at("name").get<std::string>(),
                   .verdict = static_cast<Verdict>(status - kVerdictNames.begin()),
                   .seconds = record.at("seconds").get<double>(),
                   .notes = record.at("notes").get<Texts>(),
                   .accept = countIn(record, "accept")};
  for (const Stored& one : itemsIn(record, "problems")) test.problems.push_back(readProblem(one));
  for (const Stored& one : itemsIn(record, "frames")) test.frames.push_back(readFrame(one));
  if (test.succeeded() != test.problems.empty()) refuseReport("a status does not fit its problems");
  if (test.accept && *test.accept >= commands) refuseReport("a test's command is not there");
  const Stored files = record.value("files", Stored());
  test.paths = {textIn(files, "document"), textIn(files, "expected"), textIn(files, "actual"),
                textIn(files, "expect")};
  return test;
}

ShardMark readShard(const Stored& record) {
  const Shard shard{countIn(record, "number").value_or(0), countIn(record, "count").value_or(0)};
  if (shard.number < 1 || shard.number > shard.count) refuseReport("its shard is not I of N");
  return {shard, textIn(record, "suite")};
}

SuiteOutcome readSuite(const Stored& report) {
  if (const size_t version = countIn(report, "version").value_or(0); version != 1) {
    refuseReport(version == 0
                     ? "it has no version"
                     : fmt::format("its version is {}, and this release reads 1", version));
  }
  SuiteOutcome suite;
  suite.release = report.at("release").get<std::string>();
  suite.seconds = report.at("seconds").get<double>();
  suite.unusedGoldens = report.at("unusedGoldens").get<Texts>();
  suite.problems = optionalIn<Texts>(report, "problems").value_or(Texts());
  suite.commands = optionalIn<std::vector<Texts>>(report, "commands").value_or(suite.commands);
  if (!report.value("shard", Stored()).is_null()) suite.shard = readShard(report["shard"]);
  for (const Stored& test : itemsIn(report, "tests"))
    suite.add(readTest(test, suite.commands.size()));
  return suite;
}

}  // namespace

SuiteOutcome readReport(std::string_view json) {
  // Copying or writing a JSON value recurses, so a deep one would overflow the stack.
  const auto limitDepth = [](int depth, Stored::parse_event_t /*event*/, Stored& /*value*/) {
    if (depth > 16) refuseReport("it is nested too deeply");
    return true;
  };
  try {
    return readSuite(Stored::parse(json, limitDepth));
  } catch (const Stored::exception& failure) {
    const std::string_view what = failure.what();
    refuseReport(what.substr(what.find("] ") + 2));
  }
}

std::string_view reportInPage(std::string_view page) {
  constexpr std::string_view kStart = R"(<script type="application/json" id="report">)";
  const size_t start = page.find(kStart);
  if (start == page.npos) return {};
  page.remove_prefix(start + kStart.size());
  return page.substr(0, page.find('<'));
}

}  // namespace offstage::server
