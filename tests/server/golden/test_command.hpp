#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "tests/server/diff/fixtures.hpp"

namespace offstage {

struct TestCommand : InFolder {
  // The status of each test, by name.
  std::map<std::string, std::string> statuses(std::vector<std::string> arguments = {"."}) {
    arguments.insert(arguments.begin(), {"test", "--json"});
    last = run(arguments);
    report = nlohmann::json::parse(last.out);
    std::map<std::string, std::string> found;
    for (const auto& test : report["tests"]) found[test["name"]] = test["status"];
    return found;
  }

  Outcome last;
  nlohmann::json report;
};

using Statuses = std::map<std::string, std::string>;

}  // namespace offstage
