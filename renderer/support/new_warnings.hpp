#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

// Gives each warning of an animation once, however many frames repeat it.
class NewWarnings {
 public:
  // Those that no earlier frame had. A detail may quote an animated value, so a repeat is known by
  // its code and place alone. Several in one frame may share both, and are all kept.
  std::vector<Warning> among(std::vector<Warning> ofFrame) {
    std::erase_if(ofFrame, [&](const Warning& warning) {
      return seen_.contains({warning.code, warning.pointer});
    });
    for (const Warning& warning : ofFrame) seen_.emplace(warning.code, warning.pointer);
    return ofFrame;
  }

 private:
  std::set<std::pair<WarningCode, std::string>> seen_;
};

}  // namespace offstage::renderer
