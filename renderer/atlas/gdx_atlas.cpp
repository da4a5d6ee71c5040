#include <fmt/core.h>

#include <utility>

#include "protocol/base/blame.hpp"
#include "protocol/base/scanner.hpp"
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

void addGdxBlock(SpriteAtlas& atlas, const GdxBlock& block) {
  if (block.afterBlank && !block.has("bounds") && !block.has("xy")) {
    atlas.pages.push_back({std::string(block.name),
                           block.has("scale") ? checkedScale(block.numbers("scale", 1)[0]) : 1,
                           block.text("pma") == "true"});
    return;
  }
  if (atlas.pages.empty()) refuseAtlas("a region must come after the name of its page");
  addFrame(atlas, block.name, readGdxRegion(block, atlas.pages.size() - 1));
  const int index = block.has("index") ? toPixels(block.numbers("index", 1)[0]) : -1;
  if (index < 0) return;
  atlas.names.emplace(fmt::format("{}_{}", block.name, index), atlas.frames.size() - 1);
}

}  // namespace

SpriteAtlas readGdxAtlas(std::string_view text) {
  SpriteAtlas atlas;
  forEachGdxBlock(text, [&](const GdxBlock& block) {
    inContext([&] { return fmt::format("{} on line {}", quote(block.name), block.line); },
              [&] { addGdxBlock(atlas, block); });
  });
  return atlas;
}

}  // namespace offstage::renderer
