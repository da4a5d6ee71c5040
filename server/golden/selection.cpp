#include "server/golden/selection.hpp"

#include <fnmatch.h>

#include <algorithm>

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

bool matchesGlob(const std::string& text, const std::string& pattern) {
  return ::fnmatch(pattern.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
}

bool isPassedOver(const std::string& name) {
  return name.starts_with('.') || name == "node_modules";
}

}  // namespace offstage::server
