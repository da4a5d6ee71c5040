#include "server/sheets/sprite_loader.hpp"

#include <fmt/core.h>

#include "protocol/templates/expansion.hpp"
#include "renderer/image/decode.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/svg/svg.hpp"
#include "server/context/rendering.hpp"

namespace offstage {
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

std::string pointerOf(const SpriteSource& source) {
  return source.json ? source.json->pointer() : "";
}

// A template blames its own "params" for a name that it lacks, but the job gave that name.
void blameGivenParam(const SpriteSource& source, Error& error) {
  if (error.code != ErrorCode::UnknownKey) return;
  for (const Json* object : source.params) {
    for (const Json& member : object->items()) {
      std::string declared = "/params";
      appendToPointer(declared, member.key());
      if (error.pointer == declared) error.pointer = member.pointer();
    }
  }
}

// For an Error or a Warning. A place in another file goes into the detail.
template <typename Finding>
void attributeTo(const SpriteSource& source, Finding& finding) {
  const std::string entry = pointerOf(source);
  std::string place = "sprite " + quote(source.name);
  if (!finding.pointer.starts_with(entry + '/')) {
    if (source.document && source.document->kind() == Json::Kind::String) {
      place += ", in " + quote(source.document->string());
    }
    if (source.document && !finding.pointer.empty()) place += " at " + finding.pointer;
    finding.pointer = entry.empty() ? "" : entry + (source.document ? "/document" : "/src");
  }
  finding.detail = place + ": " + finding.detail;
}

LoadedSprite attributedTo(const SpriteSource& source, const std::function<LoadedSprite()>& load) {
  try {
    LoadedSprite sprite = load();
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

// A copy of a document's root with its pixel ratio multiplied.
Json atScale(const Json& root, double scale, JsonBuilder& builder) {
  if (scale == 1 || root.kind() != Json::Kind::Object) return root;
  const Json* written = root.find("pixelRatio");
  const std::span<Json> members = builder.allocate(root.items().size() + 1);
  JsonBuilder::standIn(members[0], root, "pixelRatio");
  JsonBuilder::setNumber(members[0], scale * (written ? readPositive(*written) : 1));
  const auto end = std::ranges::remove_copy(root.items(), members.begin() + 1,
                                            std::string_view("pixelRatio"), &Json::key);
  Json scaled = root;
  JsonBuilder::setObject(scaled, {members.begin(), end.out});
  return scaled;
}

// The frames of one source, as they are made.
class SpriteFrames {
 public:
  SpriteFrames(const SpriteLoader& loader, const SpriteSource& source)
      : loader_(loader), limits_(loader.limits), trim_(isTrimmed(source, loader.options)) {}

  LoadedSprite decode(std::string_view file) {
    if (looksLikeSvg(file)) return drawSvg(file);
    charge(imageSize(file, limits_));
    const StraightImage image = decodeImage(file, limits_);
    std::optional<PremultipliedImage> premultiplied;
    const Size natural{1.0 * image.width, 1.0 * image.height};
    for (const double scale : loader_.options.scales) {
      const PixelSize size = sizeAt(natural, scale);
      if (size == image.size()) {
        add(image);
        continue;
      }
      charge(image.size());
      if (loader_.options.sampling == Sampling::Nearest) {
        add(resampleNearest(image, size));
        continue;
      }
      if (!premultiplied) premultiplied = premultiply(image);
      add(unpremultiply(resampleWithoutHalo(*premultiplied, size)));
    }
    return std::move(sprite_);
  }

  LoadedSprite render(const Json& written, const ParamValues& values, WorkerContext& context,
                      AssetSource& assets) {
    const Expansion expansion(written, values, limits_);
    for (const double scale : loader_.options.scales) {
      JsonBuilder builder;
      const Json root = atScale(expansion.root(), scale, builder);
      const Document document = readDocument(root, limits_);
      const size_t frames =
          document.frames.value_or(Frames{}).count * loader_.options.scales.size();
      if (document.frames) sprite_.fps = document.frames->fps;
      // The renderer takes the work charged so far for that of one frame.
      loader_.work.markUnrepeated(loader_.work.repeatedWork());
      renderEachFrame(context, document, assets, loader_.work, false,
                      [&](double, RenderedFrame frame) {
                        for (Warning& warning : frame.warnings) warnOnce(std::move(warning));
                        add(frame.image);
                        if (frames > 1) checkLastFits();
                        if (loader_.afterFrame)
                          loader_.afterFrame(1.0 * sprite_.cutouts.size() / frames);
                      });
    }
    return std::move(sprite_);
  }

 private:
  LoadedSprite drawSvg(std::string_view file) {
    const Svg svg(file, limits_, loader_.work);
    if (!svg.leftOut().empty()) {
      warnOnce({WarningCode::UnsupportedFeature, "the SVG is drawn without " + svg.leftOut()});
    }
    for (const double scale : loader_.options.scales) {
      const PixelSize size = sizeAt(svg.size(), scale);
      loader_.work.charge(svg.work().of(size), "drawing an SVG");
      add(unpremultiply(svg.draw(toRect(svg.size()), size)));
    }
    return std::move(sprite_);
  }

  PixelSize sizeAt(Size natural, double scale) const {
    const PixelSize size = scaledSize(natural, scale / loader_.options.sourceScale);
    return outputSize({1.0 * size.width, 1.0 * size.height}, 1, limits_);
  }

  void charge(PixelSize size) const {
    loader_.work.charge(kSpriteWork * static_cast<double>(size.area()), "reading sprites");
  }

  void add(const StraightImage& image) {
    charge(image.size());
    sprite_.cutouts.push_back(cutOut(image, trim_));
    checkHeldPixels(heldBytes_ += std::ssize(sprite_.cutouts.back().pixels.bytes), limits_);
  }

  // SheetBuilder would find this too, but only once every frame had been rendered.
  void checkLastFits() const {
    const PixelSize size = sprite_.cutouts.back().pixels.size();
    const int most = loader_.options.maxSize;
    if (std::max(size.width, size.height) <= most) return;
    failToFitPage("it", size, most, loader_.options, limits_);
  }

  void warnOnce(Warning warning) {
    if (!warned_.emplace(warning.code, warning.pointer).second) return;
    sprite_.warnings.push_back(std::move(warning));
  }

  const SpriteLoader& loader_;
  const Limits& limits_;
  bool trim_;
  LoadedSprite sprite_;
  int64_t heldBytes_ = 0;
  std::set<std::pair<WarningCode, std::string>> warned_;
};

ParamValues turntableValues(const SpriteSource& source) {
  return {.texts = {{"model", source.src},
                    {"angles", std::to_string(source.turntable->angles)},
                    {"size", std::to_string(source.turntable->size)},
                    {"elevation", fmt::format("{}", source.turntable->elevation)}}};
}

}  // namespace

LoadedSprite SpriteLoader::load(const SpriteSource& source, WorkerContext& context,
                                AssetSource& assets, AssetSource& documentAssets) const {
  return attributedTo(source, [&] {
    SpriteFrames frames(*this, source);
    AssetLoader files(assets);
    if (source.turntable) {
      const JsonTree tree(kTurntableTemplate, Limits{});
      LoadedSprite sprite = frames.render(tree.root(), turntableValues(source), context, assets);
      sprite.fps = options.fps;
      return sprite;
    }
    if (!source.document) return frames.decode(files.load(source.src)->bytes);
    std::optional<JsonTree> tree;
    if (source.document->kind() == Json::Kind::String) {
      const std::string& text = files.load(source.document->string())->bytes;
      work.charge(static_cast<double>(text.size()), "reading documents");
      tree.emplace(text, limits);
    }
    return frames.render(tree ? tree->root() : *source.document, {.objects = source.params},
                         context, documentAssets);
  });
}

LoadedSprite SpriteLoader::loadImage(const SpriteSource& source, std::string_view file) const {
  return attributedTo(source, [&] { return SpriteFrames(*this, source).decode(file); });
}

void addSprite(SheetBuilder& builder, const SpriteSource& source, LoadedSprite sprite) {
  try {
    builder.add(source, std::move(sprite));
  } catch (Error& error) {
    error.pointer = pointerOf(source);
    throw;
  }
}

}  // namespace offstage
