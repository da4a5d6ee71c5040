#include "server/store/names.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"

namespace offstage::server {
namespace {

constexpr size_t kLongestName = 255;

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

bool isStoreName(std::string_view name) { return flawOf(name).empty(); }

void checkStoreName(std::string_view name) {
  const std::string flaw = flawOf(name);
  if (flaw.empty()) return;
  throw Error(ErrorCode::BadRequest,
              fmt::format("the name {} {}; allowed: up to {} bytes of A-Z a-z 0-9 . _ @ - with / "
                          "between segments, none of which starts with a dot",
                          quote(name), flaw, kLongestName));
}

std::string_view collectionName(Collection collection) {
  return collection == Collection::Assets ? "assets" : "templates";
}

}  // namespace offstage::server
