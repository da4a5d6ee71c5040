#include "server/sheets/sprite_loader.hpp"

#include <fmt/core.h>

#include "protocol/templates/expansion.hpp"
#include "renderer/engine.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/svg/svg.hpp"

namespace offstage::server {
namespace {

// For each pixel that is decoded, resampled or trimmed.
constexpr double kSpriteWork = 3;

// One turn takes as many seconds as there are angles, at a frame a second.
constexpr std::string_view kTurntableTemplate = R"({
  "params": {"model": {"type": "asset"}, "angles": {"type": "number"},
             "size": {"type": "number"}, "elevation": {"type": "number"}},
  "width": "{{size}}", "height": "{{size}}",
  "frames": {"count": "{{angles}}", "fps": 1},
  "camera": {"azimuth": 0, "elevation": "{{elevation}}"},
  "scene": {"type": "mesh", "src": "{{model}}", "transform3d": {"rotation": [0, 0, 0]},
            "animate": {"transform3d.rotation":
                          {"keys": [[0, [0, 0, 0]], ["{{angles}}", [0, 360, 0]]]}}}})";

std::string pointerOf(const protocol::SpriteSource& source) {
  return source.json ? source.json->pointer() : "";
}

// A template blames its own "params" for a name that it lacks, but the job gave that name.
void blameGivenParam(const protocol::SpriteSource& source, Error& error) {
  if (error.code != ErrorCode::UnknownKey) return;
  for (const protocol::Json* object : source.params) {
    for (const protocol::Json& member : object->items()) {
      std::string declared = "/params";
      protocol::appendToPointer(declared, member.key());
      if (error.pointer == declared) error.pointer = member.pointer();
    }
  }
}

// For an Error or a Warning. A place in another file goes into the detail.
template <typename Finding>
void attributeTo(const protocol::SpriteSource& source, Finding& finding) {
  const std::string entry = pointerOf(source);
  std::string place = "sprite " + quote(source.name);
  if (!finding.pointer.starts_with(entry + '/')) {
    if (source.document && source.document->kind() == protocol::Json::Kind::String) {
      place += ", in " + quote(source.document->string());
    }
    if (source.document && !finding.pointer.empty()) place += " at " + finding.pointer;
    finding.pointer = entry.empty() ? "" : entry + (source.document ? "/document" : "/src");
  }
  finding.detail = place + ": " + finding.detail;
}

renderer::LoadedSprite attributedTo(const protocol::SpriteSource& source,
                                    const std::function<renderer::LoadedSprite()>& load) {
  try {
    renderer::LoadedSprite sprite = load();
    for (Warning& warning : sprite.warnings) attributeTo(source, warning);
    return sprite;
  } catch (Error& error) {
    // The job itself was JSON, so this is a file that it names.
    if (error.code == ErrorCode::InvalidJson) error.code = ErrorCode::InvalidAsset;
    blameGivenParam(source, error);
    attributeTo(source, error);
    throw;
  }
}

// The frames of one source, as they are made.
class SpriteFrames {
 public:
  SpriteFrames(const SpriteLoader& loader, const protocol::SpriteSource& source)
      : loader_(loader),
        limits_(loader.limits),
        trim_(renderer::isTrimmed(source, loader.options)) {}

  renderer::LoadedSprite decode(std::string_view file) {
    if (renderer::looksLikeSvg(file)) return drawSvg(file);
    charge(renderer::imageSize(file, limits_));
    const renderer::StraightImage image = renderer::decodeImage(file, limits_);
    std::optional<renderer::PremultipliedImage> premultiplied;
    const Size natural{1.0 * image.width, 1.0 * image.height};
    for (const double scale : loader_.options.scales) {
      const PixelSize size = sizeAt(natural, scale);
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
    return std::move(sprite_);
  }

  renderer::LoadedSprite render(const protocol::Json& written, const protocol::ParamValues& values,
                                WorkerContext& context, renderer::AssetSource& assets) {
    for (const double scale : loader_.options.scales) {
      const protocol::DocumentSource source(Place(written), values, limits_, scale);
      const protocol::Document& document = source.document();
      const size_t frames =
          document.frames.value_or(protocol::Frames{}).count * loader_.options.scales.size();
      if (document.frames) sprite_.fps = document.frames->fps;
      // The renderer takes the work charged so far for that of one frame.
      loader_.work.markUnrepeated(loader_.work.repeatedWork());
      context.engine.renderFrames(source, assets, {.work = &loader_.work},
                                  [&](double, renderer::RenderedFrame frame) {
                                    for (Warning& warning : frame.warnings)
                                      warnOnce(std::move(warning));
                                    add(frame.image);
                                    if (frames > 1) checkLastFits();
                                    if (loader_.afterFrame)
                                      loader_.afterFrame(1.0 * sprite_.cutouts.size() / frames);
                                    return true;
                                  });
    }
    return std::move(sprite_);
  }

 private:
  renderer::LoadedSprite drawSvg(std::string_view file) {
    const renderer::Svg svg(file, limits_, loader_.work);
    if (!svg.leftOut().empty()) {
      warnOnce({WarningCode::UnsupportedFeature, "the SVG is drawn without " + svg.leftOut()});
    }
    for (const double scale : loader_.options.scales) {
      const PixelSize size = sizeAt(svg.size(), scale);
      loader_.work.charge(svg.work().of(size), "drawing an SVG");
      add(renderer::unpremultiply(svg.draw(toRect(svg.size()), size)));
    }
    return std::move(sprite_);
  }

  PixelSize sizeAt(Size natural, double scale) const {
    const PixelSize size = renderer::scaledSize(natural, scale / loader_.options.sourceScale);
    return protocol::outputSize({1.0 * size.width, 1.0 * size.height}, 1, limits_);
  }

  void charge(PixelSize size) const {
    loader_.work.charge(kSpriteWork * static_cast<double>(size.area()), "reading sprites");
  }

  void add(const renderer::StraightImage& image) {
    charge(image.size());
    sprite_.cutouts.push_back(renderer::cutOut(image, trim_));
    renderer::checkHeldPixels(heldBytes_ += std::ssize(sprite_.cutouts.back().pixels.bytes),
                              limits_);
  }

  // SheetBuilder would find this too, but only once every frame had been rendered.
  void checkLastFits() const {
    const PixelSize size = sprite_.cutouts.back().pixels.size();
    const int most = loader_.options.maxSize;
    if (std::max(size.width, size.height) <= most) return;
    renderer::failToFitPage("it", size, most, loader_.options, limits_);
  }

  void warnOnce(Warning warning) {
    if (!warned_.emplace(warning.code, warning.pointer).second) return;
    sprite_.warnings.push_back(std::move(warning));
  }

  const SpriteLoader& loader_;
  const Limits& limits_;
  bool trim_;
  renderer::LoadedSprite sprite_;
  int64_t heldBytes_ = 0;
  std::set<std::pair<WarningCode, std::string>> warned_;
};

protocol::ParamValues turntableValues(const protocol::SpriteSource& source) {
  return {.texts = {{"model", source.src},
                    {"angles", std::to_string(source.turntable->angles)},
                    {"size", std::to_string(source.turntable->size)},
                    {"elevation", fmt::format("{}", source.turntable->elevation)}}};
}

}  // namespace

renderer::LoadedSprite SpriteLoader::load(const protocol::SpriteSource& source,
                                          WorkerContext& context, renderer::AssetSource& assets,
                                          renderer::AssetSource& documentAssets) const {
  return attributedTo(source, [&] {
    SpriteFrames frames(*this, source);
    renderer::AssetLoader files(assets);
    if (source.turntable) {
      const protocol::JsonTree tree(kTurntableTemplate, Limits{});
      renderer::LoadedSprite sprite =
          frames.render(tree.root(), turntableValues(source), context, assets);
      sprite.fps = options.fps;
      return sprite;
    }
    if (!source.document) return frames.decode(files.load(source.src)->bytes);
    std::optional<protocol::JsonTree> tree;
    if (source.document->kind() == protocol::Json::Kind::String) {
      const std::string& text = files.load(source.document->string())->bytes;
      work.charge(static_cast<double>(text.size()), "reading documents");
      tree.emplace(text, limits);
    }
    return frames.render(tree ? tree->root() : *source.document, {.objects = source.params},
                         context, documentAssets);
  });
}

renderer::LoadedSprite SpriteLoader::loadImage(const protocol::SpriteSource& source,
                                               std::string_view file) const {
  return attributedTo(source, [&] { return SpriteFrames(*this, source).decode(file); });
}

void addSprite(renderer::SheetBuilder& builder, const protocol::SpriteSource& source,
               renderer::LoadedSprite sprite) {
  try {
    builder.add(source, std::move(sprite));
  } catch (Error& error) {
    error.pointer = pointerOf(source);
    throw;
  }
}

}  // namespace offstage::server
