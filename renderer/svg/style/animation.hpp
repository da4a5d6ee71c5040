#pragma once

#include <span>

#include "renderer/svg/style/cascade.hpp"
#include "renderer/svg/style/style.hpp"

namespace offstage::renderer::svg {

// What an element's animations mean for a still picture.
struct StillFrame {
  Settings settled;    // The values that the animations which end leave behind.
  bool moves = false;  // Some endless one does not even start from the element's own values.
};

// `animators` are the SMIL elements that act on it.
StillFrame stillFrameOf(const Element& element, const Style& style,
                        std::span<const Element* const> animators, Cascade& cascade);

bool isAnimator(const Element& element);

}  // namespace offstage::renderer::svg
