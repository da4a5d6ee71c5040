#include "tests/end_to_end/harness/checks.hpp"

#include <fmt/core.h>
#include <png.h>

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <vector>

namespace offstage {

std::string unpaintedRect(bool strict) {
  return fmt::format(R"({{"width": 4, "height": 4, "strict": {},
                          "draw": [{{"type": "rect", "width": 2, "height": 2}}]}})",
                     strict);
}

std::string showing(std::string_view src) {
  return fmt::format(R"({{"width": 1, "height": 1, "draw": [{{"type": "image", "src": {}}}]}})",
                     nlohmann::json(src).dump());
}

Rgba8 pixelOf(std::string_view png, int x, int y) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&image, png.data(), png.size()) == 0) {
    throw std::runtime_error("not a PNG: " + std::string(png.substr(0, 300)));
  }
  image.format = PNG_FORMAT_RGBA;
  std::vector<Rgba8> pixels(size_t{image.width} * image.height);
  if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0) {
    throw std::runtime_error(image.message);
  }
  return pixels.at(y * image.width + x);
}

std::string pngOfOneColor(Rgba8 color, uint32_t side) {
  const std::vector<Rgba8> pixels(size_t{side} * side, color);
  png_image image{
      .version = PNG_IMAGE_VERSION, .width = side, .height = side, .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string png(size, '\0');
  png_image_write_to_memory(&image, png.data(), &size, 0, pixels.data(), 0, nullptr);
  return png.substr(0, size);
}

testing::AssertionResult isFlag(std::string_view png) {
  const Rgba8 left = pixelOf(png, 3, 0);
  const Rgba8 right = pixelOf(png, 7, 3);
  return testing::AssertionResult(left == kRed && right == kBlue)
         << "the halves are " << testing::PrintToString(left) << testing::PrintToString(right);
}

testing::AssertionResult isProblem(const Response& response, int status, std::string_view code,
                                   std::string_view pointer) {
  if (response.status == status &&
      response.headers.at("Content-Type") == "application/problem+json") {
    const auto problem = nlohmann::json::parse(response.body);
    if (problem.at("status") == status && problem.at("code") == code &&
        problem.at("pointer") == pointer) {
      return testing::AssertionSuccess();
    }
  }
  return testing::AssertionFailure() << response.status << ' ' << response.body.substr(0, 400);
}

}  // namespace offstage
