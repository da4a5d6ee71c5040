#include "renderer/gl/patches/shared_variants.hpp"

#include <array>

namespace offstage::renderer {
namespace {

constexpr PatchShader kMaskShader{.coverage = {Coverage::Masked}, .interpolated = true};
constexpr PatchShader kFadeShader{.coverage = {Coverage::Fade}};
constexpr PatchShader kBoxShader{.coverage = {Coverage::Box, Coverage::Ring}};
constexpr PatchShader kGradientShader{.fill = {Fill::Linear, Fill::Radial}};
constexpr PatchShader kRampShader{.fill = {Fill::Linear, Fill::Radial}, .ramp = {true}};
constexpr PatchShader kNearestShader{.filter = {Filter::Nearest}};
constexpr PatchShader kBilinearShader{.filter = {Filter::Bilinear},
                                      .channels = {Channels::Color, Channels::Alpha}};
constexpr PatchShader kBlurShader{.filter = {Filter::Blur}};

// For most other calls. It leaves out what is both rare and slow.
constexpr PatchShader kGeneralShader{.fill = AnyOf<Fill>::upTo(Fill::Radial),
                                     .ramp = {false, true},
                                     .filter = AnyOf<Filter>::upTo(Filter::Bilinear),
                                     .channels = AnyOf<Channels>::upTo(Channels::Luminance),
                                     .coverage = AnyOf<Coverage>::upTo(Coverage::Fade),
                                     .clipped = {false, true},
                                     .general = true};

// For all but a blur.
constexpr PatchShader kCompleteShader = [] {
  PatchShader shader = kGeneralShader;
  shader.fill = AnyOf<Fill>::upTo(Fill::Corners);
  shader.repeat = {false, true};
  shader.matrices = AnyOf<uint8_t>::upTo(3);
  shader.mix = AnyOf<protocol::Blend>::upTo(protocol::Blend::Luminosity);
  return shader;
}();

// The losses are from timings on llvmpipe.
constexpr auto kSharedVariants = std::to_array<SharedVariant>({
    {{.shader = kPlainShader, .blending = false}},
    {{.shader = kPlainShader}},
    {{.shader = kMaskShader}},
    {{.shader = kFadeShader}, 0.02},
    {{.shader = kBoxShader}, 0.05},
    {{.shader = kGradientShader, .blending = false}, 0.005},
    {{.shader = kGradientShader}, 0.005},
    {{.shader = kRampShader}, 0.03},
    {{.shader = kNearestShader, .blending = false}, 0.03},
    {{.shader = kNearestShader}, 0.03},
    {{.shader = kBilinearShader}, 0.1},
    {{.shader = kGeneralShader}, kLossOfGeneralShader},
    {{.shader = kCompleteShader}, 1},

    {{.shader = kPlainShader, .onFrame = false, .blending = false}},
    {{.shader = kMaskShader, .onFrame = false}},
    {{.shader = kNearestShader, .onFrame = false}, 0.03},
    {{.shader = kBilinearShader, .onFrame = false}, 0.1},
    {{.shader = kBlurShader, .onFrame = false, .blending = false}},
    {{.shader = kGeneralShader, .onFrame = false}, kLossOfGeneralShader},
    {{.shader = kCompleteShader, .onFrame = false}, 1},
});

}  // namespace

std::span<const SharedVariant> sharedVariants() { return kSharedVariants; }

}  // namespace offstage::renderer
