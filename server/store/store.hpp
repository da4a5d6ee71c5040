#pragma once

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/names.hpp"
#include "server/store/version.hpp"

namespace offstage::server {

// One content of a name. It stays readable if the name is replaced or removed meanwhile.
class Blob {
 public:
  virtual ~Blob() = default;

  virtual int64_t size() const = 0;
  // Equal versions mean equal bytes. Absent where the store cannot promise that: do not cache then.
  virtual std::optional<Version> version() const = 0;
  virtual std::string read() const = 0;
};

struct StoreEntry {
  std::string name;
  int64_t size = 0;
  std::time_t modified = 0;
};

// Named blobs that any number of processes may share, each seeing the others' changes at once. A
// change is whole or absent, and durable when its call returns. Calls block, so only workers and
// commands make them. A failure is IoFailed.
class Store {
 public:
  virtual ~Store() = default;

  // True if the name is new.
  virtual bool put(const BlobKey& key, std::string_view bytes) = 0;
  // Null if there is none. A caller that has its version cached need not read it.
  virtual std::unique_ptr<Blob> open(const BlobKey& key) const = 0;
  // False if there was nothing to remove.
  virtual bool remove(const BlobKey& key) = 0;
  // Those whose names start with `prefix`, sorted by name.
  virtual std::vector<StoreEntry> list(Collection collection, std::string_view prefix) const = 0;

  // Throws unless this release can use what is there. Every other call checks too, because a newer
  // release may take over a shared store at any time.
  virtual void checkFormat() const = 0;
};

// The store that --store names. Opening it reads and writes nothing.
std::unique_ptr<Store> openStore(const std::filesystem::path& location);

// offstage/store in the user's data directory. Empty if the environment names none.
std::filesystem::path defaultStoreFolder();

}  // namespace offstage::server
