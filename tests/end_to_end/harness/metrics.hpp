#pragma once

#include <string>

#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {

// `series` is a name without the prefix, and its labels as they are printed. -1 if it is absent.
inline double metricOf(const TestServer& server, const std::string& series) {
  const std::string text = server.connect().get("/metrics").body;
  const std::string start = "\noffstage_" + series + ' ';
  const size_t found = text.find(start);
  return found == std::string::npos ? -1 : std::stod(text.substr(found + start.size()));
}

inline void waitForMetric(const TestServer& server, const std::string& series, double value) {
  waitUntil(series + " is " + std::to_string(value),
            [&] { return metricOf(server, series) == value; });
}

}  // namespace offstage
