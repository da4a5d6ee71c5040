#include "server/sheets/sprite_frames.hpp"

#include <fmt/core.h>

#include "protocol/json/json.hpp"
#include "protocol/json/values.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/input/frame_count.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/svg/svg.hpp"

namespace offstage::server {
namespace {

double workOfLookingAt(const protocol::Json& value) {
  constexpr double kWorkPerValue = 4;
  constexpr double kWorkPerByte = 0.1;
  using enum protocol::Json::Kind;
  if (value.kind() == String) return kWorkPerValue + kWorkPerByte * value.string().size();
  double work = kWorkPerValue;
  if (value.kind() != Object && value.kind() != Array) return work;
  for (const protocol::Json& item : value.items()) work += workOfLookingAt(item);
  return work;
}

// A render reads these once, which --max-body bounds. A job does for each variant and scale.
double workOfExpanding(Place document, const protocol::ParamValues& params) {
  double work = workOfLookingAt(protocol::Json::at(document));
  for (const protocol::Json* values : params.objects) work += workOfLookingAt(*values);
  return work;
}

}  // namespace

SpriteFrames::SpriteFrames(const SpriteLoader& loader, const protocol::SpriteSource& source)
    : loader_(loader), trim_(renderer::isTrimmed(source, loader.options)) {}

renderer::LoadedSprite SpriteFrames::fromImage(std::string_view file) {
  renderer::looksLikeSvg(file) ? drawSvg(file) : decodeBitmap(file);
  return std::move(sprite_);
}

renderer::LoadedSprite SpriteFrames::fromDocument(Place document,
                                                  const protocol::ParamValues& params,
                                                  renderer::Engine& engine,
                                                  renderer::AssetSource& assets) {
  for (const double scale : loader_.options.scales) {
    loader_.work.charge(workOfExpanding(document, params), "reading documents");
    const protocol::DocumentSource source(document, params, loader_.limits, scale);
    loader_.work.charge(source.readingWork(), "reading documents");
    const std::optional<protocol::Frames>& frames = source.document().frames;
    if (frames && frames->fromSource) {
      failAt(
          *source.expanded().find("frames"), ErrorCode::InvalidValue,
          R"(a sheet's animation has one rate; give "count" and "fps", and "play" to the image)");
    }
    const size_t total = (frames ? frames->count : 1) * loader_.options.scales.size();
    if (frames) sprite_.fps = frames->fps;
    const auto addFrame = [&](double /*time*/, renderer::RenderedFrame frame) {
      addNewWarnings(std::move(frame.warnings));
      add(frame.image);
      if (total > 1) checkLastFitsPage();
      if (loader_.afterFrame) loader_.afterFrame(1.0 * sprite_.cutouts.size() / total);
      return true;
    };
    // The renderer estimates an animation from the work of its first frame, which must not include
    // that of earlier sprites and scales.
    loader_.work.markUnrepeated(loader_.work.repeatedWork());
    engine.renderFrames(source, assets, {.work = &loader_.work}, addFrame);
  }
  return std::move(sprite_);
}

void SpriteFrames::drawSvg(std::string_view file) {
  const renderer::Svg svg(file, loader_.limits, loader_.work);
  if (!svg.leftOut().empty()) {
    sprite_.warnings.push_back(
        {WarningCode::UnsupportedFeature, "the SVG is drawn without " + svg.leftOut()});
  }
  for (const double scale : loader_.options.scales) {
    const PixelSize size = sizeAt(svg.size(), scale);
    loader_.work.charge(svg.work(toRect(svg.size()), size), "drawing an SVG");
    add(renderer::unpremultiply(svg.draw(toRect(svg.size()), size)));
  }
}

void SpriteFrames::decodeBitmap(std::string_view file) {
  charge(renderer::imageSize(file, loader_.limits));
  const bool cut = renderer::lacksLastBytes(file, loader_.limits);
  if (cut) sprite_.warnings.push_back(renderer::lastBytesWarning());
  const renderer::StraightImage image =
      renderer::decodeImage(file, loader_.limits, {.makesUpEnd = cut});
  if (const size_t frames = renderer::countImageFrames(file); frames > 1) {
    sprite_.warnings.push_back(
        {WarningCode::UnsupportedFeature,
         fmt::format("the image is animated, and only the first of its {} frames is packed; save "
                     "them as numbered files to make an animation",
                     frames)});
  }
  std::optional<renderer::PremultipliedImage> premultiplied;
  for (const double scale : loader_.options.scales) {
    const PixelSize size = sizeAt({1.0 * image.width, 1.0 * image.height}, scale);
    if (size == image.size()) {
      add(image);
      continue;
    }
    charge(image.size());
    if (loader_.options.sampling == protocol::Sampling::Nearest) {
      add(renderer::resampleNearest(image, size));
      continue;
    }
    if (!premultiplied) premultiplied = renderer::premultiply(image);
    add(renderer::unpremultiply(renderer::resampleWithoutHalo(*premultiplied, size)));
  }
}

// Throws LimitExceeded for a size that no frame may have.
PixelSize SpriteFrames::sizeAt(Size natural, double scale) const {
  const PixelSize size = renderer::scaledSize(natural, scale / loader_.options.sourceScale);
  return protocol::outputSize({1.0 * size.width, 1.0 * size.height}, 1, loader_.limits);
}

// For one pass over an image: decoding, resampling or trimming.
void SpriteFrames::charge(PixelSize size) const {
  constexpr double kWorkPerPixel = 3;
  loader_.work.charge(kWorkPerPixel * static_cast<double>(size.area()), "reading sprites");
}

void SpriteFrames::add(const renderer::StraightImage& image) {
  charge(image.size());
  sprite_.cutouts.push_back(renderer::cutOut(image, trim_));
  heldBytes_ += std::ssize(sprite_.cutouts.back().pixels.bytes);
  renderer::checkHeldPixels(heldBytes_, loader_.limits);
}

// SheetBuilder would find this too, but only once every frame had been rendered.
void SpriteFrames::checkLastFitsPage() const {
  const PixelSize size = sprite_.cutouts.back().pixels.size();
  const int most = loader_.options.maxSize;
  if (std::max(size.width, size.height) <= most) return;
  renderer::failToFitPage("it", size, most, loader_.options, loader_.limits);
}

// A detail may quote an animated value, so a repeat is known by its code and place alone. One frame
// may have several that share both, as a model's do.
void SpriteFrames::addNewWarnings(std::vector<Warning> ofFrame) {
  std::erase_if(ofFrame, [&](const Warning& warning) {
    return warned_.contains({warning.code, warning.pointer});
  });
  for (Warning& warning : ofFrame) {
    warned_.emplace(warning.code, warning.pointer);
    sprite_.warnings.push_back(std::move(warning));
  }
}

}  // namespace offstage::server
