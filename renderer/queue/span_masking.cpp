#include "renderer/queue/span_masking.hpp"

#include <map>
#include <utility>

#include "renderer/queue/batcher.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kFewCalls = 8;
// llvmpipe takes four times as long over a masked pixel, so spans that lie deeper than this on
// their target, on average, stay plain.
constexpr double kDeepestMaskedSpans = 1.25;
// A taller page holds one mask, and may have no room for another row.
constexpr int kTallestPage = 2048;

// The spans of a figure, and the page that has its edges.
struct FigureSpans {
  CommandId command;
  TextureId page;
};

void setMask(State& state, TextureId page) {
  state.program.coverage = page == kNoTexture ? Coverage::Full : Coverage::Masked;
  state.mask = page;
}

bool areSpansOf(const Frame& frame, const DrawCommand& spans, const DrawCommand& edges) {
  if (edges.state.program.coverage != Coverage::Masked || !spans.shortcuts.covered) return false;
  State plain = edges.state;
  setMask(plain, kNoTexture);
  return spans.state == plain && spans.owner.place == edges.owner.place && !plain.readsBackdrop() &&
         frame.textures[edges.state.mask].bounds.bottom <= kTallestPage;
}

// Empty if they lie too deep.
std::vector<FigureSpans> findFigureSpans(const Frame& frame, TextureId target,
                                         std::span<const CommandId> order) {
  std::vector<FigureSpans> found;
  double areaLeft = kDeepestMaskedSpans * frame.textures[target].bounds.area();
  for (size_t i = 1; i < order.size(); ++i) {
    const DrawCommand& edges = frame.commands[order[i - 1]];
    const DrawCommand& spans = frame.commands[order[i]];
    if (!areSpansOf(frame, spans, edges)) continue;
    found.push_back({order[i], edges.state.mask});
    for (const Patch& patch : patchesOf(frame, spans)) areaLeft -= patch.bounds.area();
    if (areaLeft < 0) return {};
  }
  return found;
}

// Changes the states of the spans only if that saves at least half of many calls.
bool tryMaskedStates(Frame& frame, TextureId target, std::span<const CommandId> order,
                     std::span<const FigureSpans> spans) {
  const auto countCalls = [&] {
    return mergeCommands(frame, target, order, protocol::Batching::Reorder).size();
  };
  if (2 * spans.size() <= kFewCalls) return false;
  const size_t before = countCalls();
  if (before <= kFewCalls) return false;
  for (const auto& [command, page] : spans) setMask(frame.commands[command].state, page);
  if (2 * countCalls() <= before) return true;
  for (const FigureSpans& each : spans) setMask(frame.commands[each.command].state, kNoTexture);
  return false;
}

// Puts it on a new row, and returns the constant that takes every pixel there.
Float4 addFullTexel(Texture& page) {
  const int row = page.bounds.bottom++;
  const auto texel = std::make_shared<const uint8_t>(UINT8_MAX);
  const Digest content = digestOf("full texel");
  std::get<AtlasPage>(page.content)
      .uploads.push_back({{0, row, 1, row + 1}, texel, content, content});
  return {0, 0, 0.5F, static_cast<float>(row) + 0.5F};
}

void appendMap(Frame& frame, const DrawCommand& spans, const Float4& map) {
  const int constants = spans.state.program.constants() - 1;
  for (Patch& patch : std::span(frame.patches).subspan(spans.firstPatch, spans.patchCount)) {
    const size_t first = std::exchange(patch.firstConstant, frame.constants.size());
    for (int i = 0; i < constants; ++i) frame.constants.push_back(frame.constants[first + i]);
    frame.constants.push_back(map);
  }
}

}  // namespace

void maskSpans(Frame& frame, const DrawOrder& order, protocol::Batching mode) {
  if (mode != protocol::Batching::Reorder) return;
  std::vector<FigureSpans> all;
  for (TextureId id = kFrameTexture; id < order.nextId(); id = idAfter(id)) {
    const std::vector<FigureSpans> spans = findFigureSpans(frame, id, order[id]);
    if (tryMaskedStates(frame, id, order[id], spans))
      all.insert(all.end(), spans.begin(), spans.end());
  }
  std::map<TextureId, Float4> maps;
  for (const auto& [command, page] : all) {
    const auto [map, isNew] = maps.try_emplace(page);
    if (isNew) map->second = addFullTexel(frame.textures[page]);
    appendMap(frame, frame.commands[command], map->second);
  }
}

}  // namespace offstage::renderer
