#include "server/store/store.hpp"

#include <cstdlib>

#include "server/store/disk_store.hpp"

namespace offstage::server {

namespace {

// The XDG specification says to ignore a relative path.
std::filesystem::path absolutePathIn(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value == '/' ? value : "";
}

}  // namespace

std::unique_ptr<Store> openStore(const std::filesystem::path& location) {
  return std::make_unique<DiskStore>(location);
}

std::filesystem::path defaultStoreFolder() {
  if (const std::filesystem::path data = absolutePathIn("XDG_DATA_HOME"); !data.empty()) {
    return data / "offstage/store";
  }
  const std::filesystem::path home = absolutePathIn("HOME");
  return home.empty() ? home : home / ".local/share/offstage/store";
}

}  // namespace offstage::server
