#include "server/store/disk_store.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "server/store/durable_files.hpp"

namespace offstage::server {
namespace {

namespace fs = std::filesystem;

constexpr int kStoreFormat = 1;
constexpr std::string_view kFormatFile = "offstage-store-format";
constexpr char kSlashOnDisk = '+';

void checkFormatText(std::string_view text) {
  Scanner scanner(text);
  const std::optional<double> format = scanner.takeNumber();
  scanner.skipSpaces();
  if (format == kStoreFormat && scanner.atEnd()) return;
  if (format > kStoreFormat) {
    throw Error(ErrorCode::IoFailed,
                fmt::format("the store has format {}, and this release knows format {}; use a "
                            "newer offstage, or another folder (--store)",
                            *format, kStoreFormat));
  }
  throw Error(ErrorCode::IoFailed,
              fmt::format("the store's file {} holds {}; it should hold the number {}", kFormatFile,
                          quote(text), kStoreFormat));
}

}  // namespace

DiskStore::DiskStore(const fs::path& folder)
    : root_(folder.empty() ? folder : fs::absolute(folder)) {}

bool DiskStore::put(const BlobKey& key, std::string_view bytes) {
  const bool isNew = !open(key);
  if (root_.empty()) {
    throw Error(ErrorCode::IoFailed,
                "the store has no folder, as HOME and XDG_DATA_HOME name none; give --store");
  }
  if (!StoredFile::open(root_ / kFormatFile)) {
    write(root_ / kFormatFile, fmt::format("{}\n", kStoreFormat));
  }
  write(pathOf(key), bytes);
  return isNew;
}

std::unique_ptr<Blob> DiskStore::open(const BlobKey& key) const {
  checkFormat();
  if (root_.empty()) return nullptr;
  return StoredFile::open(pathOf(key));
}

bool DiskStore::remove(const BlobKey& key) {
  checkFormat();
  return !root_.empty() && removeDurably(pathOf(key));
}

std::vector<StoreEntry> DiskStore::list(Collection collection, std::string_view prefix) const {
  std::vector<StoreEntry> entries;
  checkFormat();
  if (root_.empty()) return entries;
  std::error_code failure;
  for (fs::directory_iterator file(root_ / collectionName(collection), failure);
       file != fs::directory_iterator(); file.increment(failure)) {
    std::string name = file->path().filename();
    std::ranges::replace(name, kSlashOnDisk, '/');
    // Other programs leave files here too, as NFS does.
    if (!name.starts_with(prefix) || !isStoreName(name)) continue;
    struct stat status{};
    // Another process may have removed it meanwhile.
    if (::stat(file->path().c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
    entries.push_back({std::move(name), status.st_size, status.st_mtime});
  }
  if (failure && !meansAbsent(failure.value())) {
    failInStore("list", failure.value());
  }
  std::ranges::sort(entries, {}, &StoreEntry::name);
  return entries;
}

void DiskStore::checkFormat() const {
  if (root_.empty()) return;
  if (const auto format = StoredFile::open(root_ / kFormatFile)) checkFormatText(format->read());
}

fs::path DiskStore::pathOf(const BlobKey& key) const {
  std::string fileName = key.name();
  std::ranges::replace(fileName, '/', kSlashOnDisk);
  return root_ / collectionName(key.collection()) / fileName;
}

void DiskStore::write(const fs::path& target, std::string_view bytes) const {
  StoreDraft(root_ / "drafts", bytes).publishAs(target);
}

}  // namespace offstage::server
