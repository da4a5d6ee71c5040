#include "protocol/model/path_segments.hpp"
#include "renderer/path/outline.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/css/transforms.hpp"
#include "renderer/svg/read/elements.hpp"

namespace offstage::renderer::svg {
namespace {

using WordList = std::vector<std::string_view>;

// Makes the path of a CSS shape in a box whose corner is the origin.
class BasicShapeReader {
 public:
  BasicShapeReader(Size box, const LengthBasis& basis) : box_(box), basis_(basis) {}

  // Absent if a part of it was not understood.
  std::optional<protocol::Path> read(std::string_view name, const WordList& arguments) {
    protocol::Path path;
    if (name == "circle" || name == "ellipse") {
      path = round(name == "circle", arguments.front());
    } else if (name == "inset" || name == "rect" || name == "xywh") {
      path = rectangle(name, arguments.front());
    } else if (name == "polygon") {
      path = polygon(arguments);
    } else if (name == "path") {
      path = protocol::parsePathSegments(unquoted(arguments.back())).path;
    } else {
      return {};
    }
    return failed_ ? std::nullopt : std::optional(std::move(path));
  }

 private:
  double length(std::string_view text, double whole) {
    basis_.whole = whole;
    const std::optional<double> value = parseLength(text, basis_);
    failed_ |= !value;
    return value.value_or(0);
  }

  // The words before `keyword`, and the text after it.
  static std::pair<WordList, std::string_view> around(std::string_view text,
                                                      std::string_view keyword) {
    WordList words = wordsOf(text);
    const auto found = std::ranges::find(words, keyword);
    const std::string_view rest =
        found == words.end() ? "" : text.substr(found->end() - text.begin());
    words.erase(found, words.end());
    return {words, rest};
  }

  protocol::Path round(bool isCircle, std::string_view text) {
    auto [radii, position] = around(text, "at");
    const std::optional<Vec2> found =
        parsePosition(position.empty() ? "center" : position, box_, basis_);
    failed_ |= !found;
    const Vec2 center = found.value_or(Vec2{});
    radii.resize(2, "closest-side");
    const auto radius = [&](std::string_view word, double whole,
                            std::initializer_list<double> sides) {
      if (word == "closest-side") return std::ranges::min(sides);
      return word == "farthest-side" ? std::ranges::max(sides) : length(word, whole);
    };
    const double left = std::abs(center.x);
    const double top = std::abs(center.y);
    const double right = std::abs(box_.width - center.x);
    const double bottom = std::abs(box_.height - center.y);
    const Vec2 r = isCircle
                       ? Vec2{1, 1} * radius(radii[0], meanSideOf(box_), {left, top, right, bottom})
                       : Vec2{radius(radii[0], box_.width, {left, right}),
                              radius(radii[1], box_.height, {top, bottom})};
    return ellipsePath(Rect{-r.x, -r.y, r.x, r.y}.moved(center.x, center.y));
  }

  protocol::Path rectangle(std::string_view name, std::string_view text) {
    auto [sides, rounding] = around(text, "round");
    if (sides.empty()) sides.emplace_back();
    // As CSS repeats the sides of a margin.
    while (sides.size() < 4) sides.push_back(sides[sides.size() == 3 ? 1 : 0]);
    const auto x = [&, &all = sides](size_t i) { return length(all[i], box_.width); };
    const auto y = [&, &all = sides](size_t i) { return length(all[i], box_.height); };
    Rect rect{x(3), y(0), x(1), y(2)};
    if (name == "inset")
      rect = {rect.left, rect.top, box_.width - rect.right, box_.height - rect.bottom};
    if (name == "xywh") rect = Rect::fromSize(x(0), y(1), x(2), y(3));
    if (rect.empty()) return {};
    if (rounding.empty()) rounding = "0";
    Vec2 radii{length(rounding, box_.width), length(rounding, box_.height)};
    radii = radii * std::min({1.0, rect.width() / 2 / radii.x, rect.height() / 2 / radii.y});
    return roundedPath(rect, radii);
  }

  protocol::Path polygon(const WordList& arguments) {
    std::vector<Vec2> points;
    for (const std::string_view argument : arguments) {
      const WordList pair = wordsOf(argument);
      if (pair.size() == 2)
        points.push_back({length(pair[0], box_.width), length(pair[1], box_.height)});
      failed_ |= pair.size() != 2 && !isAmong(argument, "nonzero evenodd");
    }
    return linePath(points, true, false);
  }

  Size box_;
  LengthBasis basis_;
  bool failed_ = false;
};

}  // namespace

std::optional<Shape> basicShape(std::string_view text, const Rect& box, const LengthBasis& basis) {
  const std::optional<Call> call = asCall(text);
  if (!call) return {};
  const WordList arguments = splitAt(call->arguments, ',');
  auto path = BasicShapeReader({box.width(), box.height()}, basis).read(call->name, arguments);
  if (!path) return {};
  Shape shape{
      outlineOf(renderer::transformed(std::move(*path), Affine::translation({box.left, box.top}))),
      Paint{kBlack}};
  if (isKeyword(arguments.front(), "evenodd")) shape.rule = protocol::FillRule::EvenOdd;
  return shape;
}

}  // namespace offstage::renderer::svg
