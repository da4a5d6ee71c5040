#include "renderer/svg/svg.hpp"

#include <fmt/core.h>

#include <cstring>
#include <optional>

#include "protocol/base/error.hpp"
#include "renderer/svg/librsvg.hpp"
#include "renderer/svg/svg_fonts.hpp"
#include "renderer/svg/svg_markup.hpp"
#include "renderer/text/handle.hpp"

namespace offstage::renderer {
namespace {

constexpr double kCssPixelsPerInch = 96;
constexpr Size kCssDefaultSize{300, 150};
constexpr double kSvgFontWork = 2e7;

using RsvgPtr = Handle<RsvgHandle, g_object_unref>;

[[noreturn]] void failSvg(GError* thrown) {
  const Handle<GError, g_error_free> error(thrown);
  throw Error(ErrorCode::InvalidAsset,
              fmt::format("the SVG cannot be drawn: {}", quote(error ? error->message : "")));
}

// Without a base URI, librsvg opens no file and no URL. "Unlimited" admits long embedded images.
RsvgPtr loadRsvg(const std::string& xml) {
  if (g_utf8_validate(xml.data(), std::ssize(xml), nullptr) == FALSE) {
    throw Error(ErrorCode::InvalidAsset,
                "the SVG's encoding is not UTF-8, UTF-16 or ISO-8859-1; save it as UTF-8");
  }
  const Handle<GInputStream, g_object_unref> stream(
      g_memory_input_stream_new_from_data(xml.data(), std::ssize(xml), nullptr));
  GError* error = nullptr;
  RsvgPtr handle(librsvg().newFromStreamSync(stream.get(), nullptr, RSVG_HANDLE_FLAG_UNLIMITED,
                                             nullptr, &error));
  if (!handle) failSvg(error);
  librsvg().setDpi(handle.get(), kCssPixelsPerInch);
  return handle;
}

Size naturalSizeOf(RsvgHandle* handle) {
  Size size;
  if (librsvg().getIntrinsicSizeInPixels(handle, &size.width, &size.height)) return size;
  RsvgLength width{};
  RsvgLength height{};
  gboolean hasViewBox = FALSE;
  RsvgRectangle box{};
  librsvg().getIntrinsicDimensions(handle, nullptr, &width, nullptr, &height, &hasViewBox, &box);
  size = hasViewBox ? Size{box.width, box.height} : kCssDefaultSize;
  const double aspect = size.width / size.height;
  if (width.unit == RSVG_UNIT_PX) return {width.length, width.length / aspect};
  if (height.unit == RSVG_UNIT_PX) return {height.length * aspect, height.length};
  return size;
}

void cairoWordsToRgba(PremultipliedImage& image) {
  for (size_t at = 0; at < image.bytes.size(); at += 4) {
    uint32_t argb = 0;
    std::memcpy(&argb, &image.bytes[at], 4);
    image.bytes[at] = argb >> 16;
    image.bytes[at + 1] = argb >> 8;
    image.bytes[at + 2] = argb;
    image.bytes[at + 3] = argb >> 24;
  }
}

}  // namespace

struct Svg::State {
  RsvgPtr handle;
  Size size;
  DrawingWork work;
  std::optional<SvgFonts> fonts;
  std::string leftOut;
};

Svg::Svg(std::string_view file, const Limits& limits, WorkMeter& meter)
    : state_(std::make_unique<State>()) {
  SvgMarkup markup(file, limits, meter);
  state_->work = estimateSvgWork(markup.tree.document_element());
  state_->leftOut = std::move(markup.leftOut);
  if (markup.hasText) {
    meter.charge(kSvgFontWork, "finding an SVG's fonts");
    state_->work.fixed += kSvgFontWork;
    state_->fonts = svgFontsFor(markup.text);
    const std::optional<char32_t> missing = state_->fonts->missing;
    if (missing && state_->leftOut.empty()) {
      state_->leftOut = fmt::format("a glyph for U+{:04X}", static_cast<uint32_t>(*missing));
    }
  }
  state_->handle = loadRsvg(markup.xml());
  const Size size = state_->size = naturalSizeOf(state_->handle.get());
  const auto usable = [](double side) {
    return side >= 1 / kLargestNumber && side <= kLargestNumber;
  };
  if (!usable(size.width) || !usable(size.height)) {
    throw Error(ErrorCode::InvalidAsset,
                fmt::format("the SVG's size is {}x{}; each side must be over 0 and at most {:.0f}",
                            size.width, size.height, kLargestNumber));
  }
}

Svg::~Svg() = default;

Size Svg::size() const { return state_->size; }

DrawingWork Svg::work() const { return state_->work; }

const std::string& Svg::leftOut() const { return state_->leftOut; }

PremultipliedImage Svg::draw(const Rect& area, PixelSize size) const {
  if (state_->fonts) offerToLibrsvg(*state_->fonts);
  PremultipliedImage image(size);
  const Handle<cairo_surface_t, cairo_surface_destroy> surface(
      cairo_image_surface_create_for_data(image.bytes.data(), CAIRO_FORMAT_ARGB32, size.width,
                                          size.height, static_cast<int>(image.stride())));
  const Handle<cairo_t, cairo_destroy> cairo(cairo_create(surface.get()));
  cairo_scale(cairo.get(), size.width / area.width(), size.height / area.height());
  cairo_translate(cairo.get(), -area.left, -area.top);
  if (const cairo_status_t status = cairo_status(cairo.get())) {
    throw Error(ErrorCode::LimitExceeded,
                fmt::format("the SVG cannot be drawn at {}x{}: {}", size.width, size.height,
                            cairo_status_to_string(status)));
  }
  const RsvgRectangle viewport{0, 0, state_->size.width, state_->size.height};
  GError* error = nullptr;
  if (!librsvg().renderDocument(state_->handle.get(), cairo.get(), &viewport, &error)) {
    failSvg(error);
  }
  cairo_surface_flush(surface.get());
  cairoWordsToRgba(image);
  return image;
}

}  // namespace offstage::renderer
