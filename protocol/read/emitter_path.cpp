#include "protocol/read/emitter_path.hpp"

#include <utility>
#include <vector>

#include "protocol/animation/track.hpp"
#include "protocol/model/emitter.hpp"
#include "protocol/read/document_fields.hpp"

namespace offstage::protocol {

void addEmitterPath(Drawable& drawable, const Json& animate, ReadContext& context) {
  auto* particles = std::get_if<Particles>(&drawable.content);
  if (particles == nullptr) return;
  std::vector<Track> tracks = readTracks(animate, documentFields(), context);
  std::erase_if(tracks, [](const Track& track) {
    return track.json->key() != "x" && track.json->key() != "y";
  });
  if (tracks.empty()) return;
  auto positionAt = [tracks = std::move(tracks), now = drawable.placement.position](double time) {
    JsonBuilder scratch;
    Vec2 position = now;
    for (const Track& track : tracks) {
      (track.json->key() == "x" ? position.x : position.y) =
          readNumber(sampleTrack(track, time, scratch));
    }
    return position;
  };
  particles->path = std::make_shared<const EmitterPath>(EmitterPath{std::move(positionAt)});
}

}  // namespace offstage::protocol
