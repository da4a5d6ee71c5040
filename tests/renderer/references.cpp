#include "tests/renderer/references.hpp"

#include <cstring>

namespace offstage {
namespace {

Rgba unpremultiplied(double r, double g, double b, double a) {
  const auto level = [](double value) { return static_cast<int>(std::lround(value)); };
  if (level(a) == 0) return {};
  return {level(255 * r / a), level(255 * g / a), level(255 * b / a), level(a)};
}

// Blurs the rows of a plane, and returns them as columns.
std::vector<double> blurAndTranspose(const std::vector<double>& plane, int width, double sigma) {
  const int height = static_cast<int>(plane.size()) / width;
  const int radius = static_cast<int>(std::ceil(4 * sigma));
  std::vector<double> blurred(plane.size());
  std::vector<double> padded(width + 2 * radius);
  std::vector<double> weights;
  double total = 0;
  for (int i = -radius; i <= radius; ++i) {
    total += weights.emplace_back(std::exp(-i * i / (2 * sigma * sigma)));
  }
  const double* weight = weights.data();
  for (int y = 0; y < height; ++y) {
    for (int x = -radius; x < width + radius; ++x) {
      padded[x + radius] = plane[y * width + std::clamp(x, 0, width - 1)];
    }
    for (int x = 0; x < width; ++x) {
      const double* window = &padded[x];
      double sum = 0;
      for (int i = 0; i <= 2 * radius; ++i) sum += weight[i] * window[i];
      blurred[x * height + y] = sum / total;
    }
  }
  return blurred;
}

}  // namespace

StraightImage drawWithCairo(PixelSize size, const std::function<void(cairo_t*)>& draw) {
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.width, size.height),
      cairo_surface_destroy);
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo(cairo_create(surface.get()),
                                                                 cairo_destroy);
  cairo_set_tolerance(cairo.get(), 0.01);
  draw(cairo.get());
  cairo_surface_flush(surface.get());
  const uint8_t* bytes = cairo_image_surface_get_data(surface.get());
  const ptrdiff_t stride = cairo_image_surface_get_stride(surface.get());
  return imageOf(size, [&](int x, int y) {
    uint32_t argb = 0;
    std::memcpy(&argb, bytes + y * stride + x * sizeof argb, sizeof argb);
    return unpremultiplied(argb >> 16 & 255, argb >> 8 & 255, argb & 255, argb >> 24);
  });
}

StraightImage gaussianOf(const StraightImage& image, double sigma) {
  std::array<std::vector<double>, 4> planes;
  for (size_t channel = 0; channel < 4; ++channel) {
    std::vector<double> plane;
    for (size_t i = 0; i < image.bytes.size(); i += 4) {
      plane.push_back(image.bytes[i + channel] * (channel < 3 ? image.bytes[i + 3] / 255.0 : 1));
    }
    planes[channel] =
        blurAndTranspose(blurAndTranspose(plane, image.width, sigma), image.height, sigma);
  }
  return imageOf(image.size(), [&](int x, int y) {
    const int i = y * image.width + x;
    return unpremultiplied(planes[0][i], planes[1][i], planes[2][i], planes[3][i]);
  });
}

}  // namespace offstage
