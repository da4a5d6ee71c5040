#include "server/sheets/sprite_frames.hpp"

#include <fmt/core.h>

#include <iterator>

#include "protocol/json/json.hpp"
#include "protocol/json/json_builder.hpp"
#include "protocol/json/values.hpp"
#include "renderer/image/input/animation_player.hpp"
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

// A render reads its document and params once, so --max-body bounds that work. A job reads them
// again for each variant and scale, so it is charged.
double workOfExpanding(Place document, const protocol::ParamValues& params) {
  double work = workOfLookingAt(protocol::Json::at(document));
  for (const protocol::Json* values : params.objects) work += workOfLookingAt(*values);
  return work;
}

// A shallow copy of a document's root, which shows normals.
protocol::Json withNormalsView(const protocol::Json& root, protocol::JsonBuilder& builder) {
  using protocol::JsonBuilder;
  const std::span<protocol::Json> members = builder.allocate(root.items().size() + 1);
  JsonBuilder::standIn(members[0], root, "view");
  JsonBuilder::setString(members[0], "normals");
  const auto end = std::ranges::remove_copy(root.items(), members.begin() + 1,
                                            std::string_view("view"), &protocol::Json::key);
  protocol::Json changed = root;
  JsonBuilder::setObject(changed, {members.begin(), end.out});
  return changed;
}

}  // namespace

SpriteFrames::SpriteFrames(const SpriteLoader& loader, const protocol::SpriteSource& source)
    : loader_(loader), trim_(renderer::isTrimmed(source, loader.options)) {}

renderer::LoadedSprite SpriteFrames::fromImage(std::string_view file) {
  renderer::looksLikeSvg(file) ? drawSvg(file) : decodeBitmap(file);
  return take();
}

renderer::LoadedSprite SpriteFrames::fromDocument(Place document,
                                                  const protocol::ParamValues& params,
                                                  renderer::Engine& engine,
                                                  renderer::AssetSource& assets) {
  for (const double scale : loader_.options.scales) {
    render(document, params, scale, engine, assets, [&](renderer::RenderedFrame frame) {
      std::ranges::move(newWarnings_.among(std::move(frame.warnings)),
                        std::back_inserter(sprite_.warnings));
      add(frame.image, scale, trim_);
      if (sprite_.fps || loader_.options.scales.size() > 1)
        checkFitsPage(byScale_[scale].back().pixels.size());
    });
    if (!loader_.options.normalMap) continue;
    protocol::JsonBuilder builder;
    const protocol::Json normals = withNormalsView(protocol::Json::at(document), builder);
    size_t next = 0;
    render(Place(normals), params, scale, engine, assets,
           [&](const renderer::RenderedFrame& frame) {
             addNormals(byScale_[scale].at(next++), frame.image);
           });
  }
  return take();
}

void SpriteFrames::render(Place document, const protocol::ParamValues& params, double scale,
                          renderer::Engine& engine, renderer::AssetSource& assets,
                          const std::function<void(renderer::RenderedFrame)>& take) {
  loader_.work.charge(workOfExpanding(document, params), "reading documents");
  const protocol::DocumentSource source(document, params, loader_.limits, scale);
  loader_.work.charge(source.readingWork(), "reading documents");
  const std::optional<protocol::Frames>& frames = source.document().frames;
  if (frames && frames->fromSource) {
    failAt(*source.expanded().find("frames"), ErrorCode::InvalidValue,
           R"(a sheet's animation has one rate; give "count" and "fps", and "play" to the image)");
  }
  const size_t total = (frames ? frames->count : 1) * loader_.options.scales.size() *
                       (loader_.options.normalMap ? 2 : 1);
  if (frames) sprite_.fps = frames->fps;
  const auto addFrame = [&](double /*time*/, renderer::RenderedFrame frame) {
    take(std::move(frame));
    if (loader_.afterFrame) loader_.afterFrame(1.0 * ++rendered_ / total);
    return true;
  };
  // The renderer estimates an animation from the work of its first frame, which must not include
  // that of earlier sprites and scales.
  loader_.work.markUnrepeated(loader_.work.repeatedWork());
  engine.renderFrames(source, assets, {.work = &loader_.work}, addFrame);
}

void SpriteFrames::addPicture(const renderer::StraightImage& image, renderer::FrameDetails details,
                              std::optional<renderer::StraightImage> normals) {
  protocol::checkSpriteName(details.name);
  if (std::optional<protocol::Insets>& slice = details.slice) {
    for (double* border : {&slice->top, &slice->right, &slice->bottom, &slice->left}) {
      *border = std::clamp(*border, 0.0, 1e5) / loader_.options.sourceScale;
    }
  }
  addAtEachScale(image, trim_ && !details.slice);
  sprite_.frames.push_back(std::move(details));
  if (!normals) return;
  // A normal map may be opaque, and what lies outside the sprite must not be mixed into its edge.
  for (size_t alpha = 3; alpha < image.bytes.size(); alpha += 4)
    normals->bytes[alpha] = image.bytes[alpha];
  forEachScale(*normals, [&](const renderer::StraightImage& scaled, double scale) {
    addNormals(byScale_[scale].back(), scaled);
  });
}

renderer::LoadedSprite SpriteFrames::take() {
  for (auto& [scale, cutouts] : byScale_)
    std::ranges::move(cutouts, std::back_inserter(sprite_.cutouts));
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
    add(renderer::unpremultiply(svg.draw(toRect(svg.size()), size)), scale, trim_);
  }
}

void SpriteFrames::decodeBitmap(std::string_view file) {
  charge(renderer::imageSize(file, loader_.limits));
  const bool cut = renderer::lacksLastBytes(file, loader_.limits);
  if (cut) sprite_.warnings.push_back(renderer::lastBytesWarning());
  const renderer::StraightImage image =
      renderer::decodeImage(file, loader_.limits, {.makesUpEnd = cut});
  if (const size_t frames = renderer::countImageFrames(file); frames > 1) {
    const bool playable = !renderer::readAnimation(file).pieces.empty();
    sprite_.warnings.push_back(
        {WarningCode::UnsupportedFeature,
         fmt::format("the image is animated, and only the first of its {} frames is packed; {}",
                     frames,
                     playable ? R"("frames": "all" or --all-frames takes every one)"
                              : "save them as numbered files to make an animation")});
  }
  addAtEachScale(image, trim_);
}

void SpriteFrames::addAtEachScale(const renderer::StraightImage& image, bool trim) {
  forEachScale(image, [&](const renderer::StraightImage& scaled, double scale) {
    add(scaled, scale, trim);
  });
}

void SpriteFrames::forEachScale(
    const renderer::StraightImage& image,
    const std::function<void(const renderer::StraightImage&, double scale)>& take) {
  std::optional<renderer::PremultipliedImage> premultiplied;
  for (const double scale : loader_.options.scales) {
    const PixelSize size = sizeAt({1.0 * image.width, 1.0 * image.height}, scale);
    if (size == image.size()) {
      take(image, scale);
      continue;
    }
    charge(image.size());
    if (loader_.options.sampling == protocol::Sampling::Nearest) {
      take(renderer::resampleNearest(image, size), scale);
      continue;
    }
    if (!premultiplied) premultiplied = renderer::premultiply(image);
    take(renderer::unpremultiply(renderer::resampleWithoutHalo(*premultiplied, size)), scale);
  }
}

// Throws LimitExceeded for a size that no frame may have.
PixelSize SpriteFrames::sizeAt(Size natural, double scale) const {
  const PixelSize size = renderer::scaledSize(natural, scale / loader_.options.sourceScale);
  return protocol::outputSize({1.0 * size.width, 1.0 * size.height}, 1, loader_.limits);
}

void SpriteFrames::charge(PixelSize size) const {
  constexpr double kWorkPerPixel = 3;
  loader_.work.charge(kWorkPerPixel * static_cast<double>(size.area()), "reading sprites");
}

void SpriteFrames::add(const renderer::StraightImage& image, double scale, bool trim) {
  charge(image.size());
  hold(byScale_[scale].emplace_back(renderer::cutOut(image, trim)).pixels);
}

void SpriteFrames::addNormals(renderer::Cutout& cutout, const renderer::StraightImage& normals) {
  charge(cutout.pixels.size());
  renderer::addNormals(cutout, normals);
  hold(cutout.normals);
}

void SpriteFrames::hold(const renderer::StraightImage& pixels) {
  heldBytes_ += std::ssize(pixels.bytes);
  renderer::checkHeldPixels(heldBytes_, loader_.limits);
}

// SheetBuilder would find this too, but only once every frame had been rendered.
void SpriteFrames::checkFitsPage(PixelSize size) const {
  const int most = loader_.options.maxSize;
  if (std::max(size.width, size.height) <= most) return;
  renderer::failToFitPage("it", size, most, loader_.options, loader_.limits);
}

}  // namespace offstage::server
