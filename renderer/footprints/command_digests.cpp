#include "renderer/footprints/command_digests.hpp"

#include <cmath>

#include "renderer/queue/meshes/lighting.hpp"
#include "renderer/queue/shader_pass.hpp"
#include "renderer/reuse/patch_reads.hpp"

namespace offstage::renderer {
namespace {

// The constants that hold no position. The recorder rounds the colour of only some patches.
Digest lookOfConstants(const Program& program, std::span<const Float4> constants) {
  std::array<long, 4> color{};
  std::ranges::transform(constants[0], color.begin(),
                         [](float channel) { return std::lrint(channel * 255); });
  Digest look = digestOf(color);
  if (program.fill != Fill::Solid) {
    look = digestOf(look, constants[1],
                    digestOfSpan(constants.subspan(3, program.fillConstants() - 2)));
  }
  if (program.filter == Filter::Blur) {
    const std::span blur = constants.subspan(1 + program.fillConstants());
    look = digestOf(look, blur[0], blur[3], blur[4]);
  }
  return look;
}

Digest digestOfMap(const MeshTexture& map) {
  if (!map.image) return {};
  const Digest image = map.content != Digest{}
                           ? map.content
                           : digestOfSpan(std::span(map.image->at(0, 0), map.image->byteSize()));
  return digestOf(image, map.wrapU, map.wrapV, map.nearest, map.uvSet);
}

Digest digestOfMaterial(const MeshMaterial& material) {
  Digest digest = digestOf(material.baseColor, material.emissive, material.alpha,
                           material.alphaCutoff, material.doubleSided, material.unlit);
  digest = digestOf(digest, material.metallic, material.roughness, material.normalScale,
                    material.occlusionStrength, material.specular.value_or(std::array<float, 3>{}));
  for (const MeshTexture* map :
       {&material.baseTexture, &material.emissiveTexture, &material.finishTexture,
        &material.normalTexture, &material.occlusionTexture}) {
    digest = digestOf(digest, digestOfMap(*map));
  }
  return digest;
}

}  // namespace

void CommandDigests::forEachPiece(const DrawCommand& command,
                                  const std::function<void(const PieceDigest&)>& visit) {
  const Digest state = digestOfState(command.state);
  const auto visitInState = [&](const PieceDigest& piece) {
    visit({digestOf(state, piece.look), piece.geometry});
  };
  if (command.state.is3d()) return visitInState(digestOfObject(frame_.objects3d[command.object]));
  for (const Patch& patch : patchesOf(frame_, command)) visitInState(digestOfPatch(command, patch));
}

bool CommandDigests::showsPainting(const DrawCommand& command) const {
  const TextureId image = command.state.image;
  if (image == kNoTexture || shaderOf(frame_.textures[image]) != nullptr) return false;
  return !std::holds_alternative<AtlasPage>(frame_.textures[image].content);
}

// Coverage and filtering are left out: they differ between a shape on whole pixels and between
// them.
Digest CommandDigests::digestOfState(const State& state) const {
  const Program& program = state.program;
  Digest digest = digestOf(program.fill, program.channels, program.mix, state.compositing);
  const ShaderPass* pass =
      state.image != kNoTexture ? shaderOf(frame_.textures[state.image]) : nullptr;
  if (pass != nullptr) digest = digestOf(digest, digestOfPass(*pass, &ShaderChannel::subject));
  if (program.matrices == 0) return digest;
  return digestOf(digest, frame_.colorFilters[state.colorFilter].matrices);
}

PieceDigest CommandDigests::digestOfPatch(const DrawCommand& command, const Patch& patch) {
  const Program& program = command.state.program;
  PatchConstants constants(frame_, program, patch);
  Digest subjects;
  Digest geometry = digestOf(patch.bounds, program.filter, program.coverage);
  forEachInput(command.state, [&](Input input, TextureId texture) {
    const auto* page = std::get_if<AtlasPage>(&frame_.textures[texture].content);
    if (page == nullptr) return;
    UploadFinder& finder = finders_.try_emplace(texture, *page).first->second;
    // The middle of a patch reads its own bitmap, where an edge may touch the next.
    const PixelRect read = constants.read(input, {}, patch.bounds);
    const Upload& upload = finder.find(
        PixelRect::fromSize(read.left + read.width() / 2, read.top + read.height() / 2, 1, 1));
    constants.followMove(input, -upload.place.left, -upload.place.top);
    subjects = digestOf(subjects, upload.subject);
    if (page->channels == 1) geometry = digestOf(geometry, digestOfMask(upload));
  });
  const Digest look = digestOf(subjects, lookOfConstants(program, constants.values()));
  if (showsPainting(command)) return {look};
  const auto points = std::span(frame_.points).subspan(patch.firstPoint, patch.pointCount);
  return {look, digestOf(geometry, digestOfSpan(constants.values()), digestOfSpan(points))};
}

// By its bytes. Its key is made from doubles, whose last bit may depend on the processor.
Digest CommandDigests::digestOfMask(const Upload& mask) {
  const auto [entry, isNew] = masks_.try_emplace(&mask);
  if (isNew) entry->second = digestOfSpan(std::span(mask.bytes.get(), sizeOf(mask.place).area()));
  return entry->second;
}

PieceDigest CommandDigests::digestOfObject(const Object3d& object) {
  Digest look = digestOf(object.kind, object.color, object.tint);
  if (const Primitive* primitive = object.primitive.get()) {
    const auto [entry, isNew] = primitives_.try_emplace(primitive);
    if (isNew) {
      entry->second =
          digestOf(digestOfVector(primitive->vertices), digestOfVector(primitive->indices),
                   digestOfMaterial(primitive->material));
    }
    look = digestOf(look, entry->second, object.normalsToWorld);
  }
  if (const Lighting* lighting = object.lighting.get()) {
    look = digestOf(look, lighting->shading, lighting->ambient, digestOfVector(lighting->lights));
    if (lighting->environment)
      look = digestOf(look, lighting->environment->content, lighting->intensity);
  }
  return {look, digestOf(object.toDevice, object.toWorld)};
}

}  // namespace offstage::renderer
