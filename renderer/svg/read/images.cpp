#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "renderer/assets/data_uri.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/svg/read/elements.hpp"

namespace offstage::renderer::svg {
namespace {

constexpr int kDeepestEmbedding = 8;

// Where an image goes. A side that is absent follows from the image's own size.
struct ImageFrame {
  Rect around(Size own) const {
    const double across = width.value_or(height ? *height * own.width / own.height : own.width);
    return Rect::fromSize(corner.x, corner.y, across,
                          height.value_or(across * own.height / own.width));
  }

  Vec2 corner;
  std::optional<double> width;
  std::optional<double> height;
  std::string_view aspect;  // Its preserveAspectRatio.
};

std::shared_ptr<const StraightImage> decoded(std::string_view file, Reading& reading) {
  constexpr double kWorkPerEmbeddedPixel = 12;
  const int64_t pixels = imageSize(file, reading.limits).area();
  reading.meter.charge(kWorkPerEmbeddedPixel * static_cast<double>(pixels),
                       "decoding the images in an SVG");
  reading.imageBytes += 4 * pixels;
  if (reading.imageBytes > reading.limits.maxTextureBytes) {
    throw limitError(Limit::TextureBytes,
                     fmt::format("the images in the SVG need more than {} bytes (<limit>)",
                                 reading.limits.maxTextureBytes));
  }
  return std::make_shared<const StraightImage>(decodeImage(file, reading.limits));
}

NodePtr fitted(NodePtr node, Size own, const Rect& rect, std::string_view aspect) {
  const std::optional<Viewport> viewport = fitViewBox(toRect(own), rect, aspect);
  if (!viewport) return {};
  node = transformed(std::move(node), viewport->transform);
  if (aspect.find("slice") != aspect.npos) node = makeNode(Cropped{std::move(node), rect});
  return withBox(node, rect);
}

NodePtr embeddedSvg(std::string_view file, const ImageFrame& frame, Reading& reading) {
  if (reading.embedding == kDeepestEmbedding) {
    throw Error(
        ErrorCode::LimitExceeded,
        fmt::format("SVG files are embedded in one another more than {} deep", kDeepestEmbedding));
  }
  const Markup markup(file, reading.limits, reading.meter);
  const Element& root = markup.root();
  Size size = naturalSizeOf(root);
  const Rect rect = frame.around(size);
  // With no size of its own it takes the frame's, unless it has a shape that the frame changes.
  const bool hasSides = !root["width"].empty() && !root["width"].ends_with('%');
  const bool isReshaped =
      viewBoxOf(root["viewBox"]) && frame.aspect.find("none") != frame.aspect.npos;
  if (!hasSides && !isReshaped) size = {rect.width(), rect.height()};
  if (rect.empty() || toRect(size).empty()) return {};
  ++reading.embedding;
  const NodePtr node = makeNode(Layer{readRoot(markup, size, reading)});
  --reading.embedding;
  return fitted(makeNode(Cropped{node, toRect(size)}), size, rect, frame.aspect);
}

NodePtr embeddedFile(const Element& element, const ImageFrame& frame, bool smooth,
                     Document& document) {
  std::shared_ptr<const StraightImage>& pixels = document.images[&element];
  if (!pixels) {
    document.reading.charge(10 * static_cast<double>(element.link().size()));
    const Asset file = readDataUri(element.link());
    if (hasSvgRoot(file.bytes)) return embeddedSvg(file.bytes, frame, document.reading);
    pixels = decoded(file.bytes, document.reading);
  }
  const Size size{1.0 * pixels->width, 1.0 * pixels->height};
  return fitted(makeNode(Image{pixels, toRect(size), smooth}), size, frame.around(size),
                frame.aspect);
}

}  // namespace

NodePtr readLinkedImage(const Element& element, Vec2 corner, std::optional<double> width,
                        std::optional<double> height, const Style& style, const Scope& scope) {
  Document& document = scope.document;
  if (width == 0 || height == 0) return {};
  if (!isDataUri(element.link())) {
    document.follow(element.link());
    return {};
  }
  const bool smooth = !style.is(Property::ImageRendering, "pixelated crisp-edges");
  const auto [entry, isNew] = document.nodes.try_emplace(
      digestOf(element.serial, corner, width.value_or(-1), height.value_or(-1), smooth));
  try {
    const ImageFrame frame{corner, width, height, element["preserveAspectRatio"]};
    if (isNew) entry->second = embeddedFile(element, frame, smooth, document);
  } catch (const Error& error) {
    if (error.code == ErrorCode::LimitExceeded) throw;
    document.reading.leftOut.add(
        fmt::format("an embedded image that cannot be read ({})", error.detail));
  }
  return entry->second;
}

NodePtr readImage(const Element& element, const Style& style, const Scope& scope) {
  if (!style.is(Property::Visibility, "visible")) return {};
  const auto side = [&](Property property) {
    const std::optional<double> length = scope.length(element, style, property);
    return length >= 0 ? length : std::nullopt;
  };
  const Vec2 corner{scope.length(element, style, Property::X).value_or(0),
                    scope.length(element, style, Property::Y).value_or(0)};
  return readLinkedImage(element, corner, side(Property::Width), side(Property::Height), style,
                         scope);
}

}  // namespace offstage::renderer::svg
