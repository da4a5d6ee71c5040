#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/model/repeat.hpp"

namespace offstage::protocol {

// One of a model's animations, by its name or its number from 0.
using ClipName = std::variant<std::string_view, int>;

struct MeshAnimation {
  ClipName name = 0;
  double speed = 1;  // If negative, the clip plays backwards from its end.
  Repeat repeat = Repeat::Loop;
};

// What a document changes in a model.
struct MeshPose {
  std::optional<MeshAnimation> animation;
  std::vector<std::string_view> hide;  // Names of the model's nodes.
};

}  // namespace offstage::protocol
