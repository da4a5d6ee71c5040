#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/read/elements.hpp"
#include "renderer/svg/read/read.hpp"

namespace offstage::renderer::svg {
namespace {

constexpr Size kCssDefaultSize{300, 150};

// The style attribute counts here, and style sheets do not: their rules may depend on the size.
std::string_view rootSetting(const Element& root, std::string_view name) {
  std::string_view value = root[name];
  for (const Setting& setting : parseSettings(root["style"])) {
    const bool isLength = parseLength(setting.value) && !setting.value.ends_with('%');
    if (setting.name == name && isLength && (!parseLength(value) || name == "font-size")) {
      value = setting.value;
    }
  }
  return value;
}

std::optional<double> rootSide(const Element& root, std::string_view name) {
  const std::string_view value = rootSetting(root, name);
  if (value.find_first_of("%v") != value.npos) return {};
  LengthBasis basis{kDefaultFontSize};
  basis.fontSize = parseLength(rootSetting(root, "font-size"), basis).value_or(kDefaultFontSize);
  const std::optional<double> side = parseLength(value, basis);
  return side >= 0 ? side : std::nullopt;
}

NodePtr withRoundCorners(NodePtr node, const Style& style, const Scope& scope) {
  const std::string_view radius = style[Property::BorderRadius];
  if (changesNothing("radius", radius)) return node;
  std::optional<Shape> shape =
      basicShape(fmt::format("inset(0 round {})", radius), toRect(scope.viewport),
                 scope.basis(style, Scope::Axis::X));
  if (shape)
    return makeNode(Masked{std::move(node), makeNode(std::move(*shape)), Masked::Kind::Clip});
  scope.document.reading.leftOut.add("its border-radius");
  return node;
}

}  // namespace

Size naturalSizeOf(const Element& root) {
  const std::optional<double> width = rootSide(root, "width");
  const std::optional<double> height = rootSide(root, "height");
  if (width && height) return {*width, *height};
  const std::optional<Rect> box = viewBoxOf(root["viewBox"]);
  if (!box) return {width.value_or(kCssDefaultSize.width), height.value_or(kCssDefaultSize.height)};
  const double aspect = box->width() / box->height();
  if (width) return {*width, *width / aspect};
  if (height) return {*height * aspect, *height};
  return {box->width(), box->height()};
}

NodePtr readRoot(const Markup& markup, Size size, Reading& reading) {
  const Element& root = markup.root();
  Document document(markup, size, reading);
  const Style& style = document.styler.styleInPlace(root);
  const auto viewport =
      fitViewBox(viewBoxOf(root["viewBox"]), toRect(size), root["preserveAspectRatio"]);
  if (!viewport) return {};
  document.noteUndrawn(style, ActsOn::Anything);
  document.noteUndrawn(style, ActsOn::Root);
  document.noteUndrawn(style, ActsOn::Box);
  for (const std::string_view rule : document.styler.unreadRules()) {
    reading.leftOut.add(fmt::format("its {} rule", rule));
  }

  const NodePtr content = readChildren(root, style, {document, viewport->size});
  const NodePtr inBox = withBox(transformed(content, viewport->transform), toRect(size));
  const Scope outside{document, size};
  const NodePtr placed =
      transformed(withEffects(withRoundCorners(inBox, style, outside), style, outside),
                  transformOf(root, style, toRect(size), outside));
  // The background is the page's, so neither blending nor the root's effects reach it.
  Group page{{}, {makeNode(Layer{placed})}};
  if (const Color color = style.color(Property::BackgroundColor); color.a > 0) {
    page.children.insert(page.children.begin(),
                         makeNode(Shape{outlineOf(toRect(size)), Paint{color}}));
  }
  return withBox(makeNode(std::move(page)), toRect(size));
}

Picture readPicture(std::string_view file, const Limits& limits, WorkMeter& meter) {
  const Markup markup(file, limits, meter);
  const Size size = naturalSizeOf(markup.root());
  const auto usable = [](double side) {
    return side >= 1 / kLargestNumber && side <= kLargestNumber;
  };
  if (!usable(size.width) || !usable(size.height)) {
    throw Error(ErrorCode::InvalidAsset,
                fmt::format("the SVG's size is {}x{}; each side must be over 0 and at most {:.0f}",
                            size.width, size.height, kLargestNumber));
  }
  Reading reading{limits, meter};
  NodePtr node = readRoot(markup, size, reading);
  size_t textBytes = 0;
  for (const Element& element : markup.elements()) {
    if (element.isText() && isAmong(element.parent->name, "text tspan textpath"))
      textBytes += element.text.size();
  }
  return {std::move(node), size, reading.leftOut.summary(), textBytes};
}

}  // namespace offstage::renderer::svg
