#pragma once

#include <string>
#include <vector>

#include "server/store/store.hpp"

namespace offstage::server {

struct StoreCopy {
  size_t copied = 0;
  size_t alreadyThere = 0;
  std::vector<std::string> differing;  // As in "assets/brand/logo.png", sorted. They were left.
};

// Gives `to` every blob of `from`. It never changes `from` nor removes a blob, so it can be stopped
// and run again. What `to` holds with other bytes is kept unless `replaces`.
StoreCopy copyStore(const Store& from, Store& to, bool replaces);

}  // namespace offstage::server
