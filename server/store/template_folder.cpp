#include "server/store/template_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"
#include "server/base/files/lies_under.hpp"
#include "server/store/durable_files.hpp"

namespace offstage::server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemplateExtension = ".json";
// A deployment removes the old files just after it switches the link, so a read may find nothing.
constexpr int kTriesDuringDeployment = 20;

[[noreturn]] void failInTemplates(std::string_view cause) {
  throw Error(ErrorCode::IoFailed, fmt::format("cannot read the folder of templates: {}", cause));
}

// `above` holds the folders on the way here, so that a link to one of them is not followed forever.
void addJsonFiles(const fs::path& folder, const std::string& prefix, std::vector<fs::path> above,
                  std::vector<std::string>& files) {
  std::error_code failure;
  const fs::path real = fs::canonical(folder, failure);
  if (std::ranges::count(above, real) > 0) return;
  above.push_back(real);
  for (fs::directory_iterator entry(folder, failure); entry != fs::directory_iterator();
       entry.increment(failure)) {
    const std::string name = entry->path().filename();
    std::error_code ignored;
    if (name.starts_with('.')) continue;
    if (entry->is_directory(ignored)) {
      addJsonFiles(entry->path(), prefix + name + '/', above, files);
    } else if (name.ends_with(kTemplateExtension) && entry->is_regular_file(ignored)) {
      files.push_back(prefix + name);
    }
  }
  // A volume's lost+found is closed to us.
  if (failure && (prefix.empty() || failure != std::errc::permission_denied)) {
    failInTemplates(failure.message());
  }
}

std::string templateNameOf(const std::string& file) {
  return file.substr(0, file.size() - kTemplateExtension.size());
}

// Null if there is none, or if links lead out of `folder`: whoever can commit a link must not be
// able to read the server's files by it.
std::unique_ptr<StoredFile> openTemplateFile(const fs::path& folder, const std::string& file) {
  for (int attempt = 0; attempt < kTriesDuringDeployment; ++attempt) {
    std::error_code failure;
    const fs::path root = fs::canonical(folder, failure);
    if (failure) continue;
    const fs::path real = fs::canonical(root / file, failure);
    if (!failure && !liesUnder(real, root)) return nullptr;
    if (auto opened = failure ? nullptr : StoredFile::open(real)) return opened;
    if (failure == std::errc::permission_denied) failInTemplates(failure.message());
    // Only the second miss in a row is believed, since the link may switch during one.
    if (attempt > 0 && !fs::is_regular_file(folder / file, failure)) return nullptr;
  }
  failInTemplates("it is not there");
}

}  // namespace

std::vector<std::string> jsonFilesUnder(const fs::path& folder) {
  for (int attempt = 1;; ++attempt) {
    try {
      std::vector<std::string> files;
      addJsonFiles(folder, "", {}, files);
      std::ranges::sort(files);
      return files;
    } catch (const Error&) {
      if (attempt == kTriesDuringDeployment) throw;
    }
  }
}

std::string_view whyNotServed(const fs::path& folder, const std::string& file) {
  const std::string name = templateNameOf(file);
  if (!isStoreName(name)) return "a name holds only A-Z a-z 0-9 . _ @ - and /";
  if (name.ends_with("/render")) return "its name ends in /render";
  return openTemplateFile(folder, file) ? "" : "a link leads out of the folder";
}

std::optional<Written> TemplateFolderStore::put(const BlobKey& key, std::string_view bytes,
                                                const Expected& expected) {
  refuseChanging(key);
  return behind_->put(key, bytes, expected);
}

bool TemplateFolderStore::remove(const BlobKey& key, const Expected& expected) {
  refuseChanging(key);
  return behind_->remove(key, expected);
}

std::unique_ptr<Blob> TemplateFolderStore::open(const BlobKey& key) const {
  std::unique_ptr<Blob> blob = openInFolder(key);
  return blob ? std::move(blob) : behind_->open(key);
}

std::vector<StoreEntry> TemplateFolderStore::list(Collection collection,
                                                  std::string_view prefix) const {
  if (collection != Collection::Templates) return behind_->list(collection, prefix);
  std::vector<StoreEntry> entries;
  for (const std::string& file : jsonFilesUnder(folder_)) {
    std::string name = templateNameOf(file);
    if (!name.starts_with(prefix) || !isStoreName(name)) continue;
    if (const auto blob = openTemplateFile(folder_, file)) {
      entries.push_back({std::move(name), blob->size(), blob->modified()});
    }
  }
  std::ranges::move(behind_->list(collection, prefix), std::back_inserter(entries));
  std::ranges::stable_sort(entries, {}, &StoreEntry::name);
  entries.erase(std::ranges::unique(entries, {}, &StoreEntry::name).begin(), entries.end());
  return entries;
}

std::unique_ptr<Blob> TemplateFolderStore::openInFolder(const BlobKey& key) const {
  if (key.collection() != Collection::Templates) return nullptr;
  return openTemplateFile(folder_, key.name() + std::string(kTemplateExtension));
}

void TemplateFolderStore::refuseChanging(const BlobKey& key) const {
  if (!openInFolder(key)) return;
  throw Error(ErrorCode::MethodNotAllowed,
              fmt::format("the template {} is a file in --templates, and so is read-only; change "
                          "the file, or use another name",
                          quote(key.name())));
}

}  // namespace offstage::server
