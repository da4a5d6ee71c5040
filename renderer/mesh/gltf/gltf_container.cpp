#include "renderer/mesh/gltf/gltf_container.hpp"

#include <cstdint>
#include <cstring>

#include "protocol/base/scanner.hpp"
#include "renderer/mesh/gltf/gltf_checks.hpp"

namespace offstage::renderer {
namespace {

std::string_view takeFromGlb(std::string_view& rest, size_t size) {
  if (size > rest.size()) {
    throw damagedModel(
        fmt::format("the GLB is cut short: {} bytes are left of a part of {}", rest.size(), size));
  }
  const std::string_view taken = rest.substr(0, size);
  rest.remove_prefix(size);
  return taken;
}

uint32_t takeGlbNumber(std::string_view& rest) {
  uint32_t number = 0;
  std::memcpy(&number, takeFromGlb(rest, sizeof number).data(), sizeof number);
  return number;
}

// Empty if the next chunk is of another type.
std::string_view takeGlbChunk(std::string_view& rest, std::string_view type) {
  const uint32_t size = takeGlbNumber(rest);
  const bool wanted = takeFromGlb(rest, 4).starts_with(type);
  const std::string_view content = takeFromGlb(rest, size);
  return wanted ? content : std::string_view();
}

GltfChunks splitGlb(std::string_view file) {
  std::string_view rest = file.substr(4);
  if (const uint32_t version = takeGlbNumber(rest); version != 2) {
    throw Error(ErrorCode::UnsupportedFormat,
                fmt::format("it is binary glTF {}.0; only glTF 2.0 is read", version));
  }
  const size_t length = takeGlbNumber(rest);
  const std::string_view json = takeGlbChunk(rest, "JSON");
  if (json.empty()) throw damagedModel("the GLB does not begin with a JSON chunk");
  const bool hasMore = file.size() - rest.size() < length;
  // Some exporters pad the JSON with zeros, not spaces.
  return {json.substr(0, json.find_last_not_of('\0') + 1),
          hasMore ? takeGlbChunk(rest, "BIN") : std::string_view()};
}

}  // namespace

GltfChunks splitGltf(std::string_view file) {
  file = withoutByteOrderMark(file);
  if (file.starts_with("glTF")) return splitGlb(file);
  const size_t first = file.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) throw damagedModel("the file is empty");
  if (file[first] == '{') return {file, {}};
  if (file.starts_with("\xFF\xFE") || file.starts_with("\xFE\xFF")) {
    throw damagedModel("the file is in UTF-16; save it as UTF-8");
  }
  throw Error(ErrorCode::UnsupportedFormat,
              fmt::format("it begins with {}, so it is neither glTF nor GLB; convert it to either",
                          quote(file.substr(first, 24))));
}

}  // namespace offstage::renderer
