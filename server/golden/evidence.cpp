#include "server/golden/evidence.hpp"

#include "renderer/image/output/encode.hpp"
#include "renderer/support/base64.hpp"
#include "server/diff/diff_text.hpp"

namespace offstage::server {
namespace {

std::string pictureUri(std::string_view png) {
  return std::string(kPictureUriStart) + renderer::encodeBase64(png);
}

}  // namespace

std::string pictureOf(const DiffInput& input) {
  return pictureUri(renderer::encodeImage(input.frame.image, {}));
}

FramePictures picturesOf(const DiffInput& actual, const DiffInput& expected,
                         const Diff& difference) {
  return {pictureOf(actual), pictureOf(expected),
          pictureUri(encodeDiffPicture(expected, actual, difference))};
}

Problem problemOf(const Diff& difference) {
  const bool resized = difference.expectedSize != difference.actualSize;
  return {resized ? Problem::Kind::Size : Problem::Kind::Pixels, describe(difference)};
}

}  // namespace offstage::server
