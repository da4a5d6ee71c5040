#pragma once

#include <string>

namespace offstage::server {

// Stands for one content of one file or blob. Only its maker knows what the token means; others
// compare it, or hash it into a cache key.
struct Version {
  std::string token;

  bool operator==(const Version&) const = default;
};

}  // namespace offstage::server
