#include "server/store/disk_store.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "protocol/base/error.hpp"
#include "server/store/durable_files.hpp"
#include "server/store/layout.hpp"
#include "server/store/store_lock.hpp"

namespace offstage::server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLockFile = "offstage-store-lock";

bool isAsExpected(const Blob* current, const Expected& expected) {
  if (expected.kind == Expected::Kind::Anything) return true;
  if (expected.kind == Expected::Kind::Nothing) return current == nullptr;
  return current != nullptr && current->tag() == expected.tag;
}

}  // namespace

DiskStore::DiskStore(const fs::path& folder)
    : root_(folder.empty() ? folder : fs::absolute(folder)) {}

std::optional<Written> DiskStore::put(const BlobKey& key, std::string_view bytes,
                                      const Expected& expected) {
  checkFormat();
  if (root_.empty()) {
    throw Error(ErrorCode::IoFailed,
                "the store has no folder, as HOME and XDG_DATA_HOME name none; give --store");
  }
  if (!StoredFile::open(root_ / kFormatFile)) {
    StoreDraft(root_ / kDraftFolder, formatText()).moveTo(root_ / kFormatFile);
    syncFolder(root_);
  }
  const StoreDraft draft(root_ / kDraftFolder, bytes);
  const fs::path file = pathOf(key);
  Written written{.tag = tagOfContent(bytes)};
  const auto publish = [&](bool exists) {
    written.isNew = !exists;
    draft.moveTo(file);
  };
  if (!changeIfExpected(file, expected, publish)) return std::nullopt;
  return written;
}

std::unique_ptr<Blob> DiskStore::open(const BlobKey& key) const {
  checkFormat();
  if (root_.empty()) return nullptr;
  return StoredFile::open(pathOf(key));
}

bool DiskStore::remove(const BlobKey& key, const Expected& expected) {
  if (!open(key)) return false;  // There may be no folder to put the lock in.
  const fs::path file = pathOf(key);
  bool removed = false;
  changeIfExpected(file, expected, [&](bool /*exists*/) { removed = removeStoredFile(file); });
  return removed;
}

std::vector<StoreEntry> DiskStore::list(Collection collection, std::string_view prefix) const {
  std::vector<StoreEntry> entries;
  checkFormat();
  if (root_.empty()) return entries;
  std::error_code failure;
  for (fs::directory_iterator file(root_ / collectionName(collection), failure);
       file != fs::directory_iterator(); file.increment(failure)) {
    std::string name = nameOfStoredFile(file->path().filename());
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
  return root_ / storedPathOf(key.collection(), key.name());
}

// An unconditional change takes the lock too, or it could come between another's check and change.
bool DiskStore::changeIfExpected(const fs::path& file, const Expected& expected,
                                 const std::function<void(bool exists)>& change) const {
  {
    const StoreLock lock(root_ / kLockFile);
    if (expected.kind != Expected::Kind::Anything) lock.checkHeld();
    const std::unique_ptr<StoredFile> current = StoredFile::open(file);
    if (!isAsExpected(current.get(), expected)) return false;
    change(current != nullptr);
  }
  syncFolder(file.parent_path());  // Slow, so no other writer waits for it.
  return true;
}

}  // namespace offstage::server
