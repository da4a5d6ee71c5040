#include "server/sheets/sprite_loader.hpp"

#include "protocol/base/blame.hpp"
#include "protocol/json/json.hpp"
#include "renderer/assets/asset_loader.hpp"
#include "server/sheets/repacking.hpp"
#include "server/sheets/sprite_errors.hpp"
#include "server/sheets/sprite_frames.hpp"
#include "server/sheets/turntable.hpp"

namespace offstage::server {
namespace {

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
  if (!source.turntable && !source.document) return loadFile(source, jobAssets);
  return loadAndAttribute(source, [&] {
    if (source.turntable) return renderTurntable(*this, source, engine, jobAssets);
    renderer::AssetLoader files(jobAssets);
    std::optional<protocol::JsonTree> file;
    if (source.document->kind() == protocol::Json::Kind::String) {
      const std::string& text = files.load(source.document->string())->bytes;
      work.charge(static_cast<double>(text.size()), "reading documents");
      file.emplace(text, limits);
    }
    return SpriteFrames(*this, source)
        .fromDocument(Place(file ? file->root() : *source.document), {.objects = source.params},
                      engine, documentAssets);
  });
}

renderer::LoadedSprite SpriteLoader::loadFile(const protocol::SpriteSource& source,
                                              renderer::AssetSource& assets) const {
  return loadAndAttribute(source, [&] {
    renderer::AssetLoader files(assets);
    std::optional<renderer::LoadedSprite> repacked = repackFrames(*this, source, files);
    return repacked ? std::move(*repacked)
                    : SpriteFrames(*this, source).fromImage(files.load(source.src)->bytes);
  });
}

}  // namespace offstage::server
