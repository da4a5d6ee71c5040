#include "renderer/drawables/common/image_choice.hpp"

#include <fmt/core.h>

#include "protocol/base/blame.hpp"

namespace offstage::renderer {
namespace {

const SourceImage& findOwnImage(const protocol::Image& fields, Place place, ImageSources& images) {
  if (!fields.frame && !fields.page.empty()) {
    throw Error(ErrorCode::MissingKey, R"("page" is the image of an atlas, so it needs "frame")",
                place.member("page").pointer());
  }
  if (!fields.frame)
    return *blame(place, "src", [&] { return &images.findPlaying(fields.src, fields.play); });
  blame(place, "src", [&] { images.atlasFrames().open(fields.src); });
  if (!fields.page.empty()) {
    blame(place, "page", [&] { images.assets().loadPage(fields.src, fields.page); });
  }
  return *blame(place, "frame",
                [&] { return &images.atlasFrames().find(fields.src, *fields.frame, fields.page); });
}

}  // namespace

ChosenImage chooseImage(const protocol::Image& fields, Place place, Resources& resources) {
  const auto findOwn = [&]() -> const SourceImage& {
    return findOwnImage(fields, place, resources.images);
  };
  if (fields.fallback.empty()) return {&findOwn()};
  const Fallbacks::Choice choice = resources.fallbacks.choose(fields, findOwn);
  if (choice.own) return {choice.own};
  const auto findFallback = [&] {
    return blame(place, "fallback",
                 [&] { return &resources.images.findPlaying(fields.fallback, fields.play); });
  };
  const auto addCause = [&](Error& error) {
    error.detail += fmt::format(" (it is the fallback, after: {})", choice.cause);
  };
  return {amendErrors(findFallback, addCause), choice.cause};
}

}  // namespace offstage::renderer
