#include "renderer/gl/object3d_renderer.hpp"

#include <fmt/core.h>

#include <cstddef>

#include "renderer/gl/compositing.hpp"
#include "renderer/queue/lighting.hpp"

namespace offstage::renderer {
namespace {

enum Object3dUnit { BaseUnit, EmissionUnit, ImageUnit, ClipUnit };

constexpr std::string_view kObject3dVertex =
#include "object3d.vert.inc"
    ;
constexpr std::string_view kObject3dFragment =
#include "object3d.frag.inc"
    ;

// The square that a plane's matrix places.
Primitive unitSquare() {
  Primitive square{.indices = {0, 1, 2, 0, 2, 3}, .material = {.doubleSided = true}};
  for (const auto& [x, y] : {std::pair{0.F, 0.F}, {1.F, 0.F}, {1.F, 1.F}, {0.F, 1.F}}) {
    square.vertices.push_back({.position = {x, y, 0}, .baseUv = {x, y}});
  }
  return square;
}

std::string object3dDefines(const Program3d& program) {
  std::string text;
  const auto define = [&](bool wanted, std::string_view name) {
    if (wanted) text += fmt::format("#define {}\n", name);
  };
  define(program.kind == Object3d::Kind::Flat, "FLAT");
  define(program.kind == Object3d::Kind::Plane, "PLANE");
  define(program.kind == Object3d::Kind::Silhouette, "SILHOUETTE");
  define(program.clipped, "CLIPPED");
  define(program.baseTexture, "BASE_TEXTURE");
  define(program.premultiplied, "PREMULTIPLIED");
  define(program.emissiveTexture, "EMISSIVE_TEXTURE");
  define(program.blended, "BLENDED");
  define(program.lights.has_value(), fmt::format("LIGHTS {}", program.lights.value_or(0)));
  define(program.clipsSamples, "CLIPS_SAMPLES");
  define(program.holes, "HOLES");
  return text;
}

GlObject linkObject3dProgram(const Program3d& program) {
  GlObject linked = linkProgram(object3dDefines(program), {kObject3dVertex}, {kObject3dFragment});
  useWithSamplers(linked.name(), {"uBase", "uEmission", "uImage", "uClip"});
  return linked;
}

void uploadLevel(int level, const StraightImage& image) {
  glTexImage2D(GL_TEXTURE_2D, level, GL_SRGB8_ALPHA8, image.width, image.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, image.bytes.data());
}

// Not glGenerateMipmap: llvmpipe encodes sRGB with an approximate square root, which differs
// between makers of processors.
void uploadWithMipmaps(const StraightImage& image, LastingCache<Mipmaps>& cache) {
  const auto mipmaps = cache.get(digestOf(digestOfVector(image.bytes), image.size()),
                                 [&] { return makeMipmaps(image); });
  int level = 0;
  uploadLevel(level, image);
  for (const StraightImage& smaller : mipmaps->levels) uploadLevel(++level, smaller);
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

void setShading(GLuint program, const Object3d& object, const Lighting& lighting) {
  const MeshMaterial& material = object.primitive->material;
  const Float4& base = material.baseColor;
  const Float4& color = object.color;
  const auto [r, g, b] = material.emissive;
  setFloat4(program, "uColor", base[0] * color[0], base[1] * color[1], base[2] * color[2], base[3]);
  setFloat4(program, "uEmissive", r, g, b,
            material.alpha == MeshMaterial::Alpha::Cutoff ? material.alphaCutoff : -1);
  glUniformMatrix4fv(glGetUniformLocation(program, "uToWorld"), 1, GL_FALSE, object.toWorld.data());
  glUniformMatrix3fv(glGetUniformLocation(program, "uNormalsToWorld"), 1, GL_FALSE,
                     object.normalsToWorld.data());
  glUniform3fv(glGetUniformLocation(program, "uAmbient"), 1, lighting.ambient.data());
  if (lighting.lights.empty()) return;
  glUniform4fv(glGetUniformLocation(program, "uLights"), 4 * lighting.lights.size(),
               lighting.lights[0][0].data());
}

void setSampling(const MeshTexture& texture) {
  const auto wrapOf = [](MeshTexture::Wrap wrap) {
    return std::array{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT}[static_cast<size_t>(wrap)];
  };
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrapOf(texture.wrapU));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrapOf(texture.wrapV));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture.nearest ? GL_NEAREST : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

GlObject bindPlaneTexture(TextureId painting, FrameTextures& textures) {
  GlObject copy = makeTexture();
  glActiveTexture(GL_TEXTURE0 + BaseUnit);
  glBindTexture(GL_TEXTURE_2D, copy.name());
  textures.copyToBoundTexture(painting);
  glGenerateMipmap(GL_TEXTURE_2D);
  setSampling({.wrapU = MeshTexture::Wrap::Clamp, .wrapV = MeshTexture::Wrap::Clamp});
  return copy;
}

// Switches on what only 3D uses, and leaves it off again for 2D.
void drawInDepth(const DrawCall& call, const Object3d& object, const PixelRect& scissor) {
  glEnable(GL_SCISSOR_TEST);
  glScissor(scissor.left, scissor.top, scissor.width(), scissor.height());
  if (call.state.depth != Depth::Ignore) glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(call.state.depth == Depth::TestAndWrite ? GL_TRUE : GL_FALSE);
  if (object.primitive && !object.primitive->material.doubleSided) glEnable(GL_CULL_FACE);
  // The frame's top is GL's bottom, which turns the winding round.
  glFrontFace(object.mirrored ? GL_CCW : GL_CW);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(call.indexCount), GL_UNSIGNED_INT, nullptr);
  for (const GLenum feature : {GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_CULL_FACE}) glDisable(feature);
}

void uploadPrimitive(const GlGeometry& geometry, const Primitive& primitive) {
  geometry.upload(std::as_bytes(std::span(primitive.vertices)), primitive.indices);
  GLuint index = 0;
  for (const auto& [floats, offset] : {std::pair{3, offsetof(MeshVertex, position)},
                                       {3, offsetof(MeshVertex, normal)},
                                       {4, offsetof(MeshVertex, baseUv)},
                                       {4, offsetof(MeshVertex, color)}}) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index++, floats, GL_FLOAT, GL_FALSE, sizeof(MeshVertex),
                          bufferOffset(offset));
  }
}

}  // namespace

void Object3dRenderer::bindGeometry(const Primitive* primitive) {
  const auto [entry, isNew] = geometries_.try_emplace(primitive);
  if (!isNew) return entry->second.bind();
  if (primitive == nullptr) return uploadPrimitive(entry->second, unitSquare());
  uploadPrimitive(entry->second, *primitive);
}

void Object3dRenderer::bindMeshTexture(const MeshTexture& texture, bool premultiply, int unit) {
  if (!texture.image) return;
  const auto [entry, isNew] = images_.try_emplace({texture.image.get(), premultiply});
  if (isNew) entry->second = makeTexture();
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, entry->second.name());
  if (isNew && premultiply) {
    uploadWithMipmaps(premultipliedInLinearLight(*texture.image), caches_.mipmaps);
  } else if (isNew) {
    uploadWithMipmaps(*texture.image, caches_.mipmaps);
  }
  setSampling(texture);
}

void Object3dRenderer::draw(const Frame& frame, const DrawCall& call, FrameTextures& textures) {
  const DrawCommand& command = frame.commands[call.commands.front()];
  const Object3d& object = frame.objects3d[command.object];
  const Variant3d variant = variant3dOf(frame, call);
  const auto link = [&] { return linkObject3dProgram(variant.program); };
  const GLuint program = caches_.programs.use(variant.program, variant.state, link).name();
  glUseProgram(program);
  setCompositing(patchVariantOf(call));
  setPlacement(program, frame, call, object);
  GlObject planeTexture;
  if (object.kind == Object3d::Kind::Mesh) {
    setShading(program, object, *object.lighting);
    const MeshMaterial& material = object.primitive->material;
    bindMeshTexture(material.baseTexture, variant.program.premultiplied, BaseUnit);
    bindMeshTexture(material.emissiveTexture, false, EmissionUnit);
  } else if (object.kind == Object3d::Kind::Plane) {
    planeTexture = bindPlaneTexture(call.state.image, textures);
  } else if (object.kind == Object3d::Kind::Flat) {
    textures.bindInput(call.state.image, ImageUnit);
  }
  if (call.state.clip != kNoTexture) textures.bindInput(call.state.clip, ClipUnit);
  bindGeometry(object.primitive.get());
  textures.bindMultisampled(call.target);
  const PixelRect& target = frame.textures[call.target].bounds;
  drawInDepth(call, object, command.bounds.moved(-target.left, -target.top));
}

}  // namespace offstage::renderer
