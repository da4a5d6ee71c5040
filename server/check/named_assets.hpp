#pragma once

#include <string>
#include <vector>

#include "protocol/json/json.hpp"

namespace offstage::server {

struct NamedAsset {
  std::string src;
  std::string pointer;
  // A small document that uses it in the same way. Empty if the way depends on a caller's values.
  std::string trial;
};

// Every asset whose name is written out in a valid document: in all branches of a template, in the
// defaults of its params, and in the keys of animations.
std::vector<NamedAsset> assetsNamedIn(const protocol::Json& document);

}  // namespace offstage::server
