#include "server/cli/batch/sprite_transfer.hpp"

#include <cstring>

namespace offstage::server {
namespace {

struct SpriteHead {
  double fps = 0;  // 0 for none.
  size_t cutouts = 0;
  size_t warnings = 0;
};

struct CutoutHead {
  PixelSize source;
  PixelRect kept;
};

template <typename Plain>
std::string memoryOf(const Plain& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <typename Plain>
Plain fromMemory(const std::string& bytes) {
  Plain value;
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

}  // namespace

void appendSprite(NamedValues& parts, const renderer::LoadedSprite& sprite) {
  const SpriteHead head{sprite.fps.value_or(0), sprite.cutouts.size(), sprite.warnings.size()};
  parts.emplace_back(memoryOf(head), "");
  for (const renderer::Cutout& cutout : sprite.cutouts) {
    const auto* pixels = reinterpret_cast<const char*>(cutout.pixels.row(0));
    parts.emplace_back(memoryOf(CutoutHead{cutout.source, cutout.kept()}),
                       std::string(pixels, cutout.pixels.byteSize()));
  }
  for (const Warning& warning : sprite.warnings) {
    parts.emplace_back(memoryOf(warning.code) + warning.pointer, warning.detail);
  }
}

std::vector<renderer::LoadedSprite> spritesIn(const NamedValues& parts) {
  std::vector<renderer::LoadedSprite> sprites;
  for (auto part = parts.begin(); part != parts.end();) {
    const auto head = fromMemory<SpriteHead>((part++)->first);
    renderer::LoadedSprite& sprite = sprites.emplace_back();
    if (head.fps > 0) sprite.fps = head.fps;
    for (; sprite.cutouts.size() < head.cutouts; ++part) {
      const auto [source, kept] = fromMemory<CutoutHead>(part->first);
      renderer::StraightImage pixels(sizeOf(kept));
      std::memcpy(pixels.row(0), part->second.data(), pixels.byteSize());
      sprite.cutouts.push_back({source, kept.left, kept.top, std::move(pixels)});
    }
    for (; sprite.warnings.size() < head.warnings; ++part) {
      sprite.warnings.push_back({fromMemory<WarningCode>(part->first), part->second,
                                 part->first.substr(sizeof(WarningCode))});
    }
  }
  return sprites;
}

}  // namespace offstage::server
