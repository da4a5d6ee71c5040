#include "renderer/pack/sheet/animation_list.hpp"

#include <fmt/core.h>

#include <numeric>

#include "renderer/pack/sheet/frame_names.hpp"

namespace offstage::renderer {

void AnimationList::addRendered(const std::string& name, std::span<const FrameDetails> frames,
                                double fps) {
  Draft draft{{name, fps}};
  for (const FrameDetails& frame : frames) draft.frames.emplace(draft.frames.size(), frame.name);
  keep(std::move(draft));
}

void AnimationList::addListed(const FrameSequence& sequence, std::span<const FrameDetails> frames,
                              double fps) {
  listedSteps_ += sequence.frames.size();
  checkStepCount(listedSteps_, limits_);
  Draft draft{{.name = sequence.name, .fps = fps, .plays = sequence.plays, .isListed = true}};
  for (const size_t frame : sequence.frames) {
    draft.frames.emplace(draft.frames.size(), frames[frame].name);
  }
  if (const std::vector<double>& ms = sequence.ms; !ms.empty()) {
    const double mean = std::accumulate(ms.begin(), ms.end(), 0.0) / std::ssize(ms);
    // Rounded, so that a rate which a file stored as durations comes back as the same number.
    draft.animation.fps = std::round(1e9 / mean) / 1e6;
    if (std::ranges::min(ms) != std::ranges::max(ms)) draft.animation.ms = ms;
  }
  keep(std::move(draft));
}

void AnimationList::addIfNumbered(const std::string& frame, const protocol::SheetOptions& options) {
  const std::optional<NumberedName> parts = splitNumberedName(frame);
  if (!parts) return;
  const std::string& name = parts->stem.empty() ? options.name : parts->stem;
  Draft& draft = numbered_[name];
  draft.animation = {name, options.fps};
  draft.frames.emplace(parts->number, frame);
}

void AnimationList::keep(Draft draft) {
  const std::string name = draft.animation.name;
  if (!kept_.emplace(name, std::move(draft)).second) repeatedNames_.insert(name);
}

void AnimationList::moveInto(Sheet& sheet) {
  const auto warnLeftOut = [&](const std::string& name, const std::string& cause) {
    sheet.warnings.push_back({WarningCode::UnsupportedFeature,
                              fmt::format("the animation {} is left out{}", quote(name), cause)});
  };
  for (const std::string& name : repeatedNames_) warnLeftOut(name, " after the first of that name");
  for (auto& [name, draft] : numbered_) {
    const auto& frames = draft.frames;
    if (frames.begin()->first == frames.rbegin()->first) continue;
    const auto sameNumber = [](const auto& a, const auto& b) { return a.first == b.first; };
    if (const auto twin = std::ranges::adjacent_find(frames, sameNumber); twin != frames.end()) {
      warnLeftOut(name, fmt::format(", as two images have the number {}", twin->first));
    } else if (const auto [first, isNew] = kept_.emplace(name, std::move(draft)); !isNew) {
      warnLeftOut(name, fmt::format(" for the numbered images, as {} has that name",
                                    first->second.animation.isListed ? "another" : "a document"));
    }
  }
  for (auto& [name, draft] : kept_) {
    if (sheet.options.formats.contains(protocol::AtlasFormat::Gdx) && sheet.findFrame(name)) {
      warnLeftOut(name, " of the libGDX atlas, as a frame has that name");
    }
    SheetAnimation& animation = sheet.animations.emplace_back(std::move(draft.animation));
    for (const auto& [number, frame] : draft.frames) {
      animation.frames.push_back(sheet.findFrame(frame).value());
      animation.numbers.push_back(number);
    }
  }
  std::ranges::sort(sheet.animations, naturallyBefore, &SheetAnimation::name);
}

}  // namespace offstage::renderer
