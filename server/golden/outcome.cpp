#include "server/golden/outcome.hpp"

#include <algorithm>
#include <array>

#include "server/base/log.hpp"

namespace offstage::server {

std::string_view nameOf(Verdict verdict) {
  constexpr std::array kNames{"failed", "broken", "updated", "passed"};
  return kNames.at(static_cast<size_t>(verdict));
}

TestOutcome brokenOutcome(std::string name, const Error& error) {
  return {.name = std::move(name), .verdict = Verdict::Broken, .problems = {{toLine(error)}}};
}

NamedValues toParts(TestOutcome outcome) {
  NamedValues parts{{"name", outcome.name},
                    {"verdict", std::to_string(static_cast<int>(outcome.verdict))},
                    {"seconds", std::to_string(outcome.seconds)}};
  for (const Finding& problem : outcome.problems) {
    parts.emplace_back("problem", problem.headline);
    for (const std::string& detail : problem.details) parts.emplace_back("detail", detail);
  }
  for (const std::string& note : outcome.notes) parts.emplace_back("note", note);
  for (FrameOutcome& frame : outcome.frames) {
    parts.insert(parts.end(),
                 {{"frame", frame.stats}, {"report", frame.diff}, {"golden", frame.golden}});
    std::ranges::move(frame.pictures, std::back_inserter(parts));
  }
  return parts;
}

TestOutcome toOutcome(NamedValues parts) {
  TestOutcome outcome{parts.at(0).second, Verdict{std::stoi(parts.at(1).second)},
                      std::stod(parts.at(2).second)};
  for (auto& [name, value] : std::span(parts).subspan(3)) {
    if (name == "problem") {
      outcome.problems.push_back({value});
    } else if (name == "detail") {
      outcome.problems.back().details.push_back(value);
    } else if (name == "note") {
      outcome.notes.push_back(value);
    } else if (name == "frame") {
      outcome.frames.push_back({value});
    } else if (name == "report") {
      outcome.frames.back().diff = value;
    } else if (name == "golden") {
      outcome.frames.back().golden = value;
    } else {
      outcome.frames.back().pictures.emplace_back(name, std::move(value));
    }
  }
  return outcome;
}

size_t SuiteOutcome::count(Verdict verdict) const {
  return std::ranges::count(tests, verdict, &TestOutcome::verdict);
}

}  // namespace offstage::server
