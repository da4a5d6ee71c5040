#include "renderer/footprints/footprints.hpp"

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "renderer/footprints/command_digests.hpp"

namespace offstage::renderer {
namespace {

// The commands of one drawable, summed up.
class FootprintSum {
 public:
  explicit FootprintSum(const Owner& owner) : owner_(owner) {}

  void add(const PieceDigest& piece) {
    // How many pieces share a look depends on where the drawable lies among the pixels.
    if (looks_.insert(piece.look).second) appearance_ = digestOf(appearance_, piece.look);
    if (piece.geometry) geometry_ = digestOf(geometry_, piece.look, *piece.geometry);
  }

  void cover(const PixelRect& bounds, bool isEffect) {
    PixelRect& covered = isEffect ? effects_ : own_;
    covered = covered.united(bounds);
  }

  Footprint finish() const {
    return {owner_.id.empty() ? owner_.place.pointer() : std::string(owner_.id),
            own_.empty() ? effects_ : own_,
            static_cast<uint32_t>(digestOf(appearance_, geometry_).low),
            static_cast<uint32_t>(appearance_.low)};
  }

 private:
  Owner owner_;
  PixelRect own_;
  PixelRect effects_;  // Of layers and blurs, whose passes are rounded out to cells.
  Digest geometry_;
  Digest appearance_;
  std::unordered_set<Digest, Digest::Hash> looks_;
};

// The painting that each command draws on.
IdVector<CommandId, const Painting*> targetsOfCommands(const Frame& frame) {
  IdVector<CommandId, const Painting*> targets(frame.commands.size());
  for (const Texture& texture : frame.textures) {
    const auto* painting = std::get_if<Painting>(&texture.content);
    if (painting == nullptr) continue;
    for (std::vector groups{painting->group}; !groups.empty();) {
      const GroupId group = groups.back();
      groups.pop_back();
      for (const Entry& entry : frame.groups[group]) {
        if (const auto* inner = std::get_if<GroupId>(&entry.item)) {
          groups.push_back(*inner);
        } else {
          targets[std::get<CommandId>(entry.item)] = painting;
        }
      }
    }
  }
  return targets;
}

std::optional<Footprint> footprintOfClearing(const Frame& frame) {
  const auto& [bounds, content] = frame.textures[kFrameTexture];
  const Float4 color = std::get<Painting>(content).clear.value_or(Float4{});
  if (color == Float4{}) return std::nullopt;
  const auto digest = static_cast<uint32_t>(digestOf(color).low);
  return Footprint{"/background", bounds, digest, digest};
}

}  // namespace

std::vector<Footprint> footprintsOf(const Frame& frame) {
  const IdVector<CommandId, const Painting*> targets = targetsOfCommands(frame);
  const std::map<CommandId, DrawCommand> uncut(frame.uncut.begin(), frame.uncut.end());
  CommandDigests digests(frame);
  std::vector<FootprintSum> sums;
  std::unordered_map<Digest, size_t, Digest::Hash> sumOfPlace;
  for (CommandId id{}; id < frame.commands.nextId(); id = idAfter(id)) {
    const DrawCommand& command = uncut.contains(id) ? uncut.at(id) : frame.commands[id];
    const Painting* target = targets[id];
    if (target == nullptr || !command.owner.place) continue;
    // A small painting repeats what was drawn at full size. Only its blur is news.
    const bool small = target->scale > 1;
    if (small && command.state.program.filter != Filter::Blur) continue;
    const auto [entry, isNew] = sumOfPlace.try_emplace(digestOf(command.owner.place), sums.size());
    if (isNew) sums.emplace_back(command.owner);
    FootprintSum& sum = sums[entry->second];
    digests.forEachPiece(command, [&](const PieceDigest& piece) { sum.add(piece); });
    if (!small) sum.cover(target->shownAt.value_or(command.bounds), digests.showsPainting(command));
  }

  std::vector<Footprint> footprints;
  if (const auto background = footprintOfClearing(frame)) footprints.push_back(*background);
  for (const FootprintSum& sum : sums) footprints.push_back(sum.finish());
  std::erase_if(footprints,
                [](const Footprint& one) { return one.name.empty() || one.bounds.empty(); });
  return footprints;
}

Digest digestOfFootprints(const std::vector<Footprint>& footprints) {
  Digest digest;
  for (const Footprint& footprint : footprints) digest = digestOf(digest, footprint.digest);
  return digest;
}

}  // namespace offstage::renderer
