#include "renderer/pack/page_encoder.hpp"

#include <utility>

#include "protocol/base/blame.hpp"
#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/image/codecs/webp/webp_xmp.hpp"
#include "renderer/image/output/encode.hpp"
#include "renderer/image/output/output_encoder.hpp"
#include "renderer/image/palette/sprite_colors.hpp"
#include "renderer/pack/page_painter.hpp"

namespace offstage::renderer {
namespace {

constexpr std::string_view kPageKeyword = "Software";
constexpr std::string_view kPageMark = "offstage sheet";
constexpr std::string_view kPageXmp =
    R"(<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="offstage sheet"/>)";

protocol::Output outputOfPage(const Sheet& sheet, const PageImage& image) {
  protocol::Output output = sheet.options.output;
  // Normal maps are always lossless: an error that is unseen in a colour shows as a bump when lit.
  if (image.normals) return {.compression = output.compression};
  // A WebP has a palette only if it is lossless.
  if (output.colors && output.format == protocol::ImageFormat::Webp) output.lossless = true;
  return output;
}

}  // namespace

std::string encodePage(const Sheet& sheet, const PageImage& image, WorkMeter& work) {
  const protocol::Output output = outputOfPage(sheet, image);
  StraightImage page = paintPage(sheet, image);
  if (output.colors) page = withFewerColors(page, *output.colors);
  const auto encode = [&] {
    return output.maxBytes ? encodeOutput(page, output, work) : encodeImage(page, output);
  };
  std::string file = amendErrors(encode, [&](Error& error) {
    error.addContext("page " + quote(image.file));
    if (!error.pointer.starts_with("/output")) error.pointer.clear();
  });
  std::string marked = output.format == protocol::ImageFormat::Webp
                           ? withWebpXmp(file, kPageXmp)
                           : withPngText(file, kPageKeyword, kPageMark);
  const bool fits = !output.maxBytes || std::cmp_less_equal(marked.size(), *output.maxBytes);
  return std::move(fits ? marked : file);
}

bool isMarkedAsPage(std::string_view file) {
  return findPngText(file, kPageKeyword) == kPageMark || findWebpXmp(file) == kPageXmp;
}

double pageWork(const Sheet& sheet, const PageImage& image) {
  constexpr double kWorkOfPainting = 3;
  constexpr double kWorkOfPalette = 15;
  const protocol::Output output = outputOfPage(sheet, image);
  // The slow encoders take longer over a page than over the photo that their figures are for.
  const double slowness = output.compression == protocol::Compression::Small ? 1.8 : 1;
  const double perPixel = kWorkOfPainting + slowness * encodingWorkPerPixel(output) +
                          (output.colors ? kWorkOfPalette : 0);
  return perPixel * static_cast<double>(sheet.pageSize(image.page, image.scale).area());
}

}  // namespace offstage::renderer
