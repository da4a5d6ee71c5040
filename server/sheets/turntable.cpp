#include "server/sheets/turntable.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "protocol/base/blame.hpp"
#include "protocol/json/json.hpp"
#include "renderer/pack/sheet/frame_names.hpp"
#include "server/sheets/sprite_errors.hpp"
#include "server/sheets/sprite_frames.hpp"

namespace offstage::server {
namespace {

using nlohmann::json;
using protocol::Repeat;

// The poses that each angle shows.
struct ClipSamples {
  std::vector<double> times;  // In the clip.
  double ms = 0;              // From one to the next, as it plays.
};

// A loop leaves out its end, which is its start again. A clip that plays once ends on its last
// pose.
ClipSamples sampleClip(const protocol::Turntable& turn, double duration,
                       const SpriteLoader& loader) {
  const protocol::MeshAnimation& clip = *turn.animation;
  const double round = clip.repeat == Repeat::PingPong ? 2 * duration : duration;
  const double seconds = clip.speed != 0 ? round / std::abs(clip.speed) : 0;
  const int end = clip.repeat == Repeat::None ? 1 : 0;
  const double count =
      turn.frames ? *turn.frames : std::max(std::round(seconds * loader.options.fps) + end, 1.0);
  if (count * turn.angles > static_cast<double>(loader.limits.maxFrames)) {
    throw limitError(
        Limit::Frames,
        fmt::format("{} angles of {} frames are more than {} frames, the limit (<limit>)",
                    turn.angles, count, loader.limits.maxFrames));
  }
  const double gaps = std::max(count - end, 1.0);
  ClipSamples samples{.ms = seconds > 0 ? 1000 * seconds / gaps : 1000 / loader.options.fps};
  samples.ms = std::clamp(samples.ms, 1.0, 1e6);
  for (int frame = 0; frame < count; ++frame) {
    const double along = seconds > 0 ? round * frame / gaps : 0;
    const double time = along > duration ? 2 * duration - along : along;
    samples.times.push_back(clip.speed < 0 ? duration - time : time);
  }
  return samples;
}

// One document holds every angle and pose, so that they share one framing. It has a frame a second,
// from time 1. A clip's time is the document's times its speed, so a speed for each picks the pose.
json turntableDocument(const protocol::SpriteSource& source, const std::vector<double>& poses) {
  const protocol::Turntable& turn = *source.turntable;
  json rotations;
  json speeds;
  int second = 1;
  for (int angle = 0; angle < turn.angles; ++angle) {
    rotations.push_back({second, {0, 360.0 * angle / turn.angles, 0}});
    for (const double pose : poses) {
      speeds.push_back({second, pose / second});
      ++second;
    }
  }
  json mesh{{"type", "mesh"}, {"src", source.src}, {"transform3d", {{"rotation", {0, 0, 0}}}}};
  mesh["animate"]["transform3d.rotation"] = {{"keys", rotations}, {"ease", "step"}};
  if (turn.animation) {
    mesh["animation"]["repeat"] = "none";
    std::visit([&](const auto& name) { mesh["animation"]["name"] = name; }, turn.animation->name);
    mesh["animate"]["animation.speed"] = {{"keys", speeds}, {"ease", "step"}};
  }
  const bool flat = turn.projection == protocol::Camera::Projection::Orthographic;
  json document{{"width", turn.size}, {"height", turn.size}, {"time", 1}, {"scene", mesh}};
  document["frames"] = {{"count", second - 1}, {"fps", 1}};
  document["camera"] = {{"azimuth", 0},
                        {"elevation", turn.elevation},
                        {"projection", flat ? "orthographic" : "perspective"}};
  if (const std::optional<protocol::Environment>& light = turn.environment) {
    document["environment"] = {{"intensity", light->intensity}, {"rotation", light->rotation}};
    if (light->src) document["environment"]["src"] = *light->src;
  }
  return document;
}

void nameByAngle(const protocol::SpriteSource& source, const ClipSamples& samples,
                 renderer::LoadedSprite& sprite) {
  const protocol::Turntable& turn = *source.turntable;
  sprite.fps.reset();
  for (int angle = 0; angle < turn.angles; ++angle) {
    renderer::FrameSequence sequence{
        .name = fmt::format("{}_{}", source.name, std::lround(360.0 * angle / turn.angles)),
        .ms = std::vector(samples.times.size(), samples.ms),
        .plays = turn.animation->repeat == Repeat::None ? 1 : 0};
    for (size_t step = 0; step < samples.times.size(); ++step) {
      sequence.frames.push_back(sprite.frames.size());
      sprite.frames.push_back({renderer::numberedName(sequence.name, step)});
    }
    sprite.animations.push_back(std::move(sequence));
  }
}

}  // namespace

renderer::LoadedSprite renderTurntable(const SpriteLoader& loader,
                                       const protocol::SpriteSource& source,
                                       renderer::Engine& engine, renderer::AssetSource& assets) {
  const protocol::Turntable& turn = *source.turntable;
  ClipSamples samples{{0}};
  if (turn.animation) {
    const double duration = amendErrors(
        [&] { return engine.clipDuration(source.src, turn.animation->name, assets); },
        [&](Error& error) {
          if (error.code != ErrorCode::InvalidValue) return;
          error.pointer = placeOf(source).member("turntable").member("animation").pointer();
        });
    samples = sampleClip(turn, duration, loader);
  }
  const protocol::JsonTree tree(turntableDocument(source, samples.times).dump(), Limits{});
  renderer::LoadedSprite sprite =
      SpriteFrames(loader, source).fromDocument(Place(tree.root()), {}, engine, assets);
  sprite.fps = loader.options.fps;
  if (turn.animation) nameByAngle(source, samples, sprite);
  return sprite;
}

}  // namespace offstage::server
