#include "server/store/names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"

namespace offstage::server {
namespace {

constexpr size_t kLongestName = 255;
constexpr char kSlashOnDisk = '+';

// Empty for a good name.
std::string flawOf(std::string_view name) {
  constexpr std::string_view kAllowed =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._@-/";
  if (name.size() > kLongestName) return fmt::format("has {} bytes", name.size());
  if (const size_t odd = name.find_first_not_of(kAllowed); odd != std::string_view::npos) {
    const bool ascii = static_cast<unsigned char>(name[odd]) < 0x80;
    return "holds " + (ascii ? quote(name.substr(odd, 1)) : "a character beyond ASCII");
  }
  const std::string enclosed = fmt::format("/{}/", name);
  if (enclosed.find("//") != std::string::npos) return "has an empty segment";
  if (enclosed.find("/.") != std::string::npos) return "has a segment that starts with a dot";
  return {};
}

}  // namespace

void checkStoreName(std::string_view name) {
  const std::string flaw = flawOf(name);
  if (flaw.empty()) return;
  throw Error(ErrorCode::BadRequest,
              fmt::format("the name {} {}; allowed: up to {} bytes of A-Z a-z 0-9 . _ @ - with / "
                          "between segments, none of which starts with a dot",
                          quote(name), flaw, kLongestName));
}

std::string fileNameOf(std::string_view name) {
  checkStoreName(name);
  std::string fileName(name);
  std::ranges::replace(fileName, '/', kSlashOnDisk);
  return fileName;
}

std::optional<std::string> storeNameOf(std::string_view fileName) {
  std::string name(fileName);
  std::ranges::replace(name, kSlashOnDisk, '/');
  if (!flawOf(name).empty()) return std::nullopt;
  return name;
}

}  // namespace offstage::server
