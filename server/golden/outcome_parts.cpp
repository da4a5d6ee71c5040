#include "server/golden/outcome_parts.hpp"

#include <algorithm>

#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/image/output/encode.hpp"
#include "renderer/support/base64.hpp"
#include "server/diff/diff_text.hpp"

namespace offstage::server {
namespace {

std::string pictureUri(std::string_view png) {
  return std::string(kPictureUriStart).append(renderer::encodeBase64(png));
}

// Whether a browser shows this file with the pixels that were compared.
bool isPlainPng(std::string_view file) {
  const auto has = [&](const char* type) { return !renderer::pngChunksOf(file, type).empty(); };
  return has("IEND") &&
         std::ranges::none_of(std::array{"acTL", "cHRM", "cICP", "eXIf", "gAMA", "iCCP"}, has);
}

}  // namespace

std::string pictureOf(const DiffInput& input, std::string_view file) {
  if (isPlainPng(file)) return pictureUri(file);
  return pictureUri(renderer::encodeImage(input.frame.image, {}));
}

FramePictures picturesOf(const DiffInput& actual, const DiffInput& expected, const Diff& difference,
                         std::string_view actualFile, std::string_view expectedFile) {
  return {pictureOf(actual, actualFile), pictureOf(expected, expectedFile),
          pictureUri(encodeDiffPicture(expected, actual, difference))};
}

Problem problemOf(const Diff& difference) {
  const bool resized = difference.expectedSize != difference.actualSize;
  return {resized ? Problem::Kind::Size : Problem::Kind::Pixels, describe(difference)};
}

}  // namespace offstage::server
