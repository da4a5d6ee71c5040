#include "renderer/resources/images/atlas_frames.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "protocol/base/blame.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/spelling.hpp"
#include "protocol/model/document.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/resources/images/atlas_pages.hpp"
#include "renderer/resources/images/frame_cutter.hpp"
#include "renderer/resources/images/load_timer.hpp"
#include "renderer/support/message_parts.hpp"

namespace offstage::renderer {
namespace {

constexpr double kAtlasWorkPerByte = 4;
constexpr double kWorkPerAtlasSearched = 300;

void collectFrameNames(const SpriteAtlas& atlas, std::vector<std::string_view>& names) {
  for (const auto& [name, index] : atlas.names) names.push_back(name);
}

constexpr size_t kMostFramesListed = 5;

[[noreturn]] void refuseMissingFrame(const Asset& file, std::string_view name,
                                     std::span<const std::string_view> names) {
  std::string_view nearest = nearestName(name, names);
  if (nearest.empty()) {
    // Packers put folders before a name, which users leave out.
    const std::string inFolder = "/" + std::string(name);
    const auto found = std::find_if(names.begin(), names.end(), [&](std::string_view full) {
      return full.substr(std::min(full.rfind('/'), full.size())).starts_with(inFolder);
    });
    if (found != names.end()) nearest = *found;
  }
  throw Error(ErrorCode::AssetNotFound,
              fmt::format("atlas {} has no frame {}{}", quote(file.name), quote(name),
                          nearest.empty() ? "; it has " + quoteSome(names, kMostFramesListed)
                                          : didYouMean(nearest)));
}

}  // namespace

const SpriteAtlas& AtlasFrames::atlasOf(const Asset& file) {
  std::shared_ptr<const SpriteAtlas>& atlas = atlases_[file.digest];
  if (atlas) return *atlas;
  if (!looksLikeAtlas(file.bytes) && isImage(file)) {
    throw Error(ErrorCode::InvalidValue,
                quote(file.name) +
                    " is a plain image, so it has no frames; name its atlas file "
                    "in \"src\", or use \"crop\"");
  }
  work_.chargeOnce(file.digest, kAtlasWorkPerByte * static_cast<double>(file.bytes.size()),
                   "reading atlases");
  atlas = amendErrors([&] { return library_.atlas(file); },
                      [&](Error& error) {
                        if (error.code == ErrorCode::UnsupportedFormat)
                          error.context = {"file " + quote(file.name)};
                      });
  return *atlas;
}

bool AtlasFrames::isImage(const Asset& file) {
  try {
    library_.size(file);
    return true;
  } catch (const Error&) {
    return false;
  }
}

SourceImage AtlasFrames::sourceOfFrame(const AtlasFrame& frame, const SpritePage& page,
                                       const AssetPtr& pageFile) {
  work_.chargeOnce(pageFile->digest, library_.workToDecode(*pageFile), "decoding images");
  checkAtlasFrame(frame, *pageFile, library_.size(*pageFile), library_.limits());
  const Digest polygon = digestOfVector(frame.triangles);
  const Digest digest = digestOf(pageFile->digest, page.premultiplied, frame.x, frame.y, frame.turn,
                                 frame.kept, frame.sourceSize, polygon);
  const auto cut = [this, &frame, &page, pageFile](const Rect& crop, PixelSize to) {
    const LoadTimer timer(ms_);
    const PixelRect window = roundOut(crop);
    return resample(cutFrame(*library_.pixels(*pageFile, page.premultiplied), frame, window),
                    crop.moved(-window.left, -window.top), to);
  };
  SourceImage source{digest, frame.sourceSize, cut, page.scale, polygonWork(frame)};
  source.lacksLastBytes = library_.lacksLastBytes(*pageFile);
  return source;
}

SourceImage AtlasFrames::loadFrame(std::string_view src, std::string_view name,
                                   std::string_view otherPage) {
  if (src.starts_with(protocol::kTextureScheme)) {
    throw Error(ErrorCode::InvalidValue, quote(src) + " has no frames; use \"crop\"");
  }
  const Asset& firstFile = *assets_.load(src);
  const SpriteAtlas& first = atlasOf(firstFile);
  work_.chargeOnce(digestOf(digestOfBytes(src), digestOfBytes(name)),
                   kWorkPerAtlasSearched * first.related.size(), "looking for frames");
  std::vector<const SpriteAtlas*> searched;
  for (size_t i = 0; i <= first.related.size(); ++i) {
    const std::string_view related = i == 0 ? std::string_view() : first.related[i - 1];
    const Asset& file = i == 0 ? firstFile : *assets_.loadBeside(src, related);
    const SpriteAtlas& atlas = atlasOf(file);
    searched.push_back(&atlas);
    const AtlasFrame* frame = atlas.find(name);
    if (frame == nullptr) continue;
    const SpritePage& page = atlas.pages[frame->page];
    return inContext(
        [&] { return fmt::format("atlas {}: frame {}", quote(file.name), quote(name)); },
        [&] {
          return sourceOfFrame(*frame, page,
                               otherPage.empty() ? loadAtlasPage(assets_, page, src, related)
                                                 : assets_.loadPage(src, otherPage));
        });
  }
  std::vector<std::string_view> names;
  std::unordered_set<const SpriteAtlas*> listed;
  for (const SpriteAtlas* atlas : searched) {
    if (listed.insert(atlas).second) collectFrameNames(*atlas, names);
  }
  refuseMissingFrame(firstFile, name, names);
}

const SourceImage& AtlasFrames::find(std::string_view src, std::string_view name,
                                     std::string_view page) {
  auto& frames = frames_[src];
  if (const auto known = frames.find({name, page}); known != frames.end()) return known->second;
  const LoadTimer timer(ms_);
  return frames.emplace(FrameAndPage{name, page}, loadFrame(src, name, page)).first->second;
}

void AtlasFrames::open(std::string_view src) {
  if (frames_.contains(src) || src.starts_with(protocol::kTextureScheme)) return;
  const LoadTimer timer(ms_);
  const Asset& file = *assets_.load(src);
  if (looksLikeAtlas(file.bytes) || !isImage(file)) atlasOf(file);
}

void AtlasFrames::refuseAsImage(const Asset& file) {
  std::vector<std::string_view> names;
  collectFrameNames(atlasOf(file), names);
  throw Error(ErrorCode::MissingKey,
              fmt::format("{} is an atlas, not an image; an image drawable picks from it with "
                          "\"frame\": {}",
                          quote(file.name), quoteSome(names, kMostFramesListed)));
}

}  // namespace offstage::renderer
