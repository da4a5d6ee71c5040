#include "renderer/reuse/tile_keys.hpp"

#include "renderer/queue/shader_pass.hpp"
#include "renderer/queue/upload_finder.hpp"
#include "renderer/reuse/patch_reads.hpp"

namespace offstage::renderer {
namespace {

// Follows a plan as a device would, but paints digests.
class KeyPainter {
 public:
  KeyPainter(const Frame& frame, uint64_t neverUsed)
      : frame_(frame),
        neverUsed_(neverUsed),
        keys_(frame.textures.size()),
        finders_(frame.textures.size()) {
    for (TextureId id = kFrameTexture; id < frame.textures.nextId(); id = idAfter(id)) {
      const auto& [bounds, content] = frame.textures[id];
      if (const auto* page = std::get_if<AtlasPage>(&content)) {
        finders_[id] = std::make_unique<UploadFinder>(*page);
        continue;
      }
      const auto* painting = std::get_if<Painting>(&content);
      const Float4 clear = painting != nullptr ? painting->clear.value_or(Float4{}) : Float4{};
      // The bounds count, as the viewport decides how corners are rounded.
      const Digest blank = digestOf(bounds, clear);
      keys_[id] = TileGrid<Digest>(bounds);
      keys_[id].forEach(bounds,
                        [&](Digest& key, const PixelRect& tile) { key = digestOf(blank, tile); });
    }
  }

  void operator()(const DrawCall& call) {
    if (call.state.is3d()) return;
    static_assert(std::has_unique_object_representations_v<Program>);
    Digest shading =
        digestOf(call.state.program, call.program, call.state.compositing, call.blending);
    if (call.program.matrices > 0) {
      shading = digestOf(shading, frame_.colorFilters[call.state.colorFilter].matrices);
    }
    const bool masksColors = call.state.program == Program{.coverage = Coverage::Masked};
    MaskedColor latest;
    for (const CommandId id : call.commands) {
      for (const Patch& patch : patchesOf(frame_, frame_.commands[id])) {
        if (!masksColors || !paintMaskPiece(call, shading, patch, latest))
          paint(call, shading, patch);
      }
    }
  }

  void operator()(const CopyBackdrop& step) {
    const auto& [bounds, content] = frame_.textures[step.texture];
    keys_[step.texture].forEach(bounds, [&](Digest& key, const PixelRect& tile) {
      addKeysOf(std::get<Backdrop>(content).source, tile, key);
    });
  }

  // Any of its pixels may read any of its subtree's.
  void operator()(const RunShader& step) {
    const Texture& texture = frame_.textures[step.target];
    const ShaderPass& pass = *shaderOf(texture);
    Digest digest = digestOfPass(pass, &ShaderChannel::content);
    if (pass.subtree != kNoTexture) {
      digest = digestOf(digest, pass.box, digestOfVector(keys_[pass.subtree].values()));
    }
    keys_[step.target].forEach(texture.bounds, [&](Digest& key, const PixelRect& /*tile*/) {
      key = digestOf(key, digest);
    });
  }

  void operator()(const Enter3d& step) {
    keys_[step.target].forEach(step.bounds, [&](Digest& key, const PixelRect& /*part*/) {
      key = digestOf(key, neverUsed_, step.target);
    });
  }
  void operator()(const Leave3d& /*step*/) {}
  void operator()(const Release& /*step*/) {}

  TileKeys take() { return std::move(keys_); }

 private:
  // What the pieces of one figure share.
  struct MaskedColor {
    const Upload* mask = nullptr;
    Float4 color{};
    Digest digest;
  };

  // A quicker way for the rectangles that show a colour through a mask as it is, of which a map has
  // tens of thousands. False for any other.
  bool paintMaskPiece(const DrawCall& call, const Digest& shading, const Patch& patch,
                      MaskedColor& latest) {
    const Float4& color = frame_.constants[patch.firstConstant];
    const Float4& map = frame_.constants[patch.firstConstant + 1];
    const auto x = static_cast<int>(map[2]);
    const auto y = static_cast<int>(map[3]);
    if (patch.pointCount > 0 || map != Float4{1, 1, static_cast<float>(x), static_cast<float>(y)}) {
      return false;
    }
    const Upload& mask = finders_[call.state.mask]->find(patch.bounds.moved(x, y));
    if (&mask != latest.mask || color != latest.color) {
      latest = {&mask, color, digestOf(shading, mask.content, color)};
    }
    keys_[call.target].forEach(patch.bounds, [&](Digest& key, const PixelRect& part) {
      key = digestOf(key, latest.digest, x - mask.place.left, y - mask.place.top, part);
    });
    return true;
  }

  void addKeysOf(TextureId texture, const PixelRect& area, Digest& key) const {
    keys_[texture].forEach(
        area, [&](const Digest& read, const PixelRect& /*part*/) { key = digestOf(key, read); });
  }

  // Everything but the paintings that it reads, and a rectangle's edges: those go tile by tile.
  Digest digestOfPatch(const State& state, const Digest& shading, const Patch& patch) {
    PatchConstants constants(frame_, state.program, patch);
    bytes_.clear();
    append(std::span(&shading, 1));
    forEachInput(state, [&](Input input, TextureId texture) {
      if (!finders_[texture]) return;
      const Upload& upload = finders_[texture]->find(constants.read(input, {}, patch.bounds));
      constants.followMove(input, -upload.place.left, -upload.place.top);
      append(std::span(&upload.content, 1));
    });
    append(constants.values());
    append(std::span(frame_.points).subspan(patch.firstPoint, patch.pointCount));
    return digestOfBytes(bytes_);
  }

  template <typename T>
  void append(std::span<const T> values) {
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  }

  void paint(const DrawCall& call, const Digest& shading, const Patch& patch) {
    const Digest digest = digestOfPatch(call.state, shading, patch);
    keys_[call.target].forEach(patch.bounds, [&](Digest& key, const PixelRect& part) {
      key = digestOf(key, digest, part);
    });
    forEachInput(call.state, [&](Input input, TextureId texture) {
      if (finders_[texture]) return;
      const PatchConstants constants(frame_, call.state.program, patch);
      const PixelRect& bounds = frame_.textures[texture].bounds;
      keys_[call.target].forEach(patch.bounds, [&](Digest& key, const PixelRect& part) {
        addKeysOf(texture, constants.read(input, bounds, part), key);
      });
    });
  }

  const Frame& frame_;
  uint64_t neverUsed_;
  TileKeys keys_;
  IdVector<TextureId, std::unique_ptr<UploadFinder>> finders_;  // For atlas pages.
  std::string bytes_;
};

}  // namespace

TileKeys keysOfTiles(const Frame& frame, const Plan& plan, uint64_t neverUsed) {
  KeyPainter painter(frame, neverUsed);
  for (const Step& step : plan.steps) std::visit(painter, step);
  return painter.take();
}

}  // namespace offstage::renderer
