#include "renderer/reuse/plan_part.hpp"

#include <ranges>

#include "renderer/queue/shader_pass.hpp"
#include "renderer/reuse/patch_reads.hpp"

namespace offstage::renderer {
namespace {

Upload rowsOfUpload(const Upload& upload, int channels, const PixelRect& extent) {
  const PixelRect& place = upload.place;
  const PixelRect rows = place.intersected({place.left, extent.top, place.right, extent.bottom});
  const size_t skipped = static_cast<size_t>(rows.top - place.top) * place.width() * channels;
  return {rows, {upload.bytes, upload.bytes.get() + skipped}};
}

// Goes through a plan from its last step, when it is known what the later ones need of each
// texture.
class PlanCutter {
 public:
  PlanCutter(const Frame& frame, const TileSet& wanted, const KnownLayers& layers)
      : frame_(frame), layers_(layers) {
    for (const Texture& texture : frame.textures) part_.drawn.add(TileSet(texture.bounds));
    part_.drawn[kFrameTexture] = wanted;
    part_.frame.colorFilters = frame.colorFilters;
  }

  void operator()(const DrawCall& call) {
    if (!isNeeded(call.target)) return;
    completeIfWorthKeeping(call.target);
    DrawCall cut{call.target, call.state, call.program, call.blending};
    if (call.state.is3d()) {
      keep3d(call, cut);
    } else {
      // An input that is not sampled only sets the order of the steps.
      if (call.state.program.filter == Filter::None) cut.state.image = kNoTexture;
      for (const CommandId id : call.commands) cutCommand(frame_.commands[id], cut);
    }
    if (!cut.commands.empty()) steps_.emplace_back(std::move(cut));
  }

  void operator()(const CopyBackdrop& step) {
    if (!isNeeded(step.texture)) return;
    const auto& [bounds, content] = frame_.textures[step.texture];
    part_.drawn[step.texture].cut(bounds, pieces_);
    for (const PixelRect& piece : pieces_)
      part_.drawn[std::get<Backdrop>(content).source].add(piece);
    steps_.emplace_back(step);
  }

  void operator()(const RunShader& step) {
    if (!isNeeded(step.target)) return;
    completeIfWorthKeeping(step.target);
    // A section crops the texture, and must not shift the squares in which derivatives are taken.
    const PixelRect extent = part_.drawn[step.target].extent();
    part_.drawn[step.target].add(PixelRect::fromSize(extent.left, extent.top & ~1, 1, 1));
    const TextureId subtree = shaderOf(frame_.textures[step.target])->subtree;
    if (subtree != kNoTexture) needAll(subtree);
    steps_.emplace_back(step);
  }

  void operator()(const Release& step) { steps_.emplace_back(step); }
  void operator()(const Enter3d& step) {
    if (isNeeded(step.target)) steps_.emplace_back(step);
  }
  void operator()(const Leave3d& step) {
    if (isNeeded(step.target)) steps_.emplace_back(step);
  }

  PlanPart finish() {
    for (TextureId id = kFrameTexture; id < frame_.textures.nextId(); id = idAfter(id)) {
      part_.frame.textures.add(cutTexture(id));
    }
    part_.plan.steps.assign(std::make_move_iterator(steps_.rbegin()),
                            std::make_move_iterator(steps_.rend()));
    return std::move(part_);
  }

 private:
  bool isNeeded(TextureId id) const {
    return !part_.drawn[id].empty() && !layers_.pixels.contains(id);
  }
  void needAll(TextureId id) { part_.drawn[id].add(frame_.textures[id].bounds); }

  void completeIfWorthKeeping(TextureId id) {
    if (!layers_.worthKeeping.contains(id)) return;
    const double share = part_.drawn[id].share();
    if (share > 0.5 && share < 1) needAll(id);
  }

  void keep3d(const DrawCall& call, DrawCall& cut) {
    DrawCommand command = frame_.commands[call.commands.front()];
    command.object = part_.frame.objects3d.add(frame_.objects3d[command.object]);
    cut = call;
    cut.commands = {part_.frame.commands.add(command)};
    for (const TextureId input : call.state.textures()) {
      if (input != kNoTexture) needAll(input);
    }
  }

  void cutCommand(const DrawCommand& command, DrawCall& call) {
    const TileSet& needed = part_.drawn[call.target];
    if (!command.bounds.overlaps(needed.extent())) return;
    DrawCommand cut = command;
    cut.firstPatch = part_.frame.patches.size();
    cut.bounds = {};
    for (const Patch& patch : patchesOf(frame_, command)) {
      needed.cut(patch.bounds, pieces_);
      if (pieces_.empty()) continue;
      for (const PixelRect& piece : pieces_) cut.bounds = cut.bounds.united(piece);
      addPieces(command.state, patch);
    }
    cut.patchCount = part_.frame.patches.size() - cut.firstPatch;
    if (cut.patchCount > 0) call.commands.push_back(part_.frame.commands.add(cut));
  }

  void addPieces(const State& state, const Patch& patch) {
    const PatchConstants constants(frame_, state.program, patch);
    forEachInput(state, [&](Input input, TextureId texture) {
      for (const PixelRect& piece : pieces_) {
        part_.drawn[texture].add(constants.read(input, frame_.textures[texture].bounds, piece));
      }
    });
    Frame& to = part_.frame;
    Patch copy = patch;
    copy.firstConstant = to.constants.size();
    copy.firstPoint = to.points.size();
    to.constants.insert(to.constants.end(), constants.values().begin(), constants.values().end());
    if (patch.pointCount > 0) {
      // A polygon stays whole, as new corners could round its edges differently.
      const auto points = std::span(frame_.points).subspan(patch.firstPoint, patch.pointCount);
      to.points.insert(to.points.end(), points.begin(), points.end());
      return to.patches.push_back(copy);
    }
    for (const PixelRect& piece : pieces_) {
      copy.bounds = piece;
      to.patches.push_back(copy);
    }
  }

  Texture cutTexture(TextureId id) {
    const Texture& texture = frame_.textures[id];
    const TileSet& needed = part_.drawn[id];
    if (const auto known = layers_.pixels.find(id); known != layers_.pixels.end()) {
      const std::shared_ptr<const PremultipliedImage>& pixels = known->second;
      return {texture.bounds, AtlasPage{4, {{pixels->bounds(), {pixels, pixels->bytes.data()}}}}};
    }
    if (const auto* page = std::get_if<AtlasPage>(&texture.content)) {
      AtlasPage cut{page->channels};
      for (const Upload& upload : page->uploads) {
        needed.cut(upload.place, pieces_);
        if (pieces_.empty()) continue;
        cut.uploads.push_back(rowsOfUpload(upload, page->channels, needed.extent()));
      }
      return {texture.bounds, std::move(cut)};
    }
    Texture cut = texture;
    auto* painting = std::get_if<Painting>(&cut.content);
    if (painting != nullptr && frame_.objects3d.size() == 0) painting->wanted = needed.extent();
    return cut;
  }

  const Frame& frame_;
  const KnownLayers& layers_;
  PlanPart part_;
  std::vector<Step> steps_;  // From the last.
  std::vector<PixelRect> pieces_;
};

}  // namespace

PlanPart partOfPlan(const Frame& frame, const Plan& plan, const TileSet& wanted,
                    const KnownLayers& layers) {
  PlanCutter cutter(frame, wanted, layers);
  for (const Step& step : std::views::reverse(plan.steps)) std::visit(cutter, step);
  return cutter.finish();
}

}  // namespace offstage::renderer
