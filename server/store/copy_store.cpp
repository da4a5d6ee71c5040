#include "server/store/copy_store.hpp"

#include <fmt/core.h>

#include <atomic>
#include <future>

#include "protocol/base/blame.hpp"

namespace offstage::server {
namespace {

// A copy spends its time waiting for answers.
constexpr int kCopiesAtOnce = 8;

enum class Copied { Vanished, Written, AlreadyThere, Differs };

Copied copyBlob(const BlobKey& key, const Store& from, Store& to, bool replaces) {
  const std::unique_ptr<Blob> blob = from.open(key);
  if (!blob) return Copied::Vanished;
  // On a condition, because servers may already be writing to `to`.
  for (;;) {
    const std::unique_ptr<Blob> there = to.open(key);
    if (there && there->tag() == blob->tag()) return Copied::AlreadyThere;
    if (there && !replaces) return Copied::Differs;
    if (to.put(key, blob->read(), replaces ? Expected{} : Expected::nothing()))
      return Copied::Written;
  }
}

std::string shownNameOf(const BlobKey& key) {
  return fmt::format("{}/{}", collectionName(key.collection()), key.name());
}

std::vector<Copied> copyBlobs(const std::vector<BlobKey>& keys, const Store& from, Store& to,
                              bool replaces) {
  std::vector<Copied> results(keys.size());
  std::atomic<size_t> next = 0;
  const auto copySome = [&] {
    for (size_t index = next++; index < keys.size(); index = next++) {
      amendErrors([&] { results[index] = copyBlob(keys[index], from, to, replaces); },
                  [&](Error& error) {
                    next = keys.size();
                    error.addContext(shownNameOf(keys[index]));
                  });
    }
  };
  std::vector<std::future<void>> threads(kCopiesAtOnce);
  for (std::future<void>& thread : threads) thread = std::async(std::launch::async, copySome);
  for (std::future<void>& thread : threads) thread.get();
  return results;
}

}  // namespace

StoreCopy copyStore(const Store& from, Store& to, bool replaces) {
  to.checkFormat();
  StoreCopy copy;
  // Assets first, so that no template arrives before what it names.
  for (const Collection collection : {Collection::Assets, Collection::Templates}) {
    std::vector<BlobKey> keys;
    for (const StoreEntry& entry : from.list(collection, ""))
      keys.emplace_back(collection, entry.name);
    const std::vector<Copied> results = copyBlobs(keys, from, to, replaces);
    for (size_t index = 0; index < keys.size(); ++index) {
      if (results[index] == Copied::Written) ++copy.copied;
      if (results[index] == Copied::AlreadyThere) ++copy.alreadyThere;
      if (results[index] == Copied::Differs) copy.differing.push_back(shownNameOf(keys[index]));
    }
  }
  return copy;
}

}  // namespace offstage::server
