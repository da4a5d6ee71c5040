#include <cmath>

#include "renderer/svg/draw/draw.hpp"
#include "renderer/svg/markup/markup.hpp"
#include "renderer/svg/read/read.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {

void fuzzSvg(std::string_view input) {
  Limits limits;
  limits.maxWork = 20'000'000;
  limits.maxSourcePixels = 1 << 16;
  WorkMeter meter(limits.maxWork);
  svg::Picture picture;
  if (refusalOf([&] { picture = svg::readPicture(input, limits, meter); })) return;
  require(picture.size.width > 0 && picture.size.height > 0, "a picture has a size");

  // All of it, and then a detail that is enlarged a thousand times.
  constexpr double kMostWork = 2'000'000;
  const Rect whole = toRect(picture.size);
  for (const Rect& area : {whole, Affine{0.001, 0, 0, 0.001, 9, 9}.boundsOf(whole)}) {
    const svg::DrawingCost cost = svg::costOfDrawing(picture.node, area, {48, 32}, kMostWork);
    require(cost.work > 0 && !std::isnan(cost.peakBytes), "a drawing has a cost");
    if (cost.work > kMostWork) continue;
    svg::draw(picture.node, area, {48, 32}, [&](const std::string& xml, PremultipliedImage&) {
      WorkMeter unlimited(INT64_MAX);
      const auto error = refusalOf([&] { svg::Markup(xml, {}, unlimited); });
      require(!error, "what librsvg is given is well formed", xml);
      const svg::Markup page(xml, {}, unlimited);
      for (const svg::Element& element : page.elements()) {
        const std::string_view link = element.link();
        require(link.empty() || link.starts_with('#') || link.starts_with("data:image/png;"),
                "librsvg is given no link but to ids and our own images", link);
        require(!element.isText() && !element.is("style"),
                "librsvg is given no text and no style sheet", xml);
        for (const auto& [name, value] : element.attributes) {
          const bool isFinite = value.find("inf") == value.npos && value.find("nan") == value.npos;
          require(isFinite || name == "href", "librsvg is given finite numbers", xml);
        }
      }
    });
  }
}

}  // namespace offstage
