#include "renderer/queue/meshes/variant3d.hpp"

#include <bit>
#include <set>

namespace offstage::renderer {
namespace {

// Joins small numbers, each below its own count, into one. With five textures that can wrap round,
// and two states may then be counted as one.
class StateNumber {
 public:
  template <typename Value>
  void add(Value value, uint32_t count) {
    number_ = number_ * count + static_cast<uint32_t>(value);
  }

  void addSides(PixelSize size) {
    add(std::has_single_bit(static_cast<unsigned>(size.width)), 2);
    add(std::has_single_bit(static_cast<unsigned>(size.height)), 2);
  }

  void addTexture(const MeshTexture& texture) {
    add(texture.wrapU, 3);
    add(texture.wrapV, 3);
    add(texture.nearest, 2);
    addSides(texture.image->size());
  }

  uint32_t number() const { return number_; }

 private:
  uint32_t number_ = 0;
};

Program3d program3dOf(const Object3d& object, const State& state) {
  Program3d program{
      .kind = object.kind, .clipped = state.program.clipped, .shading = shadingOf(object)};
  const bool writesDepth = state.depth == Depth::TestAndWrite;
  program.holes = writesDepth && (program.clipped || !object.primitive);
  if (object.kind != Object3d::Kind::Mesh) return program;
  const MeshMaterial& material = object.primitive->material;
  program.clipsSamples = writesDepth && program.clipped;
  if (writesDepth && material.alpha == MeshMaterial::Alpha::Cutoff) program.holes = true;
  program.blended = material.alpha == MeshMaterial::Alpha::Blended;
  const MeshMaps maps = mapsOf(object);
  for (size_t role = 0; role < kMapRoles; ++role) {
    if (maps[role].texture != nullptr) program.uvSets[role] = maps[role].texture->uvSet;
  }
  program.premultiplied = maps[BaseMap].encoding == MeshMap::Encoding::PremultipliedSrgb;
  program.tangents = program.uvSets[NormalMap] && !object.primitive->tangents.empty();
  const bool physical = program.shading == SurfaceShading::Physical;
  if (physical || program.shading == SurfaceShading::Diffuse) {
    program.lights = object.lighting->lights.size();
  }
  program.specular = physical && material.specular;
  program.occlusionInFinish = physical && hasOcclusionInFinish(material);
  return program;
}

}  // namespace

Variant3d variant3dOf(const Frame& frame, const DrawCall& call) {
  const Object3d& object = frame.objects3d[frame.commands[call.commands.front()].object];
  StateNumber state;
  state.add(call.state.compositing, 4);
  state.add(call.state.depth, 4);
  for (const MeshMap& map : mapsOf(object)) {
    if (map.texture != nullptr) state.addTexture(*map.texture);
  }
  if (object.kind == Object3d::Kind::Plane) {
    state.addSides(sizeOf(frame.textures[call.state.image].bounds));
  }
  return {program3dOf(object, call.state), state.number()};
}

void chargeVariants3d(const Frame& frame, const Plan& plan, WorkMeter& work) {
  // From timings on llvmpipe.
  constexpr double kCompileWork = 3e7;
  constexpr double kPhysicalCompileWork = 8e7;
  std::set<Variant3d> variants;
  for (const Step& step : plan.steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr || !call->state.is3d()) continue;
    const Variant3d variant = variant3dOf(frame, *call);
    if (!variants.insert(variant).second || variants.size() <= kKeptVariants3d) continue;
    const bool physical = variant.program.shading == SurfaceShading::Physical;
    work.charge(physical ? kPhysicalCompileWork : kCompileWork,
                "compiling shaders for 3D materials");
  }
}

}  // namespace offstage::renderer
