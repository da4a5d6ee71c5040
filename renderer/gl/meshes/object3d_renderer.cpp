#include "renderer/gl/meshes/object3d_renderer.hpp"

#include <cstddef>

#include "renderer/gl/base/compositing.hpp"
#include "renderer/gl/meshes/object3d_program.hpp"
#include "renderer/queue/meshes/visible_triangles.hpp"

namespace offstage::renderer {
namespace {

// The square that a plane's matrix places.
Primitive unitSquare() {
  Primitive square{.indices = {0, 1, 2, 0, 2, 3}, .material = {.doubleSided = true}};
  for (const auto& [x, y] : {std::pair{0.F, 0.F}, {1.F, 0.F}, {1.F, 1.F}, {0.F, 1.F}}) {
    square.vertices.push_back({.position = {x, y, 0}, .normal = {0, 0, 1}, .baseUv = {x, y}});
  }
  return square;
}

GlObject bindPlaneTexture(TextureId painting, FrameTextures& textures) {
  GlObject copy = makeTexture();
  glActiveTexture(GL_TEXTURE0 + PlaneUnit);
  glBindTexture(GL_TEXTURE_2D, copy.name());
  textures.copyToBoundTexture(painting);
  glGenerateMipmap(GL_TEXTURE_2D);
  setSampling({.wrapU = MeshTexture::Wrap::Clamp, .wrapV = MeshTexture::Wrap::Clamp});
  return copy;
}

// Switches on what only 3D uses, and leaves it off again for 2D.
void drawInDepth(const DrawCall& call, const Object3d& object, const PixelRect& scissor,
                 size_t indexCount) {
  glEnable(GL_SCISSOR_TEST);
  glScissor(scissor.left, scissor.top, scissor.width(), scissor.height());
  if (call.state.depth != Depth::Ignore) glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(call.state.depth == Depth::TestAndWrite ? GL_TRUE : GL_FALSE);
  if (object.primitive && !object.primitive->material.doubleSided) glEnable(GL_CULL_FACE);
  // The frame's top is GL's bottom, which turns the winding round.
  glFrontFace(object.mirrored ? GL_CCW : GL_CW);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indexCount), GL_UNSIGNED_INT, nullptr);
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

// In place of those of the geometry, until that is bound again.
GlObject bindIndices(std::span<const uint32_t> indices) {
  GlObject buffer = makeBuffer();
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer.name());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices.size_bytes(), indices.data(), GL_STREAM_DRAW);
  return buffer;
}

// Attributes that few primitives have, from `index` on.
template <size_t kFloats>
GlObject uploadAttributes(GLuint index, const std::vector<std::array<float, kFloats>>& values) {
  if (values.empty()) return {};
  GlObject buffer = makeBuffer();
  glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
  glBufferData(GL_ARRAY_BUFFER, std::span(values).size_bytes(), values.data(), GL_STREAM_DRAW);
  for (size_t first = 0; first < kFloats; first += 4, ++index) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, std::min<int>(kFloats - first, 4), GL_FLOAT, GL_FALSE,
                          sizeof(values[0]), bufferOffset(first * sizeof(float)));
  }
  return buffer;
}

}  // namespace

void Object3dRenderer::bindGeometry(const Primitive* primitive) {
  const auto [entry, isNew] = geometries_.try_emplace(primitive);
  Buffers& buffers = entry->second;
  if (!isNew) return buffers.geometry.bind();
  if (primitive == nullptr) return uploadPrimitive(buffers.geometry, unitSquare());
  uploadPrimitive(buffers.geometry, *primitive);
  buffers.tangents = uploadAttributes(4, primitive->tangents);
  buffers.moreUvs = uploadAttributes(5, primitive->moreUvs);
}

void Object3dRenderer::bindMeshTextures(const Frame& frame, const Object3d& object) {
  if (!meshTextures_) meshTextures_.emplace(frame, caches_.textures);
  const MeshMaps maps = mapsOf(object);
  for (int role = 0; role < std::ssize(maps); ++role) {
    if (maps[role].texture == nullptr) continue;
    meshTextures_->bind(maps[role], std::span(maps).first(role), role);
  }
  if (shadingOf(object) != SurfaceShading::Physical) return;
  meshTextures_->bind(*object.lighting->environment, EnvironmentUnit);
}

void Object3dRenderer::draw(const Frame& frame, const DrawCall& call, FrameTextures& textures) {
  const DrawCommand& command = frame.commands[call.commands.front()];
  const Object3d& object = frame.objects3d[command.object];
  Variant3d variant = variant3dOf(frame, call);
  // With samples, llvmpipe shades all 16 pixels of a block, unless it tests depth afterwards. It
  // does that if the shader can discard and there is a stencil test, which here always passes.
  const bool testsLate = llvmpipe_ && variant.program.shading == SurfaceShading::Physical;
  const bool isSolid = call.state.depth == Depth::TestAndWrite && !variant.program.holes;
  if (testsLate) variant.program.holes = true;
  const auto link = [&] { return linkObject3dProgram(variant.program); };
  const GLuint program = caches_.programs.use(variant.program, variant.state, link).name();
  glUseProgram(program);
  setCompositing(call.blending, call.state.compositing);
  setObject3dUniforms(program, frame, call, object);
  GlObject planeTexture;
  if (object.kind == Object3d::Kind::Mesh) {
    bindMeshTextures(frame, object);
  } else if (object.kind == Object3d::Kind::Plane) {
    planeTexture = bindPlaneTexture(call.state.image, textures);
  } else if (object.kind == Object3d::Kind::Flat) {
    textures.bindInput(call.state.image, FlatUnit);
  }
  if (call.state.clip != kNoTexture) textures.bindInput(call.state.clip, Clip3dUnit);
  bindGeometry(object.primitive.get());
  textures.bindMultisampled(call.target);
  const PixelRect& target = frame.textures[call.target].bounds;
  const auto visible =
      testsLate && isSolid ? visibleTriangles(object, command.bounds) : std::nullopt;
  const GlObject indices = visible ? bindIndices(*visible) : GlObject();
  const bool replaces = object.tint[3] == 1 && object.clip.contains(toRect(command.bounds));
  if (testsLate && isSolid && replaces) glDisable(GL_BLEND);
  if (testsLate) glEnable(GL_STENCIL_TEST);
  drawInDepth(call, object, command.bounds.moved(-target.left, -target.top),
              visible ? visible->size() : call.indexCount);
  glDisable(GL_STENCIL_TEST);
}

}  // namespace offstage::renderer
