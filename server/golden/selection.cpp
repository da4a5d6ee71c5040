#include "server/golden/selection.hpp"

#include <algorithm>

#include "server/golden/folder_search.hpp"

namespace offstage::server {

bool Selection::wants(const std::string& name) const {
  if (filters.empty() && only.empty()) return true;
  return names(name) || std::ranges::any_of(filters, [&](const std::string& pattern) {
           return name.find(pattern) != std::string::npos || matchesGlob(name, "*" + pattern + "*");
         });
}

bool Selection::names(const std::string& name) const {
  return std::ranges::find(only, name) != only.end();
}

}  // namespace offstage::server
