#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/json_mutator.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {
namespace {

struct FuzzTarget {
  std::string_view name;  // Also that of its folder of seeds.
  void (*run)(std::string_view input);
};

constexpr FuzzTarget kFuzzTargets[] = {
    {"aseprite", fuzzAseprite},   {"atlas", fuzzAtlas},
    {"bmfont", fuzzBitmapFont},   {"bmp", fuzzBmp},
    {"color", fuzzColor},         {"document", fuzzDocument},
    {"exif", fuzzExif},           {"font", fuzzFont},
    {"gif", fuzzImage},           {"gltf", fuzzGltf},
    {"heif", fuzzHeif},           {"jpeg", fuzzJpeg},
    {"multipart", fuzzMultipart}, {"particles", fuzzParticles},
    {"path", fuzzPath},           {"png", fuzzPng},
    {"profile", fuzzProfile},     {"radiance", fuzzRadiance},
    {"receipt", fuzzReceipt},     {"report", fuzzReport},
    {"shader", fuzzShader},       {"svg", fuzzSvg},
    {"template", fuzzTemplate},   {"tilemap", fuzzTileMap},
    {"webp", fuzzImage},
};

const FuzzTarget& chosenTarget() {
  const char* name = std::getenv("FUZZ_TARGET");
  for (const FuzzTarget& target : kFuzzTargets) {
    if (name != nullptr && target.name == name) return target;
  }
  fmt::print(stderr, "Set FUZZ_TARGET to the name of a folder in tests/fuzz/seeds\n");
  std::_Exit(2);
}

}  // namespace

void require(bool kept, std::string_view promise, std::string_view evidence) {
  if (kept) return;
  fmt::print(stderr, "Broken promise: {}\n{}\n", promise, evidence);
  std::abort();
}

}  // namespace offstage

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose the names.
extern "C" {

size_t LLVMFuzzerMutate(char* data, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const offstage::FuzzTarget& target = offstage::chosenTarget();
  target.run({data, size});
  return 0;
}

size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t room, unsigned seed) {
  // One time in four JSON too is mutated as bytes, which tests its syntax and its strings.
  const auto json = seed % 4 == 0 ? std::nullopt : offstage::mutatedJson({data, size}, seed);
  return json && json->size() <= room ? json->copy(data, room) : LLVMFuzzerMutate(data, size, room);
}
}
// NOLINTEND(readability-identifier-naming)
