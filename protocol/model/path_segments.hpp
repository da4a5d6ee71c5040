#pragma once

#include <string_view>
#include <vector>

#include "protocol/model/path.hpp"

namespace offstage::protocol {

struct PathSegments {
  Path path;
  // For each segment of the data, how many verbs there are once it is added. An arc adds several.
  std::vector<size_t> ends;
  bool complete = true;
};

// Reads path data as an SVG file's is read: a mistake only ends it. Throws LimitExceeded.
PathSegments parsePathSegments(std::string_view data);

}  // namespace offstage::protocol
