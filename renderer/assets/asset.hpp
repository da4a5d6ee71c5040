#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "renderer/support/digest.hpp"

namespace offstage {

struct Asset {
  std::string name;  // For messages.
  std::string bytes;
  Digest digest;  // Of the bytes.

  size_t byteSize() const { return bytes.size(); }
};

using AssetPtr = std::shared_ptr<const Asset>;

// Where a document's `src` values come from. The renderer itself opens no asset file or socket.
class AssetSource {
 public:
  virtual ~AssetSource() = default;

  // Throws AssetNotFound, AssetForbidden or LimitExceeded.
  virtual AssetPtr read(std::string_view src) = 0;
};

}  // namespace offstage
