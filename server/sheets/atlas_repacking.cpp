#include "server/sheets/atlas_repacking.hpp"

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "renderer/atlas/atlas_details.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/pack/sheet/frame_names.hpp"
#include "renderer/resources/images/atlas_pages.hpp"
#include "renderer/resources/images/frame_cutter.hpp"
#include "server/sheets/repacking.hpp"
#include "server/sheets/sprite_frames.hpp"

namespace offstage::server {
namespace {

class AtlasRepacker {
 public:
  AtlasRepacker(const SpriteLoader& loader, const protocol::SpriteSource& source,
                renderer::AssetLoader& files)
      : loader_(loader),
        source_(source),
        files_(files),
        frames_(loader, source),
        folder_(source.name.substr(0, source.name.rfind('/') + 1)) {}

  renderer::LoadedSprite repack() {
    const renderer::Asset& first = *files_.load(source_.src);
    std::set<std::pair<uint64_t, uint64_t>> read{{first.digest.low, first.digest.high}};
    for (const std::string& related : addFile(first, "")) {
      const renderer::Asset& file = *files_.loadBeside(source_.src, related);
      if (!read.emplace(file.digest.low, file.digest.high).second) continue;
      inContext([&] { return "atlas " + quote(related); }, [&] { addFile(file, related); });
    }
    for (const renderer::ListedAnimation& animation : listed_) addAnimation(animation);
    renderer::LoadedSprite sprite = frames_.take();
    sprite.animations = std::move(animations_);
    sprite.warnings = std::move(warnings_);
    return sprite;
  }

 private:
  // Returns the names of the other files of its set.
  std::vector<std::string> addFile(const renderer::Asset& file, std::string_view related) {
    constexpr double kWorkPerByte = 4;
    loader_.work.charge(kWorkPerByte * static_cast<double>(file.bytes.size()), "reading atlases");
    renderer::AtlasDetails details;
    renderer::SpriteAtlas atlas = renderer::readAtlas(file.bytes, loader_.limits, details);
    std::vector<renderer::FrameDetails> frames;
    frames.reserve(details.frames.size());
    for (const auto& entry : details.frames) frames.push_back(entry.first);
    loader_.work.charge(1.0 * details.slices.size() * frames.size(), "reading atlases");
    renderer::applySlices(details.slices, atlas.frames.front().sourceSize, frames);
    // Aseprite times every frame, and knows them by their order and not by their names.
    const bool ordered = !details.tags.empty() || (details.animations.empty() && frames.front().ms);
    if (ordered) addTags(details.tags, frames);

    for (size_t at = 0; at < frames.size(); ++at) {
      std::string& name = frames[at].name;
      while (ordered && (name.empty() || places_.contains(name)))
        name = renderer::numberedName(name, at);
      // As in the engines, the first frame of a name wins.
      if (!places_.emplace(name, places_.size()).second) continue;
      const renderer::AtlasFrame& frame = atlas.frames[details.frames[at].second];
      const std::string context = "frame " + quote(name);
      name.insert(0, folder_);
      inContext([&] { return std::string(context); },
                [&] {
                  openPage(atlas.pages[frame.page], related);
                  openNormalMap(details, frame.page, related);
                  addFrame(frame, std::move(frames[at]));
                });
    }
    std::ranges::move(details.animations, std::back_inserter(listed_));
    return std::move(atlas.related);
  }

  // Before their frames are added.
  void addTags(std::span<const renderer::FrameTag> tags,
               std::span<const renderer::FrameDetails> frames) {
    for (renderer::FrameSequence& sequence :
         renderer::sequencesOfTags(tags, frames, stemOf(source_), loader_.limits)) {
      for (size_t& frame : sequence.frames) frame += places_.size();
      renderer::checkStepCount(taggedSteps_ += sequence.frames.size(), loader_.limits);
      animations_.push_back(std::move(sequence));
    }
  }

  void addAnimation(const renderer::ListedAnimation& listed) {
    renderer::FrameSequence sequence{
        .name = folder_ + listed.name, .ms = listed.ms, .plays = listed.plays};
    for (const std::string& name : listed.frames) {
      if (!places_.contains(name)) {
        return warn(fmt::format("the animation {} is left out, as the atlas has no frame {}",
                                quote(listed.name), quote(name)));
      }
      sequence.frames.push_back(places_.at(name));
    }
    if (!sequence.frames.empty()) animations_.push_back(std::move(sequence));
  }

  // From the page that is open.
  void addFrame(renderer::AtlasFrame frame, renderer::FrameDetails details) {
    // Some packers give a blank frame no size.
    if (frame.sourceSize.area() == 0) frame.sourceSize = {1, 1};
    renderer::checkAtlasFrame(frame, *pageFile_, pagePixels_.size(), loader_.limits);
    const auto cutFrom = [&](const renderer::StraightImage& page) {
      frames_.charge(frame.sourceSize);
      loader_.work.charge(renderer::polygonWork(frame), "reading sprites");
      return renderer::cutFrame(page, frame,
                                {0, 0, frame.sourceSize.width, frame.sourceSize.height});
    };
    frames_.addPicture(cutFrom(pagePixels_), std::move(details),
                       normalFile_ ? std::optional(cutFrom(normalPixels_)) : std::nullopt);
  }

  // One page is held at a time, as its frames are listed together.
  void openPage(const renderer::SpritePage& page, std::string_view related) {
    const renderer::AssetPtr& file = renderer::loadAtlasPage(files_, page, source_.src, related);
    if (file == pageFile_) return;
    if (isAbsent(renderer::atlasPagePath(page, source_.src, related))) {
      warn(fmt::format("the page {} is not there, so the PNG of the atlas's own name is used",
                       quote(page.file)));
    }
    if (page.scale != loader_.options.sourceScale && !std::exchange(warnedOfScale_, true)) {
      warn(
          fmt::format("the atlas was made for scale {0}, and is packed as if for {1}; to keep its "
                      "sizes, give a source scale of {0}",
                      page.scale, loader_.options.sourceScale));
    }
    pageFile_ = file;
    pagePixels_ = decodePage(*file);
    if (!page.premultiplied) return;
    renderer::PremultipliedImage stored(pagePixels_.size());
    stored.bytes = std::move(pagePixels_.bytes);
    pagePixels_ = renderer::unpremultiply(std::move(stored));
  }

  void openNormalMap(const renderer::AtlasDetails& details, size_t page, std::string_view related) {
    const auto map = details.normalMaps.find(page);
    if (map == details.normalMaps.end()) return normalFile_.reset();
    if (!loader_.options.normalMap) {
      if (std::exchange(warnedOfNormals_, true)) return;
      return warn(fmt::format(
          R"(the normal map {} is left out; "maps": ["normal"] or --maps normal keeps it)",
          quote(map->second.file)));
    }
    const renderer::AssetPtr& file =
        renderer::loadAtlasPage(files_, map->second, source_.src, related);
    if (std::exchange(normalFile_, file) != file) normalPixels_ = decodePage(*file);
    if (normalPixels_.size() == pagePixels_.size()) return;
    throw Error(ErrorCode::InvalidAsset,
                fmt::format("the normal map {} is {}x{}, but its page is {}x{}", quote(file->name),
                            normalPixels_.width, normalPixels_.height, pagePixels_.width,
                            pagePixels_.height));
  }

  renderer::StraightImage decodePage(const renderer::Asset& file) const {
    return inContext([&] { return "page " + quote(file.name); },
                     [&] {
                       frames_.charge(renderer::imageSize(file.bytes, loader_.limits));
                       return renderer::decodeImage(file.bytes, loader_.limits);
                     });
  }

  bool isAbsent(const std::string& page) {
    try {
      files_.loadBeside(source_.src, page);
      return false;
    } catch (const Error&) {
      return true;
    }
  }

  void warn(std::string detail) {
    warnings_.push_back({WarningCode::UnsupportedFeature, std::move(detail)});
  }

  const SpriteLoader& loader_;
  const protocol::SpriteSource& source_;
  renderer::AssetLoader& files_;
  SpriteFrames frames_;
  std::string folder_;
  std::map<std::string, size_t> places_;  // Of the frames so far, by their names in the atlas.
  std::vector<renderer::ListedAnimation> listed_;
  std::vector<renderer::FrameSequence> animations_;
  size_t taggedSteps_ = 0;
  std::vector<Warning> warnings_;
  bool warnedOfScale_ = false;
  bool warnedOfNormals_ = false;
  renderer::AssetPtr pageFile_;
  renderer::StraightImage pagePixels_;
  renderer::AssetPtr normalFile_;  // Null if the open page has none, or the sheet wants none.
  renderer::StraightImage normalPixels_;
};

}  // namespace

renderer::LoadedSprite repackAtlas(const SpriteLoader& loader, const protocol::SpriteSource& source,
                                   renderer::AssetLoader& files) {
  return AtlasRepacker(loader, source, files).repack();
}

}  // namespace offstage::server
