#pragma once

#include <algorithm>

#include "protocol/model/drawable.hpp"
#include "renderer/support/prefetch.hpp"

namespace offstage::renderer {

// A large document is not in the processor's cache. This starts to fetch what painting a drawable
// will read first outside the drawable itself.
[[gnu::always_inline]] inline void prefetchContent(const protocol::Drawable& drawable) {
  constexpr size_t kFirstPoints = 32;
  if (const auto* image = std::get_if<protocol::Image>(&drawable.content)) {
    __builtin_prefetch(image->src.data());
  } else if (const auto* shape = std::get_if<protocol::PathShape>(&drawable.content)) {
    const auto& [verbs, points] = shape->path;
    __builtin_prefetch(verbs.data());
    prefetchBytes(points.data(), std::min(points.size(), kFirstPoints) * sizeof(Vec2));
  }
}

}  // namespace offstage::renderer
