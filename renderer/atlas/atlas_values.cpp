#include "renderer/atlas/atlas_values.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>

#include "protocol/base/scanner.hpp"
#include "renderer/support/message_parts.hpp"

namespace offstage::renderer {

void refuseAtlas(std::string cause) { throw Error(ErrorCode::InvalidAsset, std::move(cause)); }

std::vector<double> numbersIn(std::string_view text, std::string_view field, size_t count) {
  std::vector<double> numbers;
  Scanner scanner(text);
  while (true) {
    scanner.skip(scanner.rest().find_first_not_of("{}, \t\r\n"));
    const std::optional<double> number = scanner.takeNumber();
    if (!number) break;
    numbers.push_back(*number);
  }
  if (scanner.atEnd() && (count == 0 || numbers.size() == count)) return numbers;
  const std::string wanted = count > 1 ? fmt::format("{} numbers", count) : "numbers";
  refuseAtlas(fmt::format("{} must be {}, not {}", quote(field), count == 1 ? "a number" : wanted,
                          quote(text)));
}

int toPixels(double value) {
  constexpr int kFarthest = 1 << 24;
  if (!(std::abs(value) <= kFarthest)) {
    refuseAtlas(fmt::format("{} is too large; the most is {} pixels", value, kFarthest));
  }
  return static_cast<int>(std::floor(value + 0.5));
}

PixelSize toPixelSize(double width, double height) {
  if (width < 0 || height < 0) {
    refuseAtlas(fmt::format("the size {}x{} must not be negative", width, height));
  }
  return {toPixels(width), toPixels(height)};
}

double checkedScale(double scale) {
  if (scale >= 0.001 && scale <= 1000) return scale;
  refuseAtlas(fmt::format("the scale is {}; it must be from 0.001 to 1000", scale));
}

double toDuration(double ms) { return std::clamp(ms, 1.0, 1e6); }

int toPlays(double count) { return static_cast<int>(std::clamp<double>(count, 0, UINT16_MAX)); }

void parseAtlasXml(std::string_view text, pugi::xml_document& xml) {
  const pugi::xml_parse_result parsed = xml.load_buffer(text.data(), text.size());
  if (!parsed) {
    refuseAtlas(fmt::format("line {} is not XML: {}", lineNumberAt(text, parsed.offset),
                            parsed.description()));
  }
}

std::vector<Vec2> cornersOfTriangles(std::span<const double> vertices,
                                     std::span<const double> indices) {
  if (vertices.size() % 2 != 0 || indices.size() % 3 != 0) {
    refuseAtlas("a polygon needs two numbers for each vertex and three for each triangle");
  }
  const size_t count = vertices.size() / 2;
  std::vector<Vec2> corners;
  for (const double index : indices) {
    if (index < 0 || index >= static_cast<double>(count)) {
      refuseAtlas(fmt::format("a triangle uses vertex {}, but there are {}", index, count));
    }
    const size_t at = 2 * static_cast<size_t>(index);
    corners.push_back({1.0 * toPixels(vertices[at]), 1.0 * toPixels(vertices[at + 1])});
  }
  return corners;
}

void addFrame(SpriteAtlas& atlas, std::string_view name, AtlasFrame frame) {
  atlas.names.emplace(name, atlas.frames.size());
  atlas.frames.push_back(std::move(frame));
}

}  // namespace offstage::renderer
