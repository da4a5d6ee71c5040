#include "renderer/gl/patches/patch_shader.hpp"

namespace offstage::renderer {
namespace {

// The first of `values` that is in the set, or else `otherwise`.
template <typename Value>
Value firstIn(AnyOf<Value> set, std::initializer_list<Value> values, Value otherwise) {
  for (const Value value : values) {
    if (set.has(value)) return value;
  }
  return otherwise;
}

}  // namespace

bool PatchShader::canDraw(const Program& program) const {
  return fill.has(program.fill) && ramp.has(program.ramp) && filter.has(program.filter) &&
         repeat.has(program.repeat) && channels.has(program.channels) &&
         matrices.has(program.matrices) && coverage.has(program.coverage) &&
         clipped.has(program.clipped) && mix.has(program.mix);
}

Program PatchShader::layout() const {
  using enum Coverage;
  return {
      .fill = firstIn(fill, {Fill::Corners, Fill::Linear, Fill::Radial, Fill::Conic}, Fill::Solid),
      .filter = firstIn(filter, {Filter::Blur, Filter::Bilinear, Filter::Nearest}, Filter::None),
      .coverage = firstIn(coverage, {Ring, Box, Edges, Masked, Fade}, Full)};
}

bool ShaderVariant::canDraw(const PatchVariant& call) const {
  if (onFrame != call.onFrame || !shader.canDraw(call.program)) return false;
  if (shader.general) return true;
  // To blend an opaque call only takes longer, but the passes of a blur must not be blended.
  const bool mayBlend = call.program.filter != Filter::Blur && !call.program.plain;
  return compositing == call.compositing && (blending == call.blending || (blending && mayBlend));
}

ShaderVariant ownVariantOf(const PatchVariant& call) {
  const Program& program = call.program;
  const PatchShader shader{.fill = {program.fill},
                           .ramp = {program.ramp},
                           .filter = {program.filter},
                           .repeat = {program.repeat},
                           .channels = {program.channels},
                           .matrices = {program.matrices},
                           .coverage = {program.coverage},
                           .clipped = {program.clipped},
                           .mix = {program.mix},
                           .plain = program.plain,
                           .interpolated = program.interpolated,
                           .exactTexels = program.exactTexels};
  return {shader, call.onFrame, call.blending, call.compositing};
}

}  // namespace offstage::renderer
