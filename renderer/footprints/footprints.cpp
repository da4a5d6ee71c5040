#include "renderer/footprints/footprints.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "renderer/footprints/command_digests.hpp"
#include "renderer/queue/shader_pass.hpp"
#include "renderer/queue/sort.hpp"

namespace offstage::renderer {
namespace {

// The commands of one drawable, summed up.
class FootprintSum {
 public:
  FootprintSum(const Owner& owner, size_t order) : owner_(owner), order_(order) {}

  size_t order() const { return order_; }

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
  size_t order_;  // Of its first command.
  PixelRect own_;
  PixelRect effects_;  // Of layers and blurs, whose passes are rounded out to cells.
  Digest geometry_;
  Digest appearance_;
  std::unordered_set<Digest, Digest::Hash> looks_;
};

// Where and when a command draws.
struct DrawSlot {
  const Painting* target = nullptr;  // Null if it is never drawn.
  size_t number = 0;
};

// Numbers the commands in the order of drawing. Those on a layer come just before the layer itself.
class DrawSequence {
 public:
  explicit DrawSequence(const Frame& frame)
      : frame_(frame), slots_(frame.commands.size()), entered_(frame.textures.size()) {
    for (TextureId id = kFrameTexture; id < frame.textures.nextId(); id = idAfter(id)) enter(id);
  }

  const DrawSlot& of(CommandId command) const { return slots_[command]; }

 private:
  void enter(TextureId texture) {
    if (texture == kNoTexture) return;
    const auto* painting = std::get_if<Painting>(&frame_.textures[texture].content);
    if (painting == nullptr || std::exchange(entered_[texture], 1) != 0) return;
    if (painting->shader) enter(painting->shader->subtree);
    for (const CommandId id : sortedCommandsOf(frame_, texture)) {
      const State& state = frame_.commands[id].state;
      for (const TextureId input : {state.image, state.mask, state.clip}) enter(input);
      slots_[id] = {painting, count_++};
    }
  }

  const Frame& frame_;
  IdVector<CommandId, DrawSlot> slots_;
  IdVector<TextureId, uint8_t> entered_;
  size_t count_ = 0;
};

std::optional<Footprint> footprintOfClearing(const Frame& frame) {
  const auto& [bounds, content] = frame.textures[kFrameTexture];
  const Float4 color = std::get<Painting>(content).clear.value_or(Float4{});
  if (color == Float4{}) return std::nullopt;
  const auto digest = static_cast<uint32_t>(digestOf(color).low);
  return Footprint{"/background", bounds, digest, digest};
}

}  // namespace

std::vector<Footprint> footprintsOf(const Frame& frame) {
  const DrawSequence sequence(frame);
  const std::map<CommandId, DrawCommand> uncut(frame.uncut.begin(), frame.uncut.end());
  CommandDigests digests(frame);
  std::vector<FootprintSum> sums;
  std::unordered_map<Digest, size_t, Digest::Hash> sumOfPlace;
  for (CommandId id{}; id < frame.commands.nextId(); id = idAfter(id)) {
    const DrawCommand& command = uncut.contains(id) ? uncut.at(id) : frame.commands[id];
    const Painting* target = sequence.of(id).target;
    if (target == nullptr || !command.owner.place) continue;
    // A shrunk painting repeats what was drawn at full size, so only its blur counts.
    const bool small = target->scale > 1;
    if (small && command.state.program.filter != Filter::Blur) continue;
    const auto [entry, isNew] = sumOfPlace.try_emplace(digestOf(command.owner.place), sums.size());
    if (isNew) sums.emplace_back(command.owner, sequence.of(id).number);
    FootprintSum& sum = sums[entry->second];
    digests.forEachPiece(command, [&](const PieceDigest& piece) { sum.add(piece); });
    if (!small) sum.cover(target->shownAt.value_or(command.bounds), digests.showsPainting(command));
  }

  std::ranges::sort(sums, {}, &FootprintSum::order);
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
