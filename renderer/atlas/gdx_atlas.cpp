#include <fmt/core.h>

#include <tuple>
#include <utility>

#include "protocol/base/blame.hpp"
#include "protocol/base/scanner.hpp"
#include "renderer/atlas/atlas_values.hpp"
#include "renderer/atlas/formats.hpp"

namespace offstage::renderer {
namespace {

// A page or a region: a line with a name, and the `key: value` lines below it.
struct GdxBlock {
  bool has(std::string_view key) const { return fields.contains(key); }
  std::string_view text(std::string_view key) const { return has(key) ? fields.at(key) : ""; }

  std::vector<double> numbers(std::string_view key, size_t count) const {
    if (!has(key)) refuseAtlas(quote(key) + " is missing");
    return numbersIn(text(key), key, count);
  }

  // The new style has four numbers under one key where the old has two keys.
  std::vector<double> quad(std::string_view key, std::string_view first,
                           std::string_view second) const {
    if (has(key) || !(has(first) || has(second))) return numbers(key, 4);
    const std::vector<double> head = numbers(first, 2);
    const std::vector<double> tail = numbers(second, 2);
    return {head[0], head[1], tail[0], tail[1]};
  }

  std::string_view name;
  int line = 0;
  bool afterBlank = false;
  std::map<std::string_view, std::string_view> fields;
};

template <typename Visit>
void forEachGdxBlock(std::string_view text, Visit&& visit) {
  GdxBlock block;
  bool afterBlank = true;
  for (int number = 1; !text.empty(); ++number) {
    size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
    if (text.substr(end - 1).starts_with("\r\n")) ++end;
    const std::string_view line = withoutOuterSpaces(text.substr(0, end));
    text.remove_prefix(end);
    if (line.empty()) {
      afterBlank = true;
    } else if (const size_t colon = line.find(':'); colon != line.npos) {
      block.fields[withoutOuterSpaces(line.substr(0, colon))] =
          withoutOuterSpaces(line.substr(colon + 1));
      afterBlank = block.name.empty();
    } else {
      if (!block.name.empty()) visit(block);
      block = {line, number, std::exchange(afterBlank, false)};
    }
  }
  if (!block.name.empty()) visit(block);
}

Turn gdxTurn(std::string_view rotate) {
  if (rotate.empty() || rotate == "false" || rotate == "0") return Turn::None;
  if (rotate == "true" || rotate == "90") return Turn::CounterClockwise;
  if (rotate == "180") return Turn::Half;
  if (rotate == "270") return Turn::Clockwise;
  refuseAtlas("\"rotate\" must be true, false, 0, 90, 180 or 270, not " + quote(rotate));
}

AtlasFrame readGdxRegion(const GdxBlock& block, size_t page) {
  const std::vector<double> bounds = block.quad("bounds", "xy", "size");
  const PixelSize size = toPixelSize(bounds[2], bounds[3]);
  AtlasFrame frame{page, toPixels(bounds[0]), toPixels(bounds[1]), gdxTurn(block.text("rotate"))};
  frame.kept = {0, 0, size.width, size.height};
  frame.sourceSize = size;
  if (block.has("offsets") || block.has("orig")) {
    const std::vector<double> trim = block.quad("offsets", "offset", "orig");
    frame.sourceSize = toPixelSize(trim[2], trim[3]);
    // The offset counts from the bottom.
    frame.kept = frame.kept.moved(toPixels(trim[0]), toPixels(trim[3] - trim[1] - size.height));
  }
  return frame;
}

// Regions of one name make an animation, in the order of their indices.
class GdxDetails {
 public:
  explicit GdxDetails(AtlasDetails& details) : details_(details) {}

  // Of the atlas's last frame.
  void add(const GdxBlock& block, int index, const SpriteAtlas& atlas) {
    const AtlasFrame& region = atlas.frames.back();
    FrameDetails frame = detailsOf(block, region.sourceSize);
    const RegionKey key{region.page,
                        region.x,
                        region.y,
                        region.kept.left,
                        region.kept.top,
                        region.sourceSize.width,
                        region.sourceSize.height};
    if (index < 0) {
      plainNames_.emplace(key, frame.name);
    } else if (const std::string* plain = plainNameAt(key)) {
      // In a file of ours, an animation's step repeats a region that has its own name.
      steps_[block.name].emplace(index, std::pair(*plain, frame.ms));
      return;
    } else {
      frame.name += fmt::format("_{}", index);
      steps_[block.name].emplace(index, std::pair(frame.name, frame.ms));
    }
    details_.frames.emplace_back(std::move(frame), atlas.frames.size() - 1);
  }

  void listAnimations() {
    for (const auto& [name, steps] : steps_) {
      ListedAnimation animation{std::string(name)};
      for (const auto& [index, step] : steps) {
        animation.frames.push_back(step.first);
        if (step.second) animation.ms.push_back(*step.second);
      }
      if (animation.ms.size() != steps.size()) animation.ms.clear();
      if (steps.size() > 1 || !animation.ms.empty())
        details_.animations.push_back(std::move(animation));
    }
  }

  bool isOwnFile = false;

 private:
  // Regions with the same key show the same picture.
  using RegionKey = std::tuple<size_t, int, int, int, int, int, int>;

  const std::string* plainNameAt(const RegionKey& key) const {
    const auto found = plainNames_.find(key);
    return isOwnFile && found != plainNames_.end() ? &found->second : nullptr;
  }

  static FrameDetails detailsOf(const GdxBlock& block, PixelSize size) {
    FrameDetails frame{std::string(block.name)};
    if (block.has("origin") && size.area() > 0) {
      const std::vector<double> origin = block.numbers("origin", 2);
      frame.pivot = {origin[0] / size.width, 1 - origin[1] / size.height};
    }
    if (block.has("split")) {
      const std::vector<double> split = block.numbers("split", 4);
      frame.slice = {split[2], split[1], split[3], split[0]};
    }
    if (block.has("duration")) frame.ms = toDuration(block.numbers("duration", 1)[0]);
    return frame;
  }

  AtlasDetails& details_;
  std::map<RegionKey, std::string> plainNames_;
  std::map<std::string_view, std::map<int, std::pair<std::string, std::optional<double>>>> steps_;
};

void addGdxBlock(SpriteAtlas& atlas, const GdxBlock& block, GdxDetails* details) {
  if (block.afterBlank && !block.has("bounds") && !block.has("xy")) {
    atlas.pages.push_back({std::string(block.name),
                           block.has("scale") ? checkedScale(block.numbers("scale", 1)[0]) : 1,
                           block.text("pma") == "true"});
    if (details != nullptr) details->isOwnFile = block.text("app") == "offstage";
    return;
  }
  if (atlas.pages.empty()) refuseAtlas("a region must come after the name of its page");
  addFrame(atlas, block.name, readGdxRegion(block, atlas.pages.size() - 1));
  const int index = block.has("index") ? toPixels(block.numbers("index", 1)[0]) : -1;
  if (details != nullptr) details->add(block, index, atlas);
  if (index < 0) return;
  atlas.names.emplace(fmt::format("{}_{}", block.name, index), atlas.frames.size() - 1);
}

}  // namespace

SpriteAtlas readGdxAtlas(std::string_view text, AtlasDetails* details) {
  SpriteAtlas atlas;
  std::optional<GdxDetails> gathered;
  if (details != nullptr) gathered.emplace(*details);
  forEachGdxBlock(text, [&](const GdxBlock& block) {
    inContext([&] { return fmt::format("{} on line {}", quote(block.name), block.line); },
              [&] { addGdxBlock(atlas, block, gathered ? &*gathered : nullptr); });
  });
  if (gathered) gathered->listAnimations();
  return atlas;
}

}  // namespace offstage::renderer
