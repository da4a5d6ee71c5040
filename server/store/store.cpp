#include "server/store/store.hpp"

#include <cstdlib>

#include "server/store/disk_store.hpp"
#include "server/store/s3_store.hpp"
#include "server/store/template_folder.hpp"

namespace offstage::server {

namespace {

// The XDG specification says to ignore a relative path.
std::filesystem::path absolutePathIn(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value == '/' ? value : "";
}

}  // namespace

bool isRemoteStore(const std::filesystem::path& location) { return isS3Url(location.native()); }

std::unique_ptr<Store> openStore(const std::filesystem::path& location) {
  if (!isRemoteStore(location)) return std::make_unique<DiskStore>(location);
  return std::make_unique<S3Store>(parseS3Url(location.native()), AwsSettings::fromEnvironment());
}

std::unique_ptr<Store> withTemplates(const std::filesystem::path& folder,
                                     std::unique_ptr<Store> store) {
  if (folder.empty()) return store;
  return std::make_unique<TemplateFolderStore>(folder, std::move(store));
}

std::filesystem::path defaultStoreFolder() {
  if (const std::filesystem::path data = absolutePathIn("XDG_DATA_HOME"); !data.empty()) {
    return data / "offstage/store";
  }
  const std::filesystem::path home = absolutePathIn("HOME");
  return home.empty() ? home : home / ".local/share/offstage/store";
}

}  // namespace offstage::server
