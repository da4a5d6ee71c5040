#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "protocol/model/document.hpp"
#include "protocol/model/filter.hpp"

namespace offstage::protocol {

struct Shader;

struct NodeMask {
  enum class Mode { Alpha, Luminance };

  std::unique_ptr<Node> node;
  Mode mode = Mode::Alpha;
};

using Mask = std::variant<Paint, NodeMask>;

// What is done to a drawable and its subtree, in this order.
struct FilterAndMask {
  std::shared_ptr<const Shader> shader;
  FilterList filter;
  std::optional<Mask> mask;
};

struct ImagePaints {
  std::optional<Paint> fill;
  std::optional<Paint> stroke;
  double strokeWidth = 1;
};

}  // namespace offstage::protocol
