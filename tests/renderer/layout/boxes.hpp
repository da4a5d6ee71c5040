#pragma once

#include <fmt/core.h>

#include <string>

#include "tests/harness/rendering.hpp"

namespace offstage {

// A rect that shows in the trace, as it hides nothing.
inline std::string box(const std::string& members) {
  return R"({"type":"rect","fill":"#0002",)" + members + "}";
}

inline std::string box(int width, int height, const std::string& members = "") {
  return box(fmt::format(R"("width":{},"height":{}{}{})", width, height, members.empty() ? "" : ",",
                         members));
}

// Each letter of Noto Sans Mono is 0.6 em wide, so here it takes 12 x 30 px.
inline std::string label(const std::string& words, const std::string& members = "") {
  return fmt::format(
      R"({{"type":"text","id":"text","font":"monospace","size":20,"lineHeight":30,"text":"{}"{}}})",
      words, members.empty() ? "" : "," + members);
}

constexpr const char* kColumn = R"("direction":"column")";

// The members of a node with this layout and these children.
template <typename... Children>
std::string flex(const std::string& layout, const std::string& first, const Children&... others) {
  return R"("layout":{)" + layout + R"(},"children":[)" + (first + ... + ("," + others)) + "]";
}

// What was drawn, in order, as "x,y widthxheight" with bars between. Texts are left out.
inline std::string boxesIn(const RenderedFrame& frame) {
  std::string boxes;
  for (const TraceEntry& entry : frame.trace) {
    if (entry.id == "text") continue;
    const PixelRect& bounds = entry.bounds;
    boxes += fmt::format("{}{},{} {}x{}", boxes.empty() ? "" : " | ", bounds.left, bounds.top,
                         bounds.width(), bounds.height());
  }
  return boxes;
}

// Without batching, the trace is in the order of the scene.
inline RenderedFrame renderInOrder(const std::string& scene, Files files = {}) {
  return render(R"({"width":400,"height":400,"batching":"off","scene":)" + scene + "}",
                std::move(files));
}

inline std::string boxesOf(const std::string& scene, Files files = {}) {
  return boxesIn(renderInOrder(scene, std::move(files)));
}

}  // namespace offstage
