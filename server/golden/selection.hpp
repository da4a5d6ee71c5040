#pragma once

#include <string>
#include <vector>

#include "server/base/shard.hpp"

namespace offstage::server {

// Which of a suite's tests a run is about.
struct Selection {
  // Whether `only` or a filter has the name, or both are empty. The shard is not asked.
  bool wants(const std::string& name) const;
  bool names(const std::string& name) const;  // By `only`.

  std::vector<std::string> filters;  // Parts of names, in which * and ? are wildcards.
  std::vector<std::string> only;     // Whole names.
  Shard shard;
};

}  // namespace offstage::server
