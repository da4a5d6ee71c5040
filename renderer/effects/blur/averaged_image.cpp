#include "renderer/effects/blur/averaged_image.hpp"

#include "renderer/image/ops/separable_filter.hpp"

namespace offstage::renderer {
namespace {

// How the shader maps a pixel to a texel, along one axis.
struct TexelAxis {
  double scale;
  double offset;
  double lowest;
  double highest;
  double origin;  // Of the image's own texels, in the uploaded bitmap.
};

// What the shader would read for the pixels of the squares from `first` to before `end`.
AxisWeights weightsAlong(const TexelAxis& axis, Filter filter, int first, int end, int scale) {
  AxisWeights weights;
  std::vector<double> shares;
  const auto texelAt = [&](int pixel) {
    const double texel =
        std::clamp(axis.scale * (pixel + 0.5) + axis.offset, axis.lowest, axis.highest);
    return axis.origin + (filter == Filter::Nearest ? std::floor(texel) : texel - 0.5);
  };
  for (int square = first; square < end; ++square) {
    const auto [low, high] =
        std::minmax({texelAt(square * scale), texelAt((square + 1) * scale - 1)});
    const auto lowest = static_cast<int>(std::floor(low));
    shares.assign(static_cast<int>(std::ceil(high)) - lowest + 1, 0);
    for (int i = 0; i < scale; ++i) {
      const double texel = texelAt(square * scale + i) - lowest;
      const double part = texel - std::floor(texel);
      shares[static_cast<size_t>(texel)] += 1 - part;
      if (part > 0) shares[static_cast<size_t>(texel) + 1] += part;
    }
    weights.add(lowest, shares);
  }
  return weights;
}

const Float4* imageConstantsOf(const Frame& frame, const State& state, const Patch& patch) {
  return &frame.constants[patch.firstConstant + 1 + state.program.fillConstants()];
}

const Upload& uploadAt(const AtlasPage& page, int x, int y) {
  const auto found = std::ranges::find_if(page.uploads, [&](const Upload& upload) {
    return upload.place.contains({x, y, x + 1, y + 1});
  });
  OFFSTAGE_ASSERT(found != page.uploads.end());
  return *found;
}

}  // namespace

bool canAverageImage(const Frame& frame, const State& state, const Patch& patch) {
  const Program& program = state.program;
  if (program.filter == Filter::Blur || program.repeat || program.channels != Channels::Color) {
    return false;
  }
  const Float4& matrix = imageConstantsOf(frame, state, patch)[0];
  // With more texels to a pixel, reading them all would cost more than drawing does.
  constexpr float kMostTexels = 2;
  return matrix[1] == 0 && matrix[2] == 0 &&
         std::max(std::abs(matrix[0]), std::abs(matrix[3])) <= kMostTexels &&
         std::holds_alternative<AtlasPage>(frame.textures[state.image].content);
}

void addAveragedImage(PaintContext& context, Material& material, const State& state,
                      const Patch& patch, const PixelRect& area, int scale) {
  const Frame& frame = context.recorder.frame();
  const Float4* constants = imageConstantsOf(frame, state, patch);
  const auto [matrix, shift, bounds] = std::array{constants[0], constants[1], constants[2]};
  const Upload upload = uploadAt(std::get<AtlasPage>(frame.textures[state.image].content),
                                 static_cast<int>(shift[2]), static_cast<int>(shift[3]));
  const TexelAxis x{matrix[0], shift[0], bounds[0], bounds[2], 1.0 * shift[2] - upload.place.left};
  const TexelAxis y{matrix[3], shift[1], bounds[1], bounds[3], 1.0 * shift[3] - upload.place.top};
  const Filter filter = state.program.filter;
  const auto make = [&] {
    return Sprite(weightedSums(upload.bytes.get(), sizeOf(upload.place),
                               weightsAlong(x, filter, area.left, area.right, scale),
                               weightsAlong(y, filter, area.top, area.bottom, scale)),
                  Sprite::Border::Transparent);
  };
  // The patch has been charged for shading all of its pixels, which costs more than this.
  const Digest key = digestOf("averaged", upload.content, x, y, filter, area, scale);
  material.addImage(context.atlas.sprite(key, 0, make).slot,
                    Affine::translation({-1.0 * area.left, -1.0 * area.top}),
                    texelCenters(sizeOf(area)), Filter::Bilinear);
}

}  // namespace offstage::renderer
