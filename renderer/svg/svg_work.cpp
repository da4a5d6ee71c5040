#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "protocol/base/error.hpp"
#include "renderer/svg/svg_markup.hpp"

namespace offstage::renderer {
namespace {

double filterWorkPerPixel(const pugi::xml_node& primitive, std::string_view kind) {
  const auto amount = [&](const char* name, double otherwise, double most) {
    return std::clamp(primitive.attribute(name).as_double(otherwise), 1.0, most);
  };
  if (kind == "feTurbulence") return 30 * amount("numOctaves", 1, kLargestNumber);
  if (kind == "feConvolveMatrix")
    return 10 + std::strlen(primitive.attribute("kernelMatrix").value());
  if (kind == "feMorphology") return 200;
  return kind.ends_with("Lighting") ? 40 : 8;
}

double ownWorkPerPixel(const pugi::xml_node& element) {
  const std::string_view kind = localNameOf(element.name());
  if (kind.starts_with("fe")) return filterWorkPerPixel(element, kind);
  if (kind == "mask" || kind == "image") return 1;
  const std::string_view style = element.attribute("style").value();
  const bool isLayer = element.attribute("opacity") || style.starts_with("opacity") ||
                       style.find(";opacity") != style.npos;
  return isLayer ? 0.1 : 0.005;
}

class SvgWorkEstimator {
 public:
  explicit SvgWorkEstimator(const pugi::xml_node& root) { index(root); }

  DrawingWork workOf(const pugi::xml_node& element, int depth) {
    // An element that refers to itself finds its own entry still empty; librsvg skips it too.
    const auto [known, isNew] = known_.try_emplace(element.internal_object());
    DrawingWork& entry = known->second;
    if (!isNew) return entry;
    if (depth > 2 * kDeepestSvg) {
      throw Error(ErrorCode::LimitExceeded,
                  fmt::format("the SVG's references nest more than {} deep", 2 * kDeepestSvg));
    }
    DrawingWork work{kPerElement, ownWorkPerPixel(element)};
    const auto include = [&](const pugi::xml_node& other) {
      const DrawingWork more = workOf(other, depth + 1);
      work = {work.fixed + more.fixed, work.perPixel + more.perPixel};
    };
    for (const pugi::xml_attribute attribute : element.attributes()) {
      const std::string_view value = attribute.value();
      work.fixed += kPerByte * static_cast<double>(value.size());
      for (size_t at = value.find('#'); at != value.npos; at = value.find('#', at + 1)) {
        const size_t end = value.find_first_of(")'\" ;#", at + 1);
        const auto target = byId_.find(value.substr(at + 1, end - at - 1));
        if (target != byId_.end()) include(target->second);
      }
    }
    for (const pugi::xml_node child : element.children()) {
      work.fixed += kPerByte * static_cast<double>(std::strlen(child.value()));
      if (child.type() == pugi::node_element) include(child);
    }
    return entry = work;
  }

 private:
  static constexpr double kPerElement = 2000;
  static constexpr double kPerByte = 10;

  void index(const pugi::xml_node& element) {
    if (const pugi::xml_attribute id = element.attribute("id")) byId_.emplace(id.value(), element);
    for (const pugi::xml_node child : element.children()) index(child);
  }

  std::unordered_map<std::string_view, pugi::xml_node> byId_;
  std::unordered_map<const void*, DrawingWork> known_;
};

}  // namespace

DrawingWork estimateSvgWork(const pugi::xml_node& root) {
  return SvgWorkEstimator(root).workOf(root, 1);
}

}  // namespace offstage::renderer
