#pragma once

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/disk.hpp"

namespace offstage::server {

// Each has names of its own.
enum class Shelf { Assets, Templates };

struct StoreEntry {
  std::string name;
  int64_t size = 0;
  std::time_t modified = 0;
};

// Named files in a folder that any number of processes may share. It keeps nothing in memory, so
// each sees the others' changes at once. A change is whole or absent, and on the disk when its call
// returns: calls block, so only workers and commands make them.
//
// Calls throw BadRequest for a bad name, and IoFailed for the disk or a format that is too new.
class Store {
 public:
  // Touches nothing: the first put() makes the folder. With no `folder`, the store is empty and
  // put() fails.
  explicit Store(const std::filesystem::path& folder);

  // True if the name is new.
  bool put(Shelf shelf, std::string_view name, std::string_view bytes) const;
  std::optional<std::string> get(Shelf shelf, std::string_view name) const;
  std::optional<StoredFile> open(Shelf shelf, std::string_view name) const;
  // False if there was nothing to remove.
  bool remove(Shelf shelf, std::string_view name) const;
  // By name.
  std::vector<StoreEntry> list(Shelf shelf) const;

  // Throws unless this release can use what is there. Every other call checks too, because a newer
  // release may take over a shared folder at any time.
  void checkFormat() const;

 private:
  std::filesystem::path folderOf(Shelf shelf) const;
  void write(const std::filesystem::path& target, std::string_view bytes) const;

  std::filesystem::path root_;
};

// offstage/store in the user's data directory. Empty if the environment names none.
std::filesystem::path defaultStoreFolder();

}  // namespace offstage::server
