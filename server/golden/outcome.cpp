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

size_t SuiteOutcome::count(Verdict verdict) const {
  return std::ranges::count(tests, verdict, &TestOutcome::verdict);
}

}  // namespace offstage::server
