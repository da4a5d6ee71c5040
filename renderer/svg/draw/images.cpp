#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/output/encode.hpp"
#include "renderer/support/base64.hpp"
#include "renderer/svg/draw/writers.hpp"

namespace offstage::renderer::svg {
namespace {

// In WorkMeter's units.
constexpr double kImageCallWork = 20'000;
constexpr double kSampleWork = 1;
// A pixel is charged as this much markup, which pays for its way through a PNG file and back.
constexpr double kMarkupBytesPerPixel = 2.5;

std::string pngUri(const StraightImage& image) {
  return "data:image/png;base64," + encodeBase64(encodeImage(image, {}));
}

// Each texel of `part`, `factor` times each way.
StraightImage enlarged(const StraightImage& image, const PixelRect& part, PixelSize factor) {
  OFFSTAGE_ASSERT(image.bounds().contains(part));
  StraightImage result({part.width() * factor.width, part.height() * factor.height});
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x) {
      std::copy_n(image.at(part.left + x / factor.width, part.top + y / factor.height), 4,
                  result.at(x, y));
    }
  }
  return result;
}

// When it shrinks an image, cairo reads every texel, unless they are very many to a pixel.
void chargeSampling(Job& job, const Affine& texelsToDevice, const PixelRect& visible) {
  const Vec2 step = texelsToDevice.inverse().axisScales();
  const double taps = std::clamp(step.x + 1, 2.0, 17.0) * std::clamp(step.y + 1, 2.0, 17.0);
  const bool copies = step == Vec2{1, 1} && texelsToDevice.keepsAxes();
  job.charge(copies ? 0 : kSampleWork * (std::max(step.x, step.y) > 1 ? taps : 2) * visible.area());
}

}  // namespace

void write(Page& page, const Image& image, const View& view) {
  const StraightImage& pixels = *image.pixels;
  Affine toDevice = view.toDevice * Affine::between(toRect(pixels.bounds()), image.area);
  if (!isUsable(toDevice)) return;
  PixelRect part = pixels.bounds();
  PixelSize factor{1, 1};
  // librsvg 2.54 always smooths, so it is given texels no larger than pixels.
  if (!image.smooth) {
    part = part.intersected(roundOut(toDevice.inverse().boundsOf(toRect(view.visible))));
    const auto times = [](double scale) {
      return static_cast<int>(std::clamp(std::ceil(scale - 1e-6), 1.0, 1024.0));
    };
    factor = {times(toDevice.axisScales().x), times(toDevice.axisScales().y)};
    toDevice = toDevice * Affine::translation({1.0 * part.left, 1.0 * part.top}) *
               Affine::scaling(1.0 / factor.width, 1.0 / factor.height);
    if (part.empty()) return;
  }
  const double texels = part.area() * static_cast<double>(factor.area());
  const auto [id, isNew] = page.idOfDefinition(
      digestOf(reinterpret_cast<uintptr_t>(&pixels), part, factor), kMarkupBytesPerPixel * texels);
  if (isNew) page.job().charge(kImageCallWork);
  if (isNew && !page.job().isDryRun()) {
    page.write(R"(<defs><image id="{}" width="{}" height="{}" href="{}"/></defs>)", id,
               part.width() * factor.width, part.height() * factor.height,
               image.smooth ? pngUri(pixels) : pngUri(enlarged(pixels, part, factor)));
  }
  page.count(2);
  chargeSampling(page.job(), toDevice, view.visible);
  page.write(R"(<use href="#{}" transform="{}"/>)", id, textOf(toDevice));
}

std::string uriOf(Page& page, Raster raster) {
  page.job().charge(kImageCallWork);
  page.count(1, kMarkupBytesPerPixel * raster.area.area());
  return page.job().isDryRun() ? "" : pngUri(unpremultiply(std::move(raster.pixels)));
}

void write(Page& page, Raster raster, const PixelRect& visible) {
  if (raster.area.empty()) return;
  chargeSampling(page.job(), raster.toDevice, visible);
  const std::string place = fmt::format(R"({} transform="{}")", attributesOf(toRect(raster.area)),
                                        textOf(raster.toDevice));
  page.write(R"(<image {} href="{}"/>)", place, uriOf(page, std::move(raster)));
}

}  // namespace offstage::renderer::svg
