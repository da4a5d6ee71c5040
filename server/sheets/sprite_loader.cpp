#include "server/sheets/sprite_loader.hpp"

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "protocol/json/json.hpp"
#include "renderer/assets/asset_loader.hpp"
#include "server/sheets/sprite_errors.hpp"
#include "server/sheets/sprite_frames.hpp"

namespace offstage::server {
namespace {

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

protocol::ParamValues turntableParams(const std::string& model, const protocol::Turntable& turn) {
  return {.texts = {{"model", model},
                    {"angles", std::to_string(turn.angles)},
                    {"size", std::to_string(turn.size)},
                    {"elevation", fmt::format("{}", turn.elevation)}}};
}

renderer::LoadedSprite loadAndAttribute(const protocol::SpriteSource& source,
                                        const std::function<renderer::LoadedSprite()>& load) {
  renderer::LoadedSprite sprite =
      amendErrors(load, [&](Error& error) { attributeToSprite(source, error); });
  for (Warning& warning : sprite.warnings) attributeToSprite(source, warning);
  return sprite;
}

}  // namespace

renderer::LoadedSprite SpriteLoader::load(const protocol::SpriteSource& source,
                                          renderer::Engine& engine,
                                          renderer::AssetSource& jobAssets,
                                          renderer::AssetSource& documentAssets) const {
  return loadAndAttribute(source, [&] {
    SpriteFrames frames(*this, source);
    if (source.turntable) {
      const protocol::JsonTree tree(kTurntableTemplate, Limits{});
      renderer::LoadedSprite sprite = frames.fromDocument(
          Place(tree.root()), turntableParams(source.src, *source.turntable), engine, jobAssets);
      sprite.fps = options.fps;
      return sprite;
    }
    renderer::AssetLoader files(jobAssets);
    if (!source.document) return frames.fromImage(files.load(source.src)->bytes);
    std::optional<protocol::JsonTree> file;
    if (source.document->kind() == protocol::Json::Kind::String) {
      const std::string& text = files.load(source.document->string())->bytes;
      work.charge(static_cast<double>(text.size()), "reading documents");
      file.emplace(text, limits);
    }
    return frames.fromDocument(Place(file ? file->root() : *source.document),
                               {.objects = source.params}, engine, documentAssets);
  });
}

renderer::LoadedSprite SpriteLoader::loadImage(const protocol::SpriteSource& source,
                                               std::string_view file) const {
  return loadAndAttribute(source, [&] { return SpriteFrames(*this, source).fromImage(file); });
}

}  // namespace offstage::server
