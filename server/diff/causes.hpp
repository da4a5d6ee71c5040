#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/diff/receipt.hpp"

namespace offstage::server {

struct Cause {
  std::string_view kind;  // document, asset, font, release, machine or unknown.
  std::string name;       // Of the asset or font.
  std::string detail;
};

// Why two pictures may differ. Never empty.
std::vector<Cause> causesBetween(const Receipt& before, const Receipt& now);

}  // namespace offstage::server
