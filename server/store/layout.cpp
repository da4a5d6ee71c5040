#include "server/store/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"

namespace offstage::server {
namespace {

constexpr int kStoreFormat = 1;
constexpr char kStoredSlash = '+';

}  // namespace

std::string formatText() { return fmt::format("{}\n", kStoreFormat); }

void checkFormatText(std::string_view text) {
  Scanner scanner(text);
  const std::optional<double> format = scanner.takeNumber();
  scanner.skipSpaces();
  if (format == kStoreFormat && scanner.atEnd()) return;
  if (format > kStoreFormat) {
    throw Error(ErrorCode::IoFailed,
                fmt::format("the store has format {}, and this release knows format {}; use a "
                            "newer offstage, or another store (--store)",
                            *format, kStoreFormat));
  }
  throw Error(ErrorCode::IoFailed,
              fmt::format("the store's file {} holds {}; it should hold the number {}", kFormatFile,
                          quote(text), kStoreFormat));
}

std::string storedPathOf(Collection collection, std::string_view name) {
  std::string fileName(name);
  std::ranges::replace(fileName, '/', kStoredSlash);
  return fmt::format("{}/{}", collectionName(collection), fileName);
}

std::string nameOfStoredFile(std::string fileName) {
  std::ranges::replace(fileName, kStoredSlash, '/');
  return fileName;
}

}  // namespace offstage::server
