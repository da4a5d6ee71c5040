#include "renderer/gl/patches/general_shader.hpp"

#include <algorithm>

namespace offstage::renderer {
namespace {

constexpr size_t kGeneralVertexFloats = 2 + 4 * kLargestProgram.constants();

// Gives each factor's constants the place that they have in the largest program.
void widenVertex(const float* from, const Program& program, float* to) {
  const auto move = [&](int constants, int room) {
    std::copy_n(from, 4 * constants, to);
    from += 4 * constants;
    to += 4 * room;
  };
  to = std::copy_n(from, 2, to);
  from += 2;
  move(1, 1);
  move(program.fillConstants(), kLargestProgram.fillConstants());
  move(program.imageConstants(), kLargestProgram.imageConstants());
  move(program.coverageConstants(), kLargestProgram.coverageConstants());
}

}  // namespace

const PatchProgram& GeneralShader::use(const DrawCall& call) const {
  int unit = 0;
  for (const TextureId input : call.state.textures()) {
    if (input == kNoTexture) blanks_.bindInput(unit);
    ++unit;
  }
  if (!call.state.readsBackdrop()) blanks_.bindInput(kBackdropUnit);
  glUseProgram(program_.object.name());
  setChoices(program_, call);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC1_COLOR);
  return program_;
}

void GeneralShader::draw(const PatchGeometry& all, const DrawCall& call) const {
  const size_t vertexFloats = 2 + 4 * call.program.constants();
  OFFSTAGE_ASSERT(call.program.imageConstants() <= kLargestProgram.imageConstants());
  std::vector<float> vertices(call.vertexCount * kGeneralVertexFloats);
  for (size_t i = 0; i < call.vertexCount; ++i) {
    widenVertex(&all.vertices[call.firstFloat + i * vertexFloats], call.program,
                &vertices[i * kGeneralVertexFloats]);
  }
  geometry_.upload(std::as_bytes(std::span(vertices)),
                   std::span(all.indices).subspan(call.firstIndex, call.indexCount));
  setPatchLayout(0, kLargestProgram.constants());
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(call.indexCount), GL_UNSIGNED_INT, nullptr);
  geometry_.upload({}, {});
}

}  // namespace offstage::renderer
