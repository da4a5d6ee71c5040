#pragma once

#include <optional>
#include <string_view>

#include "protocol/base/error.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

// Each gives any bytes to one parser, and aborts if what comes back breaks a promise.
void fuzzDocument(std::string_view input);
void fuzzTemplate(std::string_view input);
void fuzzPath(std::string_view input);
void fuzzColor(std::string_view input);
void fuzzAseprite(std::string_view input);
void fuzzAtlas(std::string_view input);
void fuzzParticles(std::string_view input);
void fuzzBitmapFont(std::string_view input);
void fuzzTileMap(std::string_view input);
void fuzzGltf(std::string_view input);
void fuzzRadiance(std::string_view input);
void fuzzMultipart(std::string_view input);
void fuzzPng(std::string_view input);
void fuzzJpeg(std::string_view input);
void fuzzBmp(std::string_view input);
void fuzzHeif(std::string_view input);
void fuzzImage(std::string_view input);
void fuzzExif(std::string_view input);
void fuzzProfile(std::string_view input);
void fuzzShader(std::string_view input);
void fuzzSvg(std::string_view input);
void fuzzReport(std::string_view input);
void fuzzReceipt(std::string_view input);
void fuzzFont(std::string_view input);

// Aborts unless `kept`.
void require(bool kept, std::string_view promise, std::string_view evidence = {});

// What `step` throws, which must blame the input and say why. Anything but an Error escapes.
template <typename Step>
std::optional<Error> refusalOf(Step step) {
  try {
    step();
    return std::nullopt;
  } catch (const Error& error) {
    require(httpStatusOf(error.code) / 100 == 4, "an error blames the input", error.detail);
    require(!error.detail.empty(), "an error says why");
    return error;
  }
}

}  // namespace offstage
