#include "renderer/gl/patches/common_variants.hpp"

namespace offstage::renderer {

std::vector<PatchVariant> commonVariants() {
  constexpr std::array kOnFrame{
      kPlainProgram,
      Program{.coverage = Coverage::Masked},
      Program{.coverage = Coverage::Box},
      Program{.coverage = Coverage::Ring},
      Program{.coverage = Coverage::Fade},
      Program{.fill = Fill::Linear},
      Program{.fill = Fill::Linear, .ramp = true},
      Program{.fill = Fill::Radial},
      Program{.fill = Fill::Radial, .ramp = true},
      Program{.filter = Filter::Nearest},
      Program{.filter = Filter::Nearest, .coverage = Coverage::Box},
      Program{.filter = Filter::Nearest, .clipped = true},
      Program{.filter = Filter::Bilinear},
      Program{.filter = Filter::Bilinear, .channels = Channels::Alpha},
  };
  constexpr std::array kOnPaintings{
      kPlainProgram,
      Program{.coverage = Coverage::Masked},
      Program{.filter = Filter::Nearest},
      Program{.filter = Filter::Bilinear},
  };
  std::vector<PatchVariant> variants{
      {.program = kPlainProgram, .blending = false},
      {.program = {.filter = Filter::Blur}, .onFrame = false, .blending = false}};
  for (const Program& program : kOnFrame) variants.push_back(standInFor({program}));
  for (const Program& program : kOnPaintings) variants.push_back(standInFor({program, false}));
  return variants;
}

}  // namespace offstage::renderer
