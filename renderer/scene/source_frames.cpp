#include "renderer/scene/source_frames.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "renderer/image/input/animation_player.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/input/frame_count.hpp"
#include "renderer/svg/svg.hpp"

namespace offstage::renderer {
namespace {

// Each `look` returns whether the frames are found.
class SourceFinder {
 public:
  SourceFinder(AssetLoader& assets, const Limits& limits) : assets_(assets), limits_(limits) {}

  bool look(const protocol::Picture& picture) {
    return (picture.scene && look(*picture.scene)) || look(picture.draw);
  }

  std::optional<protocol::Frames> found;

 private:
  bool look(const protocol::Node& node) {
    if (!node.drawable.visible) return false;
    return look(node.drawable) ||
           std::ranges::any_of(node.children, [&](const auto& child) { return look(child); });
  }

  bool look(const protocol::DrawList& list) {
    return std::ranges::any_of(list.operations, [&](const protocol::Operation& operation) {
      const auto* drawable = std::get_if<protocol::Drawable>(&operation.action);
      return drawable != nullptr && drawable->visible && look(*drawable);
    });
  }

  bool look(const protocol::Drawable& drawable) {
    if (const auto* list = std::get_if<protocol::DrawList>(&drawable.content)) return look(*list);
    const auto* image = std::get_if<protocol::Image>(&drawable.content);
    if (image == nullptr || image->frame || !image->play.value_or(true)) return false;
    if (!open(image->src) && !image->fallback.empty()) open(image->fallback);
    return found.has_value();
  }

  // False if the file cannot be had or read. Drawing it says why.
  bool open(std::string_view src) {
    if (src.starts_with(protocol::kTextureScheme)) return true;
    const auto [known, isNew] = opened_.emplace(src, false);
    if (!isNew) return known->second;
    try {
      const std::string& file = assets_.load(src)->bytes;
      if (!looksLikeSvg(file)) readFrames(file);
    } catch (const Error&) {
      return false;
    }
    if (found) found->src = src;
    return known->second = true;
  }

  void readFrames(std::string_view file) {
    readImageHeader(file, limits_);
    const AnimationFile animation = readAnimation(file);
    if (animation.pieces.size() > 1) {
      found = framesOf(animation);
    } else if (animation.isCutShort || countImageFrames(file) > 1) {
      // One frame, in which the image warns that it has lost the others.
      found.emplace();
    }
  }

  AssetLoader& assets_;
  const Limits& limits_;
  std::unordered_map<std::string_view, bool, SrcHash> opened_;
};

}  // namespace

std::optional<protocol::Frames> framesOfSource(const protocol::Document& document,
                                               AssetLoader& assets, const Limits& limits) {
  SourceFinder finder(assets, limits);
  finder.look(document.picture);
  for (const protocol::NamedPicture& texture : document.textures) {
    if (!finder.found) finder.look(texture.picture);
  }
  if (!finder.found) return std::nullopt;
  finder.found->fromSource = true;
  if (finder.found->count <= limits.maxFrames) return finder.found;
  throw limitError(Limit::Frames,
                   fmt::format("{} has {} frames; the limit is {} (<limit>)",
                               quote(finder.found->src), finder.found->count, limits.maxFrames),
                   "/frames");
}

}  // namespace offstage::renderer
