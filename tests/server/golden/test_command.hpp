#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "tests/server/box_fixtures.hpp"

namespace offstage {

// A box that moves a pixel in each frame, until it stops at `last`.
inline std::string slidingBox(int frames, int last, std::string_view expect = "{}") {
  return fmt::format(
      R"({{"width": 9, "height": 2, "frames": {{"count": {0}, "fps": 1}}, "expect": {1},
    "scene": {{"type": "rect", "width": 1, "height": 1, "fill": "red",
               "animate": {{"x": {{"keys": [[0, 0], [{2}, {2}]]}}}}}}}})",
      frames, expect, last);
}

// What follows `offstage test` in the command that accepts one test of a report.
inline std::vector<std::string> acceptingArguments(const nlohmann::json& report,
                                                   const nlohmann::json& test) {
  const std::vector<std::string> command = report["commands"].at(test["accept"].get<size_t>());
  std::vector<std::string> arguments(command.begin() + 2, command.end());
  arguments.push_back("--only=" + test["name"].get<std::string>());
  return arguments;
}

struct TestCommand : InFolder {
  // The status of each test, by name.
  std::map<std::string, std::string> statuses(std::vector<std::string> arguments = {"."}) {
    arguments.insert(arguments.begin(), {"test", "--json"});
    last = run(arguments, {"TMPDIR=" + scratch.path().string()});
    report = nlohmann::json::parse(last.out);
    std::map<std::string, std::string> found;
    for (const auto& test : report["tests"]) found[test["name"]] = test["status"];
    return found;
  }

  // The kinds of each test's problems in the last report, with spaces between them.
  std::map<std::string, std::string> kinds() const {
    std::map<std::string, std::string> found;
    for (const auto& test : report["tests"]) {
      std::string& text = found[test["name"]];
      for (const auto& problem : test["problems"]) {
        text += (text.empty() ? "" : " ") + problem["kind"].get<std::string>();
      }
    }
    return found;
  }

  TempFolder scratch;
  Outcome last;
  nlohmann::json report;
};

using Statuses = std::map<std::string, std::string>;

}  // namespace offstage
