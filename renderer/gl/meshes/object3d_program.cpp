#include "renderer/gl/meshes/object3d_program.hpp"

#include <fmt/core.h>

#include "renderer/gl/base/programs.hpp"

namespace offstage::renderer {
namespace {

constexpr std::string_view kObject3dVertex =
#include "object3d.vert.inc"
    ;
constexpr std::string_view kSurfaceSource =
#include "surface.glsl.inc"
    ;
constexpr std::string_view kLightsSource =
#include "lights.glsl.inc"
    ;
constexpr std::string_view kPhysicalSource =
#include "physical.glsl.inc"
    ;
constexpr std::string_view kObject3dFragment =
#include "object3d.frag.inc"
    ;

std::string object3dDefines(const Program3d& program) {
  constexpr std::array kShadings{"UNLIT", "DIFFUSE", "PHYSICAL", "NORMALS", "DEPTH"};
  constexpr std::array kMaps{"BASE", "EMISSION", "FINISH", "NORMAL", "OCCLUSION"};
  constexpr std::array kUvSets{"vUvs.xy", "vUvs.zw", "vMoreUvs.xy", "vMoreUvs.zw", "vLastUv"};
  std::string text = fmt::format("#define {}\n#define LIGHTS {}\n",
                                 kShadings[static_cast<size_t>(program.shading)], program.lights);
  for (size_t role = 0; role < kMapRoles; ++role) {
    if (!program.uvSets[role]) continue;
    text += fmt::format("#define {}_UV {}\n", kMaps[role], kUvSets.at(*program.uvSets[role]));
  }
  const auto define = [&](bool wanted, std::string_view name) {
    if (wanted) text += fmt::format("#define {}\n", name);
  };
  define(program.kind == Object3d::Kind::Flat, "FLAT");
  define(program.kind == Object3d::Kind::Plane, "PLANE");
  define(program.kind == Object3d::Kind::Silhouette, "SILHOUETTE");
  define(program.clipped, "CLIPPED");
  define(program.clipsSamples, "CLIPS_SAMPLES");
  define(program.holes, "HOLES");
  define(program.premultiplied, "PREMULTIPLIED");
  define(program.blended, "BLENDED");
  define(program.tangents, "TANGENTS");
  define(program.specular, "SPECULAR");
  define(program.occlusionInFinish, "OCCLUSION_IN_FINISH");
  return text;
}

void setFloat4(GLuint program, const char* name, double x, double y, double z, double w) {
  glUniform4f(glGetUniformLocation(program, name), x, y, z, w);
}

void setPlacement(GLuint program, const Frame& frame, const DrawCall& call,
                  const Object3d& object) {
  const auto boundsOf = [&](TextureId id) {
    return id != kNoTexture ? toRect(frame.textures[id].bounds) : Rect{};
  };
  const Rect target = boundsOf(call.target);
  const Rect clip = boundsOf(call.state.clip);
  const Rect image = boundsOf(call.state.image);
  setFloat4(program, "uTarget", target.left, target.top, 2 / target.width(), 2 / target.height());
  setFloat4(program, "uOrigins", clip.left, clip.top, image.left, image.top);
  setFloat4(program, "uClipRect", object.clip.left, object.clip.top, object.clip.right,
            object.clip.bottom);
  glUniform4fv(glGetUniformLocation(program, "uTint"), 1, object.tint.data());
  glUniformMatrix4fv(glGetUniformLocation(program, "uToDevice"), 1, GL_FALSE,
                     object.toDevice.data());
}

void setLighting(GLuint program, const Object3d& object) {
  const Lighting& lighting = *object.lighting;
  glUniformMatrix4fv(glGetUniformLocation(program, "uToWorld"), 1, GL_FALSE, object.toWorld.data());
  glUniformMatrix3fv(glGetUniformLocation(program, "uNormalsToWorld"), 1, GL_FALSE,
                     object.normalsToWorld.data());
  glUniform1f(glGetUniformLocation(program, "uHandedness"), object.mirrored ? -1 : 1);
  glUniform4fv(glGetUniformLocation(program, "uEye"), 1, lighting.eye.data());
  glUniform2fv(glGetUniformLocation(program, "uDepthRange"), 1, lighting.depthRange.data());
  const auto [r, g, b] = lighting.ambient;
  setFloat4(program, "uAmbient", r, g, b, lighting.intensity);
  if (lighting.lights.empty()) return;
  glUniform4fv(glGetUniformLocation(program, "uLights"), 4 * lighting.lights.size(),
               lighting.lights[0][0].data());
}

void setMaterial(GLuint program, const Object3d& object) {
  const MeshMaterial& material = object.primitive->material;
  const Float4& base = material.baseColor;
  const Float4& color = object.color;
  const auto [r, g, b] = material.emissive;
  setFloat4(program, "uColor", base[0] * color[0], base[1] * color[1], base[2] * color[2], base[3]);
  setFloat4(program, "uEmissive", r, g, b,
            material.alpha == MeshMaterial::Alpha::Cutoff ? material.alphaCutoff : -1);
  setFloat4(program, "uSurface", material.metallic, material.roughness, material.normalScale,
            material.occlusionStrength);
  if (!material.specular) return;
  glUniform3fv(glGetUniformLocation(program, "uSpecular"), 1, material.specular->data());
}

}  // namespace

GlObject linkObject3dProgram(const Program3d& program) {
  GlObject linked =
      linkProgram(object3dDefines(program), {kObject3dVertex},
                  {kSurfaceSource, kLightsSource, kPhysicalSource, kObject3dFragment});
  useWithSamplers(linked.name(),
                  {"uBase", "uEmission", "uFinish", "uNormal", "uOcclusion", "uImage", "uClip"});
  glUniform1i(glGetUniformLocation(linked.name(), "uEnvironment"), EnvironmentUnit);
  return linked;
}

void setObject3dUniforms(GLuint program, const Frame& frame, const DrawCall& call,
                         const Object3d& object) {
  setPlacement(program, frame, call, object);
  if (object.lighting) setLighting(program, object);
  if (object.kind == Object3d::Kind::Mesh) setMaterial(program, object);
}

}  // namespace offstage::renderer
