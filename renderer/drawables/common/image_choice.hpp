#pragma once

#include "renderer/drawables/common/painter.hpp"

namespace offstage::renderer {

// What an image draws: its `src`, or else its `fallback`.
struct ChosenImage {
  std::string_view key() const { return fallbackCause ? "fallback" : "src"; }

  const SourceImage* source;
  std::optional<std::string_view> fallbackCause;
};

ChosenImage chooseImage(const protocol::Image& fields, Place place, Resources& resources);

}  // namespace offstage::renderer
