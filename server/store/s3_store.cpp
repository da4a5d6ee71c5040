#include "server/store/s3_store.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"
#include "server/base/hex_text.hpp"
#include "server/store/durable_files.hpp"
#include "server/store/layout.hpp"

namespace offstage::server {
namespace {

// Asking before every read would double its requests. A write always asks.
constexpr std::chrono::seconds kTimeBetweenFormatChecks{5};

std::string objectKeyOf(const BlobKey& key) { return storedPathOf(key.collection(), key.name()); }

bool refusesConditions(const Error& error) { return error.originStatus == 501; }

bool followsConditions(S3Client& client, const std::string& key) {
  try {
    const std::optional<std::string> tag = client.put(key, "1", {.onlyIfAbsent = true});
    return tag && !client.put(key, "2", {.onlyIfAbsent = true}) &&
           client.put(key, "3", {.onlyIfTag = *tag}) && !client.put(key, "4", {.onlyIfTag = *tag});
  } catch (const Error& error) {
    if (refusesConditions(error)) return false;
    throw;
  }
}

}  // namespace

std::optional<Written> S3Store::put(const BlobKey& key, std::string_view bytes,
                                    const Expected& expected) {
  if (bytes.empty()) {
    throw Error(
        ErrorCode::BadRequest,
        fmt::format("{} is empty, and a store on S3 holds no empty file", quote(key.name())));
  }
  const std::string path = objectKeyOf(key);
  Written written{.isNew = expected.kind == Expected::Kind::Nothing, .tag = tagOfContent(bytes)};
  bool wasAsExpected = true;
  withStoreErrors("write to", [&] {
    if (!hasFormatFile()) client_.put(kFormatFile, formatText());
    if (expected.kind == Expected::Kind::Anything) {
      written.isNew = createOrReplace(path, bytes);
      return;
    }
    checkConditionsWork();
    wasAsExpected = written.isNew ? create(path, bytes) : replace(path, bytes, expected.tag);
  });
  if (!wasAsExpected) return std::nullopt;
  return written;
}

std::unique_ptr<Blob> S3Store::open(const BlobKey& key) const {
  checkFormatIfDue();
  return blobs_.open(objectKeyOf(key));
}

bool S3Store::remove(const BlobKey& key, const Expected& expected) {
  checkFormat();
  const std::string path = objectKeyOf(key);
  bool removed = false;
  withStoreErrors("write to", [&] {
    if (expected.kind == Expected::Kind::Tag) {
      checkConditionsWork();
      removed = replace(path, {}, expected.tag);
    } else if (expected.kind == Expected::Kind::Anything) {
      const std::optional<S3Object> current = client_.head(path);
      removed = current && current->size > 0;
      if (removed) client_.remove(path);
    }
  });
  return removed;
}

std::vector<StoreEntry> S3Store::list(Collection collection, std::string_view prefix) const {
  checkFormatIfDue();
  std::vector<StoreEntry> entries;
  if (!isStoreName(prefix) && !isStoreName(std::string(prefix) + 'x')) return entries;
  std::vector<S3Entry> objects;
  withStoreErrors("list", [&] { objects = client_.list(storedPathOf(collection, prefix)); });
  const size_t folderSize = storedPathOf(collection, "").size();
  for (const S3Entry& object : objects) {
    std::string name = nameOfStoredFile(object.key.substr(folderSize));
    // Other programs may have left objects that no name leads to.
    if (object.size > 0 && isStoreName(name) && storedPathOf(collection, name) == object.key) {
      entries.push_back({std::move(name), object.size, object.modified});
    }
  }
  std::ranges::sort(entries, {}, &StoreEntry::name);
  return entries;
}

bool S3Store::hasFormatFile() const {
  const std::unique_ptr<Blob> format = blobs_.open(std::string(kFormatFile));
  formatDue_ = Clock::time_point();
  if (format) checkFormatText(format->read());
  formatDue_ = Clock::now() + kTimeBetweenFormatChecks;
  return format != nullptr;
}

void S3Store::checkFormatIfDue() const {
  if (Clock::now() >= formatDue_.load()) checkFormat();
}

// A server that ignored conditions would lose one of two writes in silence.
void S3Store::checkConditionsWork() {
  if (conditionsWork_) return;
  const std::string key = fmt::format("{}/{}", kDraftFolder, randomHex(2));
  const bool work = followsConditions(client_, key);
  client_.remove(key);
  if (!work) {
    throw Error(ErrorCode::IoFailed,
                "cannot write to the store (--store) on a condition: its S3 server does not follow "
                "If-Match and If-None-Match on PUT");
  }
  conditionsWork_ = true;
}

bool S3Store::create(const std::string& path, std::string_view bytes) {
  const std::optional<S3Object> current = client_.head(path);
  if (!current) return client_.put(path, bytes, {.onlyIfAbsent = true}).has_value();
  return current->size == 0 && client_.put(path, bytes, {.onlyIfTag = current->tag});
}

// Returns whether the name is new, which is so for only one of several writers.
bool S3Store::createOrReplace(const std::string& path, std::string_view bytes) {
  bool isNew = false;
  try {
    if (create(path, bytes)) return true;
  } catch (const Error& error) {
    if (!refusesConditions(error)) throw;
    isNew = true;
  }
  client_.put(path, bytes);
  return isNew;
}

bool S3Store::replace(const std::string& path, std::string_view bytes, const std::string& tag) {
  const std::unique_ptr<Blob> current = blobs_.open(path);
  return current && current->tag() == tag &&
         client_.put(path, bytes, {.onlyIfTag = current->version().value_or(Version{}).token});
}

}  // namespace offstage::server
