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
  // Names this content, in the same way for every process, and fits between the quotes of an ETag.
  // It may cost as much as read().
  virtual std::string tag() const = 0;
  virtual std::time_t modified() const = 0;
  virtual std::string read() const = 0;
};

// What a name must hold for a change to be made. The store checks it and makes the change in one
// step. These are the conditions that an object store such as S3 takes.
struct Expected {
  enum class Kind { Anything, Nothing, Tag };

  static Expected nothing() { return {Kind::Nothing}; }
  static Expected tagged(std::string tag) { return {Kind::Tag, std::move(tag)}; }

  Kind kind = Kind::Anything;
  std::string tag;
};

struct Written {
  bool isNew = false;
  std::string tag;
};

struct StoreEntry {
  std::string name;
  int64_t size = 0;
  std::time_t modified = 0;
};

// Named blobs that any number of processes may share, each seeing the others' changes at once. A
// change is whole or absent, and durable when its call returns. Calls block, and any
// thread may make them. A failure is IoFailed.
class Store {
 public:
  virtual ~Store() = default;

  // Absent, with nothing changed, if the name does not hold what is expected.
  virtual std::optional<Written> put(const BlobKey& key, std::string_view bytes,
                                     const Expected& expected = {}) = 0;
  // Null if there is none. A caller that has its version cached need not read it.
  virtual std::unique_ptr<Blob> open(const BlobKey& key) const = 0;
  // False if there was nothing to remove, or not what is expected.
  virtual bool remove(const BlobKey& key, const Expected& expected = {}) = 0;
  // Those whose names start with `prefix`, sorted by name.
  virtual std::vector<StoreEntry> list(Collection collection, std::string_view prefix) const = 0;

  // Throws unless this release can use what is there. Every other call checks too, because a newer
  // release may take over a shared store at any time.
  virtual void checkFormat() const = 0;
};

// Whether `location` is s3://BUCKET/PREFIX, and not a folder.
bool isRemoteStore(const std::filesystem::path& location);

// The store that --store names. Opening it reads and writes nothing. Throws BadRequest for a
// mistake in an S3 location or the AWS_* variables.
std::unique_ptr<Store> openStore(const std::filesystem::path& location);

// `store`, with the NAME.json files of `folder` as read-only templates ahead of its own. With an
// empty `folder`, it is `store` itself.
std::unique_ptr<Store> withTemplates(const std::filesystem::path& folder,
                                     std::unique_ptr<Store> store);

// offstage/store in the user's data directory. Empty if the environment names none.
std::filesystem::path defaultStoreFolder();

}  // namespace offstage::server
