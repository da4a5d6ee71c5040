#include "server/store/store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "server/store/names.hpp"

namespace offstage::server {
namespace {

namespace fs = std::filesystem;

constexpr int kStoreFormat = 1;
constexpr std::string_view kFormatFile = "offstage-store-format";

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

// The XDG specification has a relative path ignored.
fs::path absolutePathIn(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value == '/' ? value : "";
}

}  // namespace

Store::Store(const fs::path& folder) : root_(folder.empty() ? folder : fs::absolute(folder)) {}

bool Store::put(Shelf shelf, std::string_view name, std::string_view bytes) const {
  const bool isNew = !open(shelf, name);
  if (root_.empty()) {
    throw Error(ErrorCode::IoFailed,
                "the store has no folder, as HOME and XDG_DATA_HOME name none; give --store");
  }
  if (!StoredFile::open(root_ / kFormatFile))
    write(root_ / kFormatFile, fmt::format("{}\n", kStoreFormat));
  write(folderOf(shelf) / fileNameOf(name), bytes);
  return isNew;
}

std::optional<std::string> Store::get(Shelf shelf, std::string_view name) const {
  const std::optional<StoredFile> file = open(shelf, name);
  if (!file) return std::nullopt;
  return file->read();
}

std::optional<StoredFile> Store::open(Shelf shelf, std::string_view name) const {
  const fs::path path = folderOf(shelf) / fileNameOf(name);
  checkFormat();
  if (root_.empty()) return std::nullopt;
  return StoredFile::open(path);
}

bool Store::remove(Shelf shelf, std::string_view name) const {
  const fs::path path = folderOf(shelf) / fileNameOf(name);
  checkFormat();
  return !root_.empty() && removeDurably(path);
}

std::vector<StoreEntry> Store::list(Shelf shelf) const {
  std::vector<StoreEntry> entries;
  checkFormat();
  if (root_.empty()) return entries;
  std::error_code failure;
  for (fs::directory_iterator file(folderOf(shelf), failure); file != fs::directory_iterator();
       file.increment(failure)) {
    std::optional<std::string> name = storeNameOf(file->path().filename().native());
    struct stat status {};
    // Another process may have removed it meanwhile.
    if (!name || ::stat(file->path().c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
    entries.push_back({std::move(*name), status.st_size, status.st_mtime});
  }
  if (failure && !meansAbsent(failure.value())) {
    failInStore("list", failure.value());
  }
  std::ranges::sort(entries, {}, &StoreEntry::name);
  return entries;
}

void Store::checkFormat() const {
  if (root_.empty()) return;
  if (const auto format = StoredFile::open(root_ / kFormatFile)) checkFormatText(format->read());
}

fs::path Store::folderOf(Shelf shelf) const {
  return root_ / (shelf == Shelf::Assets ? "assets" : "templates");
}

void Store::write(const fs::path& target, std::string_view bytes) const {
  StoreDraft(root_ / "drafts", bytes).publishAs(target);
}

fs::path defaultStoreFolder() {
  if (const fs::path data = absolutePathIn("XDG_DATA_HOME"); !data.empty()) {
    return data / "offstage/store";
  }
  const fs::path home = absolutePathIn("HOME");
  return home.empty() ? home : home / ".local/share/offstage/store";
}

}  // namespace offstage::server
