#pragma once

#include <string>
#include <string_view>

namespace offstage::server {

// Whether `name` is segments of [A-Za-z0-9._@-] between slashes, none empty or starting with a dot,
// and at most 255 bytes in all.
bool isStoreName(std::string_view name);
// Throws BadRequest, with the reason, if it is not.
void checkStoreName(std::string_view name);

// Each has names of its own.
enum class Collection { Assets, Templates };

// "assets" or "templates", as in URLs and on disk.
std::string_view collectionName(Collection collection);

// Where a blob is kept. Its name has been checked, so a store can build a path or a URL from it.
class BlobKey {
 public:
  // Throws BadRequest.
  BlobKey(Collection collection, std::string_view name) : collection_(collection), name_(name) {
    checkStoreName(name);
  }

  Collection collection() const { return collection_; }
  const std::string& name() const { return name_; }

 private:
  Collection collection_;
  std::string name_;
};

}  // namespace offstage::server
